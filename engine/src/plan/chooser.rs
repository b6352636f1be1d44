//! Picks the kernel and the first pivot for a term, by estimated time.

use std::cell::LazyCell;

use quader_search::kernel::{CLASSIC, MERGING, REFERENCE, SLICED, SPARSE, SWEEP, merging_nanos};
use quader_search::{Method, Opening, Part, cost};

use super::burnside::Term;
use super::group::TargetGroup;
use super::placements::Placements;
use super::regions::{Cutter, Pivot, Region};
use crate::cancel::Cancel;

/// Below this many nanoseconds, a trial of the merging kernel takes longer than it can save.
const BRIEF: u128 = 8_000_000;
/// Below this many nanoseconds, no better plan repays the search for it.
const QUICK: u128 = 20_000_000;
/// From this many nanoseconds on, filters and tables for each place of the first pivot repay their cost.
const LONG: u128 = 400_000_000;
/// The work of the first estimate, for each level: about 0.1 ms.
const ROUGH: u64 = 60_000;
/// The work for an estimate that is good to about a third, to decide between two kernels.
const CLOSE: u64 = 700_000;

/// Large pieces in a solid with more cells in its mean layer die out late, where no thin trial of
/// the merging kernel gets: it was nine times too low on 25 Y pentacubes.
const THICK: usize = 12;
/// There the merging kernel is only tried against a rival that takes this long.
const VERY_LONG: u128 = 20 * LONG;
/// With so many copies, or so few cells in the mean layer, merging won wherever it was timed.
/// Unless it seems slow, no rival is probed: that took 30 ms of a tiling's 50.
const MANY_COPIES: u32 = 16;
const STRIP: usize = 5;
/// The widths of a second trial of the merging kernel: worth making, and wide enough for any memory.
const WIDTHS: (u128, u128) = (400, 16_000);
/// The pieces that are tried as the pivot of the merging kernel.
const PIVOTS_FOR_A_FRONT: usize = 12;

type Rivals<'a> = &'a [&'static dyn Method];

pub(super) struct Chooser<'a> {
    pub placements: &'a Placements,
    pub group: &'a TargetGroup,
    pub term: &'a Term<'a>,
    /// Whether each packing has to be found, so that no kernel may merge them.
    pub lists: bool,
    pub cancel: &'a Cancel,
}

/// One way to search a term. The parts' weights are those of their regions.
pub(super) struct Trial {
    rivals: Vec<&'static dyn Method>,
    pivot: Option<Pivot>,
    pub parts: Vec<Part>,
    pub regions: Vec<Region>,
    /// The work for an estimate that suits the length of the search.
    effort: u64,
}

impl Trial {
    fn nanos(&self) -> u128 {
        Part::nanos_of(&self.parts)
    }

    fn is_for(&self, methods: Rivals) -> bool {
        methods.iter().any(|method| method.name() == self.rivals[0].name())
    }

    fn estimate(&mut self, effort: u64, cancel: &Cancel) -> u128 {
        self.effort = effort;
        cost::estimate(&mut self.parts, &self.rivals, effort, cancel)
    }

    /// Thin samples mostly fall short, so the estimate is refined until it stops growing, or is
    /// far past `rival`.
    fn refine(&mut self, rival: impl Fn() -> u128, cancel: &Cancel) {
        // The classic kernel has no plans to choose from, and its probe would keep many workers waiting.
        let most = if self.is_for(&[CLASSIC]) { 10 * ROUGH } else { 8_000_000 };
        // A probe may take about a four-hundredth of the time that it is meant to shorten.
        let effort_for = |time: u128| (time / 20_000).min(most.into()) as u64;
        while self.nanos() > QUICK
            && (self.effort == ROUGH || effort_for(self.nanos()) > 3 * self.effort)
            && self.nanos() / 8 < rival()
        {
            self.estimate(effort_for(self.nanos()).max(3 * ROUGH), cancel);
        }
    }
}

impl Chooser<'_> {
    pub fn best(&self, asked: Option<&'static dyn Method>) -> Trial {
        // The plan has refused a kernel that cannot take the puzzle itself; symmetric packings are few.
        let takes = |method: &dyn Method| method.objection(&self.term.cover).is_none();
        let asked = asked.map(|method| if takes(method) { method } else { SPARSE });
        let pivots = self.pivots();
        let first = pivots.first().copied();
        if self.is_tiny() || self.cancel.is_cancelled() {
            let method = asked.unwrap_or(SPARSE);
            return self.cut(&[method], first, self.opening(method));
        }
        let trial = match asked {
            None => self.fastest_kernel(first),
            Some(method) => {
                let mut trial = self.trial(&[method], first, ROUGH);
                if !trial.is_for(&[MERGING, SWEEP]) {
                    trial.refine(|| u128::MAX, self.cancel);
                }
                trial
            }
        };
        if trial.is_for(&[CLASSIC, MERGING, REFERENCE]) || trial.nanos() < LONG {
            return trial;
        }
        self.opened(self.fastest_pivot(trial, &pivots))
    }

    /// For a term of symmetric packings, after the merging kernel was chosen for all packings and
    /// this many `nanos`. It folds the target, which takes less time than a trial could save.
    pub fn folded(&self, nanos: u128) -> Trial {
        let mut trial = self.cut(&[MERGING], None, Opening::Never);
        trial.parts.iter_mut().for_each(|part| part.nanos = nanos / 16);
        trial
    }

    /// Whether the search would be over before an estimate.
    fn is_tiny(&self) -> bool {
        let cover = &self.term.cover;
        cover.cell_count() <= 32 && cover.quotas.iter().map(|quota| quota.max).sum::<u32>() <= 8
    }

    fn fastest_kernel(&self, pivot: Option<Pivot>) -> Trial {
        let cover = &self.term.cover;
        let takes = |method: &dyn Method| method.objection(cover).is_none();
        let holes = cover.hole.map_or(0, |hole| cover.quotas[hole].max);
        // Many holes would each be a level of the sliced search.
        let dense = holes <= 8 && takes(SLICED);
        let copies: u32 = cover.quotas.iter().map(|quota| quota.max.saturating_sub(1)).sum();
        let layers = cover.positions.chunk_by(|a, b| a.z == b.z).count();
        let largest = cover.quotas.iter().map(|quota| quota.size).max().unwrap_or(1) as usize;
        let (size, _) = cover.boxed();
        let is_thick = largest > 4 && size.x.min(size.y) > 1 && cover.cell_count() > THICK * layers;
        let may_merge = copies > holes.saturating_sub(1)
            || !(STRIP * layers + 1..=64).contains(&cover.cell_count());
        let mut merging = LazyCell::new(|| {
            (may_merge && !self.lists && takes(MERGING))
                .then(|| self.trial(&[MERGING], pivot, ROUGH))
        });
        // A probe looks at the rows once or twice for each copy, which may take longer than merging them.
        let probing = 4 * cover.entry_count() as u128 * (cover.cell_count() / largest) as u128;
        let unrivalled = if copies >= MANY_COPIES + holes {
            3 * LONG
        } else if cover.cell_count() <= STRIP * layers {
            5 * QUICK
        } else {
            0
        };
        let limit = probing.max(unrivalled);
        if limit > BRIEF
            && !is_thick
            && let Some(quick) = merging.take_if(|it| it.nanos() < limit)
        {
            return quick;
        }
        let mut best = self.trial(&[SPARSE, SLICED][..=usize::from(dense)], pivot, ROUGH);
        let merged =
            || if is_thick { u128::MAX } else { merging.as_ref().map_or(u128::MAX, Trial::nanos) };
        best.refine(merged, self.cancel);
        if best.nanos() > if is_thick { VERY_LONG } else { BRIEF }
            && let Some(mut merging) = merging.take()
        {
            if merging.nanos() < best.nanos() / 1000 {
                return merging;
            }
            best = self.or_sweep(best);
            self.look_closer(&mut merging, best.nanos());
            return if merging.nanos() < best.nanos() { merging } else { best };
        }
        self.or_sweep(best)
    }

    /// Repeats the trial of the merging kernel, as wide as a hundredth of its `rival`'s time allows.
    fn look_closer(&self, merging: &mut Trial, rival: u128) {
        let width = (rival / (10_000 * self.term.cover.cell_count() as u128)).min(WIDTHS.1);
        for part in merging.parts.iter_mut().filter(|_| width >= WIDTHS.0) {
            part.nanos = merging_nanos(&part.cover, width as usize, self.cancel);
        }
    }

    /// The faster of `best` and the sweep kernel.
    fn or_sweep(&self, mut best: Trial) -> Trial {
        let pivot = best.pivot;
        if best.nanos() < LONG || SWEEP.objection(&self.term.cover).is_some() {
            return best;
        }
        let (sweep, time) = (self.trial(&[SWEEP], pivot, ROUGH), best.nanos());
        // A thin sample may fall short eightfold, but seldom overshoots as far.
        if best.effort < CLOSE && (time / 3..time.saturating_mul(8)).contains(&sweep.nanos()) {
            cost::estimate(&mut best.parts, &best.rivals, CLOSE, self.cancel);
        }
        if sweep.nanos() < best.nanos() { sweep } else { best }
    }

    /// Tries the next likeliest pivots, more of them the longer the search is.
    fn fastest_pivot(&self, mut best: Trial, pivots: &[Pivot]) -> Trial {
        let (effort, mut hopeless) = (best.effort, 0);
        for &pivot in pivots.iter().skip(1).take((best.nanos() / LONG).min(8) as usize) {
            let mut rival = self.trial(&best.rivals, Some(pivot), effort);
            // Estimates are noisy and the likeliest pivot is seldom bad: a rival must win clearly, and twice.
            let (bar, first_try) = (best.nanos() / 4 * 3, rival.nanos());
            if first_try < bar && rival.estimate(3 * effort, self.cancel) < bar {
                best = rival;
            }
            hopeless = if first_try / 2 > best.nanos() { hopeless + 1 } else { 0 };
            if hopeless == 2 || first_try / 4 > best.nanos() || self.cancel.is_cancelled() {
                break;
            }
        }
        best
    }

    /// The parts of a long search, with the pivot placed beforehand if it has few places.
    fn opened(&self, trial: Trial) -> Trial {
        let method = trial.parts.first().map(|part| part.method);
        let Some(method) = method.filter(|&it| self.opening(it) != Opening::IfFew) else {
            return trial;
        };
        let mut opened = self.cut(&[method], trial.pivot, Opening::IfFew);
        let share = trial.nanos() / opened.parts.len().max(1) as u128;
        opened.parts.iter_mut().for_each(|part| part.nanos = share);
        opened
    }

    fn trial(&self, rivals: Rivals, pivot: Option<Pivot>, effort: u64) -> Trial {
        let mut trial = self.cut(rivals, pivot, self.opening(rivals[0]));
        trial.estimate(effort, self.cancel);
        trial
    }

    fn opening(&self, method: &dyn Method) -> Opening {
        match method.opening() {
            Opening::IfSymmetric if self.is_tiny() => Opening::IfFew,
            opening => opening,
        }
    }

    /// The likeliest first.
    fn pivots(&self) -> Vec<Pivot> {
        match self.term.symmetries {
            [] => Vec::new(),
            symmetries => self.cutter(Opening::Never).candidates(symmetries),
        }
    }

    fn cut(&self, rivals: Rivals, pivot: Option<Pivot>, opening: Opening) -> Trial {
        let cut = |pivot| self.cutter(opening).cut(self.term.symmetries, pivot);
        let regions = if rivals[0].shares_states() {
            // A front merges the states of all regions, which apart would each have nearly as many.
            // A piece that no symmetry leaves in place makes just one.
            let pieces = self.pivots().into_iter().filter(|it| matches!(it, Pivot::Piece(_)));
            pieces.take(PIVOTS_FOR_A_FRONT).map(cut).find(|regions| regions.len() == 1)
        } else {
            pivot.map(cut)
        };
        let regions = regions.unwrap_or_else(|| vec![Region::whole()]);
        let part = |region: &Region| Part {
            cover: self.term.cover.rest(&region.placed, &region.banned).0.into(),
            method: rivals[0],
            nanos: 0,
            swaps: Vec::new(),
            total_weight: region.weight,
            solution_weight: region.weight as i64,
            opening: region.placed.first().copied(),
        };
        let parts = regions.iter().map(part).collect();
        Trial { rivals: rivals.to_vec(), pivot, parts, regions, effort: 0 }
    }

    fn cutter(&self, opening: Opening) -> Cutter<'_> {
        Cutter { placements: self.placements, group: self.group, cover: &self.term.cover, opening }
    }
}
