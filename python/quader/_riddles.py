"""Hourglass puzzles and cryptarithms."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, Literal, TypeAlias

from . import _native
from ._puzzle import warn
from ._values import decode

Minutes: TypeAlias = float | Fraction | str


def hourglass(
    glasses: Iterable[Minutes],
    target: Minutes,
    *,
    prep: bool = False,
    minimize: Literal["steps", "prep"] = "steps",
) -> dict[str, Any]:
    """The best way to measure `target` minutes, as `quader hourglass --json` has it."""
    if isinstance(glasses, str):
        raise TypeError(f"glasses is a list of times, not the string {glasses!r}")
    text = _native.hourglass(list(map(str, glasses)), str(target), prep, minimize)
    answer: dict[str, Any] = decode(text)
    return answer


def cryptarithm(
    puzzle: str,
    *,
    base: int = 10,
    leading_zeros: bool = False,
    given: Mapping[str, int] | None = None,
    explain: bool = False,
    limit: int = 1000,
    timeout: float | None = 30,
) -> dict[str, Any]:
    """Solves "SEND+MORE=MONEY" and the like, as `quader cryptarithm --json` does.

    `count` is exact, and `solutions` holds up to `limit` of them.
    """
    digits = list((given or {}).items())
    rules = {"base": base, "leading_zeros": leading_zeros, "given": digits}
    text, doubts = _native.cryptarithm(puzzle, rules, explain, limit, timeout)
    warn(doubts)
    answer: dict[str, Any] = decode(text)
    return answer
