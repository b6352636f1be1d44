"""Python's values to and from JSON."""

import json
import os
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

from . import _shapes
from ._native import Error

# Python refuses to print or read an integer of more than 4,300 digits.
_PRINTABLE_BITS = 14_000


class _Long(int):
    """An integer that prints at any length."""

    def __repr__(self) -> str:
        return str(Decimal(self))


def printable(number: int) -> int:
    return _Long(number) if number.bit_length() > _PRINTABLE_BITS else number


def encode(key: str, value: Any) -> str:
    """One key of a puzzle's JSON form, on one line."""
    try:
        if key == "pieces":
            value = _shapes.pieces(value)
        elif key == "target":
            value = _shapes.shape(value)
        return f"{_encode(key)}: {_encode(value)}"
    except Error as error:
        raise Error(f"{key}: {error}") from None


def _plain(value: Any) -> Any:
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return list(value)
    raise TypeError(f"a puzzle cannot hold a value of type {type(value).__name__}")


def read_integer(digits: str) -> int:
    return printable(int(Decimal(digits)))


_encode = json.JSONEncoder(default=_plain, check_circular=False).encode
decode = json.JSONDecoder(parse_int=read_integer).decode
