#!/usr/bin/env python3
"""Times quader and OR-Tools CP-SAT on finding the two-word sums with one solution.

    pip install ortools
    scripts/compare_cpsat_riddles.py QUADER WORDS

WORDS has one word of the letters A to Z a line. quader does the whole list and grades it.
CP-SAT gets a random sample of the sums whose lengths and letters allow a solution, and stops
at a second one. Its own clock for the faster model is scaled up to all such sums.
"""

import itertools
import random
import statistics
import sys
from pathlib import Path

from compare_cpsat import AddSum, build_model, columns, one_equation, solve
from measure import arguments, program, run

Sum = tuple[str, str, str]


def sample_sums(words: list[str], size: int) -> tuple[list[Sum], float]:
    """Possible sums, and an estimate of how many there are."""
    rng = random.Random(1)
    pairs = list(itertools.combinations_with_replacement(words, 2))
    sums: list[Sum] = []
    draws = 0
    while len(sums) < size:
        draws += 1
        (a, b), total = rng.choice(pairs), rng.choice(words)
        if len(total) - max(len(a), len(b)) in (0, 1) and len(set(a + b + total)) <= 10:
            sums.append((a, b, total))
    return sums, len(pairs) * len(words) * size / draws


def is_unique(words: Sum, add_sum: AddSum) -> tuple[bool, float]:
    """CP-SAT's verdict, and its seconds."""
    terms = list(zip((1, 1, -1), words, strict=True))
    count, seconds = solve(build_model(terms, add_sum), 2)
    return count == 1, seconds


def run_quader(quader: Path, words: Path) -> tuple[set[Sum], float]:
    done = run([quader, "cryptarithm", "--generate", words, "--terms", "2", "--json"])
    sums = (row["puzzle"].split()[::2] for row in done.rows())
    return {(min(a, b), max(a, b), total) for a, b, total in sums}, done.elapsed


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("quader", type=program)
    parser.add_argument("words", type=Path)
    parser.add_argument("--sample", type=int, default=200)
    args = parser.parse_args()
    words = sorted(set(args.words.read_text().upper().split()))
    riddles, ours = run_quader(args.quader, args.words)
    sums, possible = sample_sums(words, args.sample)
    means = []
    for add_sum in (one_equation, columns):
        verdicts = [is_unique(words, add_sum) for words in sums]
        for one, (unique, _) in zip(sums, verdicts, strict=True):
            if unique != (one in riddles):
                sys.exit(f"the programs disagree on {one}")
        means.append(statistics.mean(seconds for _, seconds in verdicts))
    some = random.Random(1).sample(sorted(riddles), min(len(riddles), 50))
    if not all(is_unique(riddle, columns)[0] for riddle in some):
        sys.exit("CP-SAT rejects one of quader's riddles")
    theirs = min(means) * possible
    print("riddles\tpossible_sums\tquader_s\tcpsat_s\tratio")
    ratio = theirs / ours
    print(f"{len(riddles)}\t{possible:.0f}\t{ours:.2f}\t{theirs:.0f}\t{ratio:.0f}")


if __name__ == "__main__":
    main()
