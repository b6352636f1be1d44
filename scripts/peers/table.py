"""Writes the timings as Markdown."""

import math
from dataclasses import dataclass

from .programs import PEERS
from .timing import Timing


@dataclass(frozen=True)
class Row:
    puzzle: str
    quader: Timing
    # A peer that failed, or whose count differs, has a word in place of its timing.
    peers: dict[str, Timing | str]


def figure(value: float) -> str:
    """Three significant digits, with no exponent."""
    places = max(0, 2 - math.floor(math.log10(value)))
    return f"{value:,.{places}f}"


def bounded(value: float, capped: bool) -> str:
    return ("> " if capped else "") + figure(value)


def ratio(row: Row, timing: Timing) -> float:
    return timing.seconds / row.quader.seconds


def peer_cell(row: Row, peer: str) -> str:
    timing = row.peers.get(peer, "")
    if isinstance(timing, str):
        return timing
    capped = timing.count is None
    return f"{bounded(timing.seconds, capped)} ({bounded(ratio(row, timing), capped)}x)"


def best_peer_cell(row: Row) -> str:
    """A peer that was stopped early might have won, so its bound competes too."""
    timings = [timing for timing in row.peers.values() if isinstance(timing, Timing)]
    if not timings:
        return ""
    best = min(timings, key=lambda timing: timing.seconds)
    return bounded(ratio(row, best), best.count is None) + "x"


def table_line(cells: list[str]) -> str:
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


def markdown(rows: list[Row], peers: list[str]) -> str:
    titles = [PEERS[peer].title for peer in peers]
    head = ["puzzle", "solutions", "quader", *titles, "against the best peer"]
    body = [
        [
            row.puzzle,
            f"{row.quader.count:,}",
            figure(row.quader.seconds),
            *(peer_cell(row, peer) for peer in peers),
            best_peer_cell(row),
        ]
        for row in rows
    ]
    rule = ["---"] + ["---:"] * (len(head) - 1)
    legend = (
        "Seconds of processor time, and in brackets the ratio to quader's. "
        "`>` marks a run stopped at its cap, whose count is therefore unchecked. "
        "A blank means that the peer was not run on that puzzle."
    )
    table = map(table_line, [head, rule, *body])
    return "\n".join([*table, "", legend])
