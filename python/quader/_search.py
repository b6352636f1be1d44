"""Counts, listings, batches and designs."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterable, Mapping
from functools import lru_cache, partial
from itertools import islice
from numbers import Number
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from ._arguments import Memory, Seconds, Whole, seconds, whole, whole_or_none
from ._feeds import on_demand, wait_for
from ._keys import BatchKeys, Keys, Size
from ._native import Error
from ._puzzle import Puzzle, Source, _restore, load
from ._query import File, Moves, Query, Symmetry
from ._results import Best, Count, Recurrence, Solution
from ._values import decode, encode, read_integer

if TYPE_CHECKING:
    from typing_extensions import Unpack

# A batch takes so many sources at a time, so that their number may be endless.
_CHUNK = 4096
# With any limit, the engine looks for the first few solutions before it lists all.
_NO_END = 2**64 - 1

Objective = Literal["most", "fewest", "fill"]


def count(
    puzzle: Source | None = None,
    /,
    *,
    symmetry: Symmetry = "full",
    take_apart: bool = False,
    min_level: Whole | None = None,
    moves: Moves | None = None,
    by_symmetry: bool = False,
    by_copies: bool | str = False,
    memory: Memory | None = None,
    scratch: File | None = None,
    threads: Whole | None = None,
    timeout: Seconds | None = None,
    checkpoint: File | None = None,
    progress: Callable[[float], object] | None = None,
    **keys: Unpack[Keys],
) -> Count:
    """Counts the solutions of `Puzzle(puzzle, **keys)`.

    The options are those of `quader count`. `memory` is in bytes, or a size such as "1G".
    `by_copies` is True for all pieces, or the name of one.
    After `timeout` seconds it raises `Timeout`. With a `checkpoint` file it saves its
    work, and goes on from what is there. `progress` is called on this thread with the
    share that is done, from 0 to 1; an exception from it stops the count.
    """
    search: Any = checkpoint, threads, symmetry, take_apart, min_level, memory
    search += None, by_copies, scratch, moves
    try:
        query = _counting(by_symmetry, *search)
    except TypeError:
        # An argument that cannot be hashed may still be right, or needs its own message.
        query = _counting.__wrapped__(by_symmetry, *search)
    answer = query.answer(load(puzzle, keys)[0], timeout, progress)
    if progress:
        progress(1.0)
    for figures in answer, answer.get("with_turns", {}):
        for key in figures.keys() & {"levels", "by_copies"}:
            figures[key] = {int(it): many for it, many in figures[key].items()}
    return Count(*map(answer.get, Count.__match_args__))


@lru_cache(typed=True)
def _counting(by_symmetry: bool, checkpoint: File | None, *search: Any) -> Query:
    """To write a query takes a tenth of the time of a small count, so it is kept."""
    details = {"by_symmetry": bool(by_symmetry), "checkpoint": checkpoint}
    return Query("count", details, *search)


def solve(
    puzzle: Source | None = None,
    /,
    *,
    symmetry: Symmetry = "full",
    take_apart: bool = False,
    min_level: Whole | None = None,
    moves: Moves | None = None,
    sort: Literal["level", "moves", "turns"] | None = None,
    limit: Whole | None = None,
    symmetric: bool = False,
    seed: Whole | None = None,
    memory: Memory | None = None,
    threads: Whole | None = None,
    timeout: Seconds | None = None,
    **keys: Unpack[Keys],
) -> Generator[Solution, None, None]:
    """Yields the solutions of `Puzzle(puzzle, **keys)` as they are found.

    With `take_apart` or `min_level`, only those that come apart; with `symmetric`, only
    the symmetric ones; with a `seed`, drawn at random. With `sort` the best come first,
    and a `limit` keeps the best of all. The search starts with the
    first `next()`, and rests while none follows. If the list has not ended `timeout`
    seconds after that start, it raises `Timeout`.
    """
    posed = Puzzle(puzzle, **keys)
    only = "symmetric" if symmetric else None
    most, seed = whole_or_none("limit", limit, 1), whole_or_none("seed", seed)
    details = {"limit": most or _NO_END, "seed": seed, "only": only, "sort": sort}
    search = symmetry, take_apart, min_level, memory
    query = Query("list", details, threads, *search, moves=moves)
    return on_demand(
        lambda _: query.start([posed._model]),
        lambda line: [Solution(posed, line)],
        timeout=seconds("timeout", timeout),
        starts_over=True,
    )


def best(
    puzzle: Source | None = None,
    /,
    *,
    goal: Objective = "most",
    time: Seconds | None = None,
    memory: Memory | None = None,
    threads: Whole | None = None,
    **keys: Unpack[Keys],
) -> Best:
    """The most pieces that fit, the fewest that fill the target, or the most cells filled.

    It works as `quader best` does. After `time` seconds it gives the best packing and
    the bound so far.
    """
    posed = Puzzle(puzzle, **keys)
    query = Query("best", goal, threads, memory=memory, timeout=seconds("time", time))
    answer = query.answer(posed._model)
    line = {"version": 1, "solution": 1, "pieces": answer.get("pieces")}
    solution = None if line["pieces"] is None else Solution(posed, encode(line))
    proven = answer.get("proven", False)
    return Best(answer.get("value"), answer.get("bound"), proven, solution)


def batch(
    puzzles: Source | Iterable[Source] | None = None,
    /,
    *,
    box: Size | Iterable[Iterable[Any]] = (),
    choose: Whole | None = None,
    leave: bool = False,
    best: Objective | None = None,
    limit: Whole | None = None,
    timeout: Seconds | None = None,
    checkpoint: File | None = None,
    symmetry: Symmetry = "full",
    take_apart: bool = False,
    min_level: Whole | None = None,
    moves: Moves | None = None,
    by_copies: bool | str = False,
    memory: Memory | None = None,
    scratch: File | None = None,
    threads: Whole | None = None,
    **keys: Unpack[BatchKeys],
) -> Generator[dict[str, Any], None, None]:
    """Counts many puzzles side by side, and yields the rows of `quader batch --json`.

    A file gives all its problems, and `keys` change each. `box` ("3x1..40",
    "all", "flat", a list of sizes), `choose` and `leave` make a family of each. `limit` and
    `timeout` are for one puzzle. A source that cannot be read raises `Error`; a count that fails
    gives a row. It rests while no row is asked for. With a `checkpoint` file it reads
    all sources first, saves its work, and goes on from what is there. With a goal for
    `best`, each row has a `value` and a `bound` in place of its count.
    """
    is_one = puzzles is None or isinstance(
        puzzles, Puzzle | str | os.PathLike | Mapping
    )
    sources: Iterable[Any] = [puzzles] if is_one else puzzles  # type: ignore[assignment]
    models = (model for source in sources for model in load(source, keys, all=True))
    family = {
        "boxes": _sizes(box),
        "choose": whole_or_none("choose", choose, 1),
        "leave": bool(leave),
        "optional": bool(keys.get("optional")),
    }
    most = whole_or_none("limit", limit, 1)
    details = {"family": family, "limit": most, "best": best, "checkpoint": checkpoint}
    search = symmetry, take_apart, min_level, memory, seconds("timeout", timeout)
    query = Query("batch", details, threads, *search, by_copies, scratch, moves)
    while chunk := list(islice(models, None if query.has_file else _CHUNK)):
        yield from on_demand(
            partial(query.start, chunk), decode, has_file=query.has_file
        )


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
        else whole("a term", term)
        for term in terms
    ]
    if not (found := wait_for(_native.recurrence(counts, whole("offset", offset)))):
        return None
    law, formula = found
    return Recurrence(law["coefficients"], law["from"], law["confirmed_by"], formula)


def design(
    target: Source,
    parts: Whole | None = None,
    *,
    goal: Literal["unique", "level", "turns"] | None = None,
    holes: Whole | None = None,
    sizes: Whole | Iterable[Whole] | None = None,
    pieces: Source | None = None,
    cover_openings: bool = False,
    notchable: bool = False,
    moves: Moves | None = None,
    cell: float | None = None,
    gap: float | None = None,
    bevel: float | None = None,
    limit: Whole | None = None,
    seed: Whole | None = None,
    time: Seconds | None = None,
    steps: Whole | None = None,
    threads: Whole | None = None,
) -> list[Solution]:
    """Cuts a target into puzzles, and gives the solutions of the best, the best first.

    The options and their defaults are those of `quader design`. It looks for `time`
    seconds, or for so many `steps`, which give the same designs on any machine.
    """
    [model] = load(target, {"cell": cell, "gap": gap, "bevel": bevel})
    if pieces is not None:
        model = model.with_pieces(load(pieces, {})[0])
    details = {
        "aim": goal,
        "parts": whole_or_none("parts", parts, 1),
        "covers_openings": bool(cover_openings),
        "notchable": bool(notchable),
        "holes": whole_or_none("holes", holes),
        "sizes": None if sizes is None else _range(sizes),
        "draws": pieces is not None,
        "limit": whole_or_none("limit", limit, 1),
        "seed": whole_or_none("seed", seed),
        "steps": whole_or_none("steps", steps),
    }
    query = Query(
        "design", details, threads, timeout=seconds("time", time), moves=moves
    )
    return [
        Solution(_restore(encode(it["puzzle"]), "design"), encode(it["solution"]))
        for it in query.answer(model).get("designs", ())
    ]


def _range(sizes: Whole | Iterable[Whole]) -> list[int]:
    ends = list(sizes) if isinstance(sizes, Iterable) else [sizes, sizes]
    if len(ends) != 2:
        raise Error("sizes is one number, or the least and the most")
    return [least := whole("sizes", ends[0], 1), whole("sizes", ends[1], least)]
