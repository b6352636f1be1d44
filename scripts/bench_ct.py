#!/usr/bin/env python3
"""Times whole processes that count the c't-Puzzle.

    scripts/bench_ct.py target/release/quader

The rows take turns, so a round lasts about a minute, most of it in the classic kernel.
Ratios are taken within each round. A wrong count is an error.
"""

import sys

from measure import Run, arguments, program, run, spread

COUNT = {"solutions": 409_963, "total": 1_639_852, "complete": True}
CLASSIC = "--threads 1 --kernel classic"
# By the best instruction set of a CPU, all that it has.
ISAS = {
    "portable": ["portable"],
    "neon": ["portable", "neon"],
    "avx2": ["portable", "avx2"],
    "avx512": ["portable", "avx2", "avx512"],
}


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("quader", type=program, help="a release build")
    parser.add_argument("--runs", type=int, default=5, help="of each row (default: 5)")
    args = parser.parse_args()
    if args.runs < 1:
        parser.error("--runs must be at least 1")
    # A quick benchmark tells the processor, its instruction sets and its clock.
    quick = "bench --quick --kernel classic --threads 1 --runs 1 --json"
    [record] = run([args.quader, *quick.split()]).rows()
    machine, clock_mhz = record["machine"], record["series"][0]["clock_mhz"]

    alone = [f"--threads 1 --isa {isa}" for isa in ISAS[machine["isa"]]]
    rows = [CLASSIC, *alone, "--threads 2", "--threads 1 --memory 64M"]
    runs: dict[str, list[Run]] = {flags: [] for flags in rows}
    for flags in rows * args.runs:
        count = run([args.quader, "count", "ct", "--json", *flags.split()])
        if {key: count.rows()[0].get(key) for key in COUNT} != COUNT:
            sys.exit(f"error: wrong count with {flags}: {count.output}")
        print(f"{flags}: {count.elapsed:.2f} s", file=sys.stderr)
        runs[flags].append(count)

    print(f"{machine['cpu']} at {clock_mhz:.0f} MHz. Every count was right.\n")
    print("| `quader count ct` | seconds | against classic | peak memory |")
    print("|---|--:|--:|--:|")
    for flags, own in runs.items():
        times = spread([it.elapsed for it in own], ".2f")
        gains = [slow.elapsed / it.elapsed for slow, it in zip(runs[CLASSIC], own)]
        peak = max(it.megabytes for it in own)
        print(f"| `{flags}` | {times} | {spread(gains, '.1f')} | {peak:.0f} MB |")


if __name__ == "__main__":
    main()
