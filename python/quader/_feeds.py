"""Reads the results of searches that run on threads of their own."""

import os
import threading
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from time import monotonic
from typing import Any, TypeVar

from ._native import Error, Feed

T = TypeVar("T")

# A search is stopped once its reader has been away for so many seconds.
_PATIENCE = 0.25


class Timeout(Error, TimeoutError):
    """A search did not end within its `timeout`. It gives no count."""

    __module__ = "quader"


class Deadline:
    def __init__(self, timeout: float | None) -> None:
        self._timeout, self._start = timeout, monotonic()

    def check(self, unfinished: str) -> None:
        if self._timeout is not None and monotonic() - self._start > self._timeout:
            raise Timeout(
                f"the timeout of {self._timeout:g} s has passed: {unfinished}"
            )


def stop(feed: Feed) -> None:
    """Ends the search, and waits until it has saved its work and let go of its file."""
    feed.cancel()
    with closing(feed):
        try:
            for _ in feed:
                pass
        except Error:
            # It only says that the search was cancelled.
            pass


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
    unpack: Callable[[Any], Iterable[T]],
    *,
    timeout: float | None = None,
    starts_over: bool = False,
    has_file: bool = False,
) -> Generator[T, None, None]:
    """The results of a search, which rests while they are not asked for.

    `start(n)` must give the same results each time, less the first n. That also lets a
    forked child, which has none of its parent's threads, go on where the parent was.
    """
    given, deadline = 0, Deadline(timeout)
    while True:
        feed = start(given)
        watch = _Watch(feed, starts_over)
        try:
            for packed in feed:
                deadline.check("there may be more solutions")
                for result in () if packed is None else unpack(packed):
                    watch.leave()
                    yield result
                    watch.left_at = None
                    given += 1
                if watch.is_forked():
                    break
        except Error as error:
            # If it was more than the cancelling, it comes again.
            if not watch.has_stopped or isinstance(error, Timeout):
                raise
        finally:
            watch.close()
            if has_file and not watch.is_forked():
                stop(feed)
            feed.close()
        if not watch.has_stopped and not watch.is_forked():
            return
