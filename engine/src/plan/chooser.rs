//! Picks the kernel and the first pivot for a term, by estimated time.

use quader_search::kernel::{
    CLASSIC, DEFERRING, DETERMINANT, MERGING, REFERENCE, SLICED, SPARSE, SWEEP, deferring_nanos,
};
use quader_search::tree::probe;
use quader_search::{Method, Opening, Part, RowId, cost};

use super::burnside::Term;
use super::group::TargetGroup;
use super::placements::Placements;
use super::race;
use super::regions::{Cutter, Pivot, Region};
use crate::Cancel;

/// From this many nanoseconds on, filters and tables for each place of the first pivot repay their cost.
const LONG: u128 = 400_000_000;
/// With more cells in all rows, one estimate takes seconds.
const HUGE: usize = 1_000_000;
/// The work of the first estimate, for each level: about 0.1 ms. It is good to a factor of two.
const ROUGH: u64 = 60_000;
/// A closer estimate of a search whose kernel is settled takes a step for so many of its
/// nanoseconds, which is 0.05%, up to so many steps.
const SETTLED: (u128, u64) = (50_000, 2_000_000);
/// The merging kernel counts the dominoes on a board of so many cells within a millisecond or two.
const SMALL_BOARD: usize = 120;
/// The pieces that are tried as the pivot of the merging kernel.
const PIVOTS_FOR_A_FRONT: usize = 12;
/// The states of a longer merge outgrow what a listing can spare of the default memory.
pub(super) const LONGEST_LISTED_MERGE: u128 = 50 * LONG;

pub(super) type Rivals<'a> = &'a [&'static dyn Method];

#[derive(Clone, Copy)]
pub(super) struct Chooser<'a> {
    pub placements: &'a Placements,
    pub group: &'a TargetGroup,
    pub term: &'a Term<'a>,
    /// Whether the merging kernel may be chosen.
    pub merges: bool,
    /// Whether a kernel may be chosen that only counts.
    pub counts: bool,
    pub cancel: &'a Cancel,
}

/// One way to search a term. The parts' weights are those of their regions.
#[derive(Default)]
pub(super) struct Trial {
    rivals: Vec<&'static dyn Method>,
    pivot: Option<Pivot>,
    pub parts: Vec<Part>,
    pub regions: Vec<Region>,
    /// For each part, the term's id of each of its rows.
    pub origins: Vec<Vec<RowId>>,
    /// The work for an estimate that suits the length of the search.
    effort: u64,
}

impl Trial {
    pub fn nanos(&self) -> u128 {
        Part::nanos_of(&self.parts)
    }

    fn is_for(&self, methods: Rivals) -> bool {
        methods.iter().any(|method| method.name() == self.rivals[0].name())
    }

    fn is_whole(&self) -> bool {
        self.rivals[0].shares_states()
    }

    fn is_huge(&self) -> bool {
        self.parts.iter().any(|part| part.cover.entry_count() > HUGE)
    }

    fn estimate(&mut self, effort: u64, cancel: &Cancel) -> u128 {
        self.effort = effort;
        cost::estimate(&mut self.parts, &self.rivals, effort, cancel)
    }

    /// Estimates a long search more closely, with one step of effort for so many of its nanoseconds.
    pub fn refine(&mut self, (nanos, most): (u128, u64), cancel: &Cancel) {
        let effort = (self.nanos() / nanos).min(most.into()) as u64;
        if effort > 3 * self.effort
            && !self.is_whole()
            && !self.is_for(&[CLASSIC, SWEEP])
            && !self.is_huge()
        {
            self.estimate(effort, cancel);
        }
    }
}

impl Chooser<'_> {
    pub fn best(&self, asked: Option<&'static dyn Method>) -> Trial {
        let pivots = self.pivots();
        let trial = self.with_pivot(pivots.first().copied(), asked);
        let is_settled =
            trial.is_whole() || trial.is_for(&[CLASSIC, REFERENCE]) || trial.nanos() < LONG;
        if is_settled || self.cancel.is_cancelled() {
            return trial;
        }
        self.opened(self.fastest_pivot(trial, &pivots))
    }

    /// For a listing. Where a random search soon meets a packing, the output takes most of the
    /// time, so neither a long pass of the merging kernel nor a better pivot would repay the wait.
    pub fn best_lister(&self, asked: Option<&'static dyn Method>) -> Trial {
        let (trial, plain) = (self.best(asked), Self { merges: false, ..*self });
        if asked.is_some() || !trial.is_for(&[MERGING]) || trial.nanos() < LONG / 4 {
            trial
        } else if trial.nanos() > LONGEST_LISTED_MERGE {
            plain.best(None)
        } else if probe(&[&self.term.cover], SPARSE.branching(), ROUGH, self.cancel)[0]
            .has_met_packing
        {
            plain.with_pivot(self.pivots().first().copied(), None)
        } else {
            trial
        }
    }

    /// Every way to cut the term that any estimates could have led to, for a kernel that does not merge.
    pub fn all_cuts(&self) -> impl Iterator<Item = Trial> {
        let openings = [Opening::IfSymmetric, Opening::IfFew, Opening::Always];
        let pivots = self.pivots().into_iter().map(Some).chain([None]);
        let pivots = pivots.take_while(|_| !self.cancel.is_cancelled());
        pivots.flat_map(move |pivot| openings.map(|opening| self.cut(&[SPARSE], pivot, opening)))
    }

    fn with_pivot(&self, first: Option<Pivot>, asked: Option<&'static dyn Method>) -> Trial {
        // The plan has refused a kernel that cannot take the puzzle itself; symmetric packings are few.
        let takes = |method: &dyn Method| method.objection(&self.term.cover).is_none();
        let asked = asked.map(|method| if takes(method) { method } else { SPARSE });
        if self.is_tiny() || self.cancel.is_cancelled() {
            let method = asked.unwrap_or(SPARSE);
            return self.cut(&[method], first, self.opening(method));
        }
        match asked {
            None => self.fastest_kernel(first),
            Some(method) => {
                let mut trial = self.trial(&[method], first, ROUGH);
                trial.refine(SETTLED, self.cancel);
                trial
            }
        }
    }

    /// For a term of symmetric packings, after a front was chosen for the part of `all` packings.
    /// It folds the target, which takes less time than a trial could save.
    pub fn folded(&self, all: &Part) -> Trial {
        if all.method.objection(&self.term.cover).is_some() {
            return self.rough(MERGING);
        }
        let mut trial = self.cut(&[all.method], None, Opening::Never);
        trial.parts.iter_mut().for_each(|part| part.nanos = all.nanos / 16);
        trial
    }

    /// One kernel on the whole term, with its first estimate.
    pub fn rough(&self, method: &'static dyn Method) -> Trial {
        self.trial(&[method], None, ROUGH)
    }

    /// The deferring kernel, if it beats `rival`. That had the chance to be a front if it `merges`.
    pub fn deferring(&self, rival: &Trial, merges: bool) -> Option<Trial> {
        (self.counts && DEFERRING.objection(&self.term.cover).is_none()).then_some(())?;
        let nanos = deferring_nanos(&self.term.cover, rival.nanos(), merges, self.cancel)?;
        let mut trial = self.cut(&[DEFERRING], None, Opening::Never);
        trial.parts.iter_mut().for_each(|part| part.nanos = nanos);
        Some(trial)
    }

    /// Whether the search would be over before an estimate.
    fn is_tiny(&self) -> bool {
        let cover = &self.term.cover;
        cover.cell_count() <= 32 && cover.quotas.iter().map(|quota| quota.max).sum::<u32>() <= 8
    }

    fn fastest_kernel(&self, pivot: Option<Pivot>) -> Trial {
        let cover = &self.term.cover;
        let takes = |method: &dyn Method| method.objection(cover).is_none();
        // A determinant is far faster than any search, except across a narrow strip.
        if self.counts && cover.cell_count() > SMALL_BOARD && takes(DETERMINANT) {
            let determinant = self.rough(DETERMINANT);
            if determinant.nanos() < self.rough(MERGING).nanos() {
                return determinant;
            }
        }
        // Each hole would be a level of the sliced search.
        let is_dense = cover.hole.is_none_or(|hole| cover.quotas[hole].max <= 8) && takes(SLICED);
        // The first two have trees so alike that one sample serves both.
        let (trees, sweep, merging) = ([SPARSE, SLICED], [SWEEP], [MERGING]);
        let mut field = vec![&trees[..=usize::from(is_dense)]];
        field.extend(takes(SWEEP).then_some(&sweep[..]));
        // A few single pieces in a thick solid hardly ever leave the same front twice.
        let (size, _) = cover.boxed();
        let is_hopeless = takes(SWEEP) && size.x.min(size.y) > 2;
        field.extend((self.merges && takes(MERGING) && !is_hopeless).then_some(&merging[..]));
        let mut best =
            race::winner(cover, field, |rivals| self.trial(rivals, pivot, ROUGH), self.cancel);
        self.deferring(&best, true).unwrap_or_else(|| {
            best.refine(SETTLED, self.cancel);
            best
        })
    }

    /// Tries the next likeliest pivots, more of them the longer the search is.
    fn fastest_pivot(&self, mut best: Trial, pivots: &[Pivot]) -> Trial {
        let (effort, mut hopeless) = (best.effort, 0);
        // A sweep gains so much from a pivot with few places that another seldom wins.
        let is_opened =
            best.is_for(&[SWEEP]) && best.regions.iter().all(|it| !it.placed.is_empty());
        let tries = best.nanos() / if is_opened { 20 * LONG } else { LONG };
        for &pivot in
            pivots.iter().skip(1).take(if best.is_huge() { 0 } else { tries.min(8) as usize })
        {
            let mut rival = self.trial(&best.rivals, Some(pivot), effort);
            // Estimates are noisy and the likeliest pivot is seldom bad: a rival must win twice.
            let first_try = rival.nanos();
            if first_try < best.nanos() / 4 * 3 {
                if best.effort == effort {
                    best.estimate(4 * effort, self.cancel);
                }
                if rival.estimate(4 * effort, self.cancel) < best.nanos() / 8 * 7 {
                    best = rival;
                }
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

    /// The likeliest first. A hasty plan does without.
    fn pivots(&self) -> Vec<Pivot> {
        if self.term.symmetries.is_empty() || self.cancel.is_cancelled() {
            return Vec::new();
        }
        self.cutter(Opening::Never).candidates(self.term.symmetries)
    }

    fn cut(&self, rivals: Rivals, pivot: Option<Pivot>, opening: Opening) -> Trial {
        let cut = |pivot| self.cutter(opening).cut(self.term.symmetries, pivot);
        let regions = if rivals[0].only_counts() {
            None
        } else if rivals[0].shares_states() {
            // A front merges the states of all regions, which apart would each have nearly as many.
            // A piece that no symmetry leaves in place makes just one.
            let pieces = self.pivots().into_iter().filter(|it| matches!(it, Pivot::Piece(_)));
            pieces.take(PIVOTS_FOR_A_FRONT).map(cut).find(|regions| regions.len() == 1)
        } else {
            pivot.filter(|_| !self.cancel.is_cancelled()).map(cut)
        };
        let mut regions = regions.unwrap_or_else(|| vec![Region::whole()]);
        let (parts, origins) =
            regions.iter_mut().map(|it| it.part(&self.term.cover, rivals[0])).unzip();
        Trial { rivals: rivals.to_vec(), pivot, parts, regions, origins, effort: 0 }
    }

    fn cutter(&self, opening: Opening) -> Cutter<'_> {
        Cutter { placements: self.placements, group: self.group, cover: &self.term.cover, opening }
    }
}
