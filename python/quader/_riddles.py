"""Hourglass puzzles and cryptarithms."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, Literal, TypeAlias

from . import _native
from ._arguments import Seconds, Whole, seconds, whole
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
    prep = bool(prep) or minimize == "prep"
    text = _native.hourglass(list(map(str, glasses)), str(target), prep, minimize)
    answer: dict[str, Any] = decode(text)
    return answer


def cryptarithm(
    puzzle: str,
    *,
    base: Whole = 10,
    leading_zeros: bool = False,
    given: Mapping[str, Whole] | None = None,
    explain: bool = False,
    limit: Whole = 1000,
    timeout: Seconds | None = 30,
) -> dict[str, Any]:
    """Solves "SEND+MORE=MONEY" and the like, as `quader cryptarithm --json` does.

    `count` is exact, and `solutions` holds up to `limit` of them. After `timeout`
    seconds it raises `Timeout`.
    """
    digits = [(name, whole(name, digit)) for name, digit in (given or {}).items()]
    rules = {
        "base": whole("base", base),
        "leading_zeros": bool(leading_zeros),
        "given": digits,
    }
    ends = whole("limit", limit), seconds("timeout", timeout)
    text, doubts = _native.cryptarithm(puzzle, rules, bool(explain), *ends)
    warn(doubts)
    answer: dict[str, Any] = decode(text)
    return answer
