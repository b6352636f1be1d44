//! Counts equal pieces that were entered one by one as copies, and multiplies by their swaps.

use quader_search::{Cover, Quota};
use rustc_hash::FxHashMap;

use super::burnside::Term;
use super::group::TargetGroup;

/// `term` with the first of each set of equal single pieces standing for all, and the sizes of
/// those sets. `None` if there is no such set.
pub(super) fn merged<'a>(term: &Term<'a>, group: &TargetGroup) -> Option<(Term<'a>, Vec<u32>)> {
    let cover = Some(&term.cover).filter(|cover| cover.tallied.is_none())?;
    let is_single = |&piece: &usize| {
        (cover.quotas[piece].min, cover.quotas[piece].max) == (1, 1) && Some(piece) != cover.hole
    };
    let mut firsts: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    let (mut quotas, mut sets) = (cover.quotas.clone(), Vec::new());
    for piece in (0..quotas.len()).filter(is_single) {
        let alike =
            firsts.entry((cover.ids_of(piece).len(), rows(cover, piece).next())).or_default();
        let Some(&first) = alike.iter().find(|&&it| rows(cover, it).eq(rows(cover, piece))) else {
            alike.push(piece);
            continue;
        };
        sets.extend((quotas[first].max == 1).then_some(first));
        quotas[first] =
            Quota { min: quotas[first].min + 1, max: quotas[first].max + 1, ..quotas[first] };
        quotas[piece] = Quota { min: 0, max: 0, ..quotas[piece] };
    }
    if sets.is_empty() {
        return None;
    }
    // A mirror no longer maps packings onto each other if it swaps a set with a piece that is left out.
    let keeps = |element| {
        let mut used = (0..quotas.len()).filter(|&piece| quotas[piece].max > 0);
        used.all(|piece| {
            group.piece_image(element, piece).is_some_and(|it| quotas[it] == quotas[piece])
        })
    };
    let symmetries = &term.symmetries[..term.symmetries.iter().take_while(|it| keeps(it)).count()];
    let sizes = sets.iter().map(|&first| quotas[first].max).collect();
    let mut cover = cover.clone();
    cover.quotas = quotas;
    Some((Term { cover, symmetries, ..*term }, sizes))
}

fn rows(cover: &Cover, piece: usize) -> impl Iterator<Item = &[u16]> {
    cover.ids_of(piece).map(|id| cover.row(id).cells)
}
