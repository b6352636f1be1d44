//! A target cut into connected pieces, which changes one cell at a time.

use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use super::brief::{Brief, FREE, HOLE};
use super::growth::{below, grow};
use super::roles::Role;
use crate::{Cell, Error, Packing, Piece, Placed};

/// So many random cuts in a row do not fail unless the request is impossible, or nearly so.
const TRIES: usize = 2000;
/// A saw cut moves at least two cells, so a change may take several steps to be notchable again.
const SAW_STEPS: usize = 4;

#[derive(Clone)]
pub struct Dissection<'a> {
    brief: &'a Brief,
    pub owners: Vec<u8>,
    sizes: Vec<usize>,
    holes: usize,
    /// No change adds a hole beyond these.
    most_holes: usize,
    /// Nor does it shrink a piece below this.
    least_size: usize,
    /// The cells of the last change, with their owners before it.
    last: Vec<(usize, u8)>,
    seen: Vec<bool>,
    waiting: Vec<u16>,
}

impl<'a> Dissection<'a> {
    /// The brief's own start, or else a random one.
    pub fn new(brief: &'a Brief, random: &mut Pcg64) -> Result<Self, Error> {
        let of = |owners: Vec<u8>| {
            let size = |part| owners.iter().filter(|&&owner| usize::from(owner) == part).count();
            let (sizes, holes) = ((0..brief.roles.len()).map(size).collect(), size(HOLE.into()));
            let (seen, last, waiting) = (vec![false; owners.len()], Vec::new(), Vec::new());
            Some(Self {
                brief,
                owners,
                sizes,
                holes,
                most_holes: *brief.holes.end(),
                least_size: *brief.sizes.start(),
                last,
                seen,
                waiting,
            })
            .filter(Self::is_sawn)
        };
        let (parts, least, most) = (brief.parts(), brief.sizes.start(), brief.sizes.end());
        let fault = match &brief.start {
            Some(_) => "the puzzle to improve is not notchable".into(),
            None => format!(
                "found no way to cut the target into {parts} connected pieces of {least} to {most} cells"
            ),
        };
        let first = || brief.start.clone().or_else(|| grow(brief, random)).and_then(of);
        let mut first = std::iter::repeat_with(first)
            .take(TRIES)
            .flatten()
            .next()
            .ok_or(Error::Unsupported(fault))?;
        // A walk would drift to many holes and small pieces, which go into a box in many ways. So
        // each walk has its own limits, and some stay tight.
        if brief.fills_a_box() {
            let drawn = below(random, brief.loose.len() / 3 + 1);
            first.most_holes =
                first.most_holes.min(if brief.start.is_some() { drawn } else { first.holes });
            let mean = (brief.loose.len() - first.most_holes.min(brief.loose.len()))
                / brief.parts().max(1);
            first.least_size = first.least_size.max(mean.saturating_sub(below(random, 2)));
        }
        Ok(first)
    }

    pub fn cells(&self, part: usize) -> impl Iterator<Item = Cell> {
        let own =
            (0..self.owners.len()).filter(move |&cell| usize::from(self.owners[cell]) == part);
        own.map(|cell| self.brief.cell(cell))
    }

    /// Without names, but for those that are kept.
    pub fn pieces(&self) -> Vec<Piece> {
        let piece = |(part, role): (usize, &Role)| match role {
            Role::Kept(piece, _) => piece.clone(),
            _ => Piece::new("", self.cells(part)),
        };
        self.brief.roles.iter().enumerate().map(piece).collect()
    }

    /// How those pieces lie.
    pub fn packing(&self) -> Packing {
        let placed = |(part, role): (usize, &Role)| match role {
            Role::Kept(_, cells) => Placed::new(part, cells.clone()),
            _ => Placed::new(part, self.cells(part).collect()),
        };
        Packing::new(self.brief.roles.iter().enumerate().map(placed).collect())
    }

    /// Makes a small change at random. Returns a bit for each part that has changed; `None` if
    /// many tries changed nothing.
    pub fn change(&mut self, random: &mut Pcg64) -> Option<u64> {
        let steps = if self.brief.saw_cuts.is_empty() { 1 } else { SAW_STEPS };
        for _ in 0..TRIES {
            self.last.clear();
            for _ in 0..steps {
                if (0..1000).all(|_| self.step(random).is_none()) {
                    self.undo();
                    return None;
                }
                if self.is_sawn() {
                    let owners =
                        self.last.iter().flat_map(|&(cell, before)| [before, self.owners[cell]]);
                    return Some(
                        owners.filter(|&it| it != HOLE).fold(0, |parts, it| parts | 1 << it),
                    );
                }
            }
            self.undo();
        }
        None
    }

    /// Gives a cell to the piece beside it or makes it a hole, or swaps the owners of two cells.
    fn step(&mut self, random: &mut Pcg64) -> Option<()> {
        let brief = self.brief;
        // The further steps of a saw cut lie beside its first.
        let cell = match self.last.first().filter(|_| below(random, 16) > 0) {
            Some(&(first, _)) => usize::from(*brief.neighbours[first].choose(random)?),
            None => *brief.loose.get(below(random, brief.loose.len().max(1)))?,
        };
        let beside = usize::from(*brief.neighbours[cell].choose(random)?);
        let (giver, mut taker) = (self.owners[cell], self.owners[beside]);
        let holes_vary = brief.holes.start() < brief.holes.end();
        if holes_vary && below(random, 8) == 0 {
            taker = HOLE;
        } else if taker == HOLE {
            return None;
        }
        (giver != taker && self.may_own(taker, cell)).then_some(())?;
        let has_spare = match giver {
            HOLE => self.holes > *brief.holes.start() && below(random, 2) == 0,
            _ => self.sizes[usize::from(giver)] > self.least_size,
        };
        let has_room = match taker {
            HOLE => self.holes < self.most_holes,
            _ => self.sizes[usize::from(taker)] < *brief.sizes.end(),
        };
        // If the sizes must stay, the taker gives a cell back.
        let back = match giver {
            _ if has_spare && has_room => None,
            HOLE => Some(Some(beside).filter(|&it| self.may_own(HOLE, it))?),
            _ => Some(self.border(taker, giver, cell, random)?),
        };
        let before = self.last.len();
        for (cell, owner) in [(cell, taker)].into_iter().chain(back.map(|back| (back, giver))) {
            self.last.push((cell, self.owners[cell]));
            self.give(cell, owner);
        }
        let is_whole =
            |this: &mut Self, owner, lost| owner == HOLE || this.holds_together(owner, lost);
        // A piece that both gives and takes may lose touch with the cell that it took.
        let takes = |this: &Self, cell: usize| {
            let owner = this.owners[cell];
            owner == HOLE || this.sizes[usize::from(owner)] == 1 || this.touches(cell, owner)
        };
        let is_sound = is_whole(self, giver, cell)
            && back.is_none_or(|back| {
                is_whole(self, taker, back) && takes(self, cell) && takes(self, back)
            });
        if !is_sound {
            self.undo_from(before);
        }
        is_sound.then_some(())
    }

    fn may_own(&self, owner: u8, cell: usize) -> bool {
        let is_allowed = if owner == HOLE {
            self.brief.can_be_hole(cell)
        } else {
            self.brief.takers[cell] >> owner & 1 != 0
        };
        is_allowed && self.brief.preset[cell] == FREE
    }

    /// Whether each cell that a blank lacks lies in a cut right across it, if that is asked for.
    fn is_sawn(&self) -> bool {
        self.brief.saw_cuts.iter().enumerate().all(|(part, cuts)| {
            let lacks = |&cell: &usize| usize::from(self.owners[cell]) != part;
            cuts.iter().all(|(cell, lines)| {
                !lacks(cell) || lines.iter().any(|line| line.iter().all(lacks))
            })
        })
    }

    pub fn undo(&mut self) {
        self.undo_from(0);
    }

    fn undo_from(&mut self, first: usize) {
        for index in (first..self.last.len()).rev() {
            self.give(self.last[index].0, self.last[index].1);
        }
        self.last.truncate(first);
    }

    fn give(&mut self, cell: usize, owner: u8) {
        let before = std::mem::replace(&mut self.owners[cell], owner);
        *self.sizes.get_mut(usize::from(before)).unwrap_or(&mut self.holes) -= 1;
        *self.sizes.get_mut(usize::from(owner)).unwrap_or(&mut self.holes) += 1;
    }

    fn touches(&self, cell: usize, owner: u8) -> bool {
        self.brief.neighbours[cell].iter().any(|&other| self.owners[usize::from(other)] == owner)
    }

    /// A cell of `owner` that `other` may take, and touches with another cell than `except`.
    fn border(&self, owner: u8, other: u8, except: usize, random: &mut Pcg64) -> Option<usize> {
        let (before, after) = self.brief.loose.split_at(below(random, self.brief.loose.len()));
        let is_beside =
            |&it: &u16| usize::from(it) != except && self.owners[usize::from(it)] == other;
        let mut cells =
            after.iter().chain(before).copied().filter(|&cell| self.owners[cell] == owner);
        cells.find(|&cell| {
            self.may_own(other, cell) && self.brief.neighbours[cell].iter().any(is_beside)
        })
    }

    /// Whether the cells of `owner` around the one that it `lost` still reach each other.
    fn holds_together(&mut self, owner: u8, lost: usize) -> bool {
        let (neighbours, owners) = (&self.brief.neighbours, &self.owners);
        let own = |cell: usize| {
            neighbours[cell].iter().copied().filter(|&it| owners[usize::from(it)] == owner)
        };
        let Some(first) = own(lost).next().filter(|_| own(lost).count() > 1) else { return true };
        self.seen.fill(false);
        self.seen[usize::from(first)] = true;
        self.waiting.clear();
        self.waiting.push(first);
        let mut next = 0;
        while let Some(&cell) = self.waiting.get(next) {
            let new = own(cell.into())
                .filter(|&it| !std::mem::replace(&mut self.seen[usize::from(it)], true));
            self.waiting.extend(new);
            if own(lost).all(|it| self.seen[usize::from(it)]) {
                return true;
            }
            next += 1;
        }
        false
    }
}
