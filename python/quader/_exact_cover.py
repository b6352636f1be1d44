"""Exact covers from lists of items."""

from collections.abc import Hashable, Iterable, Mapping
from functools import cache
from typing import Any
from urllib.parse import quote

from . import _native
from ._native import Error
from ._puzzle import Puzzle, warned, wrap
from ._shapes import as_array


def exact_cover(
    options: Iterable[Iterable[Hashable]] | Mapping[Any, Iterable[Hashable]],
    *,
    primary: Iterable[Hashable] | None = None,
    secondary: Iterable[Hashable] = (),
) -> Puzzle:
    """The puzzle of choosing `options` that have each primary item exactly once.

    The options of a dict are its values, numbered in their order. A secondary item may
    be left out. Options may share one only if they give it the same colour, as in
    "item:red", or "0:red" for the item 0. By default all other items are primary.

    In a matrix of zeros and ones, each row is an option, and the items are the numbers
    of the columns, or the columns' names in a data frame.
    """
    optional = dict.fromkeys(secondary)
    declared = None if primary is None else dict.fromkeys(primary)
    rows, columns = _rows(options, declared)
    if declared is None and columns is not None:
        declared = {column: None for column in columns if column not in optional}
    # An item that is a string goes before one that only prints like it.
    by_text = {text: item for item in optional for text in (_text(item), str(item))}
    by_text |= {item: item for item in optional if isinstance(item, str)}
    names = _Names()
    found: dict[Hashable, None] = {}

    @cache
    def word(item: Hashable) -> str:
        if item in optional:
            return names[item]
        if declared is None or item not in declared:
            if isinstance(item, str):
                for colon in reversed(range(len(item))):
                    if item[colon] == ":" and item[:colon] in by_text:
                        name = names[by_text[item[:colon]]]
                        return f"{name}:{_quoted(item[colon + 1 :])}"
            _refuse_near_miss(item, secondary, optional, by_text)
        found[item] = None
        return names[item]

    lines = [" ".join(map(word, row)) for row in rows]
    if "" in lines:
        raise Error(f"option {lines.index('')} is empty")
    required = " ".join(
        names[item] for item in (found if declared is None else declared)
    )
    if not required:
        raise Error("an exact cover needs a primary item")
    items = f"{required} | {' '.join(names[item] for item in optional)}"
    return wrap(warned(*_native.exact_cover(items, lines))[0])


class _Names(dict[Hashable, str]):
    """Equal items, such as NumPy's 1 and Python's, get one name; 1 and "1" get two."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def __missing__(self, item: Hashable) -> str:
        name = _quoted(_text(item))
        while name in self._taken:
            name += "'"
        self._taken.add(name)
        self[item] = name
        return name


def _text(item: Hashable) -> str:
    return item if isinstance(item, str) else str(item).replace(", ", ",")


def _quoted(text: str) -> str:
    # Two slashes would start a comment.
    return quote(text, safe="()[]{},'+*/=<>#@!?").replace("//", "/%2F") or "''"


def _refuse_near_miss(
    item: Hashable,
    secondary: object,
    optional: Mapping[Hashable, None],
    by_text: Mapping[str, Hashable],
) -> None:
    """A secondary item in another form would silently become a new primary one."""
    if isinstance(item, str) and item.partition(":")[0] == secondary:
        raise TypeError(f"secondary is a list of items, not the string {secondary!r}")
    if isinstance(item, str) and item in by_text:
        meant = repr(by_text[item])
    elif (
        isinstance(item, tuple)
        and len(item) == 2
        and item[0] in optional
        and isinstance(item[1], str)
    ):
        meant = repr(f"{item[0]}:{item[1]}")
    elif not isinstance(item, str) and str(item) in optional:
        meant = repr(str(item))
    else:
        return
    raise Error(
        f"{item!r} may be a primary item or mean the secondary {meant}; "
        "list it in primary=, or write the latter"
    )


def _rows(
    options: Any, declared: Mapping[Hashable, None] | None
) -> tuple[list[list[Any]], list[Any] | None]:
    """The items of each option, and all columns if the options are a matrix."""
    table: Any = options.values() if isinstance(options, Mapping) else as_array(options)
    is_array = getattr(table, "ndim", 0) == 2
    rows = table.tolist() if is_array else list(map(_items, table))
    if not rows or not _is_matrix(rows, is_array, declared is not None):
        return rows, None
    columns = list(getattr(options, "columns", range(len(rows[0]))))
    marked = [
        [it for it, mark in zip(columns, row, strict=True) if mark] for row in rows
    ]
    return marked, columns


def _is_matrix(rows: list[list[Any]], is_array: bool, has_primary: bool) -> bool:
    width = len(rows[0])
    if not all(len(row) == width and all(it in (0, 1) for it in row) for row in rows):
        return False
    if is_array or width > 2 or width > 0 and isinstance(rows[0][0], bool):
        return True
    if has_primary or width < 2:
        return False
    # An option holds no item twice.
    if any(first == second for first, second in rows):
        return True
    if len(set(map(tuple, rows))) > 1:
        raise Error(
            "the options may be a matrix or lists of the items 0 and 1; "
            "write the matrix with True and False, or name the items in primary="
        )
    return False


def _items(option: Any) -> list[Any]:
    if isinstance(option, str | bytes):
        raise TypeError(f"an option is a list of items, not the string {option!r}")
    if isinstance(option, Mapping):
        raise TypeError('an option is a list of items, such as "x:red", not a dict')
    return list(option.tolist() if hasattr(option, "tolist") else option)
