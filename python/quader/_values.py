"""Python's values to and from JSON."""

import json
import os
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

from ._native import Error


def encode(key: str, value: Any) -> str:
    """One key of a puzzle's JSON form, on one line."""
    if key == "pieces" and isinstance(value, Mapping):
        value = [{"name": name, "cells": cells} for name, cells in value.items()]
    elif key == "pieces" and hasattr(value, "ndim"):
        value = list(value)
    try:
        return f"{_encode(key)}: {_encode(value)}"
    except Error as error:
        raise Error(f"{key}: {error}") from None


def _plain(value: Any) -> Any:
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "nonzero") and hasattr(value, "dtype"):
        return _of_array(value)
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return list(value)
    raise TypeError(f"a puzzle cannot hold a value of type {type(value).__name__}")


def _of_array(array: Any) -> Any:
    """The cells of a mask, or else the values. NumPy itself is not imported."""
    if array.ndim < 2:
        return array.tolist()
    if array.dtype.kind != "b":
        if not ((array == 0) | (array == 1)).all():
            return array.tolist()
        rows = array.tolist()
        is_list = array.ndim == 2 and array.shape[1] in (2, 3)
        if is_list and len(set(map(tuple, rows))) == len(rows):
            raise Error(
                f"the array {rows} may be a mask or a list of cells; "
                "pass its .astype(bool) or its .tolist()"
            )
    cells = list(zip(*(axis.tolist() for axis in array.nonzero()), strict=True))
    # One cell as an object keeps the list from being taken for a mask.
    return [{"at": cell} for cell in cells[:1]] + cells[1:]


_encode = json.JSONEncoder(default=_plain, check_circular=False).encode
# int() refuses a text of more than 4,300 digits.
decode = json.JSONDecoder(parse_int=lambda digits: int(Decimal(digits))).decode
