//! A target cut into connected pieces, which changes one cell at a time.

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg64;

use super::brief::{Aim, Brief, HOLE};
use crate::{Cell, Error, Packing, Piece, Placed};

const FREE: u8 = HOLE - 1;
/// So many random cuts in a row do not fail unless the request is impossible, or nearly so.
const TRIES: usize = 2000;

#[derive(Clone)]
pub struct Dissection<'a> {
    brief: &'a Brief,
    owners: Vec<u8>,
    sizes: Vec<usize>,
    /// The cells of the last change, with their owners before it.
    last: [(usize, u8); 2],
    seen: Vec<bool>,
    waiting: Vec<u16>,
}

/// The same on 32-bit machines, unlike a draw of a `usize`.
fn below(random: &mut Pcg64, bound: usize) -> usize {
    random.random_range(0..bound as u32) as usize
}

impl<'a> Dissection<'a> {
    /// The brief's own start, or else a random one.
    pub fn new(brief: &'a Brief, random: &mut Pcg64) -> Result<Self, Error> {
        let grown = || (0..TRIES).find_map(|_| grow(brief, random));
        let owners = brief.start.clone().or_else(grown).ok_or_else(|| {
            let (parts, least, most) = (brief.parts, brief.sizes.start(), brief.sizes.end());
            Error::Unsupported(format!(
                "found no way to cut the target into {parts} connected pieces of {least} to {most} cells"
            ))
        })?;
        let size = |part| owners.iter().filter(|&&owner| usize::from(owner) == part).count();
        let (sizes, seen) = ((0..brief.parts).map(size).collect(), vec![false; owners.len()]);
        Ok(Self { brief, owners, sizes, last: [(0, HOLE); 2], seen, waiting: Vec::new() })
    }

    pub fn cells(&self, part: usize) -> impl Iterator<Item = Cell> {
        let own =
            (0..self.owners.len()).filter(move |&cell| usize::from(self.owners[cell]) == part);
        own.map(|cell| self.brief.cell(cell))
    }

    /// Without names, but for those that are kept.
    pub fn pieces(&self) -> Vec<Piece> {
        let piece = |(part, kept): (usize, &Option<(Piece, _)>)| {
            kept.as_ref().map_or_else(|| Piece::new("", self.cells(part)), |it| it.0.clone())
        };
        self.brief.kept.iter().enumerate().map(piece).collect()
    }

    /// How those pieces lie.
    pub fn packing(&self) -> Packing {
        let placed = |(part, kept): (usize, &Option<(_, Vec<Cell>)>)| {
            Placed::new(
                part,
                kept.as_ref().map_or_else(|| self.cells(part).collect(), |it| it.1.clone()),
            )
        };
        Packing::new(self.brief.kept.iter().enumerate().map(placed).collect())
    }

    /// Gives a cell to the piece beside it, or swaps the owners of two cells, one of which may be
    /// a hole. Returns the parts that have changed; `None` if many tries changed nothing.
    pub fn change(&mut self, random: &mut Pcg64) -> Option<[usize; 2]> {
        (0..200).find_map(|_| {
            let cell = below(random, self.owners.len());
            let beside = usize::from(*self.brief.neighbours[cell].choose(random)?);
            let (giver, taker) = (self.owners[cell], self.owners[beside]);
            let is_free =
                |owner: u8| owner == HOLE || self.brief.kept[usize::from(owner)].is_none();
            if giver == taker || taker == HOLE || !is_free(giver) || !is_free(taker) {
                return None;
            }
            let can_give = giver != HOLE
                && self.sizes[usize::from(giver)] > *self.brief.sizes.start()
                && self.sizes[usize::from(taker)] < *self.brief.sizes.end();
            // If the sizes must stay, the taker gives a cell back.
            let back = match giver {
                _ if can_give => None,
                HOLE => Some(beside).filter(|&it| self.brief.can_be_hole(it)).map(Some)?,
                _ => Some(self.border(taker, giver, cell, random)?),
            };
            self.last = [(cell, giver), back.map_or((cell, giver), |back| (back, taker))];
            self.give(cell, taker);
            back.into_iter().for_each(|back| self.give(back, giver));
            let is_whole =
                |this: &mut Self, (cell, owner)| owner == HOLE || this.holds_together(owner, cell);
            let [first, second] = self.last;
            // A piece that both gives and takes may lose touch with the cell that it took.
            let takes = |this: &Self, cell: usize| {
                let owner = this.owners[cell];
                owner == HOLE || this.sizes[usize::from(owner)] == 1 || this.touches(cell, owner)
            };
            if is_whole(self, first)
                && back.is_none_or(|back| {
                    is_whole(self, second) && takes(self, cell) && takes(self, back)
                })
            {
                return Some([taker, if giver == HOLE { taker } else { giver }].map(usize::from));
            }
            self.undo();
            None
        })
    }

    pub fn undo(&mut self) {
        self.last.into_iter().for_each(|(cell, owner)| self.give(cell, owner));
    }

    fn give(&mut self, cell: usize, owner: u8) {
        let before = std::mem::replace(&mut self.owners[cell], owner);
        self.sizes.get_mut(usize::from(before)).into_iter().for_each(|size| *size -= 1);
        self.sizes.get_mut(usize::from(owner)).into_iter().for_each(|size| *size += 1);
    }

    fn touches(&self, cell: usize, owner: u8) -> bool {
        self.brief.neighbours[cell].iter().any(|&other| self.owners[usize::from(other)] == owner)
    }

    /// A cell of `owner` beside one of `other`, but not only beside `except`.
    fn border(&self, owner: u8, other: u8, except: usize, random: &mut Pcg64) -> Option<usize> {
        let (count, from) = (self.owners.len(), below(random, self.owners.len()));
        let is_beside =
            |&it: &u16| usize::from(it) != except && self.owners[usize::from(it)] == other;
        let mut cells = (from..count).chain(0..from).filter(|&cell| self.owners[cell] == owner);
        cells.find(|&cell| self.brief.neighbours[cell].iter().any(is_beside))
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

/// Grows the pieces from random cells, always the smallest that can grow.
fn grow(brief: &Brief, random: &mut Pcg64) -> Option<Vec<u8>> {
    let mut owners = vec![FREE; brief.neighbours.len()];
    let mut order: Vec<usize> = (0..owners.len()).collect();
    order.shuffle(random);
    order
        .iter()
        .filter(|&&cell| brief.can_be_hole(cell))
        .take(brief.holes)
        .for_each(|&cell| owners[cell] = HOLE);
    order.retain(|&cell| owners[cell] == FREE);
    // For each piece, its size and the cells that it may take next.
    let mut pieces: Vec<(usize, Vec<usize>)> =
        order[..brief.parts].iter().map(|&cell| (0, vec![cell])).collect();
    loop {
        let can_grow =
            |&part: &usize| pieces[part].0 < *brief.sizes.end() && !pieces[part].1.is_empty();
        let Some(part) = (0..brief.parts).filter(can_grow).min_by_key(|&part| pieces[part].0)
        else {
            break;
        };
        let (size, reach) = &mut pieces[part];
        // Rough pieces of a large target lock, and no single change would free them.
        let cell =
            reach.remove(if brief.aim != Aim::Unique { 0 } else { below(random, reach.len()) });
        if owners[cell] == FREE {
            (owners[cell], *size) = (part as u8, *size + 1);
            reach.extend(brief.neighbours[cell].iter().map(|&it| usize::from(it)));
        }
    }
    let fits = pieces.iter().all(|(size, _)| brief.sizes.contains(size));
    (fits && !owners.contains(&FREE)).then_some(owners)
}
