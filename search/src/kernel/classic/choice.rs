//! The contest's two look-ups that pick the next cell of a layer and give its code.
//!
//! The 12-bit table names the five open cells with the fewest open neighbours in the layer. The
//! 17-bit table adds whether the cell in front of each is taken, and picks the one with the fewest
//! open neighbours in all. Ties go to the lower cell.

pub const WIDTH: usize = 3;
pub const LAYER: usize = 12;
pub const LAYER_MASK: u64 = (1 << LAYER) - 1;
/// 4 corners x 8 + 6 edge cells x 16 + 2 inner cells x 32.
pub const CODES: usize = 192;
const CANDIDATES: usize = 5;

/// The cells next to `cell` in its layer, then the one in front of it.
pub fn neighbours(cell: usize) -> impl Iterator<Item = usize> + Clone {
    let (x, y) = (cell % WIDTH, cell / WIDTH);
    let sides = [
        (x > 0, cell.wrapping_sub(1)),
        (x + 1 < WIDTH, cell + 1),
        (y > 0, cell.wrapping_sub(WIDTH)),
    ];
    let rest = [(cell + WIDTH < LAYER, cell + WIDTH), (true, cell + LAYER)];
    sides.into_iter().chain(rest).filter_map(|(exists, other)| exists.then_some(other))
}

/// A cell's codes follow this one; bit `i` of the offset says that neighbour `i` is taken.
pub fn first_code(cell: usize) -> usize {
    (0..cell).map(|lower| 1 << neighbours(lower).count()).sum()
}

fn open_neighbours(cell: usize, taken: u64) -> usize {
    const COLUMN: u64 = 0b001_001_001_001;
    let bit = 1 << cell;
    let sides = (bit & !COLUMN) >> 1 | (bit << 1 & !COLUMN) | bit >> WIDTH | bit << WIDTH;
    ((sides & LAYER_MASK | bit << LAYER) & !taken).count_ones() as usize
}

/// The candidates in a layer that is not full. If there are fewer than five, the best one repeats.
fn candidates(layer: u64) -> [usize; CANDIDATES] {
    let mut open: Vec<usize> = (0..LAYER).filter(|cell| layer >> cell & 1 == 0).collect();
    open.sort_by_key(|&cell| open_neighbours(cell, layer));
    std::array::from_fn(|rank| *open.get(rank).unwrap_or(&open[0]))
}

/// The cell to fill next, given the taken cells of a layer that is not full and of the one in front.
pub fn next_cell(taken: u64) -> usize {
    let cells = candidates(taken & LAYER_MASK);
    cells.into_iter().min_by_key(|&cell| (open_neighbours(cell, taken), cell)).unwrap_or(cells[0])
}

pub struct Tables {
    /// By the layer's 12 bits: where the bits in front of its candidates lie.
    fronts: Box<[[u8; CANDIDATES]; 1 << LAYER]>,
    /// By the layer's 12 bits and those five.
    codes: Box<[u8; 1 << (LAYER + CANDIDATES)]>,
}

impl Tables {
    pub fn new() -> Self {
        let mut tables = Self { fronts: Box::new([[0; CANDIDATES]; _]), codes: Box::new([0; _]) };
        let first_codes: [usize; LAYER + 1] = std::array::from_fn(first_code);
        for layer in 0..LAYER_MASK {
            let cells = candidates(layer);
            tables.fronts[layer as usize] = cells.map(|cell| (cell + LAYER) as u8);
            // For each candidate, with the cell in front open and taken: its rank and its code.
            let outcomes = cells.map(|cell| {
                let bits = (0..).zip(neighbours(cell));
                let code = bits.fold(first_codes[cell], |code, (i, other)| {
                    code + (((layer >> other & 1) as usize) << i)
                });
                let (open, front) =
                    (open_neighbours(cell, layer), (first_codes[cell + 1] - first_codes[cell]) / 2);
                [open << 8 | code, (open - 1) << 8 | (code + front)]
            });
            for fronts in 0..1 << CANDIDATES {
                let best = (0..CANDIDATES).map(|i| outcomes[i][fronts >> i & 1]).min();
                tables.codes[(layer as usize) << CANDIDATES | fronts] = best.unwrap_or(0) as u8;
            }
        }
        tables
    }

    #[inline(always)]
    pub fn code(&self, taken: u32) -> u8 {
        let layer = taken as usize & LAYER_MASK as usize;
        let fronts = &self.fronts[layer];
        let fronts = (0..CANDIDATES)
            .fold(0, |bits, i| bits | (taken.wrapping_shr(fronts[i].into()) & 1) << i);
        self.codes[layer << CANDIDATES | fronts as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_give_a_code_of_the_cell_that_the_rule_picks() {
        assert_eq!(first_code(LAYER), CODES);
        let tables = Tables::new();
        for taken in (0..1 << 24).step_by(997).filter(|taken| taken & LAYER_MASK != LAYER_MASK) {
            let cell = next_cell(taken);
            assert!(
                (first_code(cell)..first_code(cell + 1))
                    .contains(&tables.code(taken as u32).into())
            );
        }
    }
}
