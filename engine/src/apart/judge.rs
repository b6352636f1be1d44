//! Decides whether an assembly comes apart, and at which level, with memory that is reused.

use super::groups::Groups;
use super::links::{self, BodySet};
use super::search::{Explorer, Failure, PartSearch};
use super::shapes::{Body, Shapes};
use crate::Cancel;
use quader_model::moves::Axis;

/// Whether a packing comes apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict<T> {
    /// It does, with this level or these moves.
    Apart(T),
    /// No sequence of straight slides takes it apart.
    Stuck,
    /// The search passed its memory limit, or was cancelled.
    Undecided,
}

impl<T> Verdict<T> {
    /// What was found, if the packing comes apart.
    pub fn apart(self) -> Option<T> {
        match self {
            Self::Apart(found) => Some(found),
            Self::Stuck | Self::Undecided => None,
        }
    }
}

impl<T> From<Result<T, Failure>> for Verdict<T> {
    fn from(result: Result<T, Failure>) -> Self {
        match result {
            Ok(found) => Self::Apart(found),
            Err(Failure::Stuck) => Self::Stuck,
            Err(Failure::Undecided) => Self::Undecided,
        }
    }
}

/// The bytes that the states of one search may take, unless the user says otherwise.
pub(crate) const DEFAULT_MEMORY: usize = 256 << 20;

/// Up to this many bodies have so few movable sets that the level is found at once, without a
/// cheaper search for yes or no before it.
const FEW_BODIES: usize = 8;

/// One search for each width of set.
#[derive(Default)]
pub(super) struct Searches(Explorer<u16>, Explorer<u32>, Explorer<u64>);

impl Searches {
    /// The narrowest search that holds `part`, started on it.
    pub fn start(
        &mut self,
        shapes: &mut Shapes,
        bodies: &[Body],
        part: BodySet,
        bytes: usize,
    ) -> &mut dyn PartSearch {
        let search: &mut dyn PartSearch = match part.count_ones() {
            ..=16 => &mut self.0,
            17..=32 => &mut self.1,
            _ => &mut self.2,
        };
        search.start(shapes, bodies, part, bytes);
        search
    }
}

/// Judges assemblies of up to 64 bodies, one after the other. Each thread needs its own.
///
/// Add the shapes to `shapes`, then pass the bodies. Once warm, it allocates nothing.
pub(crate) struct Judge {
    pub shapes: Shapes,
    pub memory: usize,
    pub cancel: Cancel,
    pub(super) groups: Groups,
    pub(super) searches: Searches,
    /// The bodies as the moves so far have left them.
    pub(super) moved: Vec<Body>,
    /// The parts that are still to be searched.
    pub(super) parts: Vec<BodySet>,
    /// The parts that proved stuck.
    pub(super) stuck: Vec<BodySet>,
}

impl Judge {
    pub fn new(axes: &'static [Axis], groups: Groups) -> Self {
        Self {
            shapes: Shapes::new(axes),
            memory: DEFAULT_MEMORY,
            cancel: Cancel::new(),
            groups,
            searches: Searches::default(),
            moved: Vec::new(),
            parts: Vec::new(),
            stuck: Vec::new(),
        }
    }

    /// The level of an assembly that comes apart completely.
    pub fn level(&mut self, bodies: &[Body]) -> Result<u32, Failure> {
        let level = self.separate(bodies, bodies.len() <= FEW_BODIES)?;
        self.finish_parts()?;
        level.map_or_else(|| self.first_level(bodies), Ok)
    }

    /// The fewest moves up to the first separation, whatever becomes of the parts.
    fn first_level(&mut self, bodies: &[Body]) -> Result<u32, Failure> {
        let all = links::first(bodies.len());
        let search = self.searches.start(&mut self.shapes, bodies, all, self.memory);
        search.shortest_way(&mut self.shapes, &self.cancel)
    }

    /// Separates the whole assembly once and leaves its parts in `parts`. Returns the level if the
    /// way is known to be a shortest one.
    fn separate(&mut self, bodies: &[Body], shortest: bool) -> Result<Option<u32>, Failure> {
        if bodies.len() < 2 {
            return Err(Failure::Stuck);
        }
        let all = links::first(bodies.len());
        let search = self.searches.start(&mut self.shapes, bodies, all, self.memory);
        let level = if shortest || search.separates() {
            Some(search.shortest_way(&mut self.shapes, &self.cancel)?)
        } else {
            search.any_way(&mut self.shapes, &self.cancel)?;
            None
        };
        bodies.clone_into(&mut self.moved);
        search.arrange(&mut self.moved);
        self.parts.clear();
        search.split(&mut self.parts);
        Ok(level)
    }

    /// Takes apart all of `parts`, as far as their groups demand.
    fn finish_parts(&mut self) -> Result<(), Failure> {
        self.stuck.clear();
        let mut outcome = Ok(());
        while let Some(part) = self.parts.pop() {
            match self.split(part) {
                Ok(()) => {}
                Err(Failure::Undecided) => outcome = Err(Failure::Undecided),
                Err(Failure::Stuck) => self.excuse(part)?,
            }
        }
        outcome
    }

    /// Notes that `part` is stuck, which is a failure unless the groups allow it.
    pub(super) fn excuse(&mut self, part: BodySet) -> Result<(), Failure> {
        self.stuck.push(part);
        self.groups.excuse(&self.moved, &self.stuck).then_some(()).ok_or(Failure::Stuck)
    }

    /// Separates one part and adds what it falls into to `parts`. Any separation will do, as
    /// moves can be undone and losing pieces never hinders.
    pub(super) fn split(&mut self, part: BodySet) -> Result<(), Failure> {
        if !self.groups.is_finished(&self.moved, part) {
            let search = self.searches.start(&mut self.shapes, &self.moved, part, self.memory);
            search.any_way(&mut self.shapes, &self.cancel)?;
            search.arrange(&mut self.moved);
            search.split(&mut self.parts);
        }
        Ok(())
    }
}
