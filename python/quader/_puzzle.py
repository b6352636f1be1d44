"""Puzzles from names, files, text and the keys of the JSON form."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from . import _native
from ._keys import Keys
from ._native import Error, Model
from ._values import decode, encode_keys, warn

if TYPE_CHECKING:
    from typing_extensions import Unpack

Cell: TypeAlias = tuple[int, int, int]

# These keys change no packing.
_NOTES = ("version", "name", "comment", "popup", "palette")


class Piece(NamedTuple):
    """One of a puzzle's pieces. `Puzzle.to_dict` has its colours and its freedom."""

    name: str
    cells: list[Cell]
    copies: tuple[int, int]
    """The least and the most that a packing may have."""

    def __hash__(self) -> int:
        return hash((self.name, *self.cells))


class Puzzle:
    """Pieces and a target, or an exact cover. `str()` gives its file, and Jupyter a picture.

    `source` is a built-in name, a set such as "7-ominoes", a path, the text of a file,
    a dict of keys or another puzzle. `keys` add to it or replace its parts. They are
    those of the JSON form: `pieces`, `box`, `target`, `copies`, `freedom`, `optional`,
    `holes`, `grid`, `name`, `problem` and so on.

    A shape is a list of cells, `(x, y)` or `(x, y, z)`, or a mask `[x][y][z]` as a NumPy
    array or nested lists. `pieces` may also map names to shapes.

    Puzzles are equal if only their own names, their comments and the order of cells differ.
    """

    __slots__ = ("_model", "_rules")
    _model: Model
    _rules: object

    def __init__(self, source: Source | None = None, /, **keys: Unpack[Keys]) -> None:
        [self._model] = load(source, keys)

    @property
    def name(self) -> str:
        return self._model.name

    @property
    def pieces(self) -> list[Piece]:
        """Its pieces; none for an exact cover."""
        return [Piece(*piece) for piece in self._model.pieces()]

    @property
    def target(self) -> list[Cell]:
        """The cells of its target, the optional ones too; none for an exact cover."""
        return [cell for cell, _, _ in self._model.target()]

    def svg(self) -> str:
        """A printable sheet with the target and the pieces."""
        return self._model.svg(None)

    def _repr_svg_(self) -> str | None:
        return self.svg() if self._model.has_shapes else None

    def to_dict(self) -> dict[str, Any]:
        """Its JSON form, with all cells."""
        form: dict[str, Any] = decode(self._model.json())
        return form

    def __str__(self) -> str:
        return self._model.text()

    def __repr__(self) -> str:
        return f"<quader.Puzzle {self.name!r}>"

    def _key(self) -> object:
        if not hasattr(self, "_rules"):
            self._rules = _rules(self._model)
        return self._rules

    def __eq__(self, other: object) -> bool:
        return (
            self._key() == other._key() if isinstance(other, Puzzle) else NotImplemented
        )

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        model = self._model
        return _restore, (model.json() if model.has_shapes else model.text(), self.name)


Source: TypeAlias = Puzzle | str | os.PathLike[str] | Mapping[str, Any]


def wrap(model: Model) -> Puzzle:
    puzzle = Puzzle.__new__(Puzzle)
    puzzle._model = model
    return puzzle


def _rules(model: Model) -> object:
    """All that decides its packings, in a form that can be hashed."""
    if not model.has_shapes:
        return tuple(it for it in model.text().split("\n") if not it.startswith("|"))

    def without(form: dict[str, Any], *more: str) -> str:
        return repr({key: it for key, it in form.items() if key not in more})

    def cell(form: Any) -> tuple[Any, ...]:
        marked = form if isinstance(form, dict) else {"at": form}
        return *marked["at"], marked.get("colour")

    form = decode(model.json())
    pieces = [
        (without(it, "cells", "comment", "named"), frozenset(map(cell, it["cells"])))
        for it in form.get("pieces", ())
    ]
    rest = without(form, *_NOTES, "box", "target", "pieces")
    # A frozenset keeps its hash.
    return frozenset([rest, frozenset(model.target()), *enumerate(pieces)])


def _restore(text: str, name: str) -> Puzzle:
    """Reads what quader has written. Stored pickles call it by this name."""
    return wrap(_native.read(text, name, False, None)[0][0])


def load(
    source: Source | None, keys: Mapping[str, Any], all: bool = False
) -> list[Model]:
    """The one problem of `source`, or `all`, each changed by `keys`."""
    if isinstance(source, Puzzle) and not keys:
        return [source._model]
    keys = {key: value for key, value in keys.items() if value is not None}
    if source is None and not keys:
        raise Error('name a puzzle, such as "soma", or give pieces and a box')
    if source is None or isinstance(source, Mapping):
        earlier = encode_keys(source) if source else []
        return warned(*_native.with_keys(None, earlier, encode_keys(keys)))
    problem = keys.pop("problem", None)
    models = _of_source(source, all, None if problem is None else str(problem))
    if not keys:
        return models
    encoded = encode_keys(keys)
    return [warned(*_native.with_keys(model, [], encoded))[0] for model in models]


def _of_source(source: object, all: bool, problem: str | None) -> list[Model]:
    if isinstance(source, Puzzle):
        return [source._model]
    if isinstance(source, str) and ("\n" in source or source.startswith("{")):
        return warned(*_native.read(source, "text", all, problem))
    if isinstance(source, str | os.PathLike):
        return warned(*_native.open(source, all, problem))
    raise TypeError(
        f"expected a name, path, text, dict or Puzzle, not {type(source).__name__}; "
        "pass shapes as target=... and pieces=[...]"
    )


def warned(models: list[Model], doubts: list[str]) -> list[Model]:
    warn(doubts)
    return models
