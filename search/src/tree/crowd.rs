//! Makes the choice of [`Node::fork`](super::Node::fork) at 128 nodes at once, with a bit for each.

use super::node::{Branching, Fork, Node};
use super::tally::{Lanes, Tallies, lanes_of};
use crate::cancel::Cancel;
use crate::cover::{Cover, Paint, RowId};

pub const CROWD: usize = Lanes::BITS as usize;

/// Goes down one tree, level by level.
pub struct Crowd<'a> {
    cover: &'a Cover,
    branching: Branching,
    /// The rows that fitted some node of the last level, and whether each has fitted one of this.
    live: Vec<(RowId, bool)>,
}

/// Some nodes as planes.
struct States {
    all: Lanes,
    /// For each cell.
    open: Vec<Lanes>,
    /// For each piece, the copies that each node has used.
    used: Vec<Vec<u32>>,
    /// For each spot, the nodes that have painted it in any colour, and those in each that can be shared.
    painted: Vec<(Lanes, Vec<(u32, Lanes)>)>,
}

impl States {
    fn new(cover: &Cover, nodes: &[Vec<RowId>]) -> Self {
        let all = Lanes::MAX >> (CROWD - nodes.len());
        let mut states = Self {
            all,
            open: vec![all; cover.cell_count()],
            used: vec![vec![0; nodes.len()]; cover.quotas.len()],
            painted: Vec::new(),
        };
        for (lane, placed) in nodes.iter().enumerate() {
            let bit: Lanes = 1 << lane;
            for &id in placed {
                let row = cover.row(id);
                row.cells.iter().for_each(|&cell| states.open[usize::from(cell)] &= !bit);
                states.used[row.piece][lane] += row.copies;
                for &Paint { spot, colour } in cover.paints(id) {
                    let spots = states.painted.len().max(usize::from(spot) + 1);
                    states.painted.resize_with(spots, Default::default);
                    let (any, colours) = &mut states.painted[usize::from(spot)];
                    *any |= bit;
                    match colours.iter_mut().find(|own| own.0 == colour) {
                        Some(own) => own.1 |= bit,
                        None => colours.extend((colour != Paint::SOLE).then_some((colour, bit))),
                    }
                }
            }
        }
        states
    }

    fn using(&self, piece: usize, test: impl Fn(u32) -> bool) -> Lanes {
        self.used[piece].iter().rev().fold(0, |lanes, &used| lanes << 1 | Lanes::from(test(used)))
    }

    fn agreeing(&self, &Paint { spot, colour }: &Paint) -> Lanes {
        let Some((any, colours)) = self.painted.get(usize::from(spot)) else { return Lanes::MAX };
        !any | colours.iter().find(|own| own.0 == colour).map_or(0, |own| own.1)
    }
}

impl<'a> Crowd<'a> {
    pub fn new(cover: &'a Cover, branching: Branching) -> Self {
        Self { cover, branching, live: cover.ids().map(|id| (id, false)).collect() }
    }

    /// The cells of the rows that one call of [`forks`](Self::forks) looks at, about.
    pub fn entries(&self) -> u64 {
        let all = (self.cover.entry_count() + self.cover.paint_count()) as u64;
        all * self.live.len() as u64 / self.cover.row_count().max(1) as u64
    }

    /// The next nodes lie below those since the last call.
    pub fn descend(&mut self) {
        self.live.retain_mut(|(_, has_fitted)| std::mem::take(has_fitted));
    }

    /// For each of 1 to [`CROWD`] nodes, known by their rows: its fork, and how many rows fit it.
    /// If cancelled, it gives none.
    pub fn forks(&mut self, nodes: &[Vec<RowId>], cancel: &Cancel) -> Vec<(Fork, u32)> {
        if self.size() == 1 {
            return nodes.iter().map(|placed| self.fork_alone(placed)).collect();
        }
        let (cover, states) = (self.cover, States::new(self.cover, nodes));
        let fitting = self.fitting(&states);
        if cancel.is_cancelled() {
            return Vec::new();
        }
        let mut live = Tallies::new(1, fitting.len());
        fitting.iter().for_each(|&(_, fits)| live.add(0, fits));
        live.settle();

        let chosen = self.chosen(&states, &fitting);
        if cancel.is_cancelled() {
            return Vec::new();
        }
        let mut children = vec![Vec::new(); nodes.len()];
        for &(id, fits) in &fitting {
            let row = cover.row(id);
            let on_piece = chosen[cover.cell_count() + row.piece];
            let on_item = row.cells.iter().fold(on_piece, |on, &it| on | chosen[usize::from(it)]);
            lanes_of(fits & on_item).for_each(|lane| children[lane].push(id));
        }
        let has_choice = chosen.iter().fold(0, |any, one| any | one);
        let fork = |(lane, rows): (usize, Vec<RowId>)| {
            let is_packing = has_choice >> lane & 1 == 0 && self.is_packing(&states, lane);
            (if is_packing { Fork::Packing } else { Fork::Choose(rows) }, live.read(0, lane))
        };
        children.into_iter().enumerate().map(fork).collect()
    }

    /// The nodes that cost about as much as one. Demands have no planes.
    pub fn size(&self) -> usize {
        if self.cover.demands.is_empty() { CROWD } else { 1 }
    }

    fn fork_alone(&mut self, placed: &[RowId]) -> (Fork, u32) {
        let live = self.live.iter().map(|row| row.0).collect();
        let node = Node { live, ..Node::root(self.cover) }.after(self.cover, placed);
        let mut fitting = node.live.iter().peekable();
        self.live.iter_mut().for_each(|row| row.1 |= fitting.next_if_eq(&&row.0).is_some());
        (node.fork(self.cover, self.branching), node.live.len() as u32)
    }

    /// The rows that fit any of the nodes, each with those nodes.
    fn fitting(&mut self, states: &States) -> Vec<(RowId, Lanes)> {
        let cover = self.cover;
        let (mut fitting, mut spare) = (Vec::new(), (None, 0));
        for (id, has_fitted) in &mut self.live {
            let row = cover.row(*id);
            if spare.0 != Some((row.piece, row.copies)) {
                let has_copies = |used| used + row.copies <= cover.quotas[row.piece].max;
                spare = (Some((row.piece, row.copies)), states.using(row.piece, has_copies));
            }
            let open = row.cells.iter().map(|&cell| states.open[usize::from(cell)]);
            let agreeing = cover.paints(*id).iter().map(|paint| states.agreeing(paint));
            let fits = open.chain(agreeing).fold(spare.1, |fits, lanes| fits & lanes);
            if fits != 0 {
                fitting.push((*id, fits));
                *has_fitted = true;
            }
        }
        fitting
    }

    /// For each cell and then each piece, the nodes that branch on it.
    fn chosen(&self, states: &States, fitting: &[(RowId, Lanes)]) -> Vec<Lanes> {
        let mut items = states.open.clone();
        items.resize(self.cover.cell_count() + self.cover.quotas.len(), 0);
        match self.branching {
            Branching::FirstCell => {}
            Branching::Rule(rule) => {
                items.fill(0);
                for lane in lanes_of(states.open.iter().fold(0, |any, open| any | open)) {
                    let filled: Vec<_> = states.open.iter().map(|it| it >> lane & 1 == 0).collect();
                    items[rule(self.cover, &filled)] |= 1 << lane;
                }
            }
            Branching::Tightest => self.keep_tightest(&mut items, states, fitting, None),
            Branching::TightestRequired => {
                self.keep_tightest(&mut items, states, fitting, self.cover.hole);
            }
        }
        let mut undecided = states.all;
        for lanes in &mut items {
            *lanes &= undecided;
            undecided &= !*lanes;
        }
        items
    }

    /// The cells that the `last` piece can cover come after all other items.
    fn keep_tightest(
        &self,
        items: &mut [Lanes],
        states: &States,
        fitting: &[(RowId, Lanes)],
        last: Option<usize>,
    ) {
        let (cover, cells) = (self.cover, self.cover.cell_count());
        let (mut rows, mut late) = (Tallies::new(items.len(), fitting.len()), vec![0; items.len()]);
        for &(id, fits) in fitting {
            let row = cover.row(id);
            rows.add(cells + row.piece, fits);
            if Some(row.piece) == last {
                late[usize::from(row.cells[0])] = fits;
            } else {
                row.cells.iter().for_each(|&cell| rows.add(cell.into(), fits));
            }
        }
        rows.settle();
        // A cell that can only stay empty tells nothing.
        (0..cells).for_each(|cell| items[cell] &= !late[cell] | rows.any(cell));
        for (piece, quota) in cover.quotas.iter().enumerate() {
            let comes_once = states.using(piece, |used| used + 1 == quota.max);
            let must_come = states.using(piece, |used| used < quota.min);
            items[cells + piece] = must_come & (comes_once | !rows.any(cells + piece));
        }
        keep_clear(items, |item| late[item]);
        (0..rows.bits()).rev().for_each(|bit| keep_clear(items, |item| rows.plane(item, bit)));
    }

    /// For a node with nothing to branch on: its open cells must stay empty.
    fn is_packing(&self, states: &States, lane: usize) -> bool {
        let empty = states.open.iter().filter(|&open| open >> lane & 1 == 1).count() as u32;
        self.cover.quotas.iter().enumerate().all(|(piece, quota)| {
            let used = states.used[piece][lane];
            if Some(piece) == self.cover.hole && empty > 0 {
                used + empty <= quota.max
            } else {
                used >= quota.min
            }
        })
    }
}

/// In each lane, drops the items whose `bit` is set, unless that is all of them.
fn keep_clear(items: &mut [Lanes], bit: impl Fn(usize) -> Lanes) {
    let any_clear = items.iter().enumerate().fold(0, |any, (item, lanes)| any | lanes & !bit(item));
    items.iter_mut().enumerate().for_each(|(item, lanes)| *lanes &= !(any_clear & bit(item)));
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;
    use rand_pcg::Pcg64;

    use super::*;
    use crate::tree::Node;
    use crate::{Quota, testing};

    /// With copies, spare pieces, holes and paints.
    fn varied_cover(random: &mut Pcg64) -> Cover {
        let plain = testing::random_cover(random);
        let mut cover = Cover::new(plain.positions.clone(), plain.quotas.clone(), None);
        for quota in &mut cover.quotas {
            (quota.min, quota.max) = *[(1, 1), (1, 1), (0, 1), (1, 3)].choose(random).unwrap();
        }
        for row in plain.ids().map(|id| plain.row(id)) {
            cover.push(row.piece, 1, row.cells.iter().copied());
            let (spot, colour) = (random.random_range(0..2), random.random_range(0..3));
            cover.paint(random.random_ratio(1, 4).then_some(Paint { spot, colour }));
        }
        if random.random() {
            let (hole, max) = (cover.quotas.len(), random.random_range(1..9));
            cover.hole = Some(hole);
            cover.quotas.push(Quota { min: max / 3, max, size: 1 });
            (3..cover.cell_count() as u16).for_each(|cell| cover.push(hole, 1, [cell]));
        }
        cover
    }

    #[test]
    fn a_crowd_forks_as_its_nodes_do_alone() {
        let (random, mut packings) = (&mut Pcg64::seed_from_u64(1), 0);
        let last_open = Branching::Rule(|_, filled| filled.iter().rposition(|it| !it).unwrap());
        let branchings =
            [Branching::FirstCell, last_open, Branching::Tightest, Branching::TightestRequired];
        for branching in branchings.into_iter().cycle().take(48) {
            let cover = &varied_cover(random);
            let (mut crowd, mut level) = (Crowd::new(cover, branching), vec![Vec::new()]);
            while !level.is_empty() {
                let mut next = Vec::new();
                let forks = level.chunks(CROWD).flat_map(|it| crowd.forks(it, &Cancel::new()));
                let forks: Vec<_> = forks.collect();
                assert_eq!(forks.len(), level.len());
                for (placed, (fork, live)) in level.iter().zip(forks) {
                    let node = Node::root(cover).after(cover, placed);
                    assert_eq!(live as usize, node.live.len());
                    assert_eq!(fork, node.fork(cover, branching));
                    match fork {
                        Fork::Packing => packings += 1,
                        Fork::Choose(rows) => {
                            next.extend(rows.iter().map(|&row| [&placed[..], &[row]].concat()));
                        }
                    }
                }
                crowd.descend();
                level = next.choose_multiple(random, CROWD + 9).cloned().collect();
            }
        }
        assert!(packings > 100, "{packings}");
    }
}
