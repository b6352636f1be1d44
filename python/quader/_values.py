"""Python's values to and from JSON, and the warnings that come with them."""

import json
import os
import sys
import warnings
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

from . import _shapes
from ._native import Error

# Python refuses to print or read an integer of more than 4,300 digits.
_PRINTABLE_DIGITS = 4_300


class _Long(int):
    """An integer that prints at any length."""

    def __repr__(self) -> str:
        return str(Decimal(self))


def encode_keys(keys: Mapping[str, Any]) -> list[tuple[str, str]]:
    """Keys of a puzzle's JSON form, each with its value as JSON."""
    encoded = []
    for key, value in keys.items():
        try:
            if key == "pieces":
                value = _shapes.pieces(value)
            elif key == "target":
                value = _shapes.shape(value)
        except Error as error:
            raise Error(f"{key}: {error}") from None
        encoded.append((key, encode(value)))
    return encoded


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


encode = json.JSONEncoder(default=_plain, check_circular=False).encode


def read_integer(digits: str) -> int:
    return _Long(Decimal(digits)) if len(digits) > _PRINTABLE_DIGITS else int(digits)


_SHORT, _LONG = json.JSONDecoder(), json.JSONDecoder(parse_int=read_integer)


def decode(text: str) -> Any:
    return (_LONG if len(text) > _PRINTABLE_DIGITS else _SHORT).raw_decode(text)[0]


def warn(messages: list[str]) -> None:
    """Warns at the user's own line."""
    for message in messages:
        frame, level = sys._getframe(), 1
        while frame.f_back and frame.f_globals.get("__package__") == __package__:
            frame, level = frame.f_back, level + 1
        warnings.warn(message, stacklevel=level)
