"""Numbers as callers have them, with errors that name the argument."""

import operator
import re
from datetime import timedelta
from decimal import Decimal
from numbers import Real
from typing import Any, SupportsFloat, SupportsIndex, TypeAlias

from ._native import Error

Whole: TypeAlias = SupportsIndex
Memory: TypeAlias = SupportsIndex | float | str
Seconds: TypeAlias = SupportsFloat | timedelta

# The compiled part takes 128 bits, and refuses what an option cannot use.
_LARGEST = 2**126


def integer(name: str, value: Any) -> int:
    """Any integer, NumPy's too, or a float such as 1e9 that is exactly one."""
    if hasattr(value, "__index__") and not isinstance(value, bool):
        return operator.index(value)
    if isinstance(value, Real) and not isinstance(value, bool):
        number = float(value)
        if number.is_integer() and abs(number) <= 2**53:
            return int(number)
    raise TypeError(f"{name} must be a whole number, not {value!r}")


def whole(name: str, value: Any) -> int:
    number = integer(name, value)
    if abs(number) > _LARGEST:
        raise Error(f"{name} is too large")
    return number


def whole_or_none(name: str, value: Any) -> int | None:
    return None if value is None else whole(name, value)


def memory_bytes(value: Memory | None) -> int | None:
    """A number of bytes, or a size as `--memory` takes it."""
    if isinstance(value, str):
        size = re.fullmatch(
            r"(\d*\.?\d+(?:e\d)?) *([kmgtp]?)i?b?", value.strip().lower()
        )
        if not size:
            raise Error(f'memory must be a size such as "64M" or "1.5G", not {value!r}')
        value = int(Decimal(size[1]) * 1024 ** " kmgtp".index(size[2] or " "))
    elif isinstance(value, float) and abs(value) < _LARGEST:
        value = int(value)
    return whole_or_none("memory", value)


def seconds(name: str, value: Seconds | None) -> float | None:
    """None for no limit."""
    if value is None:
        return None
    if not isinstance(value, timedelta) and not hasattr(value, "__float__"):
        raise TypeError(f"{name} must be a number of seconds, not {value!r}")
    time = value.total_seconds() if isinstance(value, timedelta) else float(value)
    if not time > 0:
        raise Error(f"{name} must be positive seconds, not {time}")
    return None if time == float("inf") else time
