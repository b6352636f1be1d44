#!/usr/bin/env python3
"""Measures the installed Python package on one thread, and checks every answer.

First come small puzzles, each planned anew. Then the pentominoes in 6x10 are timed in
turn with `xcover` from PyPI, which must be installed too.
"""

import itertools
import time
from collections.abc import Callable, Iterable
from typing import Any

import quader
import xcover
from measure import spread

ROUNDS = 5


def seconds(count: Callable[[], int], expected: int) -> float:
    start = time.perf_counter()
    if (found := count()) != expected:
        raise SystemExit(f"wrong answer: {found}, not {expected}")
    return time.perf_counter() - start


def shapes(name: str) -> list[Any]:
    return [piece["cells"] for piece in quader.Puzzle(name).to_dict()["pieces"]]


def rates(name: str, puzzles: list[dict[str, Any]], solvable: int) -> None:
    made = [quader.Puzzle(**keys) for keys in puzzles]
    ways: dict[str, Callable[[], int]] = {
        "from lists": lambda: sum(
            quader.count(threads=1, **keys).solutions > 0 for keys in puzzles
        ),
        "from Puzzles": lambda: sum(
            quader.count(puzzle, threads=1).solutions > 0 for puzzle in made
        ),
    }
    for way, count in ways.items():
        found = [len(puzzles) / seconds(count, solvable) for _ in range(3 * ROUNDS)]
        print(f"{name}, {way}: {spread(found, ',.0f')} a second")


def small_puzzles() -> None:
    for pieces, box, solvable in [(3, "3x5", 7), (4, "4x5", 26), (5, "5x5", 45)]:
        choices = itertools.combinations(shapes("pentominoes"), pieces)
        puzzles = [{"pieces": choice, "box": box} for choice in choices]
        rates(f"each {pieces} pentominoes in {box}", puzzles, solvable)
    rates("the Soma cube", [{"pieces": shapes("soma"), "box": "3x3x3"}] * 100, 100)


def pentomino_options() -> list[list[str]]:
    """The X stays in one quarter of the box, which leaves one packing of each solution."""
    options = []
    for name in "FILNPTUVWXYZ":
        alone = f"pentominoes:{name}"
        for packing in quader.solve(alone, box="6x10", optional=True, symmetry="none"):
            cells = packing.pieces[0].cells
            if name != "X" or all(x < 4 and y < 6 for x, y, _ in cells):
                options.append([name, *(f"{x},{y}" for x, y, _ in cells)])
    return options


def length(items: Iterable[object]) -> int:
    return sum(1 for _ in items)


def beside_xcover() -> None:
    options = pentomino_options()
    puzzles: dict[str, Callable[[], quader.Puzzle]] = {
        "by name": lambda: quader.Puzzle("pentominoes", box="6x10"),
        "xcover's options": lambda: quader.exact_cover(options),
    }

    def peer() -> int:
        return length(xcover.covers(options))

    def race(name: str, count: Callable[[], int]) -> None:
        pairs = [(seconds(peer, 2339), seconds(count, 2339)) for _ in range(ROUNDS)]
        times = spread([ours for _, ours in pairs], ".3f")
        ratios = spread([theirs / ours for theirs, ours in pairs], ".1f")
        print(f"{name}: {times} s, {ratios} times as fast as xcover")

    def races(name: str, puzzle: Callable[[], quader.Puzzle]) -> None:
        race(f"count, {name}", lambda: quader.count(puzzle(), threads=1).solutions)
        race(f"solve, {name}", lambda: length(quader.solve(puzzle(), threads=1)))

    # Its first call compiles it.
    peer()
    for name, puzzle in puzzles.items():
        races(name, puzzle)


if __name__ == "__main__":
    small_puzzles()
    beside_xcover()
