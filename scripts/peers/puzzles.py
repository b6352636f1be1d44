"""The puzzles to compare on, each as one problem of an .xmpuzzle file and as cells."""

import json
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import Any

Cell = tuple[int, ...]
# Each cell with its colour, where 0 is neutral.
Shape = dict[Cell, int]

# The pieces and the box of each, and further flags.
BOXES = {
    "ct": "ct 3x4x5",
    "ct-swap-1": "ct:X,U,Z,L,Y,T,P+pentominoes:N+ct:F,Q,S,H 3x4x5",
    "ct-swap-2": "pentominoes:V+ct:U,Z,L,Y,T+pentominoes:I+ct:W,F,Q,S,H 3x4x5",
    "soma": "soma 3x3x3",
    "bedlam": "bedlam 4x4x4",
    "tetris-cube": "tetris-cube 4x4x4",
    "16-L-8x8": "tetrominoes:L 8x8 --copies 16",
    "25-Y-5x5x5": "pentominoes:Y 5x5x5 --copies 25",
} | {
    f"{pieces}-{size}": f"{pieces} {size}"
    for pieces, sizes in [
        ("pentominoes", "3x20 4x15 5x12 6x10 2x3x10 2x5x6 3x4x5"),
        ("tetracubes", "2x4x4 2x2x8"),
        ("tetrominoes", "4x5"),
        ("hexominoes", "14x15"),
    ]
    for size in sizes.split()
}


@dataclass(frozen=True)
class Model:
    required: Shape
    optional: Shape
    # A piece with copies is listed once for each.
    pieces: list[tuple[str, Shape]]
    has_copies: bool
    # Pairs of a piece's colour and a target's colour that go together.
    colour_pairs: set[tuple[int, int]]


@dataclass(frozen=True)
class Puzzle:
    name: str
    file: Path
    problem: int
    is_box: bool
    # None if it has ranges of copies, which only BurrTools can take.
    model: Model | None = field(compare=False)


def shape(cells: list[Any], optional: bool = False) -> Shape:
    marked = (it if isinstance(it, dict) else {"at": it} for it in cells)
    kept = (it for it in marked if it.get("optional", False) == optional)
    return {tuple(it["at"]): it.get("colour", 0) for it in kept}


def model(form: dict[str, Any]) -> Model | None:
    entries = [(it, it.get("copies", 1)) for it in form.get("pieces", [])]
    if not all(isinstance(copies, int) for _, copies in entries):
        return None
    pieces = [(it["name"], shape(it["cells"])) for it, n in entries for _ in range(n)]
    target = form.get("target") or list(product(*map(range, form.get("box", [0]))))
    pairs = {(piece, cell) for piece, cell in form.get("colour_fits", [])}
    has_copies = len(pieces) > len(entries)
    return Model(shape(target), shape(target, True), pieces, has_copies, pairs)


def problems_in(file: Path, quader: Path, is_box: bool = False) -> Iterator[Puzzle]:
    lines = subprocess.check_output([quader, "convert", file, "--to", "json"])
    forms = [json.loads(line) for line in lines.splitlines()]
    for number, form in enumerate(forms):
        if "grid" in form:
            raise ValueError(f"{file}: its grid is not made of cubes")
        name = file.stem if len(forms) == 1 else f"{file.stem}:{number}"
        yield Puzzle(name, file.resolve(), number, is_box, model(form))


def write_box(name: str, quader: Path, folder: Path) -> Puzzle:
    (pieces, size, *more), file = BOXES[name].split(), folder / f"{name}.xmpuzzle"
    flags = ["--pieces", pieces, "--box", size, *more, "--to", "xmpuzzle"]
    file.write_bytes(subprocess.check_output([quader, "convert", *flags]))
    return next(problems_in(file, quader, is_box=True))
