//! Finds the turns of a group, and remembers them by what the group meets.

use quader_model::moves::QuarterTurn;
use rustc_hash::FxHashMap;

use super::forms::{Forms, Plane};
use super::path::MOST_SHIFT;
use super::scene::{Meetings, Scene};
use super::{Play, path};
use crate::Cell;
use crate::apart::links::BodySet;
use crate::apart::shapes::Body;

/// So many scenes take about 3 MB.
const MOST_KNOWN: usize = 28_000;

/// Twice a pivot, and whether a path about it was proved, once one has been looked for.
type Pivot = ([i32; 2], Option<bool>);

#[derive(Default)]
pub struct Planner {
    pub play: Play,
    scene: Scene,
    plane: Plane,
    /// Of the scene and the play.
    key: u128,
    known: FxHashMap<u128, Box<[Pivot]>>,
}

impl Planner {
    /// Takes up the turns of `sides[0]` among `sides[1]`. Returns the size of the scene, and twice
    /// the pivots about which one may succeed.
    pub fn start(
        &mut self,
        forms: &Forms,
        bodies: &[Body],
        sides: [BodySet; 2],
        plane: Plane,
    ) -> (u64, Vec<Cell>) {
        self.scene.set(forms, bodies, sides, plane);
        let Play { gap, bevel } = self.play;
        let play = u128::from(gap.to_bits()) << 64 | u128::from(bevel.to_bits());
        (self.plane, self.key) = (plane, self.scene.digest() ^ play);
        if self.known.len() >= MOST_KNOWN {
            self.known.clear();
        }
        let new = || {
            path::pivots(&self.scene.meetings(), self.play)
                .into_iter()
                .map(|it| (it, None))
                .collect()
        };
        let pivots = self.known.entry(self.key).or_insert_with(new).iter().map(|&([a, b], _)| {
            self.scene.origin * 2 + Cell::along(plane.from, a) + Cell::along(plane.to, b)
        });
        (self.scene.size() as u64, pivots.collect())
    }

    /// Whether there is a path about the pivot with this index.
    pub fn can_turn(&mut self, index: usize) -> bool {
        let (twice, verdict) = &mut self.known.get_mut(&self.key).expect("it was started")[index];
        *verdict.get_or_insert_with(|| {
            path::plan(&self.scene.meetings().pairs(*twice, self.play), MOST_SHIFT).is_some()
        })
    }

    /// The turn about the point that is half of `twice`, to be planned at any gap.
    pub fn sketch(&self, twice: Cell) -> Sketch {
        let own = (twice - self.scene.origin * 2).axes();
        let (meetings, turn) = (self.scene.meetings(), self.plane.about(twice));
        Sketch { meetings, twice: [own[self.plane.from], own[self.plane.to]], turn }
    }
}

/// A turn that is to be shown, and what it meets.
pub struct Sketch {
    meetings: Meetings,
    twice: [i32; 2],
    turn: QuarterTurn,
}

impl Sketch {
    pub fn works(&self, play: Play) -> bool {
        path::plan(&self.meetings.pairs(self.twice, play), MOST_SHIFT).is_some()
    }

    /// With a path that shifts no more than it has to.
    pub fn planned(&self, play: Play) -> Option<QuarterTurn> {
        let pairs = self.meetings.pairs(self.twice, play);
        let path =
            [0.2, 0.4, 0.6, MOST_SHIFT].into_iter().find_map(|shift| path::plan(&pairs, shift))?;
        Some(QuarterTurn { path: path::smoothed(&pairs, &path), ..self.turn.clone() })
    }
}
