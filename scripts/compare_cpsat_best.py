#!/usr/bin/env python3
"""Times `quader best` beside OR-Tools CP-SAT, each on one thread.

    pip install ortools
    scripts/compare_cpsat_best.py target/release/quader pentomino:V 10 11 12

Both seek the most copies of one flat piece in squares of these sides, and the proof.
CP-SAT gets a variable for each placement, and at most one of them on each cell. Its time
leaves out the building of that model; quader's is that of the whole process.
"""

import json
import statistics
from collections import defaultdict
from typing import Any

from measure import arguments, program, run
from ortools.sat.python import cp_model

Shape = frozenset[tuple[int, int]]


def orientations(cells: list[list[int]]) -> set[Shape]:
    shapes, shape = set(), [(cell[0], cell[1]) for cell in cells]
    for step in range(8):
        shape = [(y, x) if step % 2 else (-x, y) for x, y in shape]
        left, top = (min(axis) for axis in zip(*shape, strict=True))
        shapes.add(frozenset((x - left, y - top) for x, y in shape))
    return shapes


def cpsat(shapes: set[Shape], side: int, cap: float) -> tuple[int, int, float]:
    """Its value, its bound and its seconds."""
    model: Any = cp_model.CpModel()
    placed, on_cell = [], defaultdict(list)
    for shape in sorted(shapes, key=sorted):
        width, height = (max(axis) for axis in zip(*shape, strict=True))
        for left in range(side - width):
            for top in range(side - height):
                placed.append(model.new_bool_var(""))
                for x, y in shape:
                    on_cell[left + x, top + y].append(placed[-1])
    for rivals in on_cell.values():
        model.add_at_most_one(rivals)
    model.maximize(sum(placed))
    solver: Any = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = cap
    solver.solve(model)
    bound = int(solver.best_objective_bound + 1e-6)
    return round(solver.objective_value), bound, min(solver.wall_time, cap)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("quader", type=program)
    parser.add_argument("piece")
    parser.add_argument("sides", nargs="+", type=int)
    parser.add_argument("--cap", type=float, default=60, help="seconds for one run")
    args = parser.parse_args()
    print("side\tquader\tbound\tseconds\tcpsat\tbound\tseconds\tratio")
    ratios = []
    for side in args.sides:
        puzzle = ["--pieces", args.piece, "--box", f"{side}x{side}", "--time", args.cap]
        own = run([args.quader, "best", *puzzle, "--threads", 1, "--json"])
        best = json.loads(own.output)
        shapes = orientations(best["pieces"][0]["cells"])
        value, bound, seconds = cpsat(shapes, side, args.cap)
        if value > best["bound"] or best["value"] > bound:
            raise SystemExit(f"error: the two disagree on side {side}")
        ratios += [seconds / own.elapsed] * (seconds > 1)
        ours = f"{side}\t{best['value']}\t{best['bound']}\t{own.elapsed:.3f}"
        theirs = f"{value}\t{bound}\t{seconds:.2f}"
        print(f"{ours}\t{theirs}\t{seconds / own.elapsed:.1f}", flush=True)
    if ratios:
        mean = statistics.geometric_mean(ratios)
        print(f"geometric mean where CP-SAT takes over a second: {mean:.1f}")


if __name__ == "__main__":
    main()
