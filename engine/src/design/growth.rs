//! Makes a first dissection at random.

use std::collections::VecDeque;

use rand::Rng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use super::brief::{Aim, Brief, FREE, HOLE};
use super::roles::Role;

/// The same on 32-bit machines, unlike a draw of a `usize`.
pub fn below(random: &mut Pcg64, bound: usize) -> usize {
    random.random_range(0..bound as u32) as usize
}

/// The owner of each cell. It grows the pieces from their own or from random cells, always the
/// smallest that can grow.
pub fn grow(brief: &Brief, random: &mut Pcg64) -> Option<Vec<u8>> {
    let (mut owners, mut order) = (brief.preset.clone(), brief.loose.clone());
    let growing = Vec::from_iter(
        (0..brief.roles.len()).filter(|&it| !matches!(brief.roles[it], Role::Kept(..))),
    );
    growing.iter().try_for_each(|&part| join(brief, &mut owners, part, random))?;
    order.shuffle(random);
    let (least, most) = (*brief.holes.start(), *brief.holes.end());
    // Sticks that have just enough to hold together are notchable.
    let holes = match brief.saw_cuts.is_empty() {
        true => below(random, order.len() / 3 + 1).clamp(least, most),
        false => most,
    };
    order.retain(|&cell| owners[cell] == FREE);
    order
        .iter()
        .filter(|&&cell| brief.can_be_hole(cell))
        .take(holes)
        .for_each(|&cell| owners[cell] = HOLE);
    order.retain(|&cell| owners[cell] == FREE);

    let beside = |cell: usize| brief.neighbours[cell].iter().map(|&it| usize::from(it));
    // For each piece, its size and the cells that it may take next.
    let seed = |&part: &usize| {
        let own =
            Vec::from_iter((0..owners.len()).filter(|&cell| usize::from(owners[cell]) == part));
        let reach =
            own.iter().flat_map(|&cell| beside(cell)).chain(order.pop_if(|_| own.is_empty()));
        (part, own.len(), Vec::from_iter(reach))
    };
    let mut pieces = Vec::from_iter(growing.iter().map(seed));
    while let Some((part, size, reach)) = pieces
        .iter_mut()
        .filter(|it| it.1 < *brief.sizes.end() && !it.2.is_empty())
        .min_by_key(|it| it.1)
    {
        // Rough pieces of a large target lock, and no single change would free them.
        let is_smooth = brief.aim != Aim::Unique && !brief.is_tight;
        let cell = reach.remove(if is_smooth { 0 } else { below(random, reach.len()) });
        if owners[cell] == FREE && brief.takers[cell] >> *part & 1 != 0 {
            (owners[cell], *size) = (*part as u8, *size + 1);
            reach.extend(beside(cell));
        }
    }
    for &cell in brief.loose.iter().filter(|&&cell| brief.can_be_hole(cell)) {
        owners[cell] = if owners[cell] == FREE { HOLE } else { owners[cell] };
    }
    let holes = owners.iter().filter(|&&owner| owner == HOLE).count();
    let fits = pieces.iter().all(|it| brief.sizes.contains(&it.1)) && brief.holes.contains(&holes);
    (fits && !owners.contains(&FREE)).then_some(owners)
}

/// Gives a blank the free cells that join those which it has.
fn join(brief: &Brief, owners: &mut [u8], part: usize, random: &mut Pcg64) -> Option<()> {
    let Some(first) = owners.iter().position(|&owner| usize::from(owner) == part) else {
        return Some(());
    };
    let (mut came_from, mut waiting) = (vec![None; owners.len()], VecDeque::from([first]));
    came_from[first] = Some(first);
    while let Some(cell) = waiting.pop_front() {
        let mut beside = brief.neighbours[cell].clone();
        beside.shuffle(random);
        for next in beside.into_iter().map(usize::from) {
            if came_from[next].is_some() {
                continue;
            } else if usize::from(owners[next]) == part {
                came_from[next] = Some(cell);
                waiting.push_front(next);
                let mut back = cell;
                while std::mem::replace(&mut owners[back], part as u8) == FREE {
                    back = came_from[back]?;
                }
            } else if owners[next] == FREE && brief.takers[next] >> part & 1 != 0 {
                came_from[next] = Some(cell);
                waiting.push_back(next);
            }
        }
    }
    (0..owners.len())
        .all(|cell| usize::from(owners[cell]) != part || came_from[cell].is_some())
        .then_some(())
}
