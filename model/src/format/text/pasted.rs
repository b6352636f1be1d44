//! Takes off what web pages, chats and Markdown put around the rows of a drawing.

use std::borrow::Cow;

use super::marks;

/// A row with the number of its line. A blank line is an empty row.
pub(super) type Row<'a> = (usize, Cow<'a, str>);

/// Each replacement is tried in turn. None of them occurs in a plain drawing.
const DEBRIS: [(&str, &str); 10] = [
    ("\u{fe0e}", ""),
    ("\u{fe0f}", ""),
    ("\u{200b}", ""),
    ("`", ""),
    ("\\", ""),
    ("<br>", ""),
    ("&nbsp;", " "),
    ("…", "..."),
    ("│", "|"),
    ("║", "|"),
];

/// One line without escapes, invisible characters and cells drawn as `[]` or `[x]`.
pub(super) fn row(line: &str) -> Cow<'_, str> {
    let mut row = Cow::Borrowed(line);
    if line.bytes().all(|byte| b"#.+| ".contains(&byte)) {
        return row;
    }
    for (old, new) in DEBRIS {
        if row.contains(old) {
            row = row.replace(old, new).into();
        }
    }
    let boxes = [("[]", "#"), ("[x]", "#"), ("[X]", "#"), ("[#]", "#"), ("[ ]", "□")];
    let plain = boxes.iter().fold(row.to_string(), |row, (old, new)| row.replace(old, new));
    if plain != row && plain.chars().all(|c| "#□ ".contains(c)) {
        row = plain.replace(if row.contains("[]") { "  " } else { "   " }, " ").into();
    }
    row
}

/// The rows without quotes and last separators, and without the lines of a table around them.
pub(super) fn unwrapped<'a>(rows: &'a [Row], is_version_1: bool) -> Vec<Row<'a>> {
    let trim =
        |row: &str| row.trim_end_matches(|c: char| c.is_whitespace() || ",;".contains(c)).len();
    let bare = |(line, row): &'a Row| match row.contains(['"', '\'']) {
        true => {
            let row = row.replace(['"', '\''], "");
            (*line, Cow::Owned(row[..trim(&row)].into()))
        }
        false => (*line, Cow::Borrowed(&row[..trim(row)])),
    };
    let mut rows = Vec::from_iter(rows.iter().map(bare).skip_while(|row| row.1.is_empty()));
    while rows.pop_if(|row| row.1.is_empty()).is_some() {}
    if let [(line, only)] = &rows[..]
        && only.contains('/')
    {
        return only.split('/').map(|row| (*line, row.trim().to_owned().into())).collect();
    }
    let table = table(&rows, is_version_1);
    let cells = |(line, row): (usize, String)| (line, row[..trim(&row)].to_owned().into());
    table.map_or(rows, |table| table.into_iter().map(cells).collect())
}

/// If `rows` are a table or stand in a frame, what is inside, with commas between a table's cells.
fn table(rows: &[Row], is_version_1: bool) -> Option<Vec<(usize, String)>> {
    let mut inside = Vec::new();
    for (index, (line, row)) in rows.iter().enumerate() {
        let is_drawn = |c: char| "+-=:| ".contains(c) || ('─'..='╿').contains(&c);
        let has_line = ["--", "==", "+-", ":-", "─", "═"].iter().any(|part| row.contains(part));
        let has_corner = !row.trim_start().starts_with(['-', '=']);
        if (has_line || index == 1 && row.contains('-')) && has_corner && row.chars().all(is_drawn)
        {
            // The rule in the second line is Markdown's.
            inside.extend((index != 1).then_some((*line, None)));
        } else {
            inside.push((*line, Some(row.trim().strip_prefix('|')?.strip_suffix('|')?)));
        }
    }
    let texts = || inside.iter().filter_map(|row| row.1);
    let is_one_mark = |field: &str| marks::in_columns(field).nth(1).is_none();
    let has_cells =
        texts().any(|row| row.contains('|')) && texts().all(|row| row.split('|').all(is_one_mark));
    // Without rules, version 1 takes each bar for the start of a layer.
    let is_table = texts().count() < rows.len() || has_cells && !is_version_1;
    // In a mere frame, a rule may part two layers, and so counts as a blank line.
    let row = |&(line, row): &(usize, Option<&str>)| match has_cells {
        true => Some((line, row?.replace('|', ","))),
        false => Some((line, row.unwrap_or_default().into())),
    };
    (is_table && texts().next().is_some()).then(|| inside.iter().filter_map(row).collect())
}
