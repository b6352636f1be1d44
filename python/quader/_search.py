"""Counts, listings, batches and designs."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterable, Mapping
from functools import partial
from itertools import islice
from numbers import Number
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from . import _native
from ._arguments import (
    Memory,
    Seconds,
    Whole,
    integer,
    memory_bytes,
    seconds,
    whole,
    whole_or_none,
)
from ._feeds import Deadline, on_demand, stop
from ._keys import Keys, KeysButBox, Size
from ._native import Error, Feed, Model
from ._puzzle import Puzzle, Source, load, wrap
from ._results import Count, Recurrence, Solution
from ._values import decode, printable, read_integer

if TYPE_CHECKING:
    from typing_extensions import Unpack

Symmetry: TypeAlias = Literal["full", "rotation", "none"]
File: TypeAlias = str | os.PathLike[str]

# A batch takes so many sources at a time, so that their number may be endless.
_CHUNK = 4096
_DESIGN_SECONDS = 10.0


def _search(
    symmetry: Symmetry,
    take_apart: bool,
    min_level: Whole | None,
    memory: Memory | None,
    threads: Whole | None,
) -> dict[str, Any]:
    if not isinstance(symmetry, str):
        raise TypeError(
            f'symmetry must be "full", "rotation" or "none", not {symmetry!r}'
        )
    return {
        "symmetry": symmetry,
        "take_apart": bool(take_apart),
        "min_level": whole_or_none("min_level", min_level),
        "memory": memory_bytes(memory),
        "threads": whole_or_none("threads", threads),
    }


def count(
    puzzle: Source | None = None,
    /,
    *,
    symmetry: Symmetry = "full",
    take_apart: bool = False,
    min_level: Whole | None = None,
    by_symmetry: bool = False,
    memory: Memory | None = None,
    threads: Whole | None = None,
    timeout: Seconds | None = None,
    checkpoint: File | None = None,
    progress: Callable[[float], object] | None = None,
    **keys: Unpack[Keys],
) -> Count:
    """Counts the solutions of `Puzzle(puzzle, **keys)`.

    The options are those of `quader count`. `memory` is in bytes, or a size such as "1G".
    After `timeout` seconds it raises `Timeout`. With a `checkpoint` file it saves its
    work, and goes on from what is there. `progress` is called on this thread with the
    share that is done, from 0 to 1; an exception from it stops the count.
    """
    deadline = Deadline(seconds("timeout", timeout))
    [model] = load(puzzle, keys)
    question = (
        model,
        _search(symmetry, take_apart, min_level, memory, threads),
        bool(by_symmetry),
    )
    counted = _native.count_briefly(*question) if checkpoint is None else None
    if counted is None:
        feed = _native.count(*question, checkpoint)
        try:
            counted = _follow(feed, deadline, progress)
        finally:
            if checkpoint is not None:
                stop(feed)
            feed.close()
    if progress:
        progress(1.0)
    solutions, total, why, apart, split = counted
    levels, undecided = apart or (None, None)
    come_apart = None if levels is None else sum(levels.values())
    rows = decode(split) if split else None
    return Count(solutions, total, why, come_apart, levels, undecided, rows)


def _follow(
    feed: Feed, deadline: Deadline, progress: Callable[[float], object] | None
) -> Any:
    """The result, which comes after the shares of the work that are done."""
    done = 0.0
    for event in feed:
        if isinstance(event, tuple):
            return event
        if event is not None:
            done = event
            if progress and done < 1:
                progress(done)
        deadline.check(f"the count is unfinished, at {int(100 * done)}%")
    raise RuntimeError("a bug in quader ended the count without a result")


def solve(
    puzzle: Source | None = None,
    /,
    *,
    symmetry: Symmetry = "full",
    take_apart: bool = False,
    min_level: Whole | None = None,
    symmetric: bool = False,
    seed: Whole | None = None,
    memory: Memory | None = None,
    threads: Whole | None = None,
    timeout: Seconds | None = None,
    **keys: Unpack[Keys],
) -> Generator[Solution, None, None]:
    """Yields the solutions of `Puzzle(puzzle, **keys)` as they are found.

    With `take_apart` or `min_level`, only those that come apart; with `symmetric`, only
    the symmetric ones; with a `seed`, in a random order. The search starts with the
    first `next()`, and rests while none follows. If the list has not ended `timeout`
    seconds after that start, it raises `Timeout`.
    """
    posed = Puzzle(puzzle, **keys)
    search = _search(symmetry, take_apart, min_level, memory, threads)
    order = whole_or_none("seed", seed), bool(symmetric)
    return on_demand(
        partial(_native.solve, posed._model, search, *order),
        lambda found: [Solution(posed, found)],
        timeout=seconds("timeout", timeout),
        starts_over=True,
    )


def batch(
    puzzles: Source | Iterable[Source] | None = None,
    /,
    *,
    box: Size | Iterable[Iterable[Any]] = (),
    choose: Whole | None = None,
    leave: bool = False,
    limit: Whole | None = None,
    timeout: Seconds | None = None,
    checkpoint: File | None = None,
    symmetry: Symmetry = "full",
    take_apart: bool = False,
    min_level: Whole | None = None,
    memory: Memory | None = None,
    threads: Whole | None = None,
    **keys: Unpack[KeysButBox],
) -> Generator[dict[str, Any], None, None]:
    """Counts many puzzles side by side, and yields the rows of `quader batch --json`.

    A file gives all its problems, and `keys` change each. `box` ("3x1..40",
    "all", a list of sizes), `choose` and `leave` make a family of each. `limit` and `timeout`
    are for one puzzle. A source that cannot be read raises `Error`; a count that fails
    gives a row. It rests while no row is asked for. With a `checkpoint` file it reads
    all sources first, saves its work, and goes on from what is there.
    """
    is_one = puzzles is None or isinstance(
        puzzles, Puzzle | str | os.PathLike | Mapping
    )
    sources: Iterable[Any] = [puzzles] if is_one else puzzles  # type: ignore[assignment]
    models = (model for source in sources for model in load(source, keys, all=True))
    variation = {
        "boxes": _sizes(box),
        "choose": whole_or_none("choose", choose),
        "leave": bool(leave),
        "optional": bool(keys.get("optional")),
    }
    search = _search(symmetry, take_apart, min_level, memory, threads)
    ends = whole_or_none("limit", limit), seconds("timeout", timeout)
    has_file = checkpoint is not None
    while chunk := list(islice(models, None if has_file else _CHUNK)):
        start = partial(_native.batch, chunk, search, variation, *ends, checkpoint)
        yield from on_demand(start, _rows, has_file=has_file)


def _rows(lines: str) -> Iterable[dict[str, Any]]:
    return map(decode, lines.split("\n")[:-1])


def _sizes(box: Any) -> list[str]:
    if isinstance(box, str):
        return box.split(",")
    parts = list(box)
    if any(isinstance(part, Number) for part in parts):
        return ["x".join(map(str, parts))]
    return [size for part in parts for size in _sizes(part)]


def recurrence(terms: Iterable[Whole | str], offset: Whole = 1) -> Recurrence | None:
    """The shortest linear recurrence of counts from a(offset), if they confirm one.

    A count may be text, such as a row's `total_exact`.
    """
    counts = [
        read_integer(term)
        if isinstance(term, str) and term.isdecimal()
        else integer("a term", term)
        for term in terms
    ]
    if any(term < 0 for term in counts):
        raise Error("the terms must be counts, but one is negative")
    found = _native.recurrence(counts, whole("offset", offset))
    return Recurrence(list(map(printable, found[0])), *found[1:]) if found else None


def design(
    target: Source,
    parts: Whole,
    *,
    goal: Literal["unique", "level"] = "unique",
    holes: Whole = 0,
    sizes: Whole | Iterable[Whole] | None = None,
    pieces: Source | None = None,
    limit: Whole = 1,
    seed: Whole = 0,
    time: Seconds | None = None,
    steps: Whole | None = None,
    threads: Whole | None = None,
) -> list[Solution]:
    """Cuts a target into puzzles, and gives the solutions of the best, the best first.

    The options are those of `quader design`. It looks for `time` seconds, by default
    10, or for so many `steps`, which give the same designs on any machine.
    """
    drawn: Model | None = None if pieces is None else load(pieces, {})[0]
    ends = list(sizes) if isinstance(sizes, Iterable) else [sizes, sizes]
    if len(ends) != 2:
        raise Error("sizes is one number, or the least and the most")
    is_open = time is None and steps is None
    brief = {
        "parts": whole("parts", parts),
        "goal": str(goal),
        "holes": whole("holes", holes),
        "sizes": None if sizes is None else tuple(whole("sizes", it) for it in ends),
        "pieces": drawn,
        "limit": whole("limit", limit),
        "seed": whole("seed", seed),
        "time": _DESIGN_SECONDS if is_open else seconds("time", time),
        "steps": whole_or_none("steps", steps),
        "threads": whole_or_none("threads", threads),
    }
    designs = _native.design(load(target, {})[0], brief)
    return [Solution(wrap(found.model()), found) for found in designs]
