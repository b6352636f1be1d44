"""What the measuring scripts share: their arguments, a timed run, and a spread. Needs Linux."""

import argparse
import json
import math
import os
import select
import signal
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
RELEASE = ROOT / "target/release/quader"


def arguments(description: str | None) -> argparse.ArgumentParser:
    style = argparse.RawDescriptionHelpFormatter
    return argparse.ArgumentParser(description=description, formatter_class=style)


def program(text: str) -> Path:
    if not (Path(text).is_file() and os.access(text, os.X_OK)):
        raise argparse.ArgumentTypeError(f"{text} is not a program")
    return Path(text).resolve()


@dataclass(frozen=True)
class Run:
    output: str
    # None if the cap ended the run.
    status: int | None
    elapsed: float
    processor: float
    # No child's peak is lower than that of its script, about 15 MB.
    megabytes: float

    def rows(self) -> list[Any]:
        """The lines of JSON of a run that had to succeed."""
        if self.status != 0:
            raise SystemExit(f"error: a run ended with status {self.status}")
        return [json.loads(line) for line in self.output.splitlines()]


def processor_seconds(process: int) -> float:
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def run(
    command: Iterable[object], cap: float = math.inf, text: str = "", **options: Any
) -> Run:
    """Gives `text` to a whole process, and stops it after `cap` seconds of processor time."""
    with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as out:
        stdin.write(text.encode())
        stdin.seek(0)
        words, start, is_stopped = list(map(str, command)), time.perf_counter(), False
        with subprocess.Popen(words, stdin=stdin, stdout=out, **options) as process:
            ended = os.pidfd_open(process.pid)
            while not is_stopped and not select.select([ended], [], [], 0.02)[0]:
                if is_stopped := processor_seconds(process.pid) > cap:
                    os.kill(process.pid, signal.SIGKILL)
            _, status, usage = os.wait4(process.pid, 0)
            elapsed = time.perf_counter() - start
            os.close(ended)
        out.seek(0)
        output = out.read().decode(errors="replace")
    code = None if is_stopped else os.waitstatus_to_exitcode(status)
    processor = usage.ru_utime + usage.ru_stime
    return Run(output, code, elapsed, processor, usage.ru_maxrss * 1024 / 1e6)


def spread(values: list[float], style: str) -> str:
    median, low, high = statistics.median(values), min(values), max(values)
    return f"{median:{style}} ({low:{style}} to {high:{style}})"
