"""Masks and lists of cells, as the JSON form takes them. NumPy itself is not imported."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ._native import Error

# A longer list of cells has a coordinate other than 0 and 1.
_MOST_DOUBTFUL = 8


def pieces(value: Any) -> Any:
    if isinstance(value, Mapping):
        return [_named(name, piece) for name, piece in value.items()]
    return [_piece(piece) for piece in value] if _is_nested(value) else value


def _named(name: Any, piece: Any) -> Any:
    keys = _piece(piece) if isinstance(piece, Mapping) else {"cells": shape(piece)}
    return {"name": name} | keys


def _piece(piece: Any) -> Any:
    if type(piece) is list or not isinstance(piece, Mapping):
        return shape(piece)
    return {key: shape(it) if key == "cells" else it for key, it in piece.items()}


def shape(value: Any) -> Any:
    """The cells of a mask `[x][y][z]`. Anything else is left to the engine's reader."""
    if type(value) is list and _is_for_the_engine(value) or not _is_nested(value):
        return value
    value = as_array(value)
    is_array = hasattr(value, "tolist")
    rows = value.tolist() if is_array else list(value)
    if not isinstance(rows, list) or not rows:
        return rows
    if not is_array and not isinstance(value, tuple) and all(map(_is_cell, rows)):
        return _as_cells(rows)
    rows = _lists(rows)
    marks = [mark for _, mark in _entries(rows)]
    if not all(isinstance(mark, int | float) and mark in (0, 1) for mark in marks):
        return rows
    if not any(isinstance(mark, bool) for mark in marks):
        if not all(isinstance(row, list) for row in rows):
            return rows
        if _may_be_cells(rows):
            if is_array:
                raise Error(
                    f"the array {rows} may be a mask or a list of cells; "
                    "pass its .astype(bool), or a list of tuples"
                )
            return rows
    return _as_cells(
        [(*at, 0)[: max(len(at), 2)] for at, mark in _entries(rows) if mark]
    )


def _is_for_the_engine(rows: list[Any]) -> bool:
    """Most shapes show at once that they are no mask, or that only the engine can tell."""
    for row in rows:
        for it in row if type(row) in (list, tuple) else [None]:
            if type(it) is not int or it > 1:
                return type(it) is int
    return all(type(row) is list for row in rows) and _may_be_cells(rows)


def as_array(value: Any) -> Any:
    """The array of a data frame or a sparse matrix, whose iterators give other things."""
    for convert in ("to_numpy", "toarray"):
        if hasattr(value, convert):
            return getattr(value, convert)()
    return value


def _is_nested(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def _is_cell(row: Any) -> bool:
    return (
        isinstance(row, tuple)
        and len(row) in (2, 3)
        and hasattr(row[0], "__index__")
        and not isinstance(row[0], bool)
        and getattr(row[0], "dtype", None) != "bool"
    )


def _may_be_cells(rows: list[Any]) -> bool:
    flat = all(len(row) in (2, 3) and not isinstance(row[0], list) for row in rows)
    return (
        flat
        and len({len(row) for row in rows}) == 1
        and len(set(map(tuple, rows))) == len(rows)
    )


def _as_cells(cells: list[Any]) -> list[Any]:
    """With one cell as an object, the engine cannot take the list for a mask."""
    return [{"at": cells[0]}, *cells[1:]] if 0 < len(cells) <= _MOST_DOUBTFUL else cells


def _lists(value: Any) -> Any:
    if hasattr(value, "tolist"):
        return value.tolist()
    return [_lists(item) for item in value] if _is_nested(value) else value


def _entries(value: Any, at: tuple[int, ...] = ()) -> Iterator[tuple[Any, Any]]:
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from _entries(item, (*at, index))
    else:
        yield at, value
