//! The pieces that need not come apart from each other.

use super::links::{BodySet, members};
use super::shapes::Body;
use crate::{Group, Piece};

/// The groups of each piece of a puzzle. The default has none.
#[derive(Clone, Default)]
pub(crate) struct Groups(Vec<Vec<Group>>);

impl Groups {
    pub fn of(pieces: &[Piece]) -> Self {
        let any = pieces.iter().any(|piece| !piece.groups.is_empty());
        let of_piece = |piece: &Piece| {
            let binding =
                |it: &Group| Group::new(it.id, it.copies.filter(|&most| most < piece.max));
            piece.groups.iter().map(binding).collect()
        };
        Self(pieces.iter().filter(|_| any).map(of_piece).collect())
    }

    fn of_body(&self, body: &Body) -> &[Group] {
        self.0.get(body.piece as usize).map_or(&[], Vec::as_slice)
    }

    /// Whether all bodies of `part` have the same group as their only one, with room for all copies.
    pub(super) fn is_finished(&self, bodies: &[Body], part: BodySet) -> bool {
        let mut only = members(part).map(|body| match self.of_body(&bodies[body]) {
            [Group { id, copies: None }] => Some(*id),
            _ => None,
        });
        only.next().flatten().is_some_and(|id| only.all(|other| other == Some(id)))
    }

    /// Whether each of the `stuck` parts can be given one group, within the numbers of copies.
    pub(super) fn excuse(&self, bodies: &[Body], stuck: &[BodySet]) -> bool {
        self.assign(bodies, stuck, &mut Vec::new())
    }

    /// `given` holds the parts that have a group already.
    fn assign(&self, bodies: &[Body], stuck: &[BodySet], given: &mut Vec<(u32, BodySet)>) -> bool {
        let Some((&part, rest)) = stuck.split_first() else { return true };
        self.of_body(&bodies[part.trailing_zeros() as usize]).iter().any(|&Group { id, .. }| {
            let in_group = given.iter().filter(|g| g.0 == id).fold(part, |set, g| set | g.1);
            let fits = members(part).map(|body| &bodies[body]).all(|body| {
                let copies = members(in_group).filter(|&other| bodies[other].piece == body.piece);
                let allowed = self.of_body(body).iter().filter(|group| group.id == id);
                let allowed =
                    allowed.map(|group| group.copies.map_or(u64::from(u32::MAX), u64::from));
                copies.count() as u64 <= allowed.sum()
            });
            given.push((id, part));
            let works = fits && self.assign(bodies, rest, given);
            given.pop();
            works
        })
    }
}
