"""Reads the results of searches that run on threads of their own."""

import os
import threading
from collections.abc import Callable, Generator, Iterable
from contextlib import closing, suppress
from time import monotonic
from typing import Any, TypeVar

from ._native import Error, Feed
from ._values import decode

T = TypeVar("T")

# A search is stopped once its reader has been away for so many seconds.
_PATIENCE = 0.25


class Timeout(Error, TimeoutError):
    """A search did not end within its `timeout`. It gives no count."""

    __module__ = "quader"


def _check(began: float, timeout: float | None, unfinished: str) -> None:
    if timeout is not None and monotonic() - began > timeout:
        raise Timeout(f"the timeout of {timeout:g} s has passed: {unfinished}")


def _close(feed: Feed, has_file: bool) -> None:
    """Ends the search, and waits until it has saved its work and let go of its file."""
    feed.cancel()
    with closing(feed), suppress(Error):
        for _ in feed if has_file else ():
            pass


def wait_for(
    feed: Feed,
    timeout: float | None = None,
    progress: Callable[[float], object] | None = None,
    has_file: bool = False,
) -> Any:
    """The answer of a search."""
    began, unfinished = monotonic(), "the search is unfinished"
    try:
        while (message := next(feed))[0] != "answer":
            kind, value = message
            if kind in ("resumed", "progress"):
                share = decode(value)["share"]
                unfinished = f"the count is unfinished, at {int(100 * share)}%"
                if progress and share < 1:
                    progress(share)
            _check(began, timeout, unfinished)
        return decode(message[1])
    finally:
        _close(feed, has_file)


class _Watch:
    """Stops a search whose results nobody asks for."""

    def __init__(self, feed: Feed, starts_over: bool) -> None:
        self._feed, self._starts_over, self._start = feed, starts_over, monotonic()
        self._process = os.getpid()
        self._ended = threading.Event()
        self._thread: threading.Thread | None = None
        self.left_at: float | None = None
        self.has_stopped = False

    def is_forked(self) -> bool:
        return os.getpid() != self._process

    def leave(self) -> None:
        self.left_at = monotonic()
        if self._thread is None:
            self._thread = threading.Thread(target=self._watch, daemon=True)
            self._thread.start()

    def close(self) -> None:
        if not self.is_forked():
            self._ended.set()

    def _watch(self) -> None:
        while not self.has_stopped and not self._ended.wait(_PATIENCE / 2):
            if (left_at := self.left_at) is not None:
                # Waiting as long as a new start would take at most doubles the work.
                redone = left_at - self._start if self._starts_over else 0
                if monotonic() - left_at > max(_PATIENCE, redone):
                    self.has_stopped = True
                    self._feed.cancel()


def on_demand(
    start: Callable[[int], Feed],
    unpack: Callable[[str], Iterable[T]],
    *,
    timeout: float | None = None,
    starts_over: bool = False,
    has_file: bool = False,
) -> Generator[T, None, None]:
    """The results in the events of a search, which rests while they are not asked for.

    `start(n)` must give the same results each time, less the first n unless it
    `starts_over`. That also lets a forked child, which has none of its parent's threads,
    go on where the parent was.
    """
    given, began = 0, monotonic()
    while True:
        feed, known = start(given), given if starts_over else 0
        watch = _Watch(feed, starts_over)
        try:
            while not watch.is_forked() and (message := next(feed))[0] != "answer":
                _check(began, timeout, "there may be more solutions")
                for result in unpack(message[1]) if message[0] else ():
                    if (known := known - 1) < 0:
                        watch.leave()
                        yield result
                        watch.left_at = None
                        given += 1
        finally:
            watch.close()
            _close(feed, has_file and not watch.is_forked())
        if not watch.has_stopped and not watch.is_forked():
            if (answer := decode(message[1]))["end"] == "undecided":
                left = answer["undecided"]
                raise Error(f"the list may lack {left} that need more memory")
            return
