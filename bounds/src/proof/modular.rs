//! Solves a cover's equations modulo a power of a prime. Where they have no solution, that gives weights.
//!
//! A vector has an entry for each cell, and one for each piece whose copies are known. The rows are
//! brought into Howell's echelon form, in which a vector is their sum just if it reduces to zero.

use quader_search::{Cancel, Cover, Quota};

pub(super) const MODULI: [u32; 8] = [2, 3, 4, 5, 7, 8, 9, 16];

/// Rows are short, so a vector keeps only its cells from some first one to its last.
#[derive(Clone, Default)]
struct Vector {
    first: usize,
    cells: Vec<u8>,
    pieces: Vec<u8>,
}

struct Echelon {
    modulus: u8,
    cells: usize,
    /// By the place of its first entry that is not zero.
    pivots: Vec<Option<Vector>>,
}

/// Weights by which every packing would leave another remainder than the cells do.
pub(super) fn weights(
    cover: &Cover,
    quotas: &[Quota],
    modulus: u32,
    cancel: &Cancel,
) -> Option<Vec<i64>> {
    let (cells, is_known) = (cover.cell_count(), |quota: &Quota| quota.min == quota.max);
    let pivots = vec![None; cells + quotas.len()];
    let mut echelon = Echelon { modulus: modulus as u8, cells, pivots };
    let mut rows =
        Vec::from_iter(cover.ids().map(|id| cover.row(id)).filter(|row| quotas[row.piece].max > 0));
    rows.sort_by_key(|row| row.cells[0]);
    for row in rows {
        let (first, last) = (usize::from(row.cells[0]), usize::from(*row.cells.last()?));
        let mut vector =
            Vector { first, cells: vec![0; last + 1 - first], pieces: vec![0; quotas.len()] };
        row.cells.iter().for_each(|&cell| vector.cells[usize::from(cell) - first] = 1);
        vector.pieces[row.piece] = is_known(&quotas[row.piece]).into();
        echelon.insert(vector);
        (!cancel.glance()).then_some(())?;
    }
    let copies =
        quotas.iter().map(|quota| if is_known(quota) { (quota.min % modulus) as u8 } else { 0 });
    let mut whole = Vector { first: 0, cells: vec![1; cells], pieces: copies.collect() };
    let (place, _) = echelon.reduce(&mut whole)?;
    Some(echelon.orthogonal(place)[..cells].iter().map(|&weight| weight.into()).collect())
}

impl Echelon {
    fn entries<'v>(&self, vector: &'v Vector) -> impl Iterator<Item = (usize, u8)> + use<'v> {
        let cells = (vector.first..).zip(vector.cells.iter().copied());
        cells.chain((self.cells..).zip(vector.pieces.iter().copied()))
    }

    fn lead(&self, vector: &Vector) -> Option<(usize, u8)> {
        self.entries(vector).find(|entry| entry.1 != 0)
    }

    /// The least factor by which `entry` makes up for `other`.
    fn factor(&self, entry: u8, other: u8) -> Option<u8> {
        (0..self.modulus).find(|factor| (factor * entry + other).is_multiple_of(self.modulus))
    }

    /// The least factor that makes `entry` zero.
    fn order(&self, entry: u8) -> u8 {
        (1..self.modulus)
            .find(|factor| (factor * entry).is_multiple_of(self.modulus))
            .unwrap_or(self.modulus)
    }

    /// Adds a multiple of `other`, whose cells start no earlier.
    fn add(&self, vector: &mut Vector, other: &Vector, factor: u8) {
        // This divides numbers below 256 exactly, and vectors can do it.
        let (modulus, inverse) =
            (u16::from(self.modulus), 65_536_u32.div_ceil(self.modulus.into()));
        let add = |sums: &mut [u8], terms: &[u8]| {
            for (sum, &term) in sums.iter_mut().zip(terms) {
                let all = u16::from(*sum) + u16::from(factor) * u16::from(term);
                *sum = (all - ((u32::from(all) * inverse) >> 16) as u16 * modulus) as u8;
            }
        };
        if !other.cells.is_empty() {
            let start = other.first - vector.first;
            vector.cells.resize(vector.cells.len().max(start + other.cells.len()), 0);
            add(&mut vector.cells[start..], &other.cells);
        }
        add(&mut vector.pieces, &other.pieces);
    }

    /// Gives the first entry that no pivot can take away, with its place.
    fn reduce(&self, vector: &mut Vector) -> Option<(usize, u8)> {
        loop {
            let (place, entry) = self.lead(vector)?;
            let zeros = (place - vector.first).min(vector.cells.len());
            vector.cells.drain(..zeros);
            vector.first += zeros;
            let pivot = self.pivots[place].as_ref();
            match pivot.and_then(|pivot| Some((pivot, self.factor(self.lead(pivot)?.1, entry)?))) {
                Some((pivot, factor)) => self.add(vector, pivot, factor),
                None => return Some((place, entry)),
            }
        }
    }

    fn insert(&mut self, vector: Vector) {
        let mut waiting = vec![vector];
        while let Some(mut vector) = waiting.pop() {
            let Some((place, entry)) = self.reduce(&mut vector) else { continue };
            let mut multiple = vector.clone();
            self.add(&mut multiple, &vector, self.order(entry) - 1);
            waiting.push(multiple);
            waiting.extend(self.pivots[place].replace(vector));
        }
    }

    /// Weights that give each pivot zero, but not a vector that was reduced as far as `place`.
    fn orthogonal(&self, place: usize) -> Vec<u8> {
        let lead = |place: usize| Some(self.lead(self.pivots[place].as_ref()?)?.1);
        let mut weights = vec![0; self.pivots.len()];
        weights[place] = lead(place).map_or(1, |entry| self.order(entry));
        for earlier in (0..place).rev() {
            let Some((pivot, entry)) = self.pivots[earlier].as_ref().zip(lead(earlier)) else {
                continue;
            };
            let sum: u32 =
                self.entries(pivot).map(|(at, it)| u32::from(it) * u32::from(weights[at])).sum();
            weights[earlier] =
                self.factor(entry, (sum % u32::from(self.modulus)) as u8).unwrap_or(0);
        }
        weights
    }
}
