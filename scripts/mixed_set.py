"""Makes a seeded set of puzzles of many kinds, as quader's text format."""

import itertools
import random
from collections.abc import Callable, Iterator

Cell = tuple[int, int, int]
Size = tuple[int, int, int]
Shape = list[Cell]
STEPS = [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)]


def beside(shape: Shape) -> list[Cell]:
    return [(x + a, y + b, z + c) for x, y, z in shape for a, b, c in STEPS]


def dissect(rng: random.Random, size: Size, parts: int) -> list[Shape]:
    """Grows the parts from random cells, the smallest first, until the box is full."""
    while True:
        cells: Shape = list(itertools.product(*(range(n) for n in size)))  # type: ignore[arg-type]
        shapes = [[cell] for cell in rng.sample(cells, parts)]
        free = set(cells) - {shape[0] for shape in shapes}
        while free:
            growing = [s for s in shapes if any(cell in free for cell in beside(s))]
            shape = min(growing, key=len)
            shape.append(rng.choice([cell for cell in beside(shape) if cell in free]))
            free.remove(shape[-1])
        if min(map(len, shapes)) >= min(4, len(cells) // parts - 1):
            return shapes


def grow(rng: random.Random, cells: int, flat: bool) -> Shape:
    shape = [(0, 0, 0)]
    while len(shape) < cells:
        room = [c for c in beside(shape) if c not in shape and not (flat and c[2])]
        shape.append(rng.choice(room))
    return shape


def text(size: Size, shapes: list[Shape], piece: str = "", box: str = "") -> str:
    lines = [f"box {'x'.join(map(str, size))} {box}"]
    for number, shape in enumerate(shapes):
        low = [min(axis) for axis in zip(*shape)]
        cells = (",".join(str(a - b) for a, b in zip(cell, low)) for cell in shape)
        lines += [f"piece p{number} {piece}", f"cells {' '.join(cells)}"]
    return "\n".join(lines) + "\n"


def singles(choices: list[tuple[Size, int]]) -> Callable[[random.Random], str]:
    def make(rng: random.Random) -> str:
        size, parts = rng.choice(choices)
        return text(size, dissect(rng, size, parts))

    return make


def tiling(rng: random.Random) -> str:
    size = rng.choice([(8, 9, 1), (6, 20, 1), (10, 12, 1), (3, 4, 4), (2, 3, 12)])
    cells = [rng.choice([3, 4] if size[2] == 1 else [2, 3, 4]) for _ in range(2)]
    shapes = [grow(rng, n, size[2] == 1) for n in cells[: rng.randint(1, 2)]]
    return text(size, shapes, "copies 0-999")


def copies(rng: random.Random) -> str:
    sizes = [
        ((6, 8, 1), 4, 4),
        ((6, 10, 1), 5, 3),
        ((3, 3, 4), 4, 3),
        ((2, 4, 5), 5, 2),
    ]
    size, cells, each = rng.choice(sizes)
    kinds = size[0] * size[1] * size[2] // (cells * each)
    shapes = [grow(rng, cells, size[2] == 1) for _ in range(kinds)]
    return text(size, shapes, f"copies {each}")


def holes(rng: random.Random) -> str:
    size, parts = rng.choice([((6, 7, 1), 8), ((3, 3, 4), 6), ((4, 4, 3), 6)])
    shapes = dissect(rng, size, parts)
    for shape in rng.sample(shapes, rng.randint(1, 4)):
        shape.pop()
    return text(size, shapes, box="optional")


def spares(rng: random.Random) -> str:
    size, parts = rng.choice([((5, 8, 1), 8), ((3, 3, 3), 5), ((3, 3, 4), 6)])
    shapes = dissect(rng, size, parts) + dissect(rng, size, parts)[: rng.randint(2, 5)]
    return text(size, shapes, "copies 0-1")


KINDS: dict[str, Callable[[random.Random], str]] = {
    "flat": singles([((6, 8, 1), 10), ((7, 8, 1), 11), ((8, 8, 1), 11)]),
    "solid": singles(
        [((3, 3, 4), 8), ((3, 4, 4), 9), ((4, 4, 4), 10), ((2, 5, 5), 10)]
    ),
    "narrow": singles([((3, 20, 1), 12), ((4, 17, 1), 13), ((2, 3, 9), 10)]),
    "wide": singles([((9, 10, 1), 12), ((10, 12, 1), 12), ((4, 5, 5), 10)]),
    "burrs": singles([((5, 5, 5), 8), ((6, 6, 6), 9), ((7, 7, 6), 8)]),
    "tilings": tiling,
    "copies": copies,
    "holes": holes,
    "spares": spares,
}


def puzzles(seed: int, each: int) -> Iterator[tuple[str, str, str]]:
    """The kind, name and text of `each` puzzles of every kind."""
    for kind, make in KINDS.items():
        for number in range(each):
            yield (
                kind,
                f"{kind}-{number}",
                make(random.Random(f"{seed} {kind} {number}")),
            )
