"""Counts, listings, batches and designs."""

import os
from collections.abc import Generator, Iterable, Mapping, Sequence
from contextlib import closing
from itertools import islice
from numbers import Number
from typing import Any, Literal, TypeAlias

from . import _native
from ._native import Error, Model
from ._puzzle import Puzzle, Source, load
from ._results import Count, Recurrence, Solution
from ._values import decode

Symmetry: TypeAlias = Literal["full", "rotation", "none"]
Size: TypeAlias = str | Sequence[int]

# A batch takes so many sources at a time, so that their number may be endless.
_CHUNK = 4096
_DESIGN_SECONDS = 10.0


def _search(
    symmetry: Symmetry,
    take_apart: bool,
    min_level: int | None,
    memory: int | None,
    threads: int | None,
) -> dict[str, Any]:
    return {
        "symmetry": symmetry,
        "take_apart": take_apart,
        "min_level": min_level,
        "memory": memory,
        "threads": threads,
    }


def count(
    puzzle: Source | None = None,
    /,
    *,
    symmetry: Symmetry = "full",
    take_apart: bool = False,
    min_level: int | None = None,
    by_symmetry: bool = False,
    memory: int | None = None,
    threads: int | None = None,
    **keys: Any,
) -> Count:
    """Counts the solutions of `Puzzle(puzzle, **keys)`.

    The options are those of `quader count`. `memory` is in bytes.
    """
    [model] = load(puzzle, keys)
    search = _search(symmetry, take_apart, min_level, memory, threads)
    solutions, total, why, apart, split = _native.count(model, search, by_symmetry)
    result = Count(solutions, total, why)
    if apart:
        result.levels, result.undecided = apart
        result.apart = sum(result.levels.values())
    if split:
        result.by_symmetry = decode(split)
    return result


def solve(
    puzzle: Source | None = None,
    /,
    *,
    symmetry: Symmetry = "full",
    take_apart: bool = False,
    min_level: int | None = None,
    symmetric: bool = False,
    seed: int | None = None,
    memory: int | None = None,
    threads: int | None = None,
    **keys: Any,
) -> Generator[Solution, None, None]:
    """Yields the solutions of `Puzzle(puzzle, **keys)` as they are found.

    With `take_apart` or `min_level`, only those that come apart; with `symmetric`, only
    the symmetric ones; with a `seed`, in a random order. The search starts with the
    first `next()`, and ends when the generator is closed or dropped.
    """
    [model] = load(puzzle, keys)
    search = _search(symmetry, take_apart, min_level, memory, threads)

    def solutions() -> Generator[Solution, None, None]:
        with closing(_native.solve(model, search, seed, symmetric)) as feed:
            yield from map(Solution, feed)

    return solutions()


def batch(
    puzzles: Source | Iterable[Source] | None = None,
    /,
    *,
    box: Size | Iterable[Size] = (),
    choose: int | None = None,
    leave: bool = False,
    limit: int | None = None,
    timeout: float | None = None,
    symmetry: Symmetry = "full",
    take_apart: bool = False,
    min_level: int | None = None,
    memory: int | None = None,
    threads: int | None = None,
    **keys: Any,
) -> Generator[dict[str, Any], None, None]:
    """Counts many puzzles side by side, and yields the rows of `quader batch --json`.

    A file gives all its problems, and `keys` change each. `box` ("3x1..40",
    "all", a list of sizes), `choose` and `leave` make a family of each. `limit` and `timeout`
    are for one puzzle. A source that cannot be read raises `Error`; a count that fails
    gives a row.
    """
    is_one = puzzles is None or isinstance(
        puzzles, Puzzle | str | os.PathLike | Mapping
    )
    sources: Iterable[Any] = [puzzles] if is_one else puzzles  # type: ignore[assignment]
    models = (model for source in sources for model in load(source, keys, all=True))
    variation = {
        "boxes": _sizes(box),
        "choose": choose,
        "leave": leave,
        "optional": bool(keys.get("optional")),
    }
    search = _search(symmetry, take_apart, min_level, memory, threads)
    while chunk := list(islice(models, _CHUNK)):
        with closing(_native.batch(chunk, search, variation, limit, timeout)) as feed:
            for lines in feed:
                yield from map(decode, lines.split("\n")[:-1])


def _sizes(box: Any) -> list[str]:
    if isinstance(box, str):
        return box.split(",")
    parts = list(box)
    if any(isinstance(part, Number) for part in parts):
        return ["x".join(map(str, parts))]
    return [size for part in parts for size in _sizes(part)]


def recurrence(terms: Iterable[int], offset: int = 1) -> Recurrence | None:
    """The shortest linear recurrence of counts from a(offset), if they confirm one."""
    counts = list(terms)
    if any(term < 0 for term in counts):
        raise Error("the terms must be counts, but one is negative")
    found = _native.recurrence(counts, offset)
    return Recurrence(*found) if found else None


def design(
    target: Source,
    parts: int,
    *,
    goal: Literal["unique", "level"] = "unique",
    holes: int = 0,
    sizes: int | tuple[int, int] | None = None,
    pieces: Source | None = None,
    limit: int = 1,
    seed: int = 0,
    time: float | None = None,
    steps: int | None = None,
    threads: int | None = None,
) -> list[Solution]:
    """Cuts a target into puzzles, and gives the solutions of the best, the best first.

    The options are those of `quader design`. It looks for `time` seconds, by default
    10, or for so many `steps`, which give the same designs on any machine.
    """
    drawn: Model | None = None if pieces is None else load(pieces, {})[0]
    brief = {
        "parts": parts,
        "goal": goal,
        "holes": holes,
        "sizes": (sizes, sizes) if isinstance(sizes, int) else sizes,
        "pieces": drawn,
        "limit": limit,
        "seed": seed,
        "time": _DESIGN_SECONDS if time is None and steps is None else time,
        "steps": steps,
        "threads": threads,
    }
    return list(map(Solution, _native.design(load(target, {})[0], brief)))
