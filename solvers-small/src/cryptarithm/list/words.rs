//! Reads the words to make riddles of, from a list or from a table with headings.

use crate::cryptarithm::WordList;
use crate::list::table::{self, has_word};
use crate::list::{self, ListLine};

const WORD: &str = "word words wordlist wort worter woerter wortliste vokabel vokabeln";
/// Titles and headings stand no further down than this.
const FIRST_LINES: usize = 6;

impl WordList {
    /// The words of `text`, and notes on what was left out. Each note starts with its line.
    pub fn read(text: &str) -> (Self, Vec<String>) {
        let head = Head::find(text).unwrap_or_default();
        let heading = (head.line > 0).then(|| format!("line {} is taken for a heading", head.line));
        let mut notes = Vec::from_iter(heading);
        let (mut lines, mut entries) = (Vec::new(), Vec::new());
        for mut line in list::lines(text).filter(|line| line.number > head.line) {
            line.drop_marker();
            // What ends in a colon, such as `Fruit of the garden:`, names the words that follow.
            let after_label =
                line.text.split_once(':').filter(|(_, rest)| rest.is_empty() || rest.contains(','));
            let cells = head
                .cells(&line)
                .unwrap_or_else(|| after_label.map_or(line.text, |it| it.1).into());
            let words = cells.split(|c| list::is_padding(c) || c == '|');
            let words = words.map(|word| word.trim_matches(['[', ']', '\'', '‘', '’', '.', '!']));
            entries.extend(words.filter(|word| !word.is_empty()).map(str::to_owned));
            lines.resize(entries.len(), line.number);
        }
        let words = Self::new(&Vec::from_iter(entries.iter().map(String::as_str)));
        if let [first, others @ ..] = &words.skipped[..] {
            let entry: String = entries[*first].chars().take(40).collect();
            let more = (!others.is_empty()).then(|| format!(", and so are {} more", others.len()));
            let (line, more) = (lines[*first], more.unwrap_or_default());
            notes.push(format!(
                "line {line}: {entry:?} is no word of up to 64 letters and is left out{more}"
            ));
        }
        (words, notes)
    }
}

/// What stands above the words.
#[derive(Default)]
struct Head {
    /// Its last line.
    line: usize,
    /// Of a table: what parts its cells, and for each column whether it holds words.
    columns: Option<(char, Vec<bool>)>,
}

impl Head {
    fn find(text: &str) -> Option<Self> {
        let is_shown = |line: &ListLine| {
            !line.text.is_empty()
                || line.whole.strip_prefix('#').is_some_and(|it| it.starts_with(list::is_separator))
        };
        let first: Vec<_> = list::all_lines(text).filter(is_shown).take(FIRST_LINES + 1).collect();
        let is_one_word = |line: &ListLine| !line.text.contains(list::is_padding);
        for (index, pair) in first.windows(2).enumerate() {
            let [line, next] = pair else { break };
            let head = |columns| Some(Self { line: line.number, columns });
            // Below other lines, only a capital tells the heading `Word` from a word.
            let stands_out = index == 0 || line.text.starts_with(char::is_uppercase);
            if is_one_word(line)
                && has_word(line.text, WORD)
                && stands_out
                && !first[..index].iter().any(is_one_word)
            {
                return head(None);
            }
            if let Some(columns) = word_columns(line, &first[index + 1..]) {
                return head(Some(columns));
            }
            let is_title = index == 0
                && next.number > line.number + 1
                && line.text.starts_with(char::is_uppercase)
                && line.text.contains(char::is_lowercase)
                && line.text.contains(' ')
                && !line.text.contains(',')
                && !has_word(next.text, WORD)
                && list::lines(text).skip(1).all(|mut line| {
                    line.drop_marker();
                    is_one_word(&line)
                });
            if is_title {
                return head(None);
            }
        }
        None
    }

    /// The cells with words, if the line is a row of the table.
    fn cells(&self, line: &ListLine) -> Option<String> {
        let (separator, has_words) = self.columns.as_ref()?;
        let cells = table::cells(line.whole, *separator).into_iter().zip(has_words);
        Some(cells.filter(|(_, has_words)| **has_words).map(|(cell, _)| cell + " ").collect())
    }
}

/// The columns, if the line is a row of headings: it names the words, or has text above numbers.
fn word_columns(line: &ListLine, below: &[ListLine]) -> Option<(char, Vec<bool>)> {
    let separator = table::separator(line.whole)?;
    let headings = table::cells(line.whole, separator);
    let is_number = |cell: &String| cell.parse::<f64>().is_ok() && cell.contains(char::is_numeric);
    if headings.iter().filter(|it| !it.is_empty()).count() < 2 || headings.iter().any(is_number) {
        return None;
    }
    let last = table::cells(below.last()?.whole, separator);
    let above_numbers = headings
        .iter()
        .zip(&last)
        .any(|(heading, cell)| is_number(cell) && table::is_remark(heading));
    let names_words = |heading: &String| has_word(heading, WORD) && !table::is_remark(heading);
    let is_named = headings.iter().any(|it| {
        names_words(it)
            && (it.starts_with(char::is_uppercase)
                || headings.iter().any(|it| table::is_remark(it)))
    });
    match (is_named, above_numbers) {
        (true, _) => Some((separator, headings.iter().map(names_words).collect())),
        (_, true) => Some((separator, headings.iter().map(|it| !table::is_remark(it)).collect())),
        _ => None,
    }
}
