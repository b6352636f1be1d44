#!/usr/bin/env python3
"""Times the planner on a mixed set of puzzles, so that a cliff shows at once.

    scripts/bench_mixed.py target/release/quader [--baseline OLDER_QUADER]

For each kind it prints how much slower the planner's count is than the best forced
kernel, and how long one packing takes. Times are processor seconds of whole processes
on one thread. Counts that disagree are an error.
"""

import argparse
import json
import math
import resource
import signal
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from mixed_set import KINDS, puzzles

KERNELS = ["sparse", "sliced", "sweep", "merging"]
# What the planner itself may take.
SLACK = 0.02


@dataclass
class Run:
    # Infinite if the command was refused or stopped.
    seconds: float
    output: str


@dataclass
class Result:
    kind: str
    name: str
    loss: float
    first: float
    gain: float | None


def run(command: list[str], cap: float) -> Run:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    process = subprocess.run(
        [*command, "--threads", "1"],
        capture_output=True,
        text=True,
        check=False,
        # The timer outlives exec, and its signal ends the program.
        preexec_fn=lambda: signal.setitimer(signal.ITIMER_PROF, cap),
    )
    return Run(math.inf if process.returncode else used() - before, process.stdout)


def measure(args: argparse.Namespace, kind: str, path: Path) -> Result | None:
    count = ["count", str(path), "--json"]
    auto = run([args.quader, *count], args.cap)
    # A kernel that takes longer than the planner's cannot be the best.
    cap = min(auto.seconds, args.cap)
    forced = {k: run([args.quader, *count, "--kernel", k], cap) for k in KERNELS}
    older = run([args.baseline, *count], args.cap) if args.baseline else None
    ended = [r for r in [auto, *forced.values(), older] if r and r.seconds < math.inf]
    found = [json.loads(r.output) for r in ended]
    if len({(f["solutions"], f["total"]) for f in found}) > 1:
        sys.exit(f"{path.stem}: the counts disagree: {found}")
    first = run([args.quader, "solve", str(path), "--limit", "1"], args.cap).seconds
    best = min(auto.seconds, *(r.seconds for r in forced.values()))
    if args.verbose:
        chosen = found[0]["kernel"] if auto.seconds < math.inf else "-"
        times = " ".join(f"{k} {r.seconds:.3f}" for k, r in forced.items())
        print(f"{path.stem}: {chosen} {auto.seconds:.3f}; {times}; first {first:.3f}")
    if best == math.inf:
        return None
    own = min(auto.seconds, args.cap)
    gain = min(older.seconds, args.cap) / own if older else None
    return Result(kind, path.stem, max(1, (own - SLACK) / best), first, gain)


def report(results: list[Result]) -> None:
    print("kind     puzzles  loss: mean, worst      slowest packing  gain: mean, least")
    for kind in KINDS:
        rows = [r for r in results if r.kind == kind]
        if not rows:
            continue
        worst = max(rows, key=lambda r: r.loss)
        mean = statistics.geometric_mean(r.loss for r in rows)
        gains = [r.gain for r in rows if r.gain]
        gain = (
            f"{statistics.geometric_mean(gains):.2f} {min(gains):.2f}" if gains else ""
        )
        print(
            f"{kind:8} {len(rows):7}  {mean:.2f} {worst.loss:5.2f} {worst.name:11}"
            f" {max(r.first for r in rows):13.3f} s  {gain}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("quader")
    parser.add_argument("--baseline", help="another quader to compare the counts with")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--each", type=int, default=12, help="puzzles of each kind")
    parser.add_argument("--cap", type=float, default=3, help="seconds for one run")
    parser.add_argument("--keep", type=Path, help="a folder to leave the puzzles in")
    parser.add_argument("--verbose", action="store_true", help="show every time")
    args = parser.parse_args()
    results = []
    with tempfile.TemporaryDirectory() as scratch:
        folder = args.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for kind, name, text in puzzles(args.seed, args.each):
            path = folder / f"{name}.quader"
            path.write_text(text, encoding="utf-8")
            results.append(measure(args, kind, path))
    report([result for result in results if result])
    if None in results:
        print(f"{results.count(None)} puzzles were past the cap with every kernel")


if __name__ == "__main__":
    main()
