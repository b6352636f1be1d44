"""Hourglass puzzles and cryptarithms."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, Literal, TypeAlias

from . import _native
from ._arguments import Seconds, Whole, seconds, whole
from ._feeds import wait_for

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
    return dict(
        wait_for(
            _native.hourglass(list(map(str, glasses)), str(target), prep, minimize)
        )
    )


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
    rules = whole("base", base), bool(leading_zeros), digits
    feed = _native.cryptarithm(puzzle, rules, bool(explain), whole("limit", limit))
    return dict(wait_for(feed, seconds("timeout", timeout)))
