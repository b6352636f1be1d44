//! Tells whether a file holds a user's puzzle, which only another puzzle may replace.

use std::fs::File;
use std::path::Path;

use quader_engine::format;
use quader_solvers_small::{cryptarithm, hourglass};

use super::input;

/// Judges by the name, and by the file's start.
pub fn holds_puzzle(path: &Path) -> bool {
    const START: usize = 64 << 10;
    const MARKS: [&[u8]; 4] =
        [b"\x1f\x8b", b"quader 1\n", b"quader checkpoint", br#"{"version":1,"name":"#];
    let ends_in = |end| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(end));
    let mut start = File::open(path).and_then(|it| input::read_past(it, START)).unwrap_or_default();
    if start.len() > START {
        start.truncate(start.iter().rposition(|&byte| byte == b'\n').unwrap_or(START));
    }
    let problems = format::read(&start, "").unwrap_or_default();
    ["quader", "xmpuzzle"].into_iter().any(ends_in)
        || MARKS.iter().any(|mark| start.starts_with(mark))
        || format::decode_text(&start).lines().take(3).any(|line| line.starts_with("<puzzle"))
        || problems.into_iter().any(|problem| problem.into_parts().is_ok())
}

/// Whether one of the first lines is a riddle such as `4 7 -> 9` or `TO+GO=OUT`.
pub fn holds_riddle(path: &Path) -> bool {
    const START: usize = 16 << 10;
    const LINES: usize = 8;
    let start = File::open(path).and_then(|it| input::read_past(it, START)).unwrap_or_default();
    let text = format::decode_text(&start);
    let lines = text.split(['\n', '\r']).filter_map(|line| line.split('#').next());
    let lines = lines.map(|line| line.trim().trim_matches(['"', ',', ';']));
    // A page's script has lines that read as equations.
    !text.trim_start().starts_with('<')
        && lines.filter(|line| !line.is_empty()).take(LINES).any(is_riddle)
}

fn is_riddle(line: &str) -> bool {
    let is_time =
        |word: Option<&str>| word.is_some_and(|it| it.parse::<hourglass::Minutes>().is_ok());
    let mut arrows = ["->", "→", "--target"].into_iter().filter_map(|arrow| line.split_once(arrow));
    let is_equation = |text: &str| {
        text.contains('=')
            && text.contains(['+', '-', '*', '×', '/'])
            && cryptarithm::Puzzle::parse(text, &cryptarithm::Options::default()).is_ok()
    };
    arrows.any(|(glasses, target)| {
        is_time(glasses.rsplit([' ', '\t', ',']).find(|word| !word.is_empty()))
            && is_time(target.split_whitespace().next())
    }) || is_equation(line)
        || line.split_once([' ', '\t']).is_some_and(|(_label, rest)| is_equation(rest))
}
