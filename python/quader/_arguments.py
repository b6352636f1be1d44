"""Numbers as callers have them, with errors that name the argument."""

import math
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


def whole(name: str, value: Any, least: int = 0) -> int:
    """Any integer, NumPy's too, or a float such as 1e9 that is exactly one."""
    if not hasattr(value, "__index__") and isinstance(value, Real):
        is_exact = float(value).is_integer() and abs(float(value)) <= 2**53
        value = int(float(value)) if is_exact else value
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a whole number, not {value!r}")
    if (number := operator.index(value)) < least:
        raise Error(f"{name} must be at least {least}, not {number}")
    return number


def whole_or_none(name: str, value: Any, least: int = 0) -> int | None:
    return None if value is None else whole(name, value, least)


def memory_bytes(value: Memory | None) -> int | None:
    """A number of bytes, or a size as `--memory` takes it."""
    if isinstance(value, str):
        size = re.fullmatch(
            r"(\d*\.?\d+(?:e\d)?) *([kmgtp]?)i?b?", value.strip().lower()
        )
        if not size:
            raise Error(f'memory must be a size such as "64M" or "1.5G", not {value!r}')
        value = int(Decimal(size[1]) * 1024 ** " kmgtp".index(size[2] or " "))
    elif isinstance(value, float) and math.isfinite(value):
        value = int(value)
    number = whole_or_none("memory", value)
    return whole_or_none("memory, in bytes,", number, 2**20)


def seconds(name: str, value: Seconds | None) -> float | None:
    if value is None:
        return None
    if not isinstance(value, timedelta) and not hasattr(value, "__float__"):
        raise TypeError(f"{name} must be a number of seconds, not {value!r}")
    time = value.total_seconds() if isinstance(value, timedelta) else float(value)
    if not time > 0:
        raise Error(f"{name} must be positive seconds, not {time}")
    # JSON has no infinity.
    return min(time, 1e18)
