"""A box puzzle as Polycube 1.2.1 wants it, with the options that suit each."""

from fnmatch import fnmatchcase

from .puzzles import Model

# -r restricts one piece to break the symmetry; alone, Polycube picks the piece. -V-1 drops
# the placements that cut off an unfillable region. -m, -e and -b are the numbers of pieces
# left at which it turns to the most constrained cell, to an estimate of that, and to the
# first empty cell. The small puzzles were tuned on whole runs, the large on samples (-s).
THIN_BOX = "-rX -V-1 -b11"
THICK_BOX = "-rX -V-1 -m11 -e6 -b4"
THICK_BOX_WITHOUT_X = "-r -m11 -e6 -b4"
# The first pattern that matches the puzzle's name holds.
TUNED = {
    "ct-swap-2": THICK_BOX_WITHOUT_X,
    "ct*": THICK_BOX,
    "bedlam": THICK_BOX_WITHOUT_X,
    "tetris-cube": "-r -m10 -e6 -b4",
    "pentominoes-3x4x5": "-rX -V-1 -m9 -e6 -b4",
    "pentominoes-*": THIN_BOX,
    # Left to itself, -r picks a mirror twin here and loses solutions.
    "tetracubes-*": "-rT -b7",
    "16-L-8x8": "-V-1 -b14",
    "25-Y-5x5x5": "-m15 -e10 -b8",
    "tetrominoes-*": "-p",
    "hexominoes-*": "-p",
    "*": "-r -b7",
}


def options(puzzle: str) -> list[str]:
    tuned = next(flags for name, flags in TUNED.items() if fnmatchcase(puzzle, name))
    # -u filters the rotated copies that -r leaves, and costs nothing if it leaves none.
    return ["-i", "-q", "-u", *tuned.split()]


def input_text(model: Model) -> str:
    # Polycube fills z first and x last, so the longest side goes along x.
    sides = [max(axis) + 1 for axis in zip(*model.required, strict=True)]
    lines = ["D:xDim={}:yDim={}:zDim={}".format(*sorted(sides, reverse=True))]
    for index, (name, shape) in enumerate(model.pieces):
        # Polycube knows copies by their shape, but their names must differ.
        label = f"{name}{index}" if model.has_copies else name
        layout = ", ".join(" ".join(map(str, cell)) for cell in shape)
        lines.append(f"C:name={label}:layout={layout}")
    return "\n".join([*lines, "~D", ""])
