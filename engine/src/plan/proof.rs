//! Spends a small share of a search's time on looking for a proof that it would find nothing.

use std::sync::{Mutex, OnceLock};

use quader_bounds::proof::{self, Colouring, Prover};

use super::Plan;
use crate::Cancel;
use crate::proof::{Proof, Rule, Share};
use crate::run::executor::lock;

/// A proof may take one part in so many of the time of the search.
const SHARE: u128 = 28;
/// A deep search gets so many nanoseconds more, as its plan alone takes longer.
const START: u128 = 2_000_000;
/// Planning takes a nanosecond for each cell of a row, cell of the front and level, up to so many levels.
const PLANNED_LEVELS: usize = 128;
/// Less time than this pays for no attempt.
const LEAST: u128 = 1_000_000;
/// What a proof may take that was asked for.
const ASKED: u128 = 10_000_000_000;

/// The state of the search for a plan's proof.
pub(super) struct Proving {
    memory: u64,
    prover: Mutex<Option<Prover>>,
    proof: OnceLock<Proof>,
}

impl Proving {
    pub fn new(memory: u64) -> Self {
        Self { memory, prover: Mutex::default(), proof: OnceLock::new() }
    }
}

impl Plan {
    pub fn proof(&self) -> Option<&Proof> {
        self.proving.proof.get()
    }

    /// Whether a colouring rules the puzzle out that is worth seeking beside a search of `nanos`.
    pub fn is_refuted_beside(&self, nanos: u128, cancel: &Cancel) -> bool {
        let start = if self.is_deep() { START } else { 0 };
        self.obstacle.is_none() && self.is_refuted_within(start + nanos / SHARE, cancel)
    }

    /// The same for the count.
    pub fn is_refuted(&self, cancel: &Cancel) -> bool {
        let least =
            |part: &quader_search::Part| part.method.doubt(part.nanos).0.max(part.nanos / 16);
        self.is_refuted_before_plan(cancel)
            || self.choice(cancel).is_ok_and(|choice| {
                let nanos = choice.parts.iter().map(least).fold(0, u128::saturating_add);
                // A count that a proof could spare is nearly always forecast to take years.
                self.is_refuted_beside(nanos / if self.is_deep() { 4 } else { 16 }, cancel)
            })
    }

    /// The same for the planning alone, which takes seconds where the front is wide.
    pub fn is_refuted_before_plan(&self, cancel: &Cancel) -> bool {
        let cover = self.cover();
        let front = if self.is_deep() { quader_bounds::span(cover) } else { 0 };
        let nanos = cover.most_rows().min(PLANNED_LEVELS) as u128
            * cover.entry_count() as u128
            * front as u128;
        self.is_refuted_beside(nanos, cancel)
    }

    /// The same plan, with a proof as its obstacle if one is worth seeking beside the count.
    pub fn settled(mut self, cancel: &Cancel) -> Self {
        if self.is_refuted(cancel) {
            (self.obstacle, self.choice) = (self.reason(), OnceLock::new());
        }
        self
    }

    /// Why there is no packing, if that is known.
    pub(super) fn reason(&self) -> Option<String> {
        let sentence = || Some(self.proof()?.sentence(&self.puzzle));
        self.obstacle.clone().or_else(|| {
            Some(format!("with the numbers that `quader show` gives the cells, {}", sentence()?))
        })
    }

    pub fn is_deep(&self) -> bool {
        super::race::is_deep(self.cover())
    }

    /// Looks for a proof for its own sake, unless the plan has its reason already.
    pub fn seek_proof(&self, cancel: &Cancel) {
        if self.obstacle.is_none() {
            self.is_refuted_within(ASKED, cancel);
        }
    }

    /// The chessboard test has no weights of its own to show.
    pub(super) fn explain_parity(&self, cancel: &Cancel) {
        if self.obstacle.as_ref().is_some_and(|reason| reason.starts_with(super::obstacle::PARITY))
        {
            self.is_refuted_within(LEAST.max(20 * self.cover().entry_count() as u128), cancel);
        }
    }

    fn is_refuted_within(&self, nanos: u128, cancel: &Cancel) -> bool {
        if nanos >= LEAST && self.puzzle.exact_cover.is_none() && self.proof().is_none() {
            let cover = self.cover();
            let new = || {
                let symmetries = self.cell_symmetries();
                let least = |cell| {
                    symmetries.iter().map(|images| images[cell]).min().unwrap_or(cell as u16)
                };
                let orbits = Vec::from_iter((0..cover.cell_count()).map(least));
                Prover::new(cover, &orbits, symmetries.len(), self.proving.memory)
            };
            if let Some(found) =
                lock(&self.proving.prover).get_or_insert_with(new).advance(cover, nanos, cancel)
            {
                _ = self.proving.proof.set(self.in_own_terms(found));
            }
        }
        self.proof().is_some()
    }

    /// The images of the cells under each symmetry that maps all packings onto packings.
    pub fn cell_symmetries(&self) -> Vec<&[u16]> {
        let elements = self.group.keeping(&self.cover().quotas);
        elements.iter().map(|element| &element.cells[..]).collect()
    }

    fn in_own_terms(&self, Colouring { weights, rule, shares }: Colouring) -> Proof {
        let (rule, modulus) = match rule {
            proof::Rule::AtLeast => (Rule::AtLeast, None),
            proof::Rule::AtMost => (Rule::AtMost, None),
            proof::Rule::Modulo(modulus) => (Rule::Modulo, Some(modulus)),
        };
        let share = |proof::Share { piece, covers, copies }| Share {
            piece: Some(piece).filter(|&it| Some(it) != self.cover().hole),
            covers,
            copies,
        };
        let cells = Vec::from_iter(self.puzzle.target.cells.iter().map(|cell| cell.at));
        let ids = cells.iter().filter_map(|&cell| self.placements.id_of(cell));
        let weights = ids.map(|id| weights[usize::from(id)]).collect();
        Proof { cells, weights, rule, modulus, pieces: shares.into_iter().map(share).collect() }
    }
}
