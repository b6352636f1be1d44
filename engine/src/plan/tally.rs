//! Which copies a count tells its packings apart by.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use quader_search::{Cover, Sums, Tallied};

use super::Plan;
use crate::error::{Error, Result};
use crate::{ByCopies, Freedom, Piece, Puzzle};

pub(super) enum Tally {
    /// Every packing has so many, and the search need not look.
    Constant(u32),
    Varying(Tallied),
}

impl Tally {
    pub fn new(puzzle: &Puzzle, cover: &Cover, asked: &ByCopies) -> Result<Self> {
        let chosen = |test: &dyn Fn(Option<&Piece>) -> bool| {
            let counts = |piece| Some(piece) != cover.hole && test(puzzle.pieces.get(piece));
            Vec::from_iter((0..cover.quotas.len()).map(counts))
        };
        let pieces = match asked {
            ByCopies::All => chosen(&|piece| piece.is_none_or(|it| it.freedom != Freedom::Fixed)),
            ByCopies::Piece(name) => {
                puzzle.require_shapes()?;
                let exact = chosen(&|piece| piece.is_some_and(|it| it.name == *name));
                let loose =
                    chosen(&|piece| piece.is_some_and(|it| it.name.eq_ignore_ascii_case(name)));
                [exact, loose]
                    .into_iter()
                    .find(|it| it.contains(&true))
                    .ok_or_else(|| unknown(puzzle, name))?
            }
        };
        let quotas = || cover.quotas.iter().zip(&pieces).filter(|it| *it.1).map(|it| it.0);
        Ok(match quotas().all(|quota| quota.min == quota.max) {
            true => Self::Constant(quotas().map(|quota| quota.min).sum()),
            false => Self::Varying(Tallied { pieces, placed: 0 }),
        })
    }
}

fn unknown(puzzle: &Puzzle, name: &str) -> Error {
    const SHOWN: usize = 20;
    let names = puzzle.pieces.iter().take(SHOWN).map(|piece| &*piece.name);
    let names = Vec::from_iter(names.chain((puzzle.pieces.len() > SHOWN).then_some("...")));
    Error::Unsupported(format!("no piece is called {name:?}; there are {}", names.join(", ")))
}

impl Plan {
    pub(super) fn tallied(&self) -> Option<Tallied> {
        match self.tally.as_ref()? {
            Tally::Constant(_) => None,
            Tally::Varying(tallied) => Some(tallied.clone()),
        }
    }

    /// The packings of a count's `sums` by their copies, if that was asked for.
    pub fn by_copies(&self, sums: Sums) -> Option<BTreeMap<u32, BigUint>> {
        let mut all = match self.tally.as_ref()? {
            &Tally::Constant(copies) => BTreeMap::from([(copies, sums.total)]),
            Tally::Varying(_) => (0..).zip(sums.by_copies.into_iter().map(|it| it.0)).collect(),
        };
        all.retain(|_, packings| *packings > BigUint::ZERO);
        Some(all)
    }
}
