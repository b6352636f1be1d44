"""Exact covers from lists of items."""

from collections.abc import Hashable, Iterable
from functools import cache
from typing import Any
from urllib.parse import quote

from ._native import Error
from ._puzzle import Puzzle, read_made, wrap


def exact_cover(
    options: Iterable[Iterable[Hashable]],
    *,
    primary: Iterable[Hashable] | None = None,
    secondary: Iterable[Hashable] = (),
) -> Puzzle:
    """The puzzle of choosing `options` that have each primary item exactly once.

    A secondary item may be left out. Options may share one only if they give it the
    same colour, as in "item:red". By default all other items are primary.

    In a NumPy matrix of zeros and ones, each row is an option, and the items are the
    numbers of the columns.
    """
    optional = dict.fromkeys(secondary)
    matrix: Any = options
    if getattr(matrix, "ndim", 0) == 2 and ((matrix == 0) | (matrix == 1)).all():
        options = [row.nonzero()[0].tolist() for row in matrix]
        if primary is None:
            primary = [it for it in range(matrix.shape[1]) if it not in optional]

    # Equal items, such as NumPy's 1 and Python's, get one name.
    names: dict[Hashable, str] = {}

    def plain(item: Hashable) -> str:
        if item not in names:
            text = item if isinstance(item, str) else str(item).replace(", ", ",")
            name = quote(text, safe="()[]{},'+*/=<>#@!?") or "''"
            # Two slashes would start a comment.
            names[item] = f"%2F{name[1:]}" if name.startswith("//") else name
        return names[item]

    found: dict[Hashable, None] = {}

    @cache
    def word(item: Hashable) -> str:
        if item in optional:
            return plain(item)
        if isinstance(item, str):
            name, colon, colour = item.rpartition(":")
            if colon and name in optional:
                return f"{plain(name)}:{plain(colour)}"
        found[item] = None
        return plain(item)

    lines = [" ".join(map(word, _items(option))) for option in options]
    if "" in lines:
        raise Error(f"option {lines.index('')} is empty")
    required = " ".join(map(plain, found if primary is None else primary))
    if not required:
        raise Error("an exact cover needs a primary item")
    text = "\n".join(["|", f"{required} | {' '.join(map(plain, optional))}", *lines])
    return wrap(read_made(text, "exact cover", _place))


def _items(option: Iterable[Hashable]) -> Iterable[Hashable]:
    if isinstance(option, str):
        raise TypeError(f"an option is a list of items, not the string {option!r}")
    return option


def _place(line: int) -> str:
    return f"option {line - 3}: " if line > 2 else ""
