//! Tells comments from rows, as both may start with `#`.

use super::words::without_comment;

/// What a line turns out to be.
pub(super) enum Line {
    Comment,
    /// A comment that, where it stands, could be a mistyped row.
    Doubtful,
    Other,
}

/// `line` is trimmed at its start. `in_shape` says whether a row could stand here.
pub(super) fn classify(line: &str, in_shape: bool) -> Line {
    let Some(text) = without_comment(line).strip_prefix('#') else {
        return if line.starts_with("//") { Line::Comment } else { Line::Other };
    };
    let is_symbol = |c: char| c.is_whitespace() || "#Xx._+|123456789()".contains(c);
    if !in_shape {
        return if text.chars().all(is_symbol) { Line::Other } else { Line::Comment };
    }
    let mut words = text.split_whitespace();
    if !text.starts_with(char::is_whitespace) {
        // `#comment` is one, but `#o#`, `#RGB#` and `## top` are rows with a fault.
        let is_word = text.starts_with(char::is_alphabetic) && words.next().map(letters) > Some(2);
        return if is_word && !text.contains(['#', '|']) { Line::Comment } else { Line::Other };
    }
    match words.clone().map(letters).max() {
        None | Some(0) => Line::Other,
        // `# o #` and `# oo .` are drawn, `# L` may be a label, and `# z = 1` is one.
        Some(1) if text.chars().all(|c| c.is_alphabetic() || is_symbol(c)) => {
            let has_cell = text.contains(['#', '|']) || words.any(|word| ".+_".contains(word));
            if has_cell { Line::Other } else { Line::Doubtful }
        }
        // `# ab #` and `# rg | gb` may be drawn too, but version 1 reads them as comments.
        Some(2) if text.contains(['#', '|']) => Line::Doubtful,
        _ => Line::Comment,
    }
}

/// The number of different letters in the start of a word, other than the `x` of a cell.
fn letters(word: &str) -> usize {
    let letters = word.chars().filter(|&c| c.is_alphabetic() && !matches!(c, 'x' | 'X'));
    let mut letters: Vec<_> = letters.take(40).map(|c| c.to_ascii_lowercase()).collect();
    letters.sort_unstable();
    letters.dedup();
    // One Chinese character is a word, and no keyboard slip.
    letters.iter().map(|&c| if c > '\u{2e7f}' { 3 } else { 1 }).sum()
}
