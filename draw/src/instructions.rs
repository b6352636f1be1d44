//! The moves that take a packing apart, as shifts in the picture and in words.

use quader_model::moves::{QuarterTurn, Separation};
use quader_model::{Cell, Packing};
use serde::Serialize;

use crate::labels::counted;
use crate::moves::{names, shifting};
use crate::pose::Pose;
use crate::solid::{Block, extent};
use crate::subject::{Body, Subject};
use crate::vector::{TINY, Vector};

/// How far, in cells, pieces that come off are drawn from the rest at least.
const CLEARANCE: f64 = 0.4;

/// One move. Pieces are indices into the packing.
#[derive(Serialize)]
pub struct Instruction {
    /// The pieces that still hang together.
    pub part: Vec<usize>,
    /// Those of them that move.
    pub pieces: Vec<usize>,
    pub by: Vector,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<Turn>,
    /// Whether they come off. They are then taken further apart where they were.
    pub leaves: bool,
    pub forth: String,
    pub back: String,
    /// The blocks of each piece of the part afterwards.
    #[serde(skip)]
    pub blocks: Vec<Vec<Block>>,
}

/// A [`QuarterTurn`] in the picture.
#[derive(Serialize)]
pub struct Turn {
    from: Vector,
    to: Vector,
    pivot: Vector,
    path: Vec<[f64; 3]>,
}

impl Turn {
    fn new(pose: &Pose, turn: &QuarterTurn) -> Self {
        let twice = Cell::from(turn.pivot.map(|part| (2.0 * part) as i32));
        let pivot = pose.block(Cell::default(), 0).at + pose.shift(twice) * 0.5;
        Self {
            from: pose.shift(turn.from),
            to: pose.shift(turn.to),
            pivot,
            path: turn.path.clone(),
        }
    }

    /// "clockwise, seen from above", and the same for the way back.
    fn senses(&self) -> [String; 2] {
        // In the picture's axes, `y` runs to the front, so what looks clockwise is right-handed.
        let axis = self.from.cross(self.to);
        let is_clockwise = axis.0.iter().sum::<f64>() > 0.0;
        let side = from(if is_clockwise { axis } else { -axis });
        [is_clockwise, !is_clockwise]
            .map(|it| format!("{}clockwise, seen {side}", if it { "" } else { "anti" }))
    }
}

/// With `draws`, each has its blocks.
pub fn of(
    subject: &Subject,
    packing: &Packing,
    separation: &Separation,
    draws: bool,
) -> Vec<Instruction> {
    let (pose, mut bodies, mut instructions) = (&subject.pose, subject.bodies(packing), Vec::new());
    let labels = Vec::from_iter(bodies.iter().map(|body| subject.name(&body.look)));
    let mut in_hand = separation.pieces.clone();
    for (Separation { pieces: part, .. }, it) in separation.all_moves() {
        let (step, leaves) = (pose.shift(it.step), it.distance.is_none());
        let moves = |piece: &usize| it.pieces.contains(piece);
        let end = |piece: &usize, end: usize| extent(&bodies[*piece].blocks, step)[end];
        let steps = it.distance.map(f64::from).unwrap_or_else(|| {
            let rear = it.pieces.iter().map(|piece| end(piece, 0)).fold(f64::MAX, f64::min);
            let others = part.iter().filter(|piece| !moves(piece));
            let front = others.map(|piece| end(piece, 1)).fold(f64::MIN, f64::max);
            ((front - rear + CLEARANCE) / step.dot(step)).ceil().max(1.0)
        });
        let (by, names) = (step * steps, names(&it.pieces, &labels));
        for &piece in &it.pieces {
            let blocks = bodies[piece].blocks.iter_mut();
            blocks.for_each(|block| *block = pose.block(it.apply(block.cell), block.colour));
        }
        let blocks = part.iter().filter(|_| draws).map(|piece| {
            let Body { blocks, .. } = &bodies[*piece];
            blocks.iter().map(|block| block.moved(by * f64::from(leaves && moves(piece)))).collect()
        });

        let turn = it.turn.as_ref().map(|turn| (Turn::new(pose, turn), shifting(turn)));
        let [forth, back] = match (&turn, it.distance) {
            (Some((turn, shift)), _) => {
                turn.senses().map(|sense| format!("Turn {names} a quarter {sense}{shift}."))
            }
            (None, Some(distance)) => {
                let far = counted(distance, "cell");
                [step, -step].map(|way| format!("Slide {names} {} by {far}.", towards(way)))
            }
            (None, None) => [
                format!("Slide {names} {} and out.", towards(step)),
                format!("Slide {names} in {}.", from(step)),
            ],
        };
        // A group that comes off is out of the picture until its own moves.
        let resumes = in_hand != *part;
        let start = if resumes {
            format!("Take up {}. ", self::names(part, &labels))
        } else {
            String::new()
        };
        let end = if leaves && it.pieces.len() > 1 { " Put them aside." } else { "" };
        let forth = format!("{start}{forth}{end}");
        let back = if resumes { format!("{back} Put this group aside.") } else { back };
        in_hand = part.iter().copied().filter(|piece| !leaves || !moves(piece)).collect();
        let (part, pieces, turn) = (part.clone(), it.pieces.clone(), turn.map(|it| it.0));
        instructions.push(Instruction {
            part,
            pieces,
            by,
            turn,
            leaves,
            forth,
            back,
            blocks: blocks.collect(),
        });
    }
    instructions
}

/// "up", "to the front left".
fn towards(way: Vector) -> String {
    words(way, ["down", "up"], "to")
}

/// "from above", "from the front left".
pub fn from(way: Vector) -> String {
    words(way, ["from below", "from above"], "from")
}

fn is_level(way: Vector) -> bool {
    way.dot(Vector::UP).abs() < TINY
}

fn words(way: Vector, vertical: [&str; 2], preposition: &str) -> String {
    let Vector([x, y, z]) = way;
    if !is_level(way) {
        return vertical[usize::from(z > 0.0)].into();
    }
    let sides = [(y, ["back", "front"]), (x, ["left", "right"])].into_iter();
    let sides = sides.filter(|side| side.0.abs() > TINY);
    let sides: Vec<_> = sides.map(|(part, words)| words[usize::from(part > 0.0)]).collect();
    format!("{preposition} the {}", sides.join(" "))
}
