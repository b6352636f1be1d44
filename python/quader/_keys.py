"""The keys of a puzzle, so that a type checker finds a misspelt one."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeAlias, TypedDict

from ._arguments import Whole

Shape: TypeAlias = Iterable[Any]
Size: TypeAlias = str | Iterable[Whole]


class BatchKeys(TypedDict, total=False):
    name: str | None
    grid: str | None
    target: Shape | None
    pieces: str | os.PathLike[str] | Iterable[Any] | Mapping[Any, Any] | None
    copies: Whole | str | Iterable[Whole] | None
    freedom: Literal["rotate", "mirror", "one-sided", "no-turn", "fixed"] | None
    optional: bool | None
    wrap: str | None
    cell: float | None
    gap: float | None
    bevel: float | None
    holes: Whole | None
    colour_fits: Iterable[Iterable[Whole]] | None
    color_fits: Iterable[Iterable[Whole]] | None
    puzzle: str | os.PathLike[str] | None
    problem: Whole | str | None
    text: str | None
    comment: str | None
    popup: bool | None
    palette: Iterable[Iterable[Whole]] | None
    version: int | None


class Keys(BatchKeys, total=False):
    box: Size | None
    leave: Whole | str | None
