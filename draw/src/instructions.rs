//! The moves that take a packing apart, as shifts in the picture and in words.

use quader_model::moves::Separation;
use serde::Serialize;

use crate::labels::counted;
use crate::solid::extent;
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
    /// Whether they come off. They are then taken further apart where they were.
    pub leaves: bool,
    pub forth: String,
    pub back: String,
    /// Where each piece of the part is afterwards, from its place in the packing.
    #[serde(skip)]
    pub offsets: Vec<Vector>,
}

pub fn of(subject: &Subject, bodies: &[Body], separation: &Separation) -> Vec<Instruction> {
    let mut offsets = vec![Vector::default(); bodies.len()];
    let mut instructions = Vec::new();
    for (Separation { pieces: part, .. }, slide) in separation.all_moves() {
        let step = subject.pose.shift(slide.step);
        let moves = |piece: &usize| slide.pieces.contains(piece);
        let end = |piece: &usize, end: usize| {
            extent(&bodies[*piece].blocks, step)[end] + offsets[*piece].dot(step)
        };
        let steps = slide.distance.map(f64::from).unwrap_or_else(|| {
            let rear = slide.pieces.iter().map(|piece| end(piece, 0)).fold(f64::MAX, f64::min);
            let others = part.iter().filter(|piece| !moves(piece));
            let front = others.map(|piece| end(piece, 1)).fold(f64::MIN, f64::max);
            ((front - rear + CLEARANCE) / step.dot(step)).ceil().max(1.0)
        });
        let by = step * steps;
        let after = |piece: &usize| offsets[*piece] + by * f64::from(moves(piece));
        let after: Vec<_> = part.iter().map(after).collect();

        let names: Vec<_> = slide.pieces.iter().map(|&i| subject.name(&bodies[i].look)).collect();
        let names = match &names[..] {
            [first @ .., last] if names.len() > 1 => format!("{} and {last}", first.join(", ")),
            _ => names.concat(),
        };
        let [forth, back] = match slide.distance {
            Some(distance) => {
                part.iter().zip(&after).for_each(|(&piece, &offset)| offsets[piece] = offset);
                let far = counted(distance, "cell");
                [step, -step].map(|way| format!("Slide {names} {} by {far}.", towards(way)))
            }
            None => [
                format!("Slide {names} {} and out.", towards(step)),
                format!("Slide {names} in {}.", from(step)),
            ],
        };
        let (part, pieces, leaves) = (part.clone(), slide.pieces.clone(), slide.distance.is_none());
        instructions.push(Instruction { part, pieces, by, leaves, forth, back, offsets: after });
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
