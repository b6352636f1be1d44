//! Pins what the planner and the kernels do with each built-in puzzle, which tells a change of
//! speed from a change of behaviour. A change that alters a figure on purpose updates it here,
//! and raises `KERNEL_VERSION` if the release has not yet done so.

use super::Plan;
use crate::goal::count::count;
use crate::native::Machine;
use crate::run::Context;
use crate::store::fingerprint;
use crate::{Cancel, Counting, Options, Target, builtin};

/// The kernel, the plan's fingerprint and the nodes on one thread.
fn signature(puzzle: &crate::Puzzle) -> String {
    let options = Options { memory: Some(1 << 30), ..Options::default() };
    let (machine, cancel) = (Machine::unpinned(1).unwrap(), Cancel::new());
    let context = Context::new(&machine, &options, &cancel);
    let plan = Plan::new(puzzle, &options, &context).unwrap();
    let effort = count(context, &plan, &Counting::default(), None, &mut |_| {}).unwrap().effort;
    let work = fingerprint::of_work(&plan.choice(&cancel).unwrap().work(&cancel));
    format!("{} {} {work} {}", puzzle.name, effort.kernel, effort.nodes)
}

#[test]
fn each_built_in_puzzle_keeps_its_kernel_plan_and_nodes() {
    let whole = ["soma", "ct", "bedlam", "tetris-cube"].map(|name| builtin::puzzle(name).unwrap());
    let boxed =
        [("pentominoes", [6, 10, 1]), ("pentominoes", [3, 4, 5]), ("tetracubes", [2, 4, 4])].map(
            |(name, [x, y, z])| {
                let target = Target::cuboid(x, y, z).unwrap();
                crate::Puzzle::new(
                    format!("{name}-{x}x{y}x{z}"),
                    target,
                    builtin::pieces(name).unwrap(),
                )
            },
        );
    let found: Vec<String> = whole.iter().chain(&boxed).map(signature).collect();
    assert_eq!(found.join("\n"), include_str!("signature.txt").trim_end());
}

/// Users compare this kernel's times across machines and years, so its tree must never change.
#[test]
fn the_classic_search_tree_is_fixed() {
    use quader_search::{Alone, Isa, Tables, Worker};

    let options = Options { kernel: crate::Kernel::Classic, ..Options::default() };
    let (machine, cancel) = (Machine::inline(), Cancel::new());
    let context = Context::new(&machine, &options, &cancel);
    let plan = Plan::new(&builtin::puzzle("ct").unwrap(), &options, &context).unwrap();
    let x = [[1, 0, 2], [0, 1, 2], [1, 1, 2], [2, 1, 2], [1, 2, 2]].map(crate::Cell::from);
    let starts_with_x = |row| plan.placed(row).unwrap().cells.iter().all(|at| x.contains(at));
    let work = plan.choice(&cancel).unwrap().work(&cancel);
    let part = work.parts().iter().position(|part| part.opening.is_some_and(starts_with_x));
    let tables = Tables::new(&work, Isa::Portable, 0, 1, &Alone);
    let tally = Worker::new(&tables).count(part.unwrap(), &[&[]], &Cancel::new(), &mut ()).unwrap();
    assert_eq!((tally.packings(), tally.nodes), (24_356_u32.into(), 35_248_915));
}
