//! Drops a label that would otherwise be read as arithmetic, as in `Easy: TO+GO=OUT`.

const DASHES: [char; 3] = ['-', '–', '—'];
const OPERATORS: &str = "+-−*×·/÷^:";

/// The text with spaces in place of its label, and a note if that could have been arithmetic.
pub fn blank_out(text: &str) -> Option<(String, Option<String>)> {
    let start = text.trim_start();
    let line = start.lines().next()?;
    let (label, rest) = line.split_once(|c| c == ':' || DASHES.contains(&c))?;
    let is_whole = rest.contains('=') && rest.contains(|c| OPERATORS.contains(c) || c == 'x');
    let is_name = label.chars().all(|c| c.is_alphanumeric() || c == ' ');
    if !is_whole || !is_name || rest.trim_start().starts_with(|c| OPERATORS.contains(c) || c == '=')
    {
        return None;
    }
    // An `x` may be "times", and letters such as `ß` stay small among capitals.
    let is_small = |c: char| {
        c != 'x'
            && c.to_uppercase().ne([c])
            && c.to_uppercase().flat_map(char::to_lowercase).eq([c])
    };
    let has_small = |text: &str| text.contains(is_small);
    let is_apart = rest.starts_with(char::is_whitespace);
    let is_colon = line[label.len()..].starts_with(':');
    let is_prose =
        has_small(label) && (!has_small(rest) || is_colon && label != label.to_lowercase());
    let is_label = match is_colon {
        true => {
            !label.is_empty()
                && !label.ends_with(' ')
                && (is_prose || is_apart && !rest.contains(':'))
        }
        false => is_apart && (label.is_empty() || is_prose && label.ends_with(' ')),
    };
    if !is_label {
        return None;
    }
    let dropped = &line[..line.len() - rest.len()];
    let blanked = text.replacen(dropped, &" ".repeat(dropped.chars().count()), 1);
    Some((blanked, (!is_prose).then(|| format!("'{dropped}' was dropped as a label"))))
}
