//! Writes the number of solutions as a weighted sum of plain counts, by Burnside's lemma.
//!
//! With `R` the rotations and `Fix(g)` the packings that `g` maps onto themselves, there are
//! `sum of Fix(g) over R / |R|` solutions up to rotation. Mirrors merge only the packings `M` whose
//! image the set can build, so
//!
//! ```text
//! 2 |R| solutions = 2 sum Fix(g in R) - sum Fix(g in R, within M) + sum Fix(g a mirror)
//! ```
//!
//! In most puzzles some piece rules out every `g` but the identity, and one term is left.

use super::group::{Element, TargetGroup};
use super::placements::Placements;
use super::wrapped;
use crate::options::Symmetry;
use quader_search::{Cover, Quota, RowId};
use rustc_hash::FxHashMap;

/// One count in the sum.
pub(crate) struct Term<'a> {
    pub cover: Cover,
    pub coefficient: i64,
    /// The symmetries that map this cover's packings onto each other. A cover that has any
    /// numbers its rows as the placements do.
    pub symmetries: &'a [Element],
    /// The symmetry whose orbits the rows are; `None` for the identity.
    pub fixed_by: Option<&'a Element>,
}

/// The terms, of which the first counts all packings, and the number to divide their sum by.
pub(crate) fn terms<'a>(
    placements: &Placements,
    group: &'a TargetGroup,
    symmetry: Symmetry,
) -> (Vec<Term<'a>>, u64) {
    let quotas = &placements.cover.quotas;
    let rotations = group.rotations();
    let mirrorable = group.mirrorable(quotas);
    let always_mirrorable = mirrorable.as_ref() == Some(quotas);

    let classes = if placements.wraps() { wrapped::conjugacy_classes } else { conjugacy_classes };
    let mut terms = Vec::new();
    let mut add = |quotas: &[Quota], elements: &'a [Element], symmetries, coefficient: i64| {
        let mut cover = placements.cover.clone();
        cover.quotas = quotas.to_vec();
        terms.push(Term { cover, coefficient, symmetries, fixed_by: None });
        for (element, class_size) in classes(elements).into_iter().skip(1) {
            // Within `M` a mirror's term has the opposite sign of a rotation's.
            let coefficient = class_size * if element.mirrors { 1 } else { coefficient };
            let cover = fixed_by(placements, group, &[element], quotas);
            terms.extend(cover.map(|(cover, _)| Term {
                cover,
                coefficient,
                symmetries: &[],
                fixed_by: Some(element),
            }));
        }
    };
    let usable = if always_mirrorable { &group.elements[..] } else { rotations };
    let counted = match (symmetry, &mirrorable) {
        (Symmetry::None, _) => &rotations[..1],
        (Symmetry::Rotation, _) | (_, None) => rotations,
        (Symmetry::Full, Some(_)) => &group.elements[..],
    };
    match mirrorable {
        Some(narrowed) if symmetry == Symmetry::Full && !always_mirrorable => {
            add(quotas, rotations, rotations, 2);
            add(&narrowed, counted, counted, -1);
        }
        _ => add(quotas, counted, usable, 1),
    }
    (terms, counted.len() as u64)
}

/// One element of each class, with the class's size. Conjugates fix equally many packings.
fn conjugacy_classes(elements: &[Element]) -> Vec<(&Element, i64)> {
    let mut seen = vec![false; elements.len()];
    let mut classes = Vec::new();
    let inverses = Vec::from_iter(elements.iter().map(|element| element.turn.inverse()));
    let places: FxHashMap<_, usize> =
        elements.iter().map(|element| element.turn).zip(0..).collect();
    for (index, element) in elements.iter().enumerate() {
        if seen[index] {
            continue;
        }
        let mut size = 0;
        for (by, inverse) in elements.iter().zip(&inverses) {
            let conjugate = inverse.then(element.turn).then(by.turn);
            // Where the group has dropped that turn as a repeat, its stand-in becomes a class of its own.
            if let Some(&other) = places.get(&conjugate) {
                size += i64::from(!std::mem::replace(&mut seen[other], true));
            }
        }
        classes.push((element, size));
    }
    classes
}

/// The cover whose packings are those that all `elements` fix, and the first placement of each row,
/// which is an [`orbit`]. Twins occur in equal numbers there, so the first of them stands for the pair.
pub(super) fn fixed_by(
    placements: &Placements,
    group: &TargetGroup,
    elements: &[&Element],
    quotas: &[Quota],
) -> Option<(Cover, Vec<RowId>)> {
    let all = &placements.cover;
    let cannot_stay = |piece: usize| {
        (quotas[piece].min, quotas[piece].max) == (1, 1)
            && elements.iter().any(|element| {
                group.piece_image(element, piece) == Some(piece)
                    && !placements.can_stay(piece, element.turn)
            })
    };
    // A piece that reaches around the target may stay where no piece in open space could.
    if !placements.wraps() && (0..placements.orientations.len()).any(cannot_stay) {
        return None;
    }

    let mut cover = Cover::new(all.positions.clone(), quotas.to_vec(), all.hole);
    cover.symmetries.clone_from(&all.symmetries);
    let (mut firsts, mirrors) = (Vec::new(), elements.iter().any(|element| element.mirrors));
    for (piece, quota) in quotas.iter().enumerate() {
        let twin = if mirrors { group.twins[piece] } else { Some(piece) };
        let Some(twin) = twin.filter(|&twin| twin >= piece && quota.max > 0) else {
            cover.quotas[piece] = Quota { min: 0, max: 0, ..*quota };
            continue;
        };
        let pieces = if twin == piece { 1 } else { 2 };
        cover.quotas[piece].size *= pieces;
        let rows_before = cover.row_count();
        for first in all.ids_of(piece) {
            let orbit = orbit(placements, group, elements, first);
            let copies = orbit.len() as u32 / pieces;
            if copies <= quota.max && orbit.iter().all(|&row| first <= row) {
                let mut cells: Vec<_> =
                    orbit.iter().flat_map(|&row| all.row(row).cells).copied().collect();
                cells.sort_unstable();
                if cells.is_sorted_by(|a, b| a < b) {
                    cover.push(piece, copies, cells);
                    firsts.push(first);
                }
            }
        }
        if quota.min > 0 && cover.row_count() == rows_before {
            return None;
        }
    }
    Some((cover, firsts))
}

/// The placements that `elements` turn `first` into, in any number of steps.
pub(super) fn orbit(
    placements: &Placements,
    group: &TargetGroup,
    elements: &[&Element],
    first: RowId,
) -> Vec<RowId> {
    let (mut orbit, mut next) = (vec![first], 0);
    while let Some(&row) = orbit.get(next) {
        for image in elements.iter().filter_map(|element| group.image(placements, element, row)) {
            if !orbit.contains(&image) {
                orbit.push(image);
            }
        }
        next += 1;
    }
    orbit
}
