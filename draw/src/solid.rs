//! A cell as every renderer sees it, whatever its grid: a convex polyhedron or a ball.

use std::rc::Rc;

use quader_model::{Cell, Colour};
use serde::Serialize;

use crate::vector::{TINY, Vector, edges, range};

/// A cell at its place in a picture.
#[derive(Clone)]
pub struct Block {
    pub cell: Cell,
    pub at: Vector,
    pub solid: Rc<Solid>,
    pub colour: Colour,
}

impl Block {
    pub fn moved(&self, by: Vector) -> Self {
        Self { at: self.at + by, ..self.clone() }
    }
}

/// From where to where some blocks reach along a direction.
pub fn extent<'a>(blocks: impl IntoIterator<Item = &'a Block>, direction: Vector) -> [f64; 2] {
    let ends = |block: &Block| block.solid.reach(direction).map(|it| it + block.at.dot(direction));
    range(blocks.into_iter().flat_map(ends))
}

/// The shape of a cell, measured from its centre.
#[derive(PartialEq, Serialize)]
pub struct Solid {
    /// None for a ball.
    pub sides: Vec<Side>,
    /// To the centres of the balls that a ball touches.
    pub links: Vec<Vector>,
    /// Of the smallest ball around it.
    pub radius: f64,
}

impl Solid {
    pub fn is_ball(&self) -> bool {
        self.sides.is_empty()
    }

    pub fn corners(&self) -> impl Iterator<Item = Vector> {
        self.sides.iter().flat_map(|side| side.corners.iter().copied())
    }

    fn reach(&self, direction: Vector) -> [f64; 2] {
        if self.is_ball() {
            return [-1.0, 1.0].map(|sign| sign * self.radius * direction.length());
        }
        range(self.corners().map(|corner| corner.dot(direction)))
    }
}

#[derive(PartialEq, Serialize)]
pub struct Side {
    pub normal: Vector,
    pub corners: Vec<Vector>,
    /// The centre of the largest circle on it, and that circle's radius.
    pub centre: Vector,
    pub room: f64,
    /// To the centre of the cell behind it.
    pub across: Vector,
    /// The same in the grid's coordinates.
    #[serde(skip)]
    pub step: Cell,
    /// The way that letters run on it.
    pub right: Vector,
    pub down: Vector,
}

impl Side {
    pub fn new(corners: Vec<Vector>, across: Vector, step: Cell) -> Self {
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).unit();
        let normal = normal * normal.dot(corners[0]).signum();
        let centre = match corners[..] {
            [a, b, c] => {
                let [p, q, r] = [b - c, c - a, a - b].map(Vector::length);
                (a * p + b * q + c * r) * (p + q + r).recip()
            }
            _ => Vector::mean(&corners),
        };
        let distance = |[from, to]: [Vector; 2]| (centre - from).off((to - from).unit()).length();
        let room = range(edges(&corners).map(distance))[0];
        let downhill = (-Vector::UP).off(normal);
        let is_level = downhill.length() < TINY;
        let down = if is_level { Vector::FRONT * normal.dot(Vector::UP) } else { downhill.unit() };
        Self { normal, corners, centre, room, across, step, right: down.cross(normal), down }
    }
}
