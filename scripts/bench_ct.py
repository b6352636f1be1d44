#!/usr/bin/env python3
"""Times whole processes that count the c't-Puzzle.

    scripts/bench_ct.py target/release/quader

The rows take turns, so a round lasts about a minute, most of it in the classic kernel.
Ratios are taken within each round. A wrong count is an error. Needs Linux,
which gives no child a lower peak memory than this script's own, about 15 MB.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass, field
from typing import Any

COUNT = {"solutions": 409_963, "total": 1_639_852, "complete": True}
# By the best instruction set of a CPU, all that it has.
ISAS = {
    "portable": ["portable"],
    "neon": ["portable", "neon"],
    "avx2": ["portable", "avx2"],
    "avx512": ["portable", "avx2", "avx512"],
}


@dataclass
class Row:
    flags: str
    times: list[float] = field(default_factory=list)
    megabytes: float = 0

    def measure(self, quader: str) -> None:
        command = [quader, "count", "ct", "--json", *self.flags.split()]
        result, seconds, megabytes = run(command)
        if {key: result.get(key) for key in COUNT} != COUNT:
            sys.exit(f"error: wrong count with {self.flags}: {json.dumps(result)}")
        print(f"{self.flags}: {seconds:.2f} s", file=sys.stderr)
        self.times.append(seconds)
        self.megabytes = max(self.megabytes, megabytes)


def run(command: list[str]) -> tuple[dict[str, Any], float, float]:
    """A command's JSON, its seconds on the wall clock, and its peak memory in MB."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    seconds = time.perf_counter() - start
    if process.returncode != 0:
        sys.exit(f"error: {' '.join(command)} ended with status {process.returncode}")
    return json.loads(output), seconds, usage.ru_maxrss * 1024 / 1e6


def with_range(values: list[float], digits: int) -> str:
    middle, low, high = statistics.median(values), min(values), max(values)
    return f"{middle:.{digits}f} ({low:.{digits}f} to {high:.{digits}f})"


def print_times(rows: list[Row], classic: Row) -> None:
    print("| `quader count ct` | seconds | against classic | peak memory |")
    print("|---|--:|--:|--:|")
    for row in rows:
        gains = [slow / fast for slow, fast in zip(classic.times, row.times)]
        print(
            f"| `{row.flags}` | {with_range(row.times, 2)} "
            f"| {with_range(gains, 1)} | {row.megabytes:.0f} MB |"
        )


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("quader", help="a release build")
    parser.add_argument("--runs", type=int, default=5, help="of each row (default: 5)")
    args = parser.parse_args()
    if args.runs < 1:
        parser.error("--runs must be at least 1")
    if not (os.path.isfile(args.quader) and os.access(args.quader, os.X_OK)):
        parser.error(f"{args.quader} is not a program")
    args.quader = os.path.abspath(args.quader)
    return args


def main() -> None:
    args = parse_arguments()
    # A quick benchmark tells the processor, its instruction sets and its clock.
    quick = "bench --quick --kernel classic --threads 1 --runs 1 --json"
    record, _, _ = run([args.quader, *quick.split()])
    machine, clock_mhz = record["machine"], record["series"][0]["clock_mhz"]
    isas = ISAS[machine["isa"]]

    classic = Row("--threads 1 --kernel classic")
    alone = {isa: Row(f"--threads 1 --isa {isa}") for isa in isas}
    two = Row("--threads 2")
    tuned = [*alone.values(), two, Row("--threads 1 --memory 64M")]
    for row in [classic, *tuned] * args.runs:
        row.measure(args.quader)

    print(f"{machine['cpu']} at {clock_mhz:.0f} MHz. Every count was right.\n")
    print_times([classic, *tuned], classic)


if __name__ == "__main__":
    main()
