//! Decides whether a packing comes apart if its pieces may turn, at which level, and how.

use std::borrow::Borrow;
use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::planner::Sketch;
use super::search::{Geometry, Limits, Motion, Search, Way};
use crate::apart::groups::Groups;
use crate::apart::judge::Judge;
use crate::apart::links::{self, BodySet, members};
use crate::apart::search::Failure;
use crate::apart::separation::{Weight, tree};
use crate::apart::shapes::{Body, Shift};
use crate::apart::{Move, Separation};
use crate::{Cancel, Cell, Grid, Make, Packing, Piece, Puzzle, ThinSides};

/// The effort after which one search gives up. It takes a few seconds.
pub const MOST_EFFORT: u64 = 5_000_000;
/// So many results of searches, and so many cells of forms, take about 2 MB each.
const MOST_KNOWN: usize = 7_000;
const MOST_CELLS: usize = 20_000;

/// A part as it stands, from its first body, and the highest level that is of use.
type Question = (Box<[Body]>, u32);

/// Judges packings on the grid of cubes, one after the other. Each thread needs its own.
pub(crate) struct Turner {
    /// It makes the slides, and holds the bodies as the moves so far have left them.
    judge: Judge,
    geometry: Geometry,
    pieces: Vec<(Piece, ThinSides)>,
    pub(super) make: Make,
    /// The packing that is judged.
    bodies: Vec<Body>,
    weights: Vec<Weight>,
    /// Many packings come down to the same few pieces. Each result has the effort that it took.
    known: FxHashMap<Question, (Result<Way, Failure>, u64)>,
    /// The turns of the last separation.
    pub(super) sketches: Vec<Sketch>,
    /// The most effort of one search.
    pub effort: u64,
    /// That of all searches so far.
    pub spent: u64,
}

impl Turner {
    pub fn new(puzzle: &Puzzle) -> Self {
        let axes = crate::apart::axes(Grid::Cubes).expect("cubes slide");
        let (geometry, pieces, make, bodies, weights, known, sketches) = Default::default();
        let judge = Judge::new(axes, Groups::default());
        let mut turner = Self {
            judge,
            geometry,
            pieces,
            make,
            bodies,
            weights,
            known,
            sketches,
            effort: MOST_EFFORT,
            spent: 0,
        };
        turner.take_up(puzzle);
        turner
    }

    /// Goes on with another puzzle, and keeps what it knows of the shapes.
    pub fn take_up(&mut self, puzzle: &Puzzle) {
        self.judge.groups = Groups::of(&puzzle.pieces);
        self.pieces =
            puzzle.pieces.iter().map(|it| (it.clone(), it.thin_sides(&puzzle.target))).collect();
        self.set_make(puzzle.make);
    }

    pub fn limit(&mut self, memory: u64, cancel: &Cancel) {
        let memory = usize::try_from(memory).unwrap_or(usize::MAX);
        (self.judge.memory, self.judge.cancel) = (memory, cancel.clone());
    }

    pub(super) fn set_make(&mut self, make: Make) {
        if self.geometry.planner.play != make.into() {
            self.known.clear();
        }
        (self.make, self.geometry.planner.play) = (make, make.into());
    }

    /// Starts on a sound packing.
    fn load(&mut self, packing: &Packing) {
        if self.geometry.forms.cells() > MOST_CELLS {
            self.geometry.clear();
            self.judge.shapes.clear();
            self.known.clear();
        }
        self.bodies.clear();
        self.weights.clear();
        for placed in &packing.placed {
            let (piece, drawn) = &self.pieces[placed.piece];
            let (shapes, thin) =
                (&mut self.judge.shapes, piece.thin_sides_at(drawn, &placed.cells));
            self.bodies.push(self.geometry.forms.body(shapes, placed.piece, &placed.cells, thin));
            self.weights.push(Weight { weight: piece.weight, cells: placed.cells.len() });
        }
    }

    /// The level with turns of a sound packing, given that by `slides` if they take it apart.
    pub fn level<P: Borrow<Packing>>(
        &mut self,
        packing: impl FnOnce() -> P,
        slides: Option<u32>,
    ) -> Result<u32, Failure> {
        // A turn and the way out are two moves already.
        if let Some(level @ ..=2) = slides {
            return Ok(level);
        }
        self.load(packing().borrow());
        let Some(slides) = slides else {
            self.opens()?;
            return self.first_level(u32::MAX);
        };
        match self.first_level(slides - 1) {
            Err(Failure::Stuck) => Ok(slides),
            level => level,
        }
    }

    /// The fewest moves up to the first separation, unless they are more than `most`.
    fn first_level(&mut self, most: u32) -> Result<u32, Failure> {
        if self.bodies.len() < 2 {
            return Err(Failure::Stuck);
        }
        self.judge.moved.clone_from(&self.bodies);
        Ok(self.way(links::first(self.bodies.len()), most)?.1.len() as u32 + 1)
    }

    /// Whether the packing comes apart completely. Slides take off what they can, which is quick,
    /// and turns are tried on what is left.
    pub fn opens(&mut self) -> Result<(), Failure> {
        self.judge.moved.clone_from(&self.bodies);
        self.judge.parts = vec![links::first(self.bodies.len())];
        self.judge.stuck.clear();
        let mut outcome = Ok(());
        while let Some(part) = self.judge.parts.pop() {
            let split = match self.judge.split(part) {
                Err(Failure::Stuck) => self.way(part, u32::MAX).and_then(|(order, way)| {
                    way.into_iter()
                        .for_each(|(group, motion)| _ = self.make_move(&order, group, motion));
                    self.judge.split(part)
                }),
                split => split,
            };
            match split {
                Ok(()) => {}
                Err(Failure::Undecided) => outcome = split,
                Err(Failure::Stuck) => self.judge.excuse(part)?,
            }
        }
        outcome
    }

    /// The moves of a packing of this level. Later parts turn only where slides fail.
    pub fn separation(&mut self, level: u32) -> Result<Separation, Failure> {
        self.judge.moved.clone_from(&self.bodies);
        self.judge.stuck.clear();
        self.sketches.clear();
        let all = links::first(self.bodies.len());
        let separation = tree(all, self.moves(all, level)?, &mut |part| {
            if self.judge.groups.is_finished(&self.judge.moved, part) {
                return Ok(None);
            }
            let moves = match self.judge.slides(part, &self.weights) {
                Err(Failure::Stuck) => self.moves(part, u32::MAX),
                slides => slides,
            };
            match moves {
                Err(Failure::Stuck) => self.judge.excuse(part).map(|()| None),
                moves => moves.map(Some),
            }
        });
        // It is known to come apart, though perhaps only after other moves than these.
        separation.or(Err(Failure::Undecided))
    }

    fn moves(&mut self, part: BodySet, most: u32) -> Result<Vec<Move>, Failure> {
        let (order, way) = self.way(part, most)?;
        let mut moves = Vec::new();
        for (group, motion) in way {
            let before = self.judge.moved.clone();
            let (set, motion) = self.make_move(&order, group, motion);
            let pieces = members(set).collect();
            moves.push(match motion {
                Motion::Slide { step, distance } => Move::slide(pieces, step, Some(distance)),
                Motion::Turn { plane, twice_pivot } => {
                    let Geometry { forms, planner, .. } = &mut self.geometry;
                    planner.start(forms, &before, [set, part ^ set], plane);
                    let sketch = planner.sketch(twice_pivot);
                    let turn = sketch.planned(planner.play).ok_or(Failure::Undecided)?;
                    self.sketches.push(sketch);
                    Move::turning(pieces, turn)
                }
            });
        }
        moves.extend(self.judge.slides(part, &self.weights)?);
        Ok(moves)
    }

    /// Makes a move of a way, and returns it in the terms of the packing.
    fn make_move(
        &mut self,
        order: &[usize],
        group: BodySet,
        mut motion: Motion,
    ) -> (BodySet, Motion) {
        let Judge { moved, shapes, .. } = &mut self.judge;
        if let Motion::Turn { twice_pivot, .. } = &mut motion {
            *twice_pivot = *twice_pivot + Cell::from(moved[order[0]].at) * 2;
        }
        let set = members(group).fold(0, |set, place| set | 1 << order[place]);
        members(set)
            .for_each(|body| moved[body] = self.geometry.apply(shapes, moved[body], motion));
        (set, motion)
    }

    /// The bodies of `part`, the heaviest first, and a shortest way in which that one stays.
    fn way(&mut self, part: BodySet, level: u32) -> Result<(Vec<usize>, Way), Failure> {
        let Judge { moved, shapes, cancel, memory, .. } = &mut self.judge;
        let mut order = Vec::from_iter(members(part));
        order.sort_by_key(|&body| Reverse(self.weights[body]));
        let from_first = |&body: &usize| Body {
            at: Shift(moved[body].at.0 - moved[order[0]].at.0),
            piece: 0,
            ..moved[body]
        };
        let question: Question = (order.iter().map(from_first).collect(), level);
        let known = self.known.get(&question).filter(|(way, effort)| {
            *effort > self.effort || !matches!(way, Err(Failure::Undecided))
        });
        let (way, effort) = known.cloned().unwrap_or_else(|| {
            let limits = Limits { level, effort: self.effort, bytes: *memory };
            let mut search = Search::new(&mut self.geometry, shapes, limits, cancel);
            (search.shortest_way(&question.0), search.effort)
        });
        if self.known.len() >= MOST_KNOWN {
            self.known.clear();
        }
        self.known.insert(question, (way.clone(), effort));
        self.spent += effort.min(self.effort);
        if effort > self.effort { Err(Failure::Undecided) } else { Ok((order, way?)) }
    }
}
