#!/usr/bin/env python3
"""Recomputes Bill Cutler's figures for six-piece burrs, and fails if one differs.

    scripts/six_piece_burrs.py [--quader PATH] [--length N] [PART ...]

It makes the pieces from their definition. A stick is 2x2 in section; of its four middle
slices, the upper half of all and the lower half of the inner two may be cut away.
"""

import itertools
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from measure import RELEASE, arguments, program

# The middle of a stick, and of a burr, lies between -1 and 0.
Cell = tuple[int, ...]
# The cells that are cut from a stick along x.
Notches = frozenset[Cell]
# One of the six places of a stick: its axis, and -1 or 1 for its side.
Place = tuple[int, int]

SECTION = list(itertools.product((0, 1), repeat=2))
REMOVABLE = [(x, y, z) for x in range(-2, 2) for y, z in SECTION if z or x in (-1, 0)]
PLACES = list(itertools.product(range(3), (-1, 1)))


def stick(length: int, notches: Notches = frozenset()) -> set[Cell]:
    along = range(-length // 2, length // 2)
    cells: set[Cell] = {(x, y, z) for x in along for y, z in SECTION}
    return cells - notches


def laid(cells: Iterable[Cell], place: Place) -> set[Cell]:
    """A stick's cells in a burr, with its upper half inside."""
    axis, side = place
    along_x = ((x, y - 1, 1 - z if side > 0 else z - 2) for x, y, z in cells)
    return {cell[axis:] + cell[:axis] for cell in along_x}


def is_connected(cells: set[Cell]) -> bool:
    rest = set(cells)
    front = [rest.pop()]
    while front:
        x, y, z = front.pop()
        for d in (-1, 1):
            near = rest & {(x + d, y, z), (x, y + d, z), (x, y, z + d)}
            rest -= near
            front += near
    return not rest


def notchings() -> list[Notches]:
    """Every way to cut a stick that leaves it in one piece."""
    choices = itertools.product((False, True), repeat=len(REMOVABLE))
    cuts: Iterator[Notches] = (
        frozenset(itertools.compress(REMOVABLE, chosen)) for chosen in choices
    )
    return [notches for notches in cuts if is_connected(stick(6, notches))]


def canonical(notches: Notches) -> tuple[Cell, ...]:
    """The same for a piece whichever way it is turned."""
    forms: list[tuple[Cell, ...]] = []
    for _ in range(4):
        notches = frozenset((x, z, 1 - y) for x, y, z in notches)
        flipped = ((-1 - x, 1 - y, z) for x, y, z in notches)
        forms += [tuple(sorted(notches)), tuple(sorted(flipped))]
    return min(forms)


def mirrored(notches: Notches) -> Notches:
    return frozenset((-1 - x, y, z) for x, y, z in notches)


def is_notchable(notches: Notches) -> bool:
    """Whether a saw can make the piece: each cut goes right across the stick."""
    return all(
        (x, 1 - y, z) in notches or (x, y, 1 - z) in notches for x, y, z in notches
    )


def cells_line(cells: Iterable[Cell], mark: str = "") -> str:
    return "cells " + " ".join(f"{x},{y},{z}{mark}" for x, y, z in sorted(cells)) + "\n"


def target(length: int, *, holes: bool) -> str:
    """With `holes`, the cells that cannot be seen may stay empty."""
    sticks = Counter(cell for place in PLACES for cell in laid(stick(length), place))
    outer = (cell for cell, owners in sticks.items() if owners == 1)
    inner = (cell for cell, owners in sticks.items() if owners > 1)
    return "target\n" + cells_line(outer) + cells_line(inner, ":+" if holes else "")


def images(cells: set[Cell]) -> list[int]:
    """A placed stick as bits, under the 12 rotations of a burr and its 12 mirrors."""
    flips = sorted(itertools.product((0, 1), repeat=3), key=lambda flip: sum(flip) % 2)
    bits = []
    for flip, axis in itertools.product(flips, range(3)):
        turned = (cell[axis:] + cell[:axis] for cell in cells)
        moved = ([2 - v if f else 3 + v for v, f in zip(cell, flip)] for cell in turned)
        bits.append(sum(1 << 36 * x + 6 * y + z for x, y, z in moved))
    return bits


class Stick(NamedTuple):
    """A stick in its place."""

    notches: Notches
    images: list[int]
    text: str


Burr = tuple[Stick, ...]


def solid_burrs(cuts: list[Notches], sides: tuple[int, ...]) -> list[Burr]:
    """The solid burrs that might split along x, with their places on these `sides`.

    With no hole, the first move parts the two sticks along its axis: were they on one
    side, a stick of the other would be cut in two or hit the uncut cells of a third.
    Each of the two takes its whole outline along, so the other side has no cell in it.
    """
    outlines = [laid(stick(6), place) for place in PLACES]
    burrs: list[tuple[int, Burr]] = [(0, ())]
    for index in reversed(range(len(PLACES))):
        # The cells that no stick after this one can fill.
        last = images(outlines[index].difference(*outlines[:index]))[0]
        barred = outlines[sides.index(-sides[index])]
        fitting = defaultdict(list)
        for notches in cuts:
            cells = laid(stick(6, notches), PLACES[index])
            if not cells & barred:
                text = f"piece P{index} fixed\n{cells_line(cells)}"
                part = Stick(notches, images(cells), text)
                fitting[part.images[0] & last].append(part)
        burrs = [
            (filled | part.images[0], (*burr, part))
            for filled, burr in burrs
            for part in fitting[last & ~filled]
            if not filled & part.images[0]
        ]
    return [burr for _, burr in burrs]


def used(solution: dict[str, Any]) -> Counter[int]:
    return Counter(int(piece["name"][1:]) for piece in solution["pieces"])


class Study:
    """Asks quader, and compares its figures with the published ones."""

    def __init__(self, quader: Path, length: int) -> None:
        self.quader, self.length, self.agrees = quader, length, True
        self.notchings = notchings()
        self.pieces = list({canonical(it): it for it in self.notchings}.values())
        self.notchable = [n for n, it in enumerate(self.pieces) if is_notchable(it)]

    def check(self, what: str, found: int, published: int) -> None:
        verdict = "as published" if found == published else f"PUBLISHED: {published:,}"
        print(f"{what}: {found:,} ({verdict})", flush=True)
        self.agrees &= found == published

    def ask(self, text: str, *flags: str) -> Iterator[dict[str, Any]]:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "burrs.quader")
            file.write_text(text)
            command = [str(self.quader), *flags, str(file), "--moves=slides", "--json"]
            with (
                Path(folder, "messages").open("w+") as messages,
                subprocess.Popen(
                    command, stdout=subprocess.PIPE, stderr=messages
                ) as process,
            ):
                yield from map(json.loads, process.stdout or ())
                failed = process.wait()
                messages.seek(0)
                said = messages.read()
        if failed or "undecided" in said:
            sys.exit(f"quader {flags[0]}: {said}")

    def puzzles(self, choices: Iterable[dict[int, str]], *, holes: bool = True) -> str:
        """A problem for each choice, which gives pieces and their copies."""
        text = []
        for part, choice in enumerate(choices):
            text += [f"puzzle part{part}\n", target(self.length, holes=holes)]
            for number, copies in choice.items():
                cells = stick(self.length, self.pieces[number])
                text += [f"piece P{number} copies {copies}\n", cells_line(cells)]
        return "".join(text)

    def by_first_piece(self) -> Iterator[dict[int, str]]:
        """Cuts "any six notchable pieces" into choices that share no burr, even mirrored.

        Most use their first piece once, and then quader need not search a burr's images.
        """
        rest = {canonical(self.pieces[n]): n for n in reversed(self.notchable)}
        while rest:
            _, first = rest.popitem()
            twin = rest.pop(canonical(mirrored(self.pieces[first])), None)
            others = dict.fromkeys(rest.values(), "0-6")
            if twin is None:
                cases = [{first: "1"}, {first: "2-6"}]
            else:
                pairs = [("1", "1"), ("2-6", "0-1"), ("2-6", "2-6")]
                cases = [{first: "1"}, *({first: a, twin: b} for a, b in pairs)]
            yield from (case | others for case in cases)

    def notchable_solid(self) -> None:
        self.check("pieces", len(self.pieces), 837)
        self.check("notchable pieces", len(self.notchable), 59)
        text = self.puzzles([dict.fromkeys(self.notchable, "0-6")], holes=False)
        burrs = [used(it) for it in self.ask(text, "solve", "--symmetry", "rotation")]
        self.check("solid notchable burrs that come apart", len(burrs), 314)
        self.check("pieces that they use", len(set().union(*burrs)), 25)

    def all_solid(self) -> None:
        """Of about 25 million solid burrs, quader judges those that may have a move."""
        candidates: dict[tuple[int, ...], tuple[Burr, int]] = {}
        # The sides of the other four sticks, up to symmetry.
        for others in ("++++", "+++-", "++--", "+-++", "+-+-"):
            sides = (-1, 1, *(1 if sign == "+" else -1 for sign in others))
            for burr in solid_burrs(self.notchings, sides):
                forms = [sorted(it) for it in zip(*(part.images for part in burr))]
                hands = {tuple(min(forms[:12])), tuple(min(forms[12:]))}
                candidates[min(hands)] = burr, len(hands)
        head, rest = target(6, holes=False), iter(candidates.values())
        merged, burrs, pieces = 0, 0, set[Notches]()
        while chunk := list(itertools.islice(rest, 2000)):
            text = "".join(
                f"puzzle burr{number}\n{head}" + "".join(it.text for it in burr)
                for number, (burr, _) in enumerate(chunk)
            )
            rows = self.ask(text, "batch", "--symmetry", "none")
            for (burr, both), row in zip(chunk, rows, strict=True):
                if row["apart"]:
                    merged, burrs = merged + 1, burrs + both
                    pieces |= {part.notches for part in burr}
        print(
            f"{len(candidates):,} judged; {merged:,} come apart, mirror images merged"
        )
        self.check("solid burrs that come apart", burrs, 119_979)
        pieces |= set(map(mirrored, pieces))
        self.check("pieces that they use", len(set(map(canonical, pieces))), 369)

    def notchable_with_holes(self) -> None:
        assemblies, levels = 0, Counter[int]()
        for count in self.ask(self.puzzles(self.by_first_piece()), "count"):
            assemblies += count["solutions"]
            levels.update({int(level): n for level, n in count["levels"].items()})
            self.agrees &= count["undecided"] == 0
        self.check("notchable assemblies", assemblies, 13_354_991)
        print(f"{levels.total():,} come apart, by level: {sorted(levels.items())}")
        self.check("top level", max(levels), 10)

    def notchable_unique(self) -> None:
        """Only the pieces of a high solution can be a unique puzzle of a high level."""
        sets = {
            frozenset(used(solution).items())
            for choice in self.by_first_piece()
            for solution in self.ask(
                self.puzzles([choice]), "solve", "--min-level", "5"
            )
        }
        choices = [{number: str(copies) for number, copies in it} for it in sets]
        levels = [
            int(*row["levels"])
            for start in range(0, len(choices), 2000)
            for row in self.ask(
                self.puzzles(choices[start : start + 2000]), "batch", "--limit", "2"
            )
            if row["apart"] == 1
        ]
        self.check("top level of a unique solution", max(levels, default=0), 5)


def main() -> int:
    parts = {
        "solid": Study.notchable_solid,
        "all-solid": Study.all_solid,
        "notchable": Study.notchable_with_holes,
        "unique": Study.notchable_unique,
    }
    parser = arguments(__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(parts)}; default all")
    parser.add_argument("--quader", type=program, default=str(RELEASE))
    parser.add_argument("--length", type=int, choices=(6, 8, 10, 12), default=10)
    args = parser.parse_args()
    if unknown := set(args.parts) - set(parts):
        parser.error(f"{min(unknown)} is not one of {', '.join(parts)}")
    study = Study(args.quader, args.length)
    for name in args.parts or parts:
        before = os.times()
        parts[name](study)
        after = os.times()
        wall, cpu = after.elapsed - before.elapsed, sum(after[:4]) - sum(before[:4])
        print(f"{name}: {wall:.1f} s, {cpu:.1f} s of CPU\n")
    return 0 if study.agrees else 1


if __name__ == "__main__":
    sys.exit(main())
