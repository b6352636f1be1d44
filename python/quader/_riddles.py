"""Hourglass puzzles and cryptarithms."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, Literal, TypeAlias

from . import _native
from ._arguments import Seconds, Whole, seconds, whole
from ._feeds import wait_for
from ._values import encode, warn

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
    options = {"prep": bool(prep), "minimize": minimize}
    # With a unit, a fraction cannot be taken for two glasses.
    times = [f"{it}m" if isinstance(it, Fraction) else str(it) for it in glasses]
    request = {"glasses": times, "target": str(target), "options": options}
    return _report(*wait_for(_native.hourglass(encode(request))))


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
    options = {
        "base": whole("base", base),
        "leading_zeros": bool(leading_zeros),
        "given": digits,
    }
    wanted = {"limit": whole("limit", limit), "explain": bool(explain)}
    request, time = (
        {"puzzle": puzzle, "options": options, **wanted},
        seconds("timeout", timeout),
    )
    return _report(*wait_for(_native.cryptarithm(encode(request)), time))


def _report(report: dict[str, Any], notes: list[str]) -> dict[str, Any]:
    warn(notes)
    return report
