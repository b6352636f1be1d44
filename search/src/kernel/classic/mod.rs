//! Tobias Glasmachers' algorithm from the 2003 c't contest: fill five 3x4 layers, one routine each.
//!
//! Users compare its times with those of 2003, so its search tree must never change.
//!
//! A routine's state is one word:
//!
//! ```text
//! 63        48 47       36 35       24 23       12 11        0
//! pieces used | layer + 3 | layer + 2 | layer + 1 | this layer
//! ```

mod choice;

use crate::cancel::Cancel;
use crate::cover::{Cover, Position, RowId};
use crate::method::{Cost, Halt, Means, Method, Opening, Search, Tally};
use crate::needs::Need;
use crate::tree::Branching;
use choice::{CODES, LAYER, LAYER_MASK, Tables, WIDTH};

const LAYERS: usize = 5;
const WINDOW: usize = 4 * LAYER;
const WINDOW_MASK: u64 = (1 << WINDOW) - 1;
const BOX_MASK: u64 = (1 << (LAYERS * LAYER)) - 1;

pub static CLASSIC: &dyn Method = &ClassicMethod;

struct ClassicMethod;

impl Method for ClassicMethod {
    fn name(&self) -> &'static str {
        "classic"
    }

    fn abilities(&self) -> &'static [Need] {
        &[]
    }

    fn limit(&self, cover: &Cover) -> Option<&'static str> {
        let (size, _) = cover.boxed();
        if size.x > 3 || size.y > 4 || size.z > 5 {
            return Some("a target within a 3x4x5 box");
        }
        (cover.quotas.len() > 16).then_some("at most 16 pieces")
    }

    fn branching(&self) -> Branching {
        Branching::Rule(next_cell)
    }

    fn opening(&self) -> Opening {
        Opening::Always
    }

    fn cost(&self, _: &Cover) -> Cost {
        Cost { node: 40, ..Cost::default() }
    }

    fn search<'a>(&self, cover: &'a Cover, _: Means<'a>) -> Box<dyn Search + 'a> {
        Box::new(Classic::new(cover))
    }
}

/// Each cell's bit in the box.
fn bits(cover: &Cover) -> Vec<usize> {
    let bit = |Position { x, y, z }| x as usize + WIDTH * y as usize + LAYER * z as usize;
    cover.boxed().1.map(bit).collect()
}

/// The cell that the search fills next. One must be open.
fn next_cell(cover: &Cover, filled: &[bool]) -> usize {
    let bits = bits(cover);
    let open =
        bits.iter().zip(filled).fold(0, |open, (bit, &filled)| open | u64::from(!filled) << bit);
    let start = open.trailing_zeros() as usize / LAYER * LAYER;
    let bit = start + choice::next_cell(!(open >> start));
    bits.partition_point(|&other| other < bit)
}

struct Classic {
    tables: Tables,
    /// By layer and code, the placements that may fit. The 192 codes are padded so that any byte is an index.
    lists: [Box<[Vec<u64>; 256]>; LAYERS],
    /// By code, the placements that span all five layers: their window, and their cells in the fifth.
    longest: Vec<Vec<(u64, u64)>>,
    /// Each row's cells in the box, and its piece's bit in the state.
    rows: Vec<(u64, u64)>,
    outside: u64,
}

impl Classic {
    fn new(cover: &Cover) -> Self {
        let bits = bits(cover);
        let rows: Vec<(u64, u64)> = (cover.ids().map(|id| cover.row(id)))
            .map(|row| {
                (
                    row.cells.iter().map(|&cell| 1 << bits[usize::from(cell)]).sum(),
                    1 << (WINDOW + row.piece),
                )
            })
            .collect();
        let mut lists: [_; LAYERS] = std::array::from_fn(|_| Box::new([const { Vec::new() }; 256]));
        let mut longest = vec![Vec::new(); CODES];
        for &(cells, piece) in &rows {
            let layer = cells.trailing_zeros() as usize / LAYER;
            let cells = cells >> (layer * LAYER);
            for cell in (0..LAYER).filter(|cell| cells >> cell & 1 != 0) {
                let neighbours = choice::neighbours(cell);
                let needed: usize = (0..)
                    .zip(neighbours.clone())
                    .map(|(i, other)| ((cells >> other & 1) as usize) << i)
                    .sum();
                let first = choice::first_code(cell);
                for taken in (0..1 << neighbours.count()).filter(|taken| taken & needed == 0) {
                    match cells >> WINDOW {
                        0 => lists[layer][first + taken].push(cells | piece),
                        fifth => longest[first + taken].push((cells & WINDOW_MASK | piece, fifth)),
                    }
                }
            }
        }
        let outside = BOX_MASK ^ bits.iter().map(|bit| 1 << bit).sum::<u64>();
        Self { tables: Tables::new(), lists, longest, rows, outside }
    }

    /// The first layer's routine. The fifth layer does not fit its state, and is passed beside it.
    fn first(&self, state: u64, fifth: u64, walk: &mut Walk) {
        if state & LAYER_MASK == LAYER_MASK {
            return self.layer::<1>(advance(state, fifth), walk);
        }
        walk.nodes += 1;
        let code = usize::from(self.tables.code(state as u32));
        let short = self.lists[0][code].iter().map(|&placement| (placement, 0));
        for (placement, far) in short.chain(self.longest[code].iter().copied()) {
            if state & placement == 0 && fifth & far == 0 && !walk.cancel.glance() {
                self.first(state | placement, fifth | far, walk);
            }
        }
    }

    /// The routine of a later layer; the compiler makes one for each.
    fn layer<const L: usize>(&self, state: u64, walk: &mut Walk) {
        if state & LAYER_MASK == LAYER_MASK {
            let next = advance(state, LAYER_MASK);
            return match L {
                1 if walk.cancel.glance() => {}
                1 => self.layer::<2>(next, walk),
                2 => self.layer::<3>(next, walk),
                3 => self.layer::<4>(next, walk),
                _ => walk.packings += 1,
            };
        }
        walk.nodes += 1;
        for &placement in &self.lists[L][usize::from(self.tables.code(state as u32))] {
            if state & placement == 0 {
                self.layer::<L>(state | placement, walk);
            }
        }
    }
}

/// Moves the window one layer on; `entering` is its new last layer.
#[inline(always)]
fn advance(state: u64, entering: u64) -> u64 {
    state & !WINDOW_MASK | (state & WINDOW_MASK) >> LAYER | entering << (WINDOW - LAYER)
}

/// Counters that rise by one cannot reach 2^64 in a lifetime.
struct Walk<'a> {
    packings: u64,
    nodes: u64,
    cancel: &'a Cancel,
}

impl Search for Classic {
    fn count(&mut self, units: &[&[RowId]], cancel: &Cancel) -> Result<Tally, Halt> {
        let mut walk = Walk { packings: 0, nodes: 0, cancel };
        for unit in units {
            let placed = unit.iter().map(|id| self.rows[id.index()]);
            let (cells, pieces) =
                placed.fold((self.outside, 0), |all, row| (all.0 | row.0, all.1 | row.1));
            // The volumes are equal, so a full box has used every piece.
            self.first(cells & WINDOW_MASK | pieces, cells >> WINDOW, &mut walk);
        }
        let tally = Tally { packings: walk.packings.into(), nodes: walk.nodes };
        if cancel.is_cancelled() { Err(Halt::Cancelled) } else { Ok(tally) }
    }
}
