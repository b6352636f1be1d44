//! Tells whether a packing is the least of its images in the searched regions, and so stands for
//! its solution.

use std::sync::OnceLock;

use quader_search::{Cover, RowId};

use super::group::TargetGroup;
use super::placements::Placements;
use super::regions::Region;

/// Some regions: region `r` sets bit `r mod 32`, so a set bit proves nothing, and a clear one does.
type RegionSet = u32;

/// The test, with the images of the rows that it has met.
#[derive(Default)]
pub(super) struct Least {
    /// How many of the group's symmetries, after the identity, merge packings.
    symmetries: usize,
    /// For each row, the regions whose packings may hold it.
    homes: Vec<RegionSet>,
    /// All rows, in the order by which packings are compared.
    by_rank: Vec<RowId>,
    ranks: Vec<u32>,
    /// For each row, the rank of its image under each symmetry, and then the homes of each of those.
    images: Vec<OnceLock<Box<[u32]>>>,
    /// The number of pieces that every packing uses.
    required: usize,
}

/// One thread's memory for the test.
#[derive(Default)]
pub(crate) struct Scratch {
    /// For each symmetry, the lowest rank in the image.
    lowest: Vec<u32>,
    /// For each symmetry, the regions that may hold the image.
    homes: Vec<RegionSet>,
    own_ranks: Vec<u32>,
    image_ranks: Vec<u32>,
    image: Vec<RowId>,
}

impl Least {
    /// `origins` are the rows that are open in each of `regions`. The `early` rows rank first, in
    /// their order: a listing that tries them so does not start with a long run of rejects.
    pub fn new(
        whole: &Cover,
        symmetries: usize,
        regions: &[Region],
        origins: &[Vec<RowId>],
        early: impl Iterator<Item = RowId>,
    ) -> Self {
        if symmetries == 0 {
            return Self::default();
        }
        let rows = whole.row_count();
        let mut homes = vec![0; rows];
        for (index, (region, open)) in regions.iter().zip(origins).enumerate() {
            region.placed.iter().chain(open).for_each(|row| homes[row.index()] |= bit(index));
        }
        let (mut by_rank, mut ranks) = (Vec::with_capacity(rows), vec![u32::MAX; rows]);
        for row in early.chain(whole.ids()) {
            if ranks[row.index()] == u32::MAX {
                ranks[row.index()] = by_rank.len() as u32;
                by_rank.push(row);
            }
        }
        let pieces = (0..whole.quotas.len()).filter(|&piece| Some(piece) != whole.hole);
        let required = pieces.filter(|&piece| whole.quotas[piece].min > 0).count();
        Self { symmetries, homes, by_rank, ranks, images: vec![OnceLock::new(); rows], required }
    }

    /// `packing` is sorted, and has no holes.
    pub fn holds(
        &self,
        (placements, group): (&Placements, &TargetGroup),
        regions: &[Region],
        packing: &[RowId],
        Scratch { lowest, homes, own_ranks, image_ranks, image }: &mut Scratch,
    ) -> bool {
        if packing.is_empty() || self.symmetries == 0 {
            return true;
        }
        refill(own_ranks, packing.iter().map(|row| self.ranks[row.index()]));
        let images = |&row: &RowId| {
            let images =
                self.images[row.index()].get_or_init(|| self.images_of(placements, group, row));
            images.split_at(self.symmetries)
        };
        // All symmetries are first tried together, and few pass.
        for numbers in [&mut *lowest, &mut *homes] {
            numbers.clear();
            numbers.resize(self.symmetries, u32::MAX);
        }
        for (rows, their_homes) in packing.iter().map(images) {
            lowest.iter_mut().zip(rows).for_each(|(low, &row)| *low = row.min(*low));
            homes.iter_mut().zip(their_homes).for_each(|(all, &its)| *all &= its);
        }
        let whole = &placements.cover;
        let mut rivals =
            (0..self.symmetries).filter(|&at| homes[at] != 0 && lowest[at] <= own_ranks[0]);
        !rivals.any(|at| {
            refill(image_ranks, packing.iter().map(|row| images(row).0[at]));
            if image_ranks[..] >= own_ranks[..] {
                return false;
            }
            refill(image, image_ranks.iter().map(|&rank| self.by_rank[rank as usize]));
            let mut likely =
                regions.iter().enumerate().filter(|region| homes[at] & bit(region.0) != 0);
            (!group.elements[at + 1].mirrors || self.is_in_stock(whole, image))
                && likely.any(|(_, region)| region.holds(whole, image))
        })
    }

    /// A row without an image has no home.
    fn images_of(&self, placements: &Placements, group: &TargetGroup, row: RowId) -> Box<[u32]> {
        let elements = &group.elements[1..=self.symmetries];
        let images: Vec<_> = elements.iter().map(|it| group.image(placements, it, row)).collect();
        let homes = images.iter().map(|image| image.map_or(0, |image| self.homes[image.index()]));
        let rank =
            |image: &Option<RowId>| image.map_or(u32::MAX, |image| self.ranks[image.index()]);
        images.iter().map(rank).chain(homes).collect()
    }

    /// Whether the sorted `packing` uses each piece as often as the puzzle allows.
    fn is_in_stock(&self, whole: &Cover, packing: &[RowId]) -> bool {
        let mut required = 0;
        let mut by_piece = packing.chunk_by(|&a, &b| whole.row(a).piece == whole.row(b).piece);
        let within = by_piece.all(|copies| {
            let quota = whole.quotas[whole.row(copies[0]).piece];
            required += usize::from(quota.min > 0);
            (quota.min..=quota.max).contains(&(copies.len() as u32))
        });
        within && required == self.required
    }
}

fn refill<T: Ord>(sorted: &mut Vec<T>, items: impl Iterator<Item = T>) {
    sorted.clear();
    sorted.extend(items);
    sorted.sort_unstable();
}

fn bit(region: usize) -> RegionSet {
    1 << (region % RegionSet::BITS as usize)
}
