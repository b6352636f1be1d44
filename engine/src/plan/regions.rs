//! Uses symmetry to search less: cuts the packings into regions that each stand for several.
//!
//! A *pivot* is a cell, or a piece with one copy: a packing has at most one of its rows. Of each
//! orbit of those rows one is kept and weighed by the orbit's size. Symmetries that fix the kept
//! row are carried down to another pivot.

use super::group::{Element, TargetGroup};
use super::placements::Placements;
use quader_search::tree::forced_rows;
use quader_search::{CellId, Cover, Method, Opening, Part, RowId};

/// Regions beyond this number cost more to set up than their symmetry saves.
const MOST_REGIONS: usize = 48;
/// A pivot with no more orbits than this is as good a first move as any cell.
const FEW_ORBITS: usize = 16;

/// The packings that hold all of `placed` and none of `banned`. Each stands for `weight`.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Region {
    pub placed: Vec<RowId>,
    /// Sorted.
    pub banned: Vec<RowId>,
    pub weight: u64,
    /// The pieces whose every row is banned or blocked.
    #[serde(skip)]
    unused: Vec<usize>,
}

impl Region {
    pub fn whole() -> Self {
        Self { weight: 1, ..Self::default() }
    }

    /// `packing` is sorted, and leaves its holes out.
    pub fn holds(&self, whole: &Cover, packing: &[RowId]) -> bool {
        let holes = first_hole(whole);
        let has = |&row: &RowId| {
            let covers =
                |other| whole.row(other).cells.binary_search(&whole.row(row).cells[0]).is_ok();
            packing.binary_search(&row).is_ok()
                || row >= holes && !packing.iter().copied().any(covers)
        };
        let (pieces, holes) = self.banned.split_at(self.banned.partition_point(|&row| row < holes));
        self.placed.iter().all(has)
            && packing.iter().all(|row| pieces.binary_search(row).is_err())
            && !holes.iter().any(has)
    }

    /// The part that searches it, and the id in `whole` of each of that part's rows. A long run
    /// of forced rows joins `placed`.
    pub fn part(&mut self, whole: &Cover, method: &'static dyn Method) -> (Part, Vec<RowId>) {
        let (mut cover, mut origins) = whole.rest(&self.placed, &self.banned);
        let (opening, forced) = (self.placed.first().copied(), forced_rows(&cover));
        if !forced.is_empty() {
            self.placed.extend(forced.iter().map(|row| origins[row.index()]));
            (cover, origins) = whole.rest(&self.placed, &self.banned);
        }
        let part = Part {
            cover: cover.into(),
            method,
            nanos: 0,
            swaps: Vec::new(),
            total_weight: self.weight,
            solution_weight: self.weight as i64,
            opening,
        };
        (part, origins)
    }

    fn banning(&self, rows: impl Iterator<Item = RowId>) -> Self {
        let mut region = self.clone();
        region.banned.extend(rows);
        region.banned.sort_unstable();
        region
    }
}

/// About how many further parts a plan has that are nearly as large as the whole puzzle. Where
/// `memory` has room for any number, they are not counted.
pub(super) fn most(placements: &Placements, group: &TargetGroup, memory: u64) -> usize {
    let cover = &placements.cover;
    if cover.cell_count() <= 64 || cover.bytes() < memory >> 10 {
        return 0;
    }
    let symmetries = group.keeping(&cover.quotas);
    let cutter = Cutter { placements, group, cover, opening: Opening::IfFew };
    cutter
        .candidates(symmetries)
        .first()
        .map_or(0, |&it| cutter.cut(symmetries, it).len().max(1) - 1)
}

/// The rows of holes come after those of all pieces.
pub(super) fn first_hole(whole: &Cover) -> RowId {
    RowId(whole.hole.map_or(u32::MAX, |hole| whole.span_of(hole).start))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pivot {
    Piece(usize),
    Cell(CellId),
}

#[derive(Clone, Copy)]
pub(crate) struct Cutter<'a> {
    pub placements: &'a Placements,
    pub group: &'a TargetGroup,
    pub cover: &'a Cover,
    pub opening: Opening,
}

/// The rows of a pivot that are kept, each with its orbit's size.
type Orbits = Vec<(RowId, u64)>;

impl Cutter<'_> {
    /// The pivots worth trying first, the likeliest first.
    pub fn candidates(&self, symmetries: &[Element]) -> Vec<Pivot> {
        self.pivots(&Region::whole(), &symmetries.iter().collect::<Vec<_>>())
    }

    pub fn cut(&self, symmetries: &[Element], first: Pivot) -> Vec<Region> {
        let mut regions = Vec::new();
        self.cut_at(
            Region::whole(),
            &symmetries.iter().collect::<Vec<_>>(),
            first,
            true,
            &mut regions,
        );
        regions
    }

    fn cut_at(
        &self,
        region: Region,
        symmetries: &[&Element],
        pivot: Pivot,
        first: bool,
        regions: &mut Vec<Region>,
    ) {
        let symmetries: Vec<&Element> =
            symmetries.iter().copied().filter(|element| self.fixes(element, pivot)).collect();
        let rows = self.live_rows(&region, pivot);
        let orbits = self.orbits(&rows, &symmetries);
        let one_by_one = first
            && match self.opening {
                Opening::Always => true,
                Opening::IfFew => orbits.len() <= FEW_ORBITS,
                Opening::IfSymmetric | Opening::Never => false,
            };
        let is_symmetric = |&(_, size): &(RowId, u64)| size < symmetries.len() as u64;
        let carry_down = matches!(self.opening, Opening::IfFew | Opening::IfSymmetric)
            && first
            && orbits.iter().filter(|orbit| is_symmetric(orbit)).count() <= FEW_ORBITS;
        let (alone, mut together): (Orbits, Orbits) =
            orbits.into_iter().partition(|orbit| one_by_one || (carry_down && is_symmetric(orbit)));

        for (row, size) in alone {
            let mut below = Region { weight: region.weight * size, ..region.clone() };
            below.placed.push(row);
            let fixing =
                symmetries.iter().copied().filter(|element| self.image(element, row) == row);
            self.go_on(below, &fixing.collect::<Vec<_>>(), regions);
        }

        let optional = matches!(pivot, Pivot::Piece(piece) if self.cover.quotas[piece].min == 0);
        together.sort_by_key(|&(row, size)| (size, row));
        for kept in together.chunk_by(|a, b| a.1 == b.1) {
            let weight = region.weight * kept[0].1;
            if optional {
                // A ban cannot say that the piece must be used, so each orbit is placed after all.
                let placing = |&(row, _): &_| Region {
                    placed: [&region.placed[..], &[row]].concat(),
                    weight,
                    ..region.clone()
                };
                regions.extend(kept.iter().map(placing));
            } else {
                let others = rows
                    .iter()
                    .copied()
                    .filter(|row| kept.binary_search_by_key(row, |orbit| orbit.0).is_err());
                regions.push(Region { weight, ..region.banning(others) });
            }
        }
        if let (Pivot::Piece(piece), true) = (pivot, optional) {
            let mut without = region.banning(rows.into_iter());
            without.unused.push(piece);
            self.go_on(without, &symmetries, regions);
        }
    }

    fn go_on(&self, region: Region, symmetries: &[&Element], regions: &mut Vec<Region>) {
        let worthwhile =
            symmetries.len() > 1 && regions.len() < MOST_REGIONS && self.opening != Opening::Always;
        match worthwhile.then(|| self.pivots(&region, symmetries).first().copied()).flatten() {
            Some(pivot) => self.cut_at(region, symmetries, pivot, false, regions),
            None => regions.push(region),
        }
    }

    /// Those that use the most symmetries come first, and among them large pieces with few rows.
    fn pivots(&self, region: &Region, symmetries: &[&Element]) -> Vec<Pivot> {
        let used = |pivot| symmetries.iter().filter(|element| self.fixes(element, pivot)).count();
        let quotas = &self.cover.quotas;
        let largest = quotas.iter().map(|quota| quota.size).max().unwrap_or(0);
        let mut ranked: Vec<_> = (0..quotas.len())
            .filter(|&piece| quotas[piece].max == 1 && Some(piece) != self.cover.hole)
            .filter(|&piece| region.placed.iter().all(|&row| self.cover.row(row).piece != piece))
            .filter(|&piece| !region.unused.contains(&piece))
            .filter_map(|piece| {
                let (pivot, optional) = (Pivot::Piece(piece), quotas[piece].min == 0);
                let rows = self.cover.ids_of(piece).len();
                // Each cell more in the first piece was measured to shrink the tree about threefold.
                let cost = 3_u64.pow((largest - quotas[piece].size).min(20)) * rows as u64;
                let few = rows <= MOST_REGIONS * used(pivot);
                // A piece with one row is fixed by every symmetry, and would use up none.
                (rows > 1 && (few || !optional))
                    .then_some(((symmetries.len() - used(pivot), optional, cost), pivot))
            })
            .collect();
        if ranked.iter().all(|&((_, optional, _), _)| optional) {
            let filled = self.filled(region);
            let open = (0..self.cover.cell_count())
                .filter(|&cell| !filled[cell])
                .map(|cell| Pivot::Cell(cell as CellId));
            let cell = open
                .min_by_key(|&pivot| symmetries.len() - used(pivot))
                .filter(|&pivot| used(pivot) > 1);
            ranked.extend(cell.map(|pivot| ((symmetries.len() - used(pivot), false, 0), pivot)));
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        ranked.into_iter().map(|(_, pivot)| pivot).collect()
    }

    fn fixes(&self, element: &Element, pivot: Pivot) -> bool {
        match pivot {
            Pivot::Piece(piece) => self.group.piece_image(element, piece) == Some(piece),
            Pivot::Cell(cell) => element.cells[usize::from(cell)] == cell,
        }
    }

    fn image(&self, element: &Element, row: RowId) -> RowId {
        self.group
            .image(self.placements, element, row)
            .expect("a term's symmetries permute its usable rows")
    }

    fn filled(&self, region: &Region) -> Vec<bool> {
        let mut filled = vec![false; self.cover.cell_count()];
        region
            .placed
            .iter()
            .flat_map(|&row| self.cover.row(row).cells)
            .for_each(|&cell| filled[usize::from(cell)] = true);
        filled
    }

    fn live_rows(&self, region: &Region, pivot: Pivot) -> Vec<RowId> {
        let cover = self.cover;
        let filled = self.filled(region);
        let mut left: Vec<u32> = cover.quotas.iter().map(|quota| quota.max).collect();
        region.placed.iter().for_each(|&row| left[cover.row(row).piece] -= 1);
        let is_live = |&id: &RowId| {
            let row = cover.row(id);
            left[row.piece] > 0
                && row.cells.iter().all(|&cell| !filled[usize::from(cell)])
                && region.banned.binary_search(&id).is_err()
        };
        match pivot {
            Pivot::Piece(piece) => cover.ids_of(piece).filter(is_live).collect(),
            Pivot::Cell(cell) => cover
                .ids()
                .filter(|&id| cover.row(id).cells.contains(&cell))
                .filter(is_live)
                .collect(),
        }
    }

    fn orbits(&self, rows: &[RowId], symmetries: &[&Element]) -> Orbits {
        let mut seen = vec![false; rows.len()];
        let mut orbits = Vec::new();
        let mut numbered: Vec<_> = rows.iter().enumerate().collect();
        if self.opening == Opening::Never {
            // A front does without the pivot for longer, which spared a quarter of its states.
            numbered.reverse();
        }
        for (index, &row) in numbered {
            if !seen[index] {
                let images = symmetries.iter().map(|element| {
                    rows.binary_search(&self.image(element, row))
                        .expect("the symmetries fix the region")
                });
                let size =
                    images.filter(|&image| !std::mem::replace(&mut seen[image], true)).count();
                orbits.push((row, size as u64));
            }
        }
        orbits
    }
}
