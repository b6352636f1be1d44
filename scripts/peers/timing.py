"""Runs a program under a cap on its processor time."""

import re
import statistics
from dataclasses import dataclass
from pathlib import Path
from subprocess import STDOUT

from measure import run

# A run shorter than this is repeated, and the median counts.
SHORT_SECONDS = 0.2
SHORT_RUNS = 5


@dataclass(frozen=True)
class Step:
    """One process. Its count, times the weight, is its share of the answer."""

    command: list[str | Path]
    count_pattern: str
    stdin: str = ""
    weight: int = 1


@dataclass(frozen=True)
class Timing:
    seconds: float
    # None if the cap ended the run: the time is then a lower bound.
    count: int | None


class RunError(Exception):
    """A program failed, or gave no count."""


def run_steps(steps: list[Step], cap: float, folder: Path) -> Timing:
    seconds, count = 0.0, 0
    for step in steps:
        done = run(step.command, cap - seconds, step.stdin, cwd=folder, stderr=STDOUT)
        seconds += done.processor
        if done.status is None:
            return Timing(seconds, None)
        found = re.search(step.count_pattern, done.output, re.MULTILINE)
        if done.status != 0 or not found:
            ending = " ".join(done.output[-200:].split())
            raise RunError(f"no count (exit status {done.status}): {ending}")
        count += int(found[1]) * step.weight
    return Timing(seconds, count)


def measure(steps: list[Step], cap: float, folder: Path) -> Timing:
    first = run_steps(steps, cap, folder)
    if first.seconds >= SHORT_SECONDS:
        return first
    again = [run_steps(steps, cap, folder) for _ in range(SHORT_RUNS - 1)]
    return Timing(statistics.median(t.seconds for t in [first, *again]), first.count)
