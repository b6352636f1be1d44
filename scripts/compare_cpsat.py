#!/usr/bin/env python3
"""Times quader and OR-Tools CP-SAT on the sums among the known cryptarithms.

    pip install ortools
    scripts/compare_cpsat.py [BENCHMARK]

BENCHMARK is the built cryptarithm benchmark; without it, `cargo bench` builds and runs it.
Both programs find all solutions on one core. Neither time includes reading the puzzle or
building the model. CP-SAT gets two models, and the faster one counts for each puzzle.
"""

import csv
import re
import statistics
import subprocess
import sys
from collections.abc import Callable
from typing import Any

import ortools
from measure import ROOT, arguments, program
from ortools.sat.python import cp_model

RUNS = 5
CARGO_BENCH = "cargo bench -q -p quader-solvers-small --bench cryptarithm --"
KNOWN = ROOT / "solvers-small/tests/cryptarithm/known.tsv"

# Signed words that add up to 0.
Terms = list[tuple[int, str]]
AddSum = Callable[[Any, dict[str, Any], Terms], None]


def parse_sum(puzzle: str) -> Terms:
    return [
        (-side if sign == "-" else side, word)
        for side, text in zip((1, -1), puzzle.split("="), strict=True)
        for sign, word in re.findall(r"([+-]?)([A-Z]+)", text)
    ]


def one_equation(model: Any, digits: dict[str, Any], terms: Terms) -> None:
    total = sum(
        sign * 10**place * digits[letter]
        for sign, word in terms
        for place, letter in enumerate(reversed(word))
    )
    model.add(total == 0)


def columns(model: Any, digits: dict[str, Any], terms: Terms) -> None:
    width = max(len(word) for _, word in terms)
    added = sum(sign > 0 for sign, _ in terms)
    low, high = added - len(terms) + 1, added - 1
    inner = [model.new_int_var(low, high, f"c{place}") for place in range(1, width)]
    carries = [0, *inner, 0]
    for place in range(width):
        total = sum(
            sign * digits[word[-1 - place]] for sign, word in terms if place < len(word)
        )
        model.add(total + carries[place] == 10 * carries[place + 1])


def build_model(terms: Terms, add_sum: AddSum) -> Any:
    model = cp_model.CpModel()
    leading = {word[0] for _, word in terms if len(word) > 1}
    letters = sorted({letter for _, word in terms for letter in word})
    digits = {c: model.new_int_var(int(c in leading), 9, c) for c in letters}
    model.add_all_different(digits.values())
    add_sum(model, digits, terms)
    return model


def solve(model: Any, most: int | None = None) -> tuple[int, float]:
    """The solutions up to `most`, and CP-SAT's own seconds. Without it, no callback counts."""
    found: list[None] = []

    def count(callback: Any) -> None:
        found.append(None)
        if len(found) == most:
            callback.stop_search()

    members = {"on_solution_callback": count}
    counter = type("Counter", (cp_model.CpSolverSolutionCallback,), members)
    solver = cp_model.CpSolver()
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_workers = 1
    status = solver.solve(model, counter() if most else None)
    if not most and status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
        sys.exit("CP-SAT did not finish")
    return len(found), float(solver.wall_time)


def cpsat_micros(puzzle: str, expected: int) -> float:
    medians = []
    for add_sum in (one_equation, columns):
        model = build_model(parse_sum(puzzle), add_sum)
        if (count := solve(model, expected + 1)[0]) != expected:
            sys.exit(f"{puzzle}: CP-SAT finds {count} solutions, quader {expected}")
        medians.append(statistics.median(solve(model)[1] for _ in range(RUNS)))
    return min(medians) * 1e6


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("benchmark", nargs="?", type=program)
    benchmark = parser.parse_args().benchmark
    command = [benchmark] if benchmark else CARGO_BENCH.split()

    print(f"puzzle\tsolutions\tquader_us\tcpsat_{ortools.__version__}_us\tratio")
    times = []
    for puzzle in re.findall(r"^([A-Z+=-]+)\t", KNOWN.read_text(), re.MULTILINE):
        # One right after the other, so that both meet the same load on the machine.
        table = subprocess.check_output([*command, puzzle], cwd=ROOT, text=True)
        [row] = csv.DictReader(table.splitlines(), delimiter="\t")
        count, ours = int(row["solutions"]), float(row["solve_us"])
        theirs = cpsat_micros(puzzle, count)
        times.append((ours, theirs))
        print(f"{puzzle}\t{count}\t{ours:.1f}\t{theirs:.0f}\t{theirs / ours:.0f}")
    ours, theirs = map(sum, zip(*times, strict=True))
    print(f"total\t\t{ours:.1f}\t{theirs:.0f}\t{theirs / ours:.0f}")


if __name__ == "__main__":
    main()
