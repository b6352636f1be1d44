//! The subgroups of a puzzle's symmetries: each way in which a packing can be symmetric.

use rustc_hash::FxHashMap;

use crate::plan::group::Element;

pub(super) struct Subgroup {
    /// A bit for each element. No puzzle has more than 48.
    pub members: u64,
    /// Few elements that generate it.
    pub generators: Vec<usize>,
    /// For each element, the subgroup that fixes the images under it of what this one fixes.
    pub conjugates: Vec<usize>,
}

impl Subgroup {
    pub fn order(&self) -> u32 {
        self.members.count_ones()
    }

    pub fn holds(&self, other: &Self) -> bool {
        other.members & !self.members == 0
    }

    /// The first subgroup that one of the first `elements` turns this one into.
    pub fn first_conjugate(&self, elements: usize) -> usize {
        self.conjugates[..elements].iter().copied().min().unwrap_or(0)
    }
}

/// All subgroups by rising order, and so the identity alone first.
pub(super) fn of(elements: &[Element]) -> Vec<Subgroup> {
    let numbers: FxHashMap<_, _> = elements.iter().map(|it| &it.cells[..]).zip(0..).collect();
    let product = |a: &Element, b: &Element| -> usize {
        numbers[&*Vec::from_iter(a.cells.iter().map(|&cell| b.cells[usize::from(cell)]))]
    };
    // `then[a][b]` is `a` followed by `b`.
    let then: Vec<Vec<_>> =
        elements.iter().map(|a| elements.iter().map(|b| product(a, b)).collect()).collect();

    // Those with the fewest generators come first, so each keeps its shortest description.
    let mut all = vec![(1_u64, Vec::new())];
    let mut next = 0;
    while let Some((members, generators)) = all.get(next).cloned() {
        for element in (0..elements.len()).filter(|element| members >> element & 1 == 0) {
            let generators = [&generators[..], &[element]].concat();
            let members = generated(&then, &generators);
            if all.iter().all(|known| known.0 != members) {
                all.push((members, generators));
            }
        }
        next += 1;
    }
    all.sort_by_key(|(members, _)| members.count_ones());

    let places: FxHashMap<_, _> = all.iter().map(|subgroup| subgroup.0).zip(0..).collect();
    let conjugate = |generators: &[usize], by: usize| {
        let back = then[by].iter().position(|&product| product == 0).unwrap_or(0);
        let images = Vec::from_iter(generators.iter().map(|&it| then[then[back][it]][by]));
        places[&generated(&then, &images)]
    };
    let subgroup = |(members, generators): (u64, Vec<usize>)| {
        let conjugates = (0..elements.len()).map(|by| conjugate(&generators, by)).collect();
        Subgroup { members, generators, conjugates }
    };
    all.into_iter().map(subgroup).collect()
}

fn generated(then: &[Vec<usize>], generators: &[usize]) -> u64 {
    let (mut members, mut open) = (1, vec![0]);
    while let Some(element) = open.pop() {
        for product in generators.iter().map(|&generator| then[element][generator]) {
            open.extend((members >> product & 1 == 0).then_some(product));
            members |= 1 << product;
        }
    }
    members
}
