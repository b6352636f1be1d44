#!/usr/bin/env python3
"""Times quader beside other packing programs, one thread each, and prints a table.

    scripts/compare_peers.py target/release/quader burr.xmpuzzle \\
        --burrtools ~/burrTxt --polycube ~/polycube --cap 10 --cap 'polycube@ct*=60'

Only the peers whose paths are given take part. A time is the processor time of the whole
process; writing a peer's input, symmetry break included, is not timed. A peer's time
counts only if its count equals quader's; otherwise the exit status is 1. Needs Linux.

TetrisCube and ctPuzzle have their puzzle and their number of threads compiled in: build
them for one thread, and TetrisCube without MAX_SOLUTIONS_T.
"""

import argparse
import re
import sys
import tempfile
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from subprocess import CalledProcessError

from measure import arguments, program
from peers.programs import PEERS
from peers.puzzles import BOXES, Puzzle, problems_in, write_box
from peers.table import Row, markdown
from peers.timing import RunError, Step, Timing, measure, run_steps

DEFAULT_CAP = 60
QUADER_CAP = 3600
# A peer that misses why a puzzle has no solution may search for ever.
NO_SOLUTION_CAP = 1


@dataclass(frozen=True)
class Cap:
    peers: str
    puzzles: str
    seconds: int


def parse_cap(text: str) -> Cap:
    found = re.fullmatch(r"(?:([^@=]*)(?:@(.+))?=)?(\d{1,9})", text)
    if not found:
        raise argparse.ArgumentTypeError(f"{text} is not [PEER[@PUZZLE]=]SECONDS")
    cap = Cap(found[1] or "*", found[2] or "*", int(found[3]))
    if not any(fnmatchcase(peer, cap.peers) for peer in PEERS):
        raise argparse.ArgumentTypeError(f"the peers are {', '.join(PEERS)}")
    return cap


def cap_for(caps: list[Cap], peer: str, puzzle: Puzzle) -> int:
    for cap in reversed(caps):
        if fnmatchcase(peer, cap.peers) and fnmatchcase(puzzle.name, cap.puzzles):
            return cap.seconds
    return DEFAULT_CAP


def parse_arguments() -> argparse.Namespace:
    parser = arguments(__doc__)
    parser.epilog = "Built-in puzzles:\n  " + "\n  ".join(BOXES)
    parser.add_argument("quader", type=program, help="a release build")
    parser.add_argument("files", nargs="*", type=Path, help="further .xmpuzzle files")
    for name, peer in PEERS.items():
        parser.add_argument(
            f"--{name}", type=program, metavar="PATH", help=f"run {peer.title}"
        )
    parser.add_argument(
        "--only",
        action="append",
        metavar="PUZZLE",
        help="run only this puzzle; may be repeated, and may hold * and ?",
    )
    parser.add_argument(
        "--cap",
        action="append",
        type=parse_cap,
        default=[],
        metavar="[PEER[@PUZZLE]=]SECONDS",
        help=f"stop a peer after this time (default: {DEFAULT_CAP}), or skip it with 0; "
        "names may hold * and ?, and the last cap that matches holds",
    )
    return parser.parse_intermixed_args()


def chosen_puzzles(args: argparse.Namespace, folder: Path) -> list[Puzzle]:
    given = [it for file in args.files for it in problems_in(file, args.quader)]
    names = [*BOXES, *(puzzle.name for puzzle in given)]
    patterns = args.only or ["*"]
    for pattern in [*patterns, *(cap.puzzles for cap in args.cap)]:
        if not any(fnmatchcase(name, pattern) for name in names):
            raise ValueError(f"no puzzle is named {pattern}")
    chosen = {name for name in names if any(fnmatchcase(name, p) for p in patterns)}
    boxes = [write_box(name, args.quader, folder) for name in BOXES if name in chosen]
    return boxes + [puzzle for puzzle in given if puzzle.name in chosen]


def quader_step(quader: Path, puzzle: Puzzle, symmetry: str) -> Step:
    flags = ["--threads", "1", "--json", "--symmetry", symmetry]
    source: list[str | Path] = [puzzle.file, "--problem", str(puzzle.problem)]
    return Step([quader, "count", *flags, *source], r'"solutions":(\d+)')


def note(puzzle: Puzzle, who: str, result: Timing | str) -> None:
    if isinstance(result, Timing):
        outcome = "stopped" if result.count is None else f"counted {result.count}"
        result = f"{outcome} after {result.seconds:.3f} s"
    print(f"{puzzle.name}: {who}: {result}", file=sys.stderr)


def compare(
    puzzle: Puzzle, peers: list[str], args: argparse.Namespace, folder: Path
) -> Row:
    ours = measure([quader_step(args.quader, puzzle, "full")], QUADER_CAP, folder)
    note(puzzle, "quader", ours)
    if ours.count is None:
        raise RunError(f"{puzzle.name}: quader did not finish in {QUADER_CAP} s")
    counts: dict[str, int | None] = {"full": ours.count}

    def expected(symmetry: str) -> int | None:
        if symmetry not in counts:
            step = quader_step(args.quader, puzzle, symmetry)
            counts[symmetry] = run_steps([step], QUADER_CAP, folder).count
        return counts[symmetry]

    def run_peer(name: str, steps: list[Step], cap: int) -> Timing | str:
        try:
            timing = measure(steps, cap, folder)
        except RunError as error:
            note(puzzle, name, str(error))
            return "failed"
        note(puzzle, name, timing)
        symmetry = PEERS[name].symmetry
        if timing.count is not None and timing.count != expected(symmetry):
            note(puzzle, name, f"the count differs from quader's {expected(symmetry)}")
            return "count differs"
        return timing

    results = {}
    for name in peers:
        cap = cap_for(args.cap, name, puzzle)
        if ours.count == 0:
            cap = min(cap, NO_SOLUTION_CAP)
        if cap and (steps := PEERS[name].steps(getattr(args, name), puzzle)):
            results[name] = run_peer(name, steps, cap)
    return Row(puzzle.name, ours, results)


def main() -> None:
    args = parse_arguments()
    peers = [name for name in PEERS if getattr(args, name)]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        try:
            puzzles = chosen_puzzles(args, folder)
            rows = [compare(puzzle, peers, args, folder) for puzzle in puzzles]
        except (ValueError, RunError, CalledProcessError) as error:
            sys.exit(f"error: {error}")
    print(markdown(rows, peers))
    if any(isinstance(result, str) for row in rows for result in row.peers.values()):
        sys.exit(1)


if __name__ == "__main__":
    main()
