//! A beam search: of the states with equally many cells filled, only the most promising go on.

use std::rc::Rc;

use rand::Rng;
use rustc_hash::FxHashSet;

use super::balance::{Estimator, State};
use super::handiness::handiness;
use super::{Effort, scrambled};
use crate::cover::{Cover, RowId};

/// The estimates of the root before each pass, in which its factors settle further.
const SETTLING: usize = 6;
/// What a piece is worth while it is left, for each unit of its handiness. Hexominoes did best at
/// about 30, pentacubes in thin figures at 0, so each pass after the first draws its own value.
const HANDY: f32 = 28.0;
/// How much a row's chance counts beside its parent's score. From 1.3 to 3 did about as well.
const CHANCE: f32 = 1.7;
/// The most noise that is added to a score.
const NOISE: f32 = 1.5;
/// The most that each row adds for good in a pass that is to be unlike the others.
const BIAS: f32 = 3.0;
/// The steps for a level of the first pass.
const NARROWEST: u64 = 6_000;
/// The most steps for all levels whose states are held at once, which then take up to 200 MB.
const HELD_STEPS: u64 = 12_000_000;
/// The memory that is allowed for each of those steps, with room to spare. Less memory
/// narrows the beam, which may then find other packings.
const STEP_BYTES: u64 = 32;

/// What one pass over a cover hands to the next.
pub(super) struct Beam {
    estimator: Estimator,
    /// `None` if the cover plainly has no packing.
    root: Option<State>,
    /// Of each piece; empty before the first pass.
    handiness: Vec<f32>,
    level_steps: u64,
    widest: u64,
    bias: f32,
}

/// How a pass ended.
#[derive(Default)]
pub(super) struct End {
    pub packings: Vec<Vec<RowId>>,
    /// What a pass that drops no state would take, if those dropped were like those kept.
    pub tree_steps: u64,
}

impl Beam {
    pub fn new(cover: &Cover, is_varied: bool, memory: u64) -> Self {
        let largest = cover.quotas.iter().map(|quota| quota.size).max().unwrap_or(1);
        Self {
            estimator: Estimator::new(cover),
            root: Some(State::root(cover)),
            handiness: Vec::new(),
            level_steps: NARROWEST.max(cover.row_count() as u64 / 4),
            bias: if is_varied { BIAS } else { 0.0 },
            widest: (HELD_STEPS.min(memory / STEP_BYTES) / u64::from(largest)).max(NARROWEST),
        }
    }

    pub fn widen(&mut self) {
        self.level_steps = (self.level_steps * 7 / 5).min(self.widest);
    }

    pub fn narrow(&mut self) {
        self.level_steps = (self.level_steps / 2).max(NARROWEST);
    }

    pub fn pass(&mut self, cover: &Cover, effort: &mut Effort) -> End {
        for _ in (0..SETTLING).take_while(|_| !effort.cancel.is_cancelled()) {
            let settle = |root| self.estimator.estimate(cover, &root, None, &mut effort.steps);
            self.root = self.root.take().and_then(settle).map(|(root, _)| root);
        }
        let Some(root) = self.root.clone().filter(|_| !effort.cancel.is_cancelled()) else {
            return End::default();
        };
        let mut handy = HANDY;
        if self.handiness.is_empty() {
            self.handiness = handiness(cover, self.estimator.likely_rows(&root));
        } else {
            handy *= 1.4 * effort.random.random::<f32>().max(effort.random.random());
        }
        let pass = Pass {
            cover,
            estimator: &mut self.estimator,
            worth: self.handiness.iter().map(|handiness| handy * handiness).collect(),
            levels: (0..=cover.cell_count()).map(|_| Vec::new()).collect(),
            bias: self.bias,
            salt: if self.bias > 0.0 { effort.random.random::<u32>().into() } else { 0 },
            history: Vec::new(),
        };
        pass.run(root, self.level_steps, effort)
    }
}

/// A state that has been estimated.
struct Node {
    state: State,
    /// The same for all nodes with the same cells filled by the same pieces.
    key: u64,
    /// The price of the rows placed.
    spent: f32,
    /// The node's last row, in the history.
    entry: Option<usize>,
}

/// A state that is not estimated yet: `parent` with one more row, unless it is the root.
struct Candidate {
    score: f64,
    parent: Rc<Node>,
    row: Option<RowId>,
}

struct Pass<'a> {
    cover: &'a Cover,
    estimator: &'a mut Estimator,
    worth: Vec<f32>,
    bias: f32,
    /// Decides which rows the bias favours.
    salt: u64,
    /// The candidates by their number of filled cells.
    levels: Vec<Vec<Candidate>>,
    /// The last row of every node, with the entry of its parent.
    history: Vec<(RowId, Option<usize>)>,
}

impl Pass<'_> {
    /// Each level gets the same steps, so the beam is widest at the end, where states are cheap.
    fn run(mut self, state: State, level_steps: u64, effort: &mut Effort) -> End {
        let parent = Rc::new(Node { state, key: 0, spent: 0.0, entry: None });
        self.levels[0].push(Candidate { score: 0.0, parent, row: None });
        // For each level, how many nodes of the whole tree its candidates stand for.
        let mut widths = vec![0.0; self.levels.len()];
        widths[0] = 1.0;
        let mut tree_steps = 0.0;
        for filled in 0..self.cover.cell_count() {
            let mut candidates = std::mem::take(&mut self.levels[filled]);
            candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
            let start = effort.steps;
            effort.steps += 4 * candidates.len() as u64;
            let (mut seen, mut tried, mut children) = (FxHashSet::default(), 0, Vec::new());
            for candidate in candidates {
                if effort.cancel.is_cancelled() {
                    return End::default();
                } else if effort.steps - start > level_steps && children.len() > 1 {
                    break;
                }
                tried += 1;
                let key = candidate.row.map_or(0, |row| key(self.cover, row));
                let key = candidate.parent.key.wrapping_add(key);
                if seen.insert(key) {
                    self.expand(candidate, key, &mut children, effort);
                }
            }
            let multiple = f64::min(widths[filled] / f64::from(tried.max(1)), 1e30);
            tree_steps += multiple * (effort.steps - start) as f64;
            for (size, child) in children {
                widths[filled + size] += multiple;
                self.levels[filled + size].push(child);
            }
        }

        let mut packings = Vec::new();
        for Candidate { parent, row, .. } in self.levels.pop().unwrap_or_default() {
            if let Some(row) = row.filter(|&row| parent.state.is_completed_by(self.cover, row)) {
                packings.push([self.rows(parent.entry), vec![row]].concat());
            }
        }
        End { packings, tree_steps: tree_steps as u64 }
    }

    /// Estimates a candidate and adds its children, each with the size of its row.
    fn expand(
        &mut self,
        Candidate { parent, row, .. }: Candidate,
        key: u64,
        children: &mut Vec<(usize, Candidate)>,
        effort: &mut Effort,
    ) {
        let cover = self.cover;
        let estimate = self.estimator.estimate(cover, &parent.state, row, &mut effort.steps);
        let Some((state, score)) = estimate else { return };
        let spent = parent.spent + row.map_or(0.0, |row| self.price(row));
        let entry = row.map(|row| {
            self.history.push((row, parent.entry));
            self.history.len() - 1
        });
        let node = Rc::new(Node { state, key, spent, entry });
        for (id, chance) in self.estimator.branches(cover, &node.state) {
            let (row, noise) = (cover.row(id), NOISE * effort.random.random::<f32>());
            let score = score + f64::from(CHANCE * chance + noise - spent - self.price(id));
            let child = Candidate { score, parent: Rc::clone(&node), row: Some(id) };
            children.push((row.cells.len(), child));
        }
    }

    /// What placing a row takes off the score.
    fn price(&self, id: RowId) -> f32 {
        let dislike = f32::from(scrambled(self.salt << 31 | u64::from(id.0)) as u8) / 256.0;
        self.worth[self.cover.row(id).piece] + self.bias * dislike
    }

    fn rows(&self, entry: Option<usize>) -> Vec<RowId> {
        let entries = std::iter::successors(entry, |&entry| self.history[entry].1);
        entries.map(|entry| self.history[entry].0).collect()
    }
}

fn key(cover: &Cover, id: RowId) -> u64 {
    let row = cover.row(id);
    let piece = scrambled((cover.cell_count() + row.piece) as u64);
    row.cells.iter().fold(piece, |key, &cell| key.wrapping_add(scrambled(cell.into())))
}
