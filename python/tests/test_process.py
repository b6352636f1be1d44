"""Threads, signals, forks and the `quader` command."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
import quader

COMMAND = Path(sys.executable).with_name("quader")
# Neither can be counted in a lifetime.
ENDLESS = quader.Puzzle("pentacubes", copies="0-1", box="5x5x5")
SMALL_BUT_ENDLESS = quader.Puzzle("pentacubes", copies="0-1", box="4x4x5")


def busy_seconds():
    start = time.process_time()
    time.sleep(0.2)
    return time.process_time() - start


def comes_to_rest():
    return any(busy_seconds() < 0.005 for _ in range(150))


@pytest.mark.parametrize(
    "search",
    [
        lambda: quader.count(ENDLESS),
        lambda: quader.count(SMALL_BUT_ENDLESS, threads=1),
        lambda: next(quader.solve(SMALL_BUT_ENDLESS, min_level=1000)),
        lambda: next(quader.batch(SMALL_BUT_ENDLESS)),
        lambda: quader.design({"box": "4x4x4"}, 4, time=3600),
        lambda: quader.cryptarithm(
            "ABCDEFG*HIJKLM=NOPQRSTUVWXYZ", base=36, timeout=None
        ),
    ],
)
def test_ctrl_c_from_another_thread_stops_a_search(search):
    # The timer's thread runs only if the search has let go of the GIL.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt) as kept:
        search()
    signal.signal(signal.SIGINT, before)
    assert comes_to_rest(), kept
    assert quader.count("soma").solutions == 240


def test_a_listing_is_lazy_and_ends_when_it_is_dropped():
    solutions = quader.solve("dominoes", copies="any", box="12x12")
    assert len(next(solutions).pieces) == 72
    del solutions
    assert comes_to_rest()


@pytest.mark.parametrize(
    "start",
    [
        lambda: quader.batch(["soma", ENDLESS]),
        lambda: quader.batch("pentacubes", choose=5, box="1x5x5", threads=1),
        lambda: quader.solve("pentacubes", copies="0-1", box="5x5x5", threads=1),
    ],
)
def test_a_generator_that_is_kept_stops_computing(start):
    kept = start()
    next(kept)
    assert comes_to_rest()


def test_python_can_exit_in_mid_search():
    code = "import quader; kept = quader.solve('bedlam'); next(kept)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True)
    assert done.stderr == b""


def interrupted_count():
    signal.signal(signal.SIGALRM, lambda *_: sys.exit(7))
    signal.setitimer(signal.ITIMER_REAL, 0.3)
    quader.count(SMALL_BUT_ENDLESS)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_hears_signals_too():
    quader.count("soma")
    child = multiprocessing.get_context("fork").Process(target=interrupted_count)
    child.start()
    child.join(60)
    child.kill()
    assert child.exitcode == 7


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize(
    "start",
    [
        lambda: quader.solve("soma"),
        lambda: (
            row["name"] for row in quader.batch("pentominoes", choose=4, box="4x5")
        ),
    ],
)
def test_parent_and_child_both_go_on_with_a_generator(start):
    expected, kept = list(start()), start()
    assert next(kept) == expected[0]

    def go_on():
        assert list(kept) == expected[1:]

    child = multiprocessing.get_context("fork").Process(target=go_on)
    child.start()
    child.join(60)
    child.kill()
    assert child.exitcode == 0
    go_on()


def start(*words):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}

    def hear_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    # A shell's background job, as in CI, would hand down an ignored SIGINT.
    return subprocess.Popen([COMMAND, *words], preexec_fn=hear_ctrl_c, **pipes)  # noqa: PLW1509


@pytest.mark.parametrize(
    ("words", "code", "shown"),
    [
        (["count", "soma"], 0, "240 solutions"),
        (["--version"], 0, f"quader {quader.__version__}"),
        (["count", "somma"], 1, "no such file"),
        (["count", b"\xff"], 1, "no such file"),
        (["count", "--wibble"], 2, "Usage: quader count"),
        (["batch", "bedlam", "--timeout", "1ms"], 3, "ran out of time"),
    ],
)
def test_the_command_answers_with_its_exit_code(words, code, shown):
    with start(*words) as command:
        assert shown in "".join(command.communicate())
    assert command.returncode == code


# It starts at once, and cannot end unless its megabytes are read.
LISTING = ["solve", "soma", "--symmetry", "none", "--json"]


def test_the_command_ends_quietly_on_a_closed_pipe():
    with start(*LISTING) as command:
        command.stdout.readline()
        command.stdout.close()
        assert (command.wait(), command.stderr.read()) == (0, "")


def test_the_command_dies_by_ctrl_c():
    with start(*LISTING) as command:
        command.stdout.readline()
        command.send_signal(signal.SIGINT)
        assert "interrupted" in command.communicate()[1]
    assert command.returncode == -signal.SIGINT
