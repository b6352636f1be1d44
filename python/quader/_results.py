"""What the searches give."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from ._native import Found
from ._puzzle import Puzzle, wrap
from ._values import decode


@dataclass(repr=False, slots=True)
class Count:
    """An exact count. What was not asked for is None."""

    solutions: int
    """The packings that differ under the chosen symmetry."""
    total: int
    """All packings."""
    impossible: str | None = None
    """Why there is none, if that was plain without a search."""
    apart: int | None = None
    """The solutions that come apart."""
    levels: dict[int, int] | None = None
    """Their number at each level."""
    undecided: int | None = None
    """The solutions that need more `memory` to tell if they come apart."""
    by_symmetry: list[dict[str, Any]] | None = None
    """For each kind of symmetry: `order`, `generators`, `solutions` and `total`."""

    def __repr__(self) -> str:
        values = ((name, getattr(self, name)) for name in self.__match_args__)
        known = (f"{name}={value!r}" for name, value in values if value is not None)
        return f"Count({', '.join(known)})"


class Placed(NamedTuple):
    """One copy of a piece in a solution."""

    piece: int
    """Its index among the puzzle's pieces."""
    name: str
    cells: list[tuple[int, int, int]]


class Solution:
    """One packing. `str()` draws it as text, and Jupyter as a picture."""

    def __init__(self, found: Found) -> None:
        self._found = found

    @property
    def puzzle(self) -> Puzzle:
        return wrap(self._found.model())

    @cached_property
    def pieces(self) -> list[Placed]:
        """The placed pieces; none for an exact cover."""
        return [Placed(*placed) for placed in self._found.pieces()]

    @property
    def options(self) -> list[int]:
        """The indices of the options of an exact cover."""
        return self._found.options()

    @property
    def level(self) -> int | None:
        """The moves up to the first separation, if it was taken apart."""
        return self._apart.get("level")

    @property
    def moves(self) -> list[dict[str, Any]] | None:
        """Those of `solve --take-apart --json`, if it was taken apart."""
        return self._apart.get("moves")

    @cached_property
    def _apart(self) -> dict[str, Any]:
        return decode(self._found.moves()) or {}

    def svg(self) -> str:
        """A printable sheet."""
        return self._found.svg()

    def _repr_svg_(self) -> str | None:
        return self.svg() if self._found.model().has_shapes else None

    def __str__(self) -> str:
        return self._found.text().rstrip()

    def __repr__(self) -> str:
        return f"<quader.Solution of {self.puzzle.name!r}>"


@dataclass(frozen=True)
class Recurrence:
    """a(n) = coefficients[0] * a(n-1) + coefficients[1] * a(n-2) + ... for n >= start."""

    coefficients: list[int]
    start: int
    confirmed_by: int
    """The terms that agree beyond those that it was made to fit."""
    _formula: str = field(repr=False)

    def __str__(self) -> str:
        return self._formula
