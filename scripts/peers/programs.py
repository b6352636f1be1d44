"""How each peer is called, and which of quader's counts it must match."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from . import exact_cover, polycube
from .puzzles import Puzzle
from .timing import Step

Steps = Callable[[Path, Puzzle], list[Step]]


@dataclass(frozen=True)
class Peer:
    title: str
    # The value of quader's --symmetry that gives the same count.
    symmetry: str
    # Gives no steps for a puzzle that the peer cannot take.
    steps: Steps


def burrtools_steps(program: Path, puzzle: Puzzle) -> list[Step]:
    flags = ["-q", "-r", "-o", str(puzzle.problem)]
    return [Step([program, *flags, puzzle.file], r"^(\d+) assemblies")]


def polycube_steps(program: Path, puzzle: Puzzle) -> list[Step]:
    if not (puzzle.is_box and (model := puzzle.model)):
        return []
    flags = polycube.options(puzzle.name)
    return [Step([program, *flags], r"^UNIQUE=(\d+)", polycube.input_text(model))]


@lru_cache(maxsize=1)
def exact_cover_inputs(puzzle: Puzzle) -> list[tuple[str, int]]:
    model = puzzle.model
    # Plain exact cover would tell copies apart.
    return exact_cover.weighted_inputs(model) if model and not model.has_copies else []


def exact_cover_steps(program: Path, puzzle: Puzzle) -> list[Step]:
    return [
        Step([program], r"^Altogether (\d+) solution", text, weight)
        for text, weight in exact_cover_inputs(puzzle)
    ]


def built_for(name: str, count_pattern: str) -> Steps:
    """For a program that has its one puzzle compiled in."""

    def steps(program: Path, puzzle: Puzzle) -> list[Step]:
        fits = puzzle.is_box and puzzle.name == name
        return [Step([program], count_pattern)] if fits else []

    return steps


PEERS = {
    "burrtools": Peer("BurrTools", "full", burrtools_steps),
    "polycube": Peer("Polycube", "rotation", polycube_steps),
    "dlx1": Peer("DLX1", "none", exact_cover_steps),
    "ssxcc": Peer("SSXCC", "none", exact_cover_steps),
    "tetriscube": Peer(
        "TetrisCube", "rotation", built_for("tetris-cube", r"solutions found: (\d+)")
    ),
    "ctpuzzle": Peer("ctPuzzle", "rotation", built_for("ct", r"Solutions: (\d+)")),
}
