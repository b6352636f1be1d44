//! Picks from the problems of a file.

use super::problem::Problem;
use crate::Piece;

/// The problem that `wanted` names or numbers from 0, or else the only one. `file` is for errors.
pub fn choose(mut all: Vec<Problem>, wanted: Option<&str>, file: &str) -> Result<Problem, String> {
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
    Err(match (found.as_deref(), wanted) {
        (Some(&[index]), _) => return Ok(all.swap_remove(index)),
        (_, None) => format!("{file} has {count} problems; choose one with --problem: {list}"),
        (None, Some(it)) => format!("{file} has no problem {it:?}; it has {list}"),
        (_, Some(it)) => format!("{file} has more than one problem {it:?}; it has {list}"),
    })
}

/// The pieces that all problems of `file` have.
pub fn common_pieces(all: Vec<Problem>, file: &str) -> Result<Vec<Piece>, String> {
    let sets = all.into_iter().map(|problem| problem.into_parts().map(|puzzle| puzzle.pieces));
    let mut sets = sets.collect::<Result<Vec<_>, _>>().map_err(|error| error.to_string())?;
    sets.dedup();
    match sets.pop() {
        Some(_) if !sets.is_empty() => Err(format!(
            "{file} has problems with different pieces; extract one with `quader convert --problem`"
        )),
        set => set.filter(|set| !set.is_empty()).ok_or_else(|| format!("{file} has no pieces")),
    }
}
