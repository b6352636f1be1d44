//! The cells and the headings of a list that was saved from a spreadsheet.

use super::is_padding;

/// Headings of columns that say something about a riddle and are no part of it.
const REMARKS: &str = "nr no number num id index idx n row line item pos task puzzle riddle problem \
    exercise name title label note notes comment comments remark remarks description hint source \
    author class group page date week year level difficulty grade rating stars points score steps \
    waits moves turns solution solutions answer result solvable count frequency length letters \
    category topic translation meaning nummer lfd zeile aufgabe ratsel ubung titel notiz bemerkung \
    anmerkung kommentar beschreibung hinweis tipp quelle klasse gruppe seite datum woche jahr stufe \
    niveau schwierigkeit schwierigkeitsgrad punkte schritte zuge losung losungen antwort ergebnis \
    losbar anzahl haufigkeit lange buchstaben kategorie thema ubersetzung bedeutung numero unnamed";

/// What parts the cells of this line, if anything does.
pub fn separator(line: &str) -> Option<char> {
    let unquoted = || line.trim().split('"').step_by(2);
    ['\t', ';', '|', ','].into_iter().find(|&mark| unquoted().any(|part| part.contains(mark)))
}

/// Without their quotes and the spaces around them.
pub fn cells(line: &str, separator: char) -> Vec<String> {
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).delimiter(separator as u8).buffer_capacity(line.len() + 1);
    let record = reader.from_reader(line.as_bytes()).into_records().flatten().next();
    record.iter().flatten().map(|cell| cell.trim_matches(is_padding).to_owned()).collect()
}

/// The words of a heading in small letters, without umlauts: `GläserA` has `glaser` and `a`.
pub fn words(heading: &str) -> Vec<String> {
    let (mut plain, mut after_small) = (String::new(), false);
    for c in heading.chars().filter(|&c| c != '\u{308}') {
        plain.extend((after_small && c.is_uppercase()).then_some(' '));
        plain.extend(c.to_lowercase());
        after_small = c.is_lowercase();
    }
    let plain = plain.replace('ä', "a").replace('ö', "o").replace('ü', "u").replace('ß', "ss");
    plain.split(|c: char| !c.is_alphabetic()).filter(|it| !it.is_empty()).map(Into::into).collect()
}

/// Whether the heading has one of the `names`, which spaces part.
pub fn has_word(heading: &str, names: &str) -> bool {
    words(heading).iter().any(|word| names.split(' ').any(|name| name == word))
}

pub fn is_remark(heading: &str) -> bool {
    matches!(heading, "#" | "№") || has_word(heading, REMARKS)
}
