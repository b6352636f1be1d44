"""Timeouts, checkpoints and progress."""

import threading
import time
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

import pytest
import quader

ENDLESS = quader.Puzzle("pentacubes", copies="0-1", box="5x5x5")
# It takes long enough to be stopped on the way.
BOARD = quader.Puzzle("pentominoes", box="3x4x5")


@pytest.mark.parametrize(
    "search",
    [
        lambda: quader.count(ENDLESS, timeout=0.1),
        lambda: quader.count(
            ENDLESS, timeout=timedelta(seconds=0.1), checkpoint="saved"
        ),
        lambda: list(quader.solve("dominoes", copies="any", box="12x12", timeout=0.1)),
        lambda: next(quader.solve(ENDLESS, min_level=1000, timeout=0.1)),
        lambda: quader.cryptarithm(
            "ABCDEFG*HIJKLM=NOPQRSTUVWXYZ", base=36, timeout=0.1
        ),
    ],
)
def test_a_search_that_runs_out_of_time_gives_no_result(search):
    with pytest.raises(quader.Timeout) as caught:
        search()
    assert isinstance(caught.value, TimeoutError)
    assert isinstance(caught.value, quader.Error)


def test_a_row_that_runs_out_of_time_has_no_count():
    [row] = quader.batch(ENDLESS, timeout=0.1)
    assert (row["status"], row["solutions"], row["total"]) == ("incomplete", None, None)


def test_a_search_that_ends_in_time_is_complete():
    assert quader.count("soma", timeout=600).solutions == 240
    assert len(list(quader.solve("soma", timeout=float("inf")))) == 240


class Enough(Exception):
    pass


def test_a_stopped_count_goes_on_from_its_checkpoint():
    seen = []

    def stop_early(share):
        seen.append((share, threading.current_thread()))
        if share > 0:
            raise Enough

    for file in ["saved", Path("saved")]:
        with pytest.raises(Enough):
            quader.count(BOARD, checkpoint=file, progress=stop_early, threads=1)
    shares, threads = zip(*seen, strict=True)
    assert shares[0] == 0 < shares[-2] <= shares[-1]
    assert set(threads) == {threading.current_thread()}


def test_a_count_that_was_stopped_many_times_is_exact():
    for attempt in range(100):
        with suppress(quader.Timeout):
            keys = {
                "box": "2x5x6",
                "checkpoint": "saved",
                "timeout": 0.01 * 1.5**attempt,
            }
            assert quader.count("pentominoes", **keys).solutions == 264
            break
    assert quader.count("pentominoes", **keys | {"timeout": None}).solutions == 264


def test_a_checkpoint_replaces_no_other_file():
    quader.count("soma", checkpoint="saved")
    Path("notes").write_text("mine")
    for file in map(Path, ["saved", "notes"]):
        before = file.read_bytes()
        with pytest.raises(quader.Error, match=file.name):
            quader.count("dominoes", copies=3, box="2x3", checkpoint=file)
        assert file.read_bytes() == before


def test_a_batch_goes_on_from_its_checkpoint():
    keys = {"choose": 3, "box": "3x5", "checkpoint": "saved"}
    first = next(quader.batch("pentominoes", **keys))
    rows = list(quader.batch("pentominoes", **keys))
    assert (len(rows), sum(row["solutions"] > 0 for row in rows)) == (220, 7)
    assert rows[0]["seconds"] == pytest.approx(first["seconds"], abs=2e-6)


@pytest.mark.parametrize("checkpoint", [None, "saved"])
def test_a_batch_that_has_rested_gives_each_row_once(checkpoint):
    boxes = ["2x1..3", "40x40", "2x4..5"]
    keys = {"copies": "any", "timeout": 1, "threads": 1, "checkpoint": checkpoint}
    totals = []
    for row in quader.batch("dominoes", box=boxes, **keys):
        totals.append(row["total"])
        time.sleep(0.5 if len(totals) == 1 else 0)
    assert totals == [1, 2, 3, None, 5, 8]


@pytest.mark.parametrize("keys", [{}, {"seed": 1}, {"take_apart": True}])
def test_a_listing_that_has_rested_gives_each_solution_once(keys):
    start, solutions = time.monotonic(), quader.solve("soma", **keys)
    first = next(solutions)
    time.sleep(0.5 + time.monotonic() - start)
    assert [first, *solutions] == list(quader.solve("soma", **keys))
