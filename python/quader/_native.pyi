from os import PathLike
from typing import Any, TypeAlias, final

from typing_extensions import Self

__all__ = [
    "VERSION",
    "Error",
    "Feed",
    "Found",
    "Model",
    "batch",
    "count",
    "count_briefly",
    "cryptarithm",
    "design",
    "hourglass",
    "open",
    "read",
    "recurrence",
    "run",
    "solve",
]

_Loaded: TypeAlias = tuple[list[Model], list[str]]
_Options: TypeAlias = dict[str, Any]
_Apart: TypeAlias = tuple[dict[int, int], int]
_Cell: TypeAlias = tuple[int, int, int]
_File: TypeAlias = str | PathLike[str]

VERSION: str

class Error(ValueError): ...

@final
class Model:
    @property
    def name(self) -> str: ...
    @property
    def has_shapes(self) -> bool: ...
    def text(self) -> str: ...
    def json(self) -> str: ...
    def pieces(self) -> list[tuple[str, list[_Cell], tuple[int, int]]]: ...
    def target(self) -> list[tuple[_Cell, bool, int]]: ...
    def svg(self) -> str: ...

@final
class Found:
    def __new__(
        cls,
        model: Model,
        number: int,
        placed: list[tuple[int, list[_Cell]]],
        is_apart: bool,
    ) -> Self: ...
    @property
    def number(self) -> int: ...
    def model(self) -> Model: ...
    def pieces(self) -> list[tuple[int, str, list[_Cell]]]: ...
    def options(self) -> list[int]: ...
    def moves(self) -> str: ...
    def text(self) -> str: ...
    def svg(self) -> str: ...

@final
class Feed:
    def __iter__(self) -> Feed: ...
    def __next__(self) -> Any: ...
    def cancel(self) -> None: ...
    def close(self) -> None: ...

def open(path: _File, all: bool, wanted: str | None) -> _Loaded: ...
def read(text: str, name: str, all: bool, wanted: str | None) -> _Loaded: ...
def count(
    model: Model, search: _Options, by_symmetry: bool, checkpoint: _File | None
) -> Feed: ...
def count_briefly(
    model: Model, search: _Options, by_symmetry: bool
) -> tuple[int, int, str | None, _Apart | None, str | None] | None: ...
def solve(
    model: Model, search: _Options, seed: int | None, symmetric: bool, skip: int
) -> Feed: ...
def batch(
    models: list[Model],
    search: _Options,
    variation: _Options,
    limit: int | None,
    timeout: float | None,
    checkpoint: _File | None,
    skip: int,
) -> Feed: ...
def recurrence(
    terms: list[int], offset: int
) -> tuple[list[int], int, int, str] | None: ...
def design(target: Model, brief: _Options) -> list[Found]: ...
def hourglass(capacities: list[str], target: str, prep: bool, minimize: str) -> str: ...
def cryptarithm(
    text: str,
    rules: _Options,
    explain: bool,
    limit: int,
    timeout: float | None,
) -> tuple[str, list[str]]: ...
def run(words: list[str]) -> int: ...
