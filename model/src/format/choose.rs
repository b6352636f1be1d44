//! Picks from the problems of a file.

use super::error::ReadError;
use super::problem::Problem;
use crate::Puzzle;

/// The problem that `wanted` names or numbers from 0, or else the only one. Errors name the `file`,
/// and the `option` with which the user chooses.
///
/// # Errors
/// If there is no such problem, or more than one.
pub fn choose(
    mut all: Vec<Problem>,
    wanted: Option<&str>,
    file: &str,
    option: &str,
) -> Result<Problem, ReadError> {
    let shown = all.iter().enumerate().take(20).map(|(index, it)| format!("{index} ({})", it.name));
    let list = Vec::from_iter(shown.chain((all.len() > 20).then(|| "...".into()))).join(", ");
    let matching = |is: &dyn Fn(usize) -> bool| {
        Some(Vec::from_iter((0..all.len()).filter(|&index| is(index)))).filter(|it| !it.is_empty())
    };
    let found = matching(&|index| wanted.is_none_or(|wanted| wanted.parse() == Ok(index)))
        .or_else(|| matching(&|index| Some(&*all[index].name) == wanted))
        .or_else(|| {
            matching(&|i| Some(all[i].name.to_lowercase()) == wanted.map(str::to_lowercase))
        });
    let count = all.len();
    Err(ReadError::plain(match (found.as_deref(), wanted) {
        (Some(&[index]), _) => return Ok(all.swap_remove(index)),
        (_, None) => format!("{file} has {count} problems; choose one with {option}: {list}"),
        (None, Some(it)) => format!("{file} has no problem {it:?}; it has {list}"),
        (_, Some(it)) => format!("{file} has more than one problem {it:?}; it has {list}"),
    }))
}

/// The first problem of `file`, to take its pieces and its grid from.
///
/// # Errors
/// If it has no pieces, or another problem has other ones, or one is faulty.
pub fn common_pieces(all: Vec<Problem>, file: &str) -> Result<Puzzle, ReadError> {
    let mut sets = all.into_iter().map(Problem::into_parts).collect::<Result<Vec<_>, _>>()?;
    sets.dedup_by(|a, b| (a.grid, &a.pieces) == (b.grid, &b.pieces));
    let cause = match sets.pop() {
        Some(_) if !sets.is_empty() => {
            "problems with different pieces; extract one with `quader convert --problem`"
        }
        Some(set) if !set.pieces.is_empty() => return Ok(set),
        _ => "no pieces",
    };
    Err(ReadError::plain(format!("{file} has {cause}")))
}
