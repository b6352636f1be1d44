#!/usr/bin/env python3
"""Measures batches, checkpoints, estimates and shards.

    cargo build --release
    scripts/bench_batch.py [speed] [memory] [checkpoint] [estimate] [shards]

Every run is on one worker, and every count is checked. It needs GNU time for `memory`.
"""

import json
import statistics
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from measure import RELEASE, Run, arguments, program, run, spread

SOMA, SOMAS = (240, 11520), 2000
DOMINOES = ("box 2x3\npiece copies 3\n##\n", (2, 3))
# Published counts, of solutions and of packings.
REFERENCE = {
    "ct": (409963, 1639852),
    "bedlam": (19186, 460464),
    "tetris-cube": (9839, 236136),
    "pentominoes --box 3x4x5": (3940, 31520),
    "pentominoes --box 6x10": (2339, 9356),
}


@dataclass
class Bench:
    quader: Path
    scratch: Path
    rounds: int
    kernel: str
    puzzles: list[str]

    def run(self, *args: object, wrapper: tuple[object, ...] = ()) -> Run:
        return run([*wrapper, self.quader, *args, "--json", "--threads", "1"])

    def stream(self, text: str, count: int) -> Path:
        path = self.scratch / f"{count}.jsonl"
        lines = (json.dumps({"name": f"p{n}", "text": text}) for n in range(count))
        path.write_text("\n".join(lines) + "\n")
        return path

    def folder(self, text: str, count: int) -> Path:
        path = self.scratch / "files"
        path.mkdir(exist_ok=True)
        for number in range(count):
            (path / f"{number}.quader").write_text(text)
        return path

    def somas(self) -> Path:
        return self.stream(run([self.quader, "convert", "soma"]).output, SOMAS)


def checked(done: Run, count: int, expected: tuple[int, int]) -> Run:
    found = [(row["solutions"], row["total"]) for row in done.rows()]
    if found != [expected] * count:
        sys.exit(f"wrong answer: {len(found)} rows with {set(found)}, not {expected}")
    return done


def speed(bench: Bench) -> None:
    """Each line holds the whole Soma cube as text, and is read, planned and counted anew."""
    somas = bench.somas()
    runs = [
        checked(bench.run("batch", somas), SOMAS, SOMA) for _ in range(bench.rounds)
    ]
    rates = spread([SOMAS / it.elapsed for it in runs], ",.0f")
    rest = min(it.elapsed - sum(row["seconds"] for row in it.rows()) for it in runs)
    print(f"speed: {rates} Soma cubes a second")
    print(f"speed: {rest / SOMAS * 1e6:.0f} us each outside planning and counting")


def memory(bench: Bench) -> None:
    """The puzzles are tiny, so that whatever grows with their number shows."""
    (text, expected), report = DOMINOES, bench.scratch / "peak"
    time = ("time", "-f", "%M", "-o", report)
    for name, source in [("lines", bench.stream), ("files", bench.folder)]:
        for count in (10_000, 100_000):
            done = bench.run("batch", source(text, count), wrapper=time)
            checked(done, count, expected)
            peak = int(report.read_text()) / 1024
            print(f"memory: {peak:.1f} MiB for {count:,} {name}")


def checkpoint(bench: Bench) -> None:
    """Runs with and without a checkpoint take turns."""
    saved, big = bench.scratch / "checkpoint", bench.puzzles[0]
    cases = {
        "Soma cubes": (["batch", str(bench.somas())], SOMAS, SOMA),
        big: (["count", *big.split(), "--kernel", bench.kernel], 1, REFERENCE[big]),
    }
    for name, (args, count, expected) in cases.items():
        costs = []
        for _ in range(bench.rounds):
            saved.unlink(missing_ok=True)
            plain = checked(bench.run(*args), count, expected)
            saving = checked(bench.run(*args, "--checkpoint", saved), count, expected)
            costs.append(saving.elapsed / plain.elapsed - 1)
        print(f"checkpoint: {spread(costs, '+.1%')} on a {args[0]} of {name}")


def estimate(bench: Bench) -> None:
    """A puzzle that the default budget counts exactly is also sampled, with a smaller one."""
    for puzzle in bench.puzzles:
        args = [*puzzle.split(), "--kernel", bench.kernel]
        real = checked(bench.run("count", *args), 1, REFERENCE[puzzle]).elapsed
        if real < 1:
            print(f"estimate: {puzzle} takes only {real:.2f} s")
            continue
        for budget in (2.0, real / 5):
            done = bench.run("estimate", *args, "--budget", budget)
            [found] = done.rows()
            ratio = (found["seconds"]["expected"] or 0) / real
            solutions = found["solutions"]["expected"] / REFERENCE[puzzle][0]
            print(
                f"estimate: {puzzle}, {found['kernel']}, {real:.1f} s: "
                f"time x{ratio:.2f}, solutions x{solutions:.2f}, "
                f"{'counted' if found['exact'] else 'sampled'} in {done.elapsed:.1f} s"
            )
            if not found["exact"]:
                break


def shards(bench: Bench) -> None:
    """Each shard's whole process is timed, by CPU time, which other programs hardly disturb."""
    flags = ["count", "ct", "--kernel", "classic", "--shard"]
    runs = [bench.run(*flags, f"{index}/64") for index in range(64)]
    results = "".join(it.output for it in runs)
    merged = run([bench.quader, "merge", "-", "--json"], text=results)
    checked(merged, 1, REFERENCE["ct"])
    seconds = [it.processor for it in runs]
    nodes = [it.rows()[0]["nodes"] for it in runs]
    for name, values in [("seconds", seconds), ("nodes", nodes)]:
        mean = statistics.mean(values)
        print(
            f"shards: up to {max(values) / mean:.2f} times {mean:,.2f} {name}, the mean"
        )


def main() -> None:
    parts = {it.__name__: it for it in (speed, memory, checkpoint, estimate, shards)}
    parser = arguments(__doc__)
    parser.add_argument("part", nargs="*", help="all if none is named")
    parser.add_argument("--quader", type=program, default=str(RELEASE))
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--kernel", default="auto", help="for the reference puzzles")
    parser.add_argument("--puzzle", action="append", choices=REFERENCE)
    args = parser.parse_args()
    if unknown := set(args.part) - set(parts):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    with tempfile.TemporaryDirectory() as scratch:
        puzzles = args.puzzle or list(REFERENCE)
        bench = Bench(args.quader, Path(scratch), args.rounds, args.kernel, puzzles)
        for name in args.part or parts:
            parts[name](bench)


if __name__ == "__main__":
    main()
