//! The headings of a table of hourglass puzzles, which say what each column holds.

use anyhow::{Context, Result, bail, ensure};

use super::entry::times;
use crate::hourglass::{Minutes, Request};
use crate::list::table::{self, has_word};

const GLASS: &str = "glass glassa glassb glassc hourglass sandglass timer capacity small large big \
    glas glasa glasb glasc sanduhr eieruhr uhr laufzeit klein gross sablier reloj clessidra zandloper";
const GLASSES: &str = "glasses hourglasses sandglasses timers capacities glaser glaeser sanduhren \
    uhren sabliers relojes clessidre zandlopers";
const TARGET: &str = "target targettime goal measure wanted ziel zielzeit zieldauer messen abmessen \
    messende messzeit gesucht gesuchte soll sollzeit cible objectif objetivo obiettivo doel";
/// Alone, these name the target unless another heading does. With a letter or number, a glass.
const TIME: &str = "t time duration minutes mins min seconds secs sec hours zeit dauer minuten \
    sekunden sek stunden";
const PREP: &str = "prep preparation vorbereitung vorlauf";
const UNITS: [(&str, &str); 2] =
    [("s", "s sec secs seconds sek sekunden"), ("h", "h hrs hours std stunden")];

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Glass,
    /// Several in one cell.
    Glasses,
    Target,
    Time,
    Prep,
    Remark,
    Unknown,
}

impl Role {
    fn of(heading: &str) -> Self {
        let name = heading.split(['(', '[']).next().unwrap_or(heading);
        let words = table::words(name);
        let is_letter = |word: &String| word.len() == 1 && ("a"..="l").contains(&word.as_str());
        let is_numbered = name.contains(char::is_numeric) || words.iter().any(is_letter);
        let named = [(GLASS, Self::Glass), (GLASSES, Self::Glasses), (TARGET, Self::Target)];
        let mut named = named.into_iter().filter(|(names, _)| has_word(name, names));
        let (is_time, is_remark) = (has_word(name, TIME), table::is_remark(name));
        match (named.next().map(|(_, role)| role), named.next()) {
            (Some(Self::Glass), None) if is_numbered => Self::Glass,
            (Some(role), None) if !is_remark => role,
            (Some(_), _) => Self::Unknown,
            _ if has_word(name, PREP) && !is_time => Self::Prep,
            _ if is_remark || has_word(name, PREP) => Self::Remark,
            _ if is_numbered && (is_time || words.len() == 1 && is_letter(&words[0])) => {
                Self::Glass
            }
            _ if is_time && words.iter().all(|word| word == "in" || has_word(word, TIME)) => {
                Self::Time
            }
            _ => Self::Unknown,
        }
    }

    fn is_glass(self) -> bool {
        matches!(self, Self::Glass | Self::Glasses)
    }
}

pub fn names_glasses(label: &str) -> bool {
    Role::of(label) == Role::Glasses
}

/// The unit that a heading names, as in `Target (s)`, unless that is minutes.
fn unit_of(heading: &str) -> Option<&'static str> {
    // `Glass S` and `Glass H` name no unit.
    let (name, after) =
        heading.split_at(heading.rfind(['(', '[', '_', '/']).unwrap_or(heading.len()));
    let words = table::words(name);
    let is_apart = |index: usize| words[index].len() > 1 || index > 0 && words[index - 1] == "in";
    let apart = (0..words.len()).filter(|&index| is_apart(index)).map(|index| &*words[index]);
    let text = apart.chain([after]).collect::<Vec<_>>().join(" ");
    UNITS.iter().find(|(_, names)| has_word(&text, names)).map(|(unit, _)| *unit)
}

struct Column {
    heading: String,
    role: Role,
    unit: Option<&'static str>,
}

/// A row of headings.
pub struct Columns {
    pub line: usize,
    /// `None` if spaces part the headings.
    separator: Option<char>,
    columns: Vec<Column>,
}

impl Columns {
    /// `None` unless the text has several cells, none of them with a time.
    pub fn of(text: &str, line: usize) -> Option<Self> {
        let separator = table::separator(text);
        let headings = separator.map_or_else(|| spaced(text), |mark| table::cells(text, mark));
        let column =
            |heading: String| Column { role: Role::of(&heading), unit: unit_of(&heading), heading };
        let mut columns: Vec<_> = headings.into_iter().map(column).collect();
        columns.truncate(columns.iter().rposition(|it| !it.heading.is_empty())? + 1);
        let has_time = |Column { heading, role, .. }: &Column| match role {
            Role::Glass => heading.parse::<Minutes>().is_ok(),
            Role::Target => heading.contains(char::is_numeric),
            _ => heading.starts_with(|c: char| c.is_numeric() || c == '.'),
        };
        if columns.iter().filter(|it| !it.heading.is_empty()).count() < 2
            || columns.iter().any(has_time)
        {
            return None;
        }
        // A data frame is saved with its row numbers under an empty heading.
        if columns[0].heading.is_empty() {
            columns[0].role = Role::Remark;
        }
        let mut this = Self { line, separator, columns };
        if this.count(|role| role == Role::Target) == 0 {
            let times = this.columns.iter_mut().filter(|column| column.role == Role::Time);
            times.for_each(|column| column.role = Role::Target);
        }
        let is_title =
            this.count(|role| role == Role::Target) == 0 && this.count(Role::is_glass) < 2;
        (separator.is_some() || !is_title).then_some(this)
    }

    fn count(&self, test: impl Fn(Role) -> bool) -> usize {
        self.columns.iter().filter(|column| test(column.role)).count()
    }

    /// Whether they are headings beyond doubt. A title may have commas, and words such as "glass".
    pub fn are_sure(&self) -> bool {
        let named = self.count(|role| role.is_glass() || role == Role::Target);
        named > 1 && (self.separator.is_some() || self.count(|role| role == Role::Unknown) == 0)
    }

    /// Whether they say anything about this row, which has no arrow.
    pub fn apply_to(&self, row: &str) -> bool {
        let is_table = self.separator.is_some_and(|mark| row.contains(mark));
        self.are_sure()
            || is_table && self.columns.len() > 2
            || (is_table || self.separator.is_none()) && self.cells(row).len() == self.columns.len()
    }

    /// Whether they name glasses and then the target, as a line without headings has them.
    pub fn allow_plain(&self, row: &str) -> bool {
        let row = row.trim_end_matches("prep");
        let Some((last, glasses)) = self.columns.split_last() else { return false };
        let is_open = glasses.iter().any(|column| column.role == Role::Glasses);
        last.role == Role::Target
            && glasses.iter().all(|column| column.role.is_glass())
            && self.columns.iter().all(|column| column.unit.is_none())
            && (is_open && times(row).len() > 2 || times(row).len() == self.columns.len())
    }

    /// Whether it has words where the times belong, so that it is a faulty row and no title.
    pub fn is_worded(&self, row: &str) -> bool {
        let is_word = |cell: &str| {
            cell.contains(char::is_alphabetic) && format!("1 {cell}").parse::<Minutes>().is_err()
        };
        let cells = self.columns.iter().zip(self.cells(row));
        let worded = cells.filter(|(column, cell)| {
            (column.role.is_glass() || column.role == Role::Target)
                && !cell.starts_with(['(', '['])
                && is_word(cell)
        });
        self.separator.is_some_and(|mark| row.contains(mark)) && worded.count() > 1
    }

    /// Takes in a row without numbers, which may hold the units.
    pub fn note_units(&mut self, row: &str) {
        let cells = self.cells(row);
        for (column, cell) in self.columns.iter_mut().zip(cells) {
            column.unit = column.unit.or(unit_of(&format!("({cell}")));
        }
    }

    /// Whether the row is one that a spreadsheet adds below a table.
    pub fn is_total(&self, row: &str) -> bool {
        let is_label = |cell: &String| {
            table::words(cell).len() == 1 && has_word(cell, "total totals sum summe gesamt")
        };
        self.cells(row).iter().find(|cell| !cell.is_empty()).is_some_and(is_label)
    }

    fn cells(&self, row: &str) -> Vec<String> {
        let mut cells = match self.separator {
            Some(mark) if row.contains(mark) => table::cells(row, mark),
            _ => times(row.split(" #").next().unwrap_or(row)).into_iter().map(Into::into).collect(),
        };
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        cells
    }

    pub fn read(&self, row: &str, defaults: &Request) -> Result<Request> {
        let unclear = |cause: &str| format!("the headings in line {} {cause}", self.line);
        let targets = self.count(|role| role == Role::Target);
        let advice = "write headings such as: Glass A, Glass B, Target";
        ensure!(self.count(Role::is_glass) > 0, unclear(&format!("name no glass; {advice}")));
        ensure!(targets < 2, unclear(&format!("name several targets; {advice}")));
        ensure!(
            targets == 1 || defaults.target.is_some(),
            unclear(&format!("name no target; {advice}"))
        );
        let (cells, wanted) = (self.cells(row), self.columns.len());
        // Spaces do not show which cell is empty.
        let is_table = self.separator.is_some_and(|mark| row.contains(mark));
        ensure!(
            cells.len() == wanted || is_table && cells.len() < wanted,
            unclear(&format!("are {wanted}, but this row has {} cells", cells.len()))
        );
        let (mut glasses, mut target, mut prep) = (Vec::new(), None, false);
        for (Column { heading, role, unit }, cell) in self.columns.iter().zip(&cells) {
            let cell = cell.split(" #").next().unwrap_or(cell).trim();
            let with_unit = |time: &str| match unit {
                Some(unit) if !time.contains(|c: char| c.is_alphabetic() || c == ':') => {
                    format!("{time}{unit}")
                }
                _ => time.to_owned(),
            };
            match role {
                _ if cell.is_empty() => {}
                Role::Glasses if self.separator == Some(',') => {
                    glasses.extend(times(&cell.replace(',', " ")).into_iter().map(with_unit));
                }
                Role::Glasses => glasses.extend(times(cell).into_iter().map(with_unit)),
                Role::Glass => glasses.push(with_unit(cell)),
                Role::Target => target = Some(with_unit(cell)),
                Role::Prep => {
                    prep = is_yes(cell).with_context(|| {
                        format!("{cell:.40?} under {heading:.40?} is neither yes nor no")
                    })?
                }
                Role::Time | Role::Unknown if cell.parse::<Minutes>().is_ok() => {
                    bail!(unclear(&format!(
                        "leave unclear whether {heading:.40?} is a glass; call it Glass or Note"
                    )))
                }
                _ => {}
            }
        }
        let named = self.count(Role::is_glass);
        ensure!(glasses.len() >= named.min(2), "a glass is missing from this row");
        defaults.with(glasses, target, prep)
    }
}

/// Headings that only spaces part. `Glass A` and `Target (s)` are one each.
fn spaced(text: &str) -> Vec<String> {
    let mut headings: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        let is_index = word.chars().count() == 1 && word != "T";
        match headings.last_mut() {
            Some(last)
                if word.starts_with(['(', '['])
                    || is_index && has_word(last, GLASS) && !last.contains(' ') =>
            {
                *last += &format!(" {word}");
            }
            _ => headings.push(word.into()),
        }
    }
    headings
}

fn is_yes(cell: &str) -> Option<bool> {
    match &*cell.to_lowercase() {
        "yes" | "y" | "true" | "1" | "1.0" | "x" | "✓" | "prep" | "ja" | "j" | "wahr" => {
            Some(true)
        }
        "no" | "n" | "false" | "0" | "0.0" | "-" | "nein" | "falsch" => Some(false),
        _ => None,
    }
}
