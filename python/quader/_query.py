"""Writes the engine's queries. What is None is left to the engine's default."""

import os
from collections.abc import Callable
from typing import Any, Literal, TypeAlias

from . import _native
from ._arguments import Memory, Seconds, Whole, memory_bytes, seconds, whole_or_none
from ._feeds import wait_for
from ._native import Feed, Model
from ._values import decode, encode

Symmetry: TypeAlias = Literal["full", "rotation", "none"]
Moves: TypeAlias = Literal["auto", "slides", "turns"]
File: TypeAlias = str | os.PathLike[str]


class Query:
    """A goal with its details, and how to search."""

    def __init__(
        self,
        goal: str,
        details: dict[str, Any] | str,
        threads: Whole | None,
        symmetry: Symmetry = "full",
        take_apart: bool = False,
        min_level: Whole | None = None,
        memory: Memory | None = None,
        timeout: float | None = None,
        by_copies: bool | str = False,
        scratch: File | None = None,
        moves: Moves | None = None,
    ) -> None:
        if not isinstance(symmetry, str):
            raise TypeError(
                f'symmetry must be "full", "rotation" or "none", not {symmetry!r}'
            )
        options = {
            "symmetry": symmetry,
            "take_apart": bool(take_apart or moves) or min_level is not None,
            "moves": moves,
            "min_level": whole_or_none("min_level", min_level, 1),
            "memory": memory_bytes(memory),
            "timeout": timeout,
            "by_copies": _copies(by_copies),
            "scratch": scratch,
        }
        self._goal = goal
        self._details = {} if isinstance(details, str) else _given(details)
        self._options = _given(options)
        self._threads = whole_or_none("threads", threads, 1)
        self._text = self._with(details if isinstance(details, str) else self._details)
        self.has_file = "checkpoint" in self._details

    def _with(self, details: dict[str, Any] | str) -> str:
        return encode({"goal": {self._goal: details}, "options": self._options})

    def start(self, models: list[Model], skip: int = 0) -> Feed:
        """A batch can `skip` its first rows."""
        text = self._with(self._details | {"skip": skip}) if skip else self._text
        return _native.start(text, models, self._threads)

    def answer(
        self,
        model: Model,
        timeout: Seconds | None = None,
        progress: Callable[[float], object] | None = None,
    ) -> Any:
        """The JSON that the command prints. After `timeout` it raises `Timeout`."""
        timeout = seconds("timeout", timeout)
        if not self.has_file and (line := _native.answer_at_once(self._text, model)):
            return decode(line)
        return wait_for(self.start([model]), timeout, progress, self.has_file)


def _copies(by_copies: bool | str) -> dict[str, str] | str | None:
    if isinstance(by_copies, str):
        return {"piece": by_copies}
    return "all" if by_copies else None


def _given(keys: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value is not None}
