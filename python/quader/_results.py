"""What the searches give."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from ._native import Error
from ._puzzle import Cell, Puzzle
from ._values import decode


@dataclass(frozen=True, repr=False, slots=True)
class Count:
    """An exact count. What was not asked for is None."""

    solutions: int
    """The packings that differ under the chosen symmetry."""
    total: int
    """All packings."""
    impossible: str | None = None
    """Why there is none, if that was found without a search."""
    apart: int | None = None
    """The solutions that come apart by slides."""
    levels: dict[int, int] | None = field(default=None, hash=False)
    """Their number at each level."""
    undecided: int | None = None
    """The solutions that need more `memory` to tell if they come apart."""
    by_symmetry: list[dict[str, Any]] | None = field(default=None, hash=False)
    """For each kind of symmetry: `order`, `generators`, `solutions` and `total`."""
    proof: dict[str, Any] | None = field(default=None, hash=False)
    """The colouring that shows that there is none: its `cells`, `weights` and `rule`."""
    by_copies: dict[int, int] | None = field(default=None, hash=False)
    """The packings for each number of copies."""
    with_turns: dict[str, Any] | None = field(default=None, hash=False)
    """If turns were `tried`: `apart`, `levels` and `undecided` with them."""

    def __repr__(self) -> str:
        names = (name for name in self.__match_args__ if name != "proof")
        values = ((name, getattr(self, name)) for name in names)
        known = (f"{name}={value!r}" for name, value in values if value is not None)
        return f"Count({', '.join(known)})"


class Placed(NamedTuple):
    """One copy of a piece in a solution."""

    piece: int
    """Its index in `Puzzle.pieces`."""
    name: str
    cells: list[Cell]

    def __hash__(self) -> int:
        return hash((self.piece, *self.cells))


class Solution:
    """One packing. `str()` draws it as text, and Jupyter as a picture.

    Two are equal if their puzzles are, and each piece covers the same cells.
    """

    def __init__(self, puzzle: Puzzle, line: str) -> None:
        # Most solutions of a long list are never looked at, so their JSON waits until then.
        self._puzzle, self._line = puzzle, line

    @property
    def puzzle(self) -> Puzzle:
        return self._puzzle

    @cached_property
    def pieces(self) -> list[Placed]:
        """The placed pieces; none for an exact cover."""
        return [Placed(*it) for it in self._puzzle._model.placed(self._line)]

    @property
    def options(self) -> list[int]:
        """The indices of the options of an exact cover."""
        return [it["option"] for it in decode(self._line).get("options", ())]

    @property
    def level(self) -> int | None:
        """The moves up to the first separation, if slides took it apart."""
        return int(decode(self._line).get("level", 0)) or None

    @property
    def moves(self) -> list[dict[str, Any]] | None:
        """Those of `solve --take-apart --json`, if slides took it apart."""
        return list(decode(self._line).get("moves", ())) or None

    @property
    def with_turns(self) -> dict[str, Any] | None:
        """Its `level`, `moves` and `least_gap` with turns, if they open or shorten it."""
        return dict(decode(self._line).get("with_turns", {})) or None

    @property
    def uniform(self) -> bool | None:
        """Whether all packings had the same chance, if it was drawn with a seed."""
        uniform = decode(self._line).get("uniform")
        return None if uniform is None else bool(uniform)

    def to_array(self) -> Any:
        """A NumPy array with i + 1 in the cells of `pieces[i]`, and 0 elsewhere.

        It is indexed like a mask: `[x, y, z]`, or `[x, y]` for a flat target. Along an
        axis with negative coordinates, the lowest becomes 0.
        """
        # NumPy is needed for nothing else, so the package does not depend on it.
        import numpy

        if not self._puzzle._model.has_shapes:
            raise Error("an exact cover has no cells; see the solution's options")
        target = numpy.array(self._puzzle.target)
        corner = target.min(axis=0, initial=0)
        labels = numpy.zeros(target.max(axis=0) - corner + 1, int)
        for label, (_, _, cells) in enumerate(self.pieces, 1):
            labels[tuple((numpy.array(cells) - corner).T)] = label
        return labels if target[:, 2].any() else labels[:, :, 0]

    def svg(self) -> str:
        """A printable sheet."""
        return self._puzzle._model.svg(self._line)

    def _repr_svg_(self) -> str | None:
        return self.svg() if self._puzzle._model.has_shapes else None

    def __str__(self) -> str:
        return self._puzzle._model.drawing(self._line).rstrip()

    def __repr__(self) -> str:
        return f"<quader.Solution of {self.puzzle.name!r}>"

    def _key(self) -> tuple[Any, ...]:
        placed = ((piece, frozenset(cells)) for piece, _, cells in self.pieces)
        return self._puzzle, frozenset(placed), tuple(sorted(self.options))

    def __eq__(self, other: object) -> bool:
        return (
            self._key() == other._key()
            if isinstance(other, Solution)
            else NotImplemented
        )

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        return Solution, (self._puzzle, self._line)


@dataclass(frozen=True)
class Best:
    """The best packing that was found, and how good any could be."""

    value: int | None
    """Its pieces, or its cells with the goal "fill"; None if there is none."""
    bound: int | None
    """No packing is better; None if there is no packing at all."""
    proven: bool
    """Whether the two are equal."""
    solution: Solution | None = field(repr=False)


@dataclass(frozen=True)
class Recurrence:
    """a(n) = coefficients[0] * a(n-1) + coefficients[1] * a(n-2) + ... for n >= start."""

    coefficients: list[int] = field(hash=False)
    start: int
    confirmed_by: int
    """The terms that agree beyond those that it was made to fit."""
    _formula: str = field(repr=False)

    def __str__(self) -> str:
        return self._formula
