"""States a puzzle in the input format of Knuth's DLX1 and SSXCC.

Those programs know nothing of symmetry, so it is broken for them: one piece keeps a
single placement of each orbit. Where that placement is itself symmetric, a second piece
breaks what is left. Mirror images are used wherever the pieces can build them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations, permutations, product

from .puzzles import Cell, Model, Shape

# For each new axis, the old axis and a sign.
Turn = tuple[tuple[int, int], ...]
# Cells with the piece's colours, which tell apart placements on the same cells.
Placement = frozenset[tuple[Cell, int]]
# The placements of each piece.
Placements = list[frozenset[Placement]]
Symmetry = dict[Cell, Cell]
# A share of the search, with the number of packings that each solution stands for.
Part = tuple[Placements, int]

BREAKING_PIECES = 2
TURNS: list[Turn] = [
    tuple(zip(axes, signs, strict=True))
    for axes in permutations(range(3))
    for signs in product((1, -1), repeat=3)
]


def is_rotation(turn: Turn) -> bool:
    swaps = sum(a > b for (a, _), (b, _) in combinations(turn, 2))
    flips = sum(sign < 0 for _, sign in turn)
    return (swaps + flips) % 2 == 0


def turned(shape: Shape, turn: Turn, anchor: Cell) -> Symmetry:
    """Where each cell goes if the turned shape's least cell is put on the anchor."""
    images = {cell: tuple(sign * cell[axis] for axis, sign in turn) for cell in shape}
    shift = [a - b for a, b in zip(anchor, min(images.values()), strict=True)]
    return {
        cell: tuple(a + b for a, b in zip(image, shift, strict=True))
        for cell, image in images.items()
    }


def placements_of(piece: Shape, model: Model) -> frozenset[Placement]:
    target = model.required | model.optional

    def fits(cell: Cell, colour: int) -> bool:
        if cell not in target:
            return False
        return (
            0 in (colour, target[cell]) or (colour, target[cell]) in model.colour_pairs
        )

    found = set()
    for turn in filter(is_rotation, TURNS):
        cells = [(to, piece[at]) for at, to in turned(piece, turn, (0, 0, 0)).items()]
        for a, b, c in target:
            if all(fits((x + a, y + b, z + c), colour) for (x, y, z), colour in cells):
                moved = (((x + a, y + b, z + c), colour) for (x, y, z), colour in cells)
                found.add(frozenset(moved))
    return frozenset(found)


def image(symmetry: Symmetry, cells: Placement) -> Placement:
    return frozenset((symmetry[cell], colour) for cell, colour in cells)


def images(symmetry: Symmetry, piece: frozenset[Placement]) -> frozenset[Placement]:
    return frozenset(image(symmetry, cells) for cells in piece)


def symmetries(model: Model, pieces: Placements) -> list[Symmetry]:
    target = model.required | model.optional
    kept = [frozenset(model.required.items()), frozenset(model.optional.items())]
    rotations: list[Symmetry] = []
    mirrors: list[Symmetry] = []
    for turn in TURNS:
        symmetry = turned(target, turn, min(target))
        if all(image(symmetry, cells) == cells for cells in kept):
            (rotations if is_rotation(turn) else mirrors).append(symmetry)
    # The pieces can build every mirror image or none, so one test settles it.
    if mirrors and Counter(images(mirrors[0], p) for p in pieces) == Counter(pieces):
        return rotations + mirrors
    return rotations


def split(pieces: Placements, group: list[Symmetry], depth: int) -> Iterator[Part]:
    candidates = (
        index
        for index in sorted(range(len(pieces)), key=lambda i: len(pieces[i]))
        if all(images(g, pieces[index]) == pieces[index] for g in group)
        and any(image(g, cells) != cells for g in group for cells in pieces[index])
    )
    chosen = next(candidates, None)
    if chosen is None:
        yield pieces, 1
        return

    def restricted(kept: list[Placement]) -> Placements:
        return [*pieces[:chosen], frozenset(kept), *pieces[chosen + 1 :]]

    by_orbit_size = defaultdict(list)
    seen: set[Placement] = set()
    for cells in sorted(pieces[chosen], key=sorted):
        if cells in seen:
            continue
        orbit = {image(g, cells) for g in group}
        seen |= orbit
        stabiliser = [g for g in group if image(g, cells) == cells]
        if depth > 1 and any(g != stabiliser[0] for g in stabiliser):
            for part, weight in split(restricted([cells]), stabiliser, depth - 1):
                yield part, weight * len(orbit)
        else:
            by_orbit_size[len(orbit)].append(cells)
    for size, kept in by_orbit_size.items():
        yield restricted(kept), size


def input_text(model: Model, pieces: Placements) -> str:
    cells = sorted(model.required) + sorted(model.optional)
    names = {cell: f"c{index}" for index, cell in enumerate(cells)}
    items = [f"p{index}" for index in range(len(pieces))]
    items += [names[cell] for cell in sorted(model.required)]
    if model.optional:
        items += ["|", *(names[cell] for cell in model.optional)]
    options = [
        " ".join([f"p{index}", *(names[cell] for cell, _ in placement)])
        for index, piece in enumerate(pieces)
        for placement in sorted(map(sorted, piece))
    ]
    return "\n".join([" ".join(items), *options, ""])


def weighted_inputs(model: Model) -> list[tuple[str, int]]:
    """Inputs whose numbers of solutions, each times its weight, add up to the total."""
    pieces = [placements_of(shape, model) for _, shape in model.pieces]
    parts = split(pieces, symmetries(model, pieces), BREAKING_PIECES)
    return [(input_text(model, part), weight) for part, weight in parts]
