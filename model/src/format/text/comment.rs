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
            let is_label = text.trim().len() == 1 && !text.contains(['o', 'O']);
            match (has_cell, is_label) {
                (true, _) => Line::Other,
                (_, true) => Line::Comment,
                _ => Line::Doubtful,
            }
        }
        // `# ab #` and `# rg | gb` may be drawn too, but version 1 reads them as comments.
        Some(2) if text.contains(['#', '|']) => Line::Doubtful,
        _ => Line::Comment,
    }
}

/// What a line that [`classify`] takes for a comment says.
pub(super) fn text(line: &str) -> &str {
    let text = line.strip_prefix("//").or(line.strip_prefix('#')).unwrap_or(line);
    text.strip_prefix(' ').unwrap_or(text).trim_end()
}

/// The comment at the end of a statement or a row.
pub(super) fn trailing(line: &str) -> Option<&str> {
    let (mut quoted, mut pairs) = (false, line.as_bytes().windows(2));
    let start = pairs.position(|pair| {
        quoted ^= pair[0] == b'"';
        pair == b"//" && !quoted
    });
    start.map(|at| text(&line[at..]))
}

/// The number in a heading such as `Layer 2:` or `z = 0`.
pub(super) fn layer_number(text: &str) -> Option<u64> {
    let word = |word: &&str| text.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word));
    let rest = &text[["layer", "level", "z=", "z ="].into_iter().find(word)?.len()..];
    rest.trim().trim_end_matches(':').parse::<u32>().ok().map(u64::from)
}

/// Whether `line` starts with a word, which no row of one shape does.
pub(super) fn is_prose(line: &str) -> bool {
    let word = line.split_whitespace().next().unwrap_or_default();
    let is_word = word.starts_with(char::is_alphabetic) && word.contains(char::is_lowercase);
    is_word && letters(word) > 2 && layer_number(line.trim()).is_none() && !line.contains('[')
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
