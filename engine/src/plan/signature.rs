//! Pins what the planner and the kernels do with each built-in puzzle, which tells a change of
//! speed from a change of behaviour. A change that alters a figure on purpose updates it here.

use crate::run::fingerprint;
use crate::{Cancel, Isa, Options, Plan, Target, Workers, builtin};

/// The kernel, the plan's fingerprint and the nodes on one thread.
fn signature(puzzle: &crate::Puzzle) -> String {
    let options = Options { isa: Some(Isa::best()), memory: 768 << 20, ..Options::default() };
    let plan = Plan::new(puzzle, &options).unwrap();
    let count = plan.count(&Workers::unpinned(1).unwrap(), &Cancel::new()).unwrap();
    format!("{} {} {} {}", puzzle.name, plan.kernel(), fingerprint::of_plan(&plan), count.nodes)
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
