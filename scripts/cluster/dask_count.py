#!/usr/bin/env python3
"""Counts a puzzle in shards on a Dask cluster, retries those that fail, and merges the results.

Needs `pip install "dask[distributed]"`, and quader here and on every worker. Examples:

  dask_count.py --workers 4 --shards 64 -- ct
  dask_count.py --scheduler tcp://head:8786 --shards 256 -- - < big.quader

With - as the puzzle, standard input is sent to the workers, so they need no shared files.
"""

from __future__ import annotations

import argparse
import contextlib
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from distributed import Client, Future, Worker, get_worker

MIB = 1 << 20
# A shard's --memory unless one is given, and what its shell and file cache take beyond it.
DEFAULT_MEMORY = 768 * MIB
EXTRA_MEMORY = 64 * MIB
# The names of the Dask resources that a shard takes.
THREADS, MEMORY = "quader-threads", "quader-memory"

POLL_SECONDS = 0.2
SECONDS_TO_STOP = 10
LONGEST_REST_SECONDS = 30
# A shard that sees more workers die than this is taken to be the cause.
MOST_DEATHS = 3


@dataclass(frozen=True)
class Job:
    """What all shards of a count have in common."""

    command: list[str]
    shards: int
    threads: int
    memory: int
    checkpoints: Path | None
    stdin: bytes


@contextlib.contextmanager
def tied_to_this_process(child: int) -> Iterator[None]:
    """Kills `child` if this process dies meanwhile: it would keep its checkpoint locked."""
    watch = ["/bin/sh", "-c", f"read -r _ || kill -KILL {child}"]
    with subprocess.Popen(watch, stdin=subprocess.PIPE) as watcher:
        try:
            yield
        finally:
            watcher.communicate(b"\n")


def is_wanted() -> bool:
    """Dask cannot stop a running task. It marks one whose client cancelled it or went away."""
    worker = get_worker()
    task = worker.state.tasks.get(worker.get_current_task())
    return task is not None and task.state != "cancelled"


def count_shard(job: Job, index: int) -> bytes:
    """Runs on a worker, and returns the shard's line of JSON."""
    command = [*job.command, "--shard", f"{index}/{job.shards}", "--json"]
    if job.checkpoints:
        job.checkpoints.mkdir(parents=True, exist_ok=True)
        command += ["--checkpoint", str(job.checkpoints / str(index))]
    with tempfile.TemporaryFile() as stdin:
        stdin.write(job.stdin)
        stdin.seek(0)
        count = subprocess.Popen(
            command, stdin=stdin, stdout=subprocess.PIPE, stderr=subprocess.PIPE
        )
    with count, tied_to_this_process(count.pid):
        while True:
            try:
                result, messages = count.communicate(timeout=POLL_SECONDS)
                break
            except subprocess.TimeoutExpired:
                if not is_wanted():
                    # Every finished unit is in the checkpoint already.
                    count.kill()
    # After 3, some solutions are undecided, which the merge reports.
    if count.returncode not in (0, 3):
        cause = messages.decode(errors="replace").strip()
        raise RuntimeError(f"exit {count.returncode}: {cause}")
    return result


async def declare_resources(dask_worker: Worker) -> dict[str, float]:
    """Runs on a worker, which offers its threads and memory unless it was started with an offer."""
    offer: dict[str, float] = {
        THREADS: dask_worker.state.nthreads,
        MEMORY: dask_worker.memory_manager.memory_limit or sys.maxsize,
    }
    offer = {
        name: dask_worker.state.total_resources.get(name, amount)
        for name, amount in offer.items()
    }
    await dask_worker.set_resources(**offer)
    return offer


@dataclass
class Shard:
    index: int
    failures: int = 0
    deaths: int = 0
    failed_on: set[str] = field(default_factory=set)


@dataclass
class Place:
    """A worker, as the client sees it."""

    share: dict[str, float]
    slots: int
    running: dict[Future[bytes], Shard] = field(default_factory=dict)
    finished: int = 0
    failures_in_a_row: int = 0
    rests_until: float = 0


class Dispatcher:
    """Hands out the shards one by one. Dask's own retries would go back to the same bad worker."""

    def __init__(self, client: Client, job: Job, retries: int) -> None:
        self.client, self.job, self.retries = client, job, retries
        self.waiting = [Shard(index) for index in range(job.shards)]
        self.places: dict[str, Place] = {}
        self.results: list[bytes] = []

    def run(self) -> bytes:
        """The results of the shards that finish."""
        self.take_roll()
        if not self.places:
            note("waiting for a worker")
        while self.waiting or self.running():
            for address, place in self.places.items():
                self.collect(address, place)
            for address, place in self.places.items():
                self.fill(address, place)
            time.sleep(POLL_SECONDS)
            self.take_roll()
        return b"".join(self.results)

    def stop(self) -> None:
        """Returns once the running shards have ended, so that their checkpoints are free."""
        keys = {future.key for future in self.running()}
        self.client.cancel(self.running())

        def is_busy(dask_worker: Worker) -> bool:
            return any(task.key in keys for task in dask_worker.state.executing)

        deadline = time.monotonic() + SECONDS_TO_STOP
        while time.monotonic() < deadline:
            if not any(self.client.run(is_busy, on_error="ignore").values()):
                return
            time.sleep(POLL_SECONDS)

    def running(self) -> list[Future[bytes]]:
        return [future for place in self.places.values() for future in place.running]

    def take_roll(self) -> None:
        alive = set(self.client.nthreads())
        for address in self.places.keys() - alive:
            for future, shard in self.places.pop(address).running.items():
                future.cancel()
                note(f"shard {shard.index} lost its worker {address}")
                shard.deaths += 1
                self.retry(shard)
        if new := list(alive - self.places.keys()):
            offers = self.client.run(declare_resources, workers=new, on_error="ignore")
            for address, offer in offers.items():
                self.places[address] = self.place_for(address, offer)

    def place_for(self, address: str, offer: dict[str, float]) -> Place:
        """A worker that is smaller than a shard takes one at a time."""
        need = {THREADS: self.job.threads, MEMORY: self.job.memory}
        if offer[MEMORY] < need[MEMORY]:
            note(f"warning: {address} has less memory than a shard; lower --memory")
        share = {name: min(need[name], offer[name]) for name in need}
        slots = min(offer[name] // share[name] if share[name] else 0 for name in need)
        return Place(share, int(slots))

    def fill(self, address: str, place: Place) -> None:
        def suits(shard: Shard) -> bool:
            return address not in shard.failed_on or shard.failed_on >= usable

        usable = {address for address, place in self.places.items() if place.slots}
        while len(place.running) < place.slots and time.monotonic() > place.rests_until:
            shard = next(filter(suits, self.waiting), None)
            if shard is None:
                return
            self.waiting.remove(shard)
            future = self.client.submit(
                count_shard,
                self.job,
                shard.index,
                workers=[address],
                resources=place.share,
                pure=False,
            )
            place.running[future] = shard

    def collect(self, address: str, place: Place) -> None:
        for future in [future for future in place.running if future.done()]:
            shard = place.running.pop(future)
            try:
                self.results.append(future.result(timeout=SECONDS_TO_STOP))
                place.finished += 1
                place.failures_in_a_row = 0
            except Exception as error:  # noqa: BLE001 (the merge names what stays missing)
                note(f"shard {shard.index} failed on {address}: {error}")
                self.blame(shard, address, place)
                self.retry(shard)

    def blame(self, shard: Shard, address: str, place: Place) -> None:
        """The worker rests. The shard loses a try, unless the worker is the likelier cause."""
        place.failures_in_a_row += 1
        rest = min(2**place.failures_in_a_row, LONGEST_REST_SECONDS)
        place.rests_until = time.monotonic() + rest
        shard.failed_on.add(address)
        some_worker_is_sound = any(
            other.slots and (other.finished or not other.failures_in_a_row)
            for other in self.places.values()
        )
        if place.finished or not some_worker_is_sound:
            shard.failures += 1

    def retry(self, shard: Shard) -> None:
        if shard.failures <= self.retries and shard.deaths <= MOST_DEATHS:
            self.waiting.insert(0, shard)
        elif not self.results:
            raise HopelessError(f"shard {shard.index} failed every try")


class HopelessError(Exception):
    """A shard used up its tries before any succeeded, so the others would fail alike."""


def note(message: str) -> None:
    print(message, file=sys.stderr)


def shard_memory(count: list[str]) -> int:
    """The bytes that `quader count` may take with these arguments."""
    size = re.search(
        r"(?:^|\0)--memory[=\0] *([0-9.]+) *([KMGT]?)", "\0".join(count), re.IGNORECASE
    )
    if not size:
        return DEFAULT_MEMORY + EXTRA_MEMORY
    unit: int = 1024 ** ["", "K", "M", "G", "T"].index(size[2].upper())
    return int(float(size[1]) * unit) + EXTRA_MEMORY


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    cluster = parser.add_mutually_exclusive_group(required=True)
    cluster.add_argument(
        "--scheduler", metavar="ADDRESS", help="use this running scheduler"
    )
    cluster.add_argument(
        "--workers", type=positive, help="start this many workers on this machine"
    )
    parser.add_argument(
        "--shards", type=positive, required=True, help="a few for each worker"
    )
    parser.add_argument(
        "--threads", type=positive, default=1, help="for each shard [1]"
    )
    parser.add_argument(
        "--retries", type=int, default=3, help="for a shard that fails [3]"
    )
    parser.add_argument(
        "--checkpoints", type=Path, metavar="FOLDER", help="save the work here"
    )
    parser.add_argument("--quader", default="quader", help="the program [quader]")
    parser.add_argument("--json", action="store_true", help="print the count as JSON")
    parser.add_argument(
        "count", nargs="+", help="after --, the arguments of `quader count`"
    )
    arguments = parser.parse_args()
    if not shutil.which(arguments.quader):
        parser.error(f"cannot find {arguments.quader}; give its path with --quader")
    return arguments


def connect(scheduler: str | None, workers: int | None, job: Job) -> Client:
    if scheduler:
        return Client(scheduler)
    return Client(
        n_workers=workers,
        threads_per_worker=job.threads,
        memory_limit=0,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
    )


def main() -> int:
    arguments = parse_arguments()
    has_memory = any(word.split("=")[0] == "--memory" for word in arguments.count)
    job = Job(
        command=[
            arguments.quader,
            "count",
            *arguments.count,
            *([] if has_memory else ["--memory", str(DEFAULT_MEMORY)]),
            "--threads",
            str(arguments.threads),
        ],
        shards=arguments.shards,
        threads=arguments.threads,
        memory=shard_memory(arguments.count),
        checkpoints=arguments.checkpoints and arguments.checkpoints.absolute(),
        stdin=sys.stdin.buffer.read() if "-" in arguments.count else b"",
    )
    for name in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        # Under nohup a hang-up must stay ignored.
        if name != signal.SIGHUP or signal.getsignal(name) != signal.SIG_IGN:
            signal.signal(name, signal.default_int_handler)
    try:
        with connect(arguments.scheduler, arguments.workers, job) as client:
            dispatcher = Dispatcher(client, job, arguments.retries)
            try:
                results = dispatcher.run()
            except (KeyboardInterrupt, HopelessError):
                dispatcher.stop()
                raise
    except KeyboardInterrupt:
        note("interrupted: the count is incomplete")
        return 130
    except (OSError, HopelessError) as error:
        note(f"error: {error}")
        return 1
    merge = [arguments.quader, "merge", "-", *(["--json"] if arguments.json else [])]
    return subprocess.run(merge, input=results, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
