//! Looks for sets of pieces with one solution, by cutting the target or by drawing from a set.

use rand::seq::SliceRandom;
use rustc_hash::FxHashSet;

use super::dissection::Dissection;
use super::pieces::puzzle_of;
use super::shortlist::Chain;
use super::verify::Judgement;
use crate::{Error, Piece};

/// The changes without a gain after which a cut starts afresh.
const PATIENCE: u32 = 60;
/// A score counts sixteenths of a doubling. Half the changes that lose this many are kept.
const TOLERANCE: i32 = 6;
/// After so many draws in a row that were drawn before, the set has no more to give.
const REPEATS: u32 = 2000;

fn sixteenths(number: u64) -> i32 {
    let doublings = number.max(1).ilog2();
    16 * doublings as i32 + (u128::from(number) << 4 >> doublings & 15) as i32
}

/// Offers the puzzle of `pieces` if it meets the aim. Fewer solutions score more, and then a larger tree.
fn score(chain: &mut Chain, pieces: Vec<Piece>) -> Result<i32, Error> {
    let puzzle = puzzle_of(chain.brief, pieces);
    let Judgement { solutions, invention } = chain.referee.judge(puzzle)?;
    let score =
        invention.as_ref().map_or(-sixteenths(solutions.into()), |it| sixteenths(it.hardness));
    invention.into_iter().for_each(|found| chain.offer(found));
    Ok(score)
}

pub fn cut(chain: &mut Chain) -> Result<(), Error> {
    while chain.step() {
        let mut dissection = Dissection::new(chain.brief, &mut chain.random)?;
        let mut now = score(chain, dissection.pieces())?;
        let (mut best, mut idle) = (now, 0);
        while idle < PATIENCE && chain.step() && dissection.change(&mut chain.random).is_some() {
            let next = score(chain, dissection.pieces())?;
            if next + chain.slack(TOLERANCE) >= now {
                now = next
            } else {
                dissection.undo()
            }
            (best, idle) = if now > best { (now, 0) } else { (best, idle + 1) };
        }
    }
    Ok(())
}

pub fn draw(chain: &mut Chain, set: &[Piece]) -> Result<(), Error> {
    let (parts, range) = (chain.brief.parts(), chain.brief.filled());
    let filled = *range.end();
    let size = |piece: usize| set[piece].cells.len();
    let copies = |piece: usize| std::iter::repeat_n(piece, (set[piece].max as usize).min(parts));
    let fitting = (0..set.len()).filter(|&piece| chain.brief.sizes.contains(&size(piece)));
    let mut pool: Vec<usize> = fitting.flat_map(copies).collect();
    let (mut drawn, mut repeats) = (FxHashSet::default(), 0);
    while repeats < REPEATS && chain.step() {
        pool.shuffle(&mut chain.random);
        // By pieces and cells: the place in the pool of the last piece of the first choice that has them.
        let mut last = vec![vec![None; filled + 1]; parts + 1];
        last[0][0] = Some(0);
        for (place, &piece) in pool.iter().enumerate() {
            for (count, cells) in (1..=parts)
                .rev()
                .flat_map(|count| (size(piece)..=filled).map(move |it| (count, it)))
            {
                last[count][cells] =
                    last[count][cells].or(last[count - 1][cells - size(piece)].and(Some(place)));
            }
            if range.clone().any(|cells| last[parts][cells].is_some()) {
                break;
            }
        }
        let mut cells =
            range.clone().rfind(|&cells| last[parts][cells].is_some()).unwrap_or(filled);
        let pick = |count: usize| {
            last[count][cells].map(|place| pool[place]).inspect(|&piece| cells -= size(piece))
        };
        let Some(mut chosen) = (1..=parts).rev().map(pick).collect::<Option<Vec<_>>>() else {
            let at_most = if *range.start() < filled { "at most " } else { "" };
            let reason = format!(
                "no such design: no {parts} pieces of the set have {at_most}{filled} cells together"
            );
            return Err(Error::Unsupported(reason));
        };
        chosen.sort_unstable();
        let pieces = chosen.iter().map(|&piece| set[piece].clone().copies(1, 1));
        let pieces = chain.brief.kept().cloned().chain(pieces).collect();
        repeats += 1;
        if drawn.insert(chosen) {
            repeats = 0;
            score(chain, pieces)?;
        }
    }
    Ok(())
}
