#!/usr/bin/env python3
"""Prints the puzzle for one term of a sequence of the OEIS, as JSON.

scripts/sequences.py A342907 8 | quader count - --symmetry none
"""

import argparse
import json
from collections.abc import Callable
from typing import Any

Cells = list[list[int]]
Puzzle = dict[str, Any]

DOMINO = [[0, 0, 0], [1, 0, 0]]
SQUARE = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]]
SKEW = [[0, 0, 0], [1, 0, 0], [1, 1, 0], [2, 1, 0]]
STONE = [[0, 0, 0], [1, 0, 0], [0, 1, 0]]
BONE = [[0, 0, 0], [1, 0, 0], [2, 0, 0]]


def tiling(target: Cells, *shapes: Cells) -> Puzzle:
    return {
        "target": target,
        "pieces": [{"cells": it, "copies": "any"} for it in shapes],
    }


def aztec_diamond(order: int) -> Cells:
    sides = range(2 * order)
    away = [abs(2 * at + 1 - 2 * order) for at in sides]
    return [[x, y, 0] for x in sides for y in sides if away[x] + away[y] <= 2 * order]


def triangle(side: int) -> Cells:
    return [[x, y, 0] for x in range(side) for y in range(side - x)]


def squares(side: int) -> Puzzle:
    pieces = [{"box": [it, it], "copies": "any"} for it in range(1, side + 1)]
    return {"box": [side, side], "pieces": pieces}


SEQUENCES: dict[str, Callable[[int], Puzzle]] = {
    "A224239": squares,
    "A342907": lambda n: tiling(aztec_diamond(n), SKEW, SQUARE),
    "A356512": lambda n: tiling(aztec_diamond(n), DOMINO, SQUARE),
    "A377309": lambda n: {"grid": "hexagons"} | tiling(triangle(n), STONE, BONE),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sequence", choices=SEQUENCES)
    parser.add_argument("size", type=int, help="the side, or the order of the diamond")
    args = parser.parse_args()
    name = f"{args.sequence} {args.size}"
    print(json.dumps({"name": name} | SEQUENCES[args.sequence](args.size)))


if __name__ == "__main__":
    main()
