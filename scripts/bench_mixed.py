#!/usr/bin/env python3
"""Times the planner on a mixed set of puzzles, so that a cliff shows at once.

    scripts/bench_mixed.py target/release/quader [--baseline OLDER_QUADER]

For each kind it prints how much slower the planner's count is than the best forced
kernel, and how long one packing takes. Times are processor seconds of whole processes
on one thread. Counts that disagree are an error.
"""

import argparse
import math
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from measure import arguments, program, run
from mixed_set import KINDS, puzzles

KERNELS = ["sparse", "sliced", "sweep", "merging"]
# What the planner itself may take.
SLACK = 0.02


@dataclass
class Result:
    kind: str
    name: str
    loss: float
    first: float
    gain: float | None


def measure(args: argparse.Namespace, kind: str, path: Path) -> Result | None:
    counts = []

    def seconds(quader: Path, command: str, cap: float = args.cap) -> float:
        """Infinite if the command was refused or stopped."""
        words = [quader, *command.split(), path, "--json", "--threads", "1"]
        done = run(words, cap, stderr=subprocess.DEVNULL)
        if done.status == 0 and command.startswith("count"):
            counts.extend(done.rows())
        return done.processor if done.status == 0 else math.inf

    auto = seconds(args.quader, "count")
    # A kernel that takes longer than the planner's cannot be the best.
    own = min(auto, args.cap)
    forced = {k: seconds(args.quader, f"count --kernel {k}", own) for k in KERNELS}
    gain = args.baseline and min(seconds(args.baseline, "count"), args.cap) / own
    if len({(it["solutions"], it["total"]) for it in counts}) > 1:
        sys.exit(f"{path.stem}: the counts disagree: {counts}")
    first = seconds(args.quader, "solve --limit 1")
    if args.verbose:
        chosen = counts[0]["kernel"] if auto < math.inf else "-"
        times = " ".join(f"{kernel} {time:.3f}" for kernel, time in forced.items())
        print(f"{path.stem}: {chosen} {auto:.3f}; {times}; first {first:.3f}")
    if (best := min(auto, *forced.values())) == math.inf:
        return None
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
    parser = arguments(__doc__)
    parser.add_argument("quader", type=program)
    parser.add_argument("--baseline", type=program, help="a quader to compare with")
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
