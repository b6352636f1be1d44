//! Compiles the rows of one piece into the steps that the census takes for them.
//!
//! Rows that differ in only two items form a *family*: their shared *core* is tested once, and
//! counts once on its items, which nearly halves the planes read for each row.

use std::cmp::Reverse;

use super::layout::Layout;
use crate::bits::mask::Cells;
use crate::bits::planes::PlaneId;
use crate::bits::planes::{Item, MOST_ITEMS};
use crate::cover::Cover;

/// The most rows in a family. It writes a plane for each, and one for all together.
pub const FAMILY: usize = 4;
/// A chunk's planes, 40 KB at most, should stay near the first-level cache; smaller chunks measured slower.
const CHUNK_FAMILIES: usize = 128;
/// So many planes on an item count as one. They seldom fit together, and an OR is cheaper than a sum.
pub const LUMP: usize = 4;

pub struct Chunk {
    pub core_size: usize,
    /// For each family its core, then the two other items of each row.
    pub families: Vec<PlaneId>,
    pub tallies: Vec<ItemTally>,
    pub lumps: Vec<[PlaneId; LUMP]>,
}

/// A required item that a chunk's rows cover.
pub struct ItemTally {
    pub item: Item,
    /// Its place among the required items.
    pub rank: u8,
    pub lumps: u8,
}

pub struct Program(pub Vec<Chunk>);

struct Family {
    core: Vec<Item>,
    /// A row of one item has it twice.
    tails: Vec<[Item; 2]>,
}

impl Program {
    pub fn new<const W: usize>(cover: &Cover, layout: &Layout, piece: usize) -> Self {
        let rows: Vec<Vec<Item>> =
            cover.ids_of(piece).map(|id| layout.items_of(cover, id).collect()).collect();
        let mut families = families::<W>(&rows);
        families.sort_by(|a, b| a.core.cmp(&b.core));
        let length = families.len().div_ceil(families.len().div_ceil(CHUNK_FAMILIES).max(1));
        Self(
            families
                .chunks(length.max(1))
                .map(|families| chunk(families, &layout.required))
                .collect(),
        )
    }
}

/// Greedily: full families first, from the cores that most rows have.
fn families<const W: usize>(rows: &[Vec<Item>]) -> Vec<Family> {
    let size = rows.first().map_or(0, Vec::len);
    // Tails come from the ends of a long row, or the choices would be too many.
    let ends: Vec<usize> = (0..size).filter(|&at| at < 3 || at + 3 >= size).collect();
    let pairs = ends.iter().flat_map(|&a| ends.iter().map(move |&b| [a, b]));
    let pairs: Vec<[usize; 2]> = pairs.filter(|&[a, b]| a < b || size == 1).collect();

    let mut splits = Vec::with_capacity(rows.len() * pairs.len());
    for (row, items) in rows.iter().enumerate() {
        let all = Cells::<W>::of(items.iter().copied());
        let tails = pairs.iter().map(|pair| pair.map(|at| items[at]));
        splits.extend(tails.map(|tail| ((all ^ Cells::of(tail)).0, row as u32, tail)));
    }
    splits.sort_unstable_by_key(|&(core, row, _)| (core, row));
    let mut cores: Vec<_> = splits.chunk_by(|a, b| a.0 == b.0).collect();
    cores.sort_by_key(|splits| Reverse(splits.len()));

    let (mut families, mut taken, mut free) = (Vec::new(), vec![false; rows.len()], Vec::new());
    for least in (1..=FAMILY).rev() {
        for splits in cores.iter().take_while(|splits| splits.len() >= least) {
            free.clear();
            free.extend(splits.iter().filter(|split| !taken[split.1 as usize]));
            for members in free.chunks(FAMILY).filter(|members| members.len() >= least) {
                let &(_, first, tail): &(_, u32, [Item; 2]) = members[0];
                let core = rows[first as usize]
                    .iter()
                    .copied()
                    .filter(|item| !tail.contains(item))
                    .collect();
                members.iter().for_each(|member| taken[member.1 as usize] = true);
                families
                    .push(Family { core, tails: members.iter().map(|member| member.2).collect() });
            }
        }
    }
    families
}

fn chunk(families: &[Family], required: &[Item]) -> Chunk {
    let mut chunk = Chunk {
        core_size: families[0].core.len(),
        families: Vec::new(),
        tallies: Vec::new(),
        lumps: Vec::new(),
    };
    let mut on_item = vec![Vec::new(); MOST_ITEMS];
    for (number, family) in families.iter().enumerate() {
        let plane = |member: usize| PlaneId::scratch(number * (FAMILY + 1) + member);
        chunk.families.extend(
            family.core.iter().chain(family.tails.as_flattened()).map(|&item| PlaneId::item(item)),
        );
        chunk
            .families
            .extend(std::iter::repeat_n(PlaneId::ZERO, 2 * (FAMILY - family.tails.len())));
        family.core.iter().for_each(|&item| on_item[usize::from(item)].push(plane(FAMILY)));
        for (member, &[first, second]) in family.tails.iter().enumerate() {
            on_item[usize::from(first)].push(plane(member));
            on_item[usize::from(second)].extend((second != first).then_some(plane(member)));
        }
    }

    let lumps_of = |item: Item| on_item[usize::from(item)].len().div_ceil(LUMP);
    let tally = |(rank, &item)| ItemTally { item, rank, lumps: lumps_of(item) as u8 };
    chunk.tallies = (0..=u8::MAX).zip(required).map(tally).filter(|it| it.lumps > 0).collect();
    // Loops of like length in a row are easier to predict.
    chunk.tallies.sort_by_key(|tally| tally.lumps);
    for &ItemTally { item, lumps, .. } in &chunk.tallies {
        // Planes are dealt out like cards: neighbours in the list share cells, and tend to fit together.
        let (planes, lumps) = (&on_item[usize::from(item)], usize::from(lumps));
        let dealt = |lump: usize| {
            std::array::from_fn(|round| *planes.get(round * lumps + lump).unwrap_or(&PlaneId::ZERO))
        };
        chunk.lumps.extend((0..lumps).map(dealt));
    }
    chunk
}
