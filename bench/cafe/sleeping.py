"""A café with many tables that nobody is at, beside an empty one: `python -m bench.cafe.sleeping`.

Each table has the whole log of a match in progress, and players of its own. The two cafés take
turns to start. Memory is read once each has done a round of its housekeeping.
"""

from __future__ import annotations

import argparse
import asyncio
import os
import random
import statistics
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sqlalchemy import func, select

from joodi_cafe.store import schema
from joodi_cafe.store import tables as stored
from joodi_cafe.store.database import Database
from joodi_cafe.worker import HOUSEKEEPING
from support.cafe import sqlite_in
from support.cafe_process import CafeProcess

from .devices import Crowd, Table
from .load import fill, in_mid_match
from .recordings import Recording, recordings
from .usage import cpu_seconds, resident_mb

TARGET = 1.2
RECORDINGS = 100


class Start(NamedTuple):
    seconds: float
    memory: float  # MB
    idle_cpu: float  # of a core


def add_sleepers(url: str, recorded: list[Recording], count: int) -> None:
    rooms = sorted(os.urandom(16).hex() for _ in range(count))  # in order, which is much faster
    database = Database(url)
    with database.engine.begin() as connection:
        for room, (recording, stage) in zip(rooms, in_mid_match(recorded, count, 1)):
            players = [random.randbytes(32).hex() for _ in recording.seeds]
            stored.append(connection, recording.stored(stage, room, players), "")
    database.engine.dispose()


def counted(url: str) -> tuple[int, int]:
    """Tables, and the rows of their logs."""
    engine = Database(url).engine
    with engine.connect() as connection:
        tables, rows = connection.execute(
            select(func.count(), func.sum(schema.tables.c.length))
        ).one()
    engine.dispose()
    return tables, rows


def started(url: str) -> Start:
    began = time.monotonic()
    with CafeProcess(database=url) as cafe:
        seconds, pid, rest = time.monotonic() - began, cafe.process.pid, HOUSEKEEPING + 0.5
        cpu = cpu_seconds(pid)
        time.sleep(rest)
        return Start(seconds, resident_mb(pid), (cpu_seconds(pid) - cpu) / rest)


async def wake(url: str, tables: list[Table]) -> list[float]:
    """Seconds from connecting until all of a table's players have entered it."""
    times = []
    with CafeProcess(database=url) as cafe:
        for table in tables:
            async with Crowd([table], [cafe.url]) as crowd:
                began = time.monotonic()
                await crowd.sit_down()
                times.append(time.monotonic() - began)
                await crowd.play(0, 1)
            assert table.moves, table.problems
    return times


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=5)
    asked = parser.parse_args()
    recorded = recordings(min(RECORDINGS, asked.tables))
    woken = [Table(*each) for each in in_mid_match(recorded, min(25, asked.tables), 1)]
    with TemporaryDirectory() as one, TemporaryDirectory() as other:
        empty, full = sqlite_in(Path(one)), sqlite_in(Path(other))
        fill(empty, [])
        fill(full, woken)
        add_sleepers(full, recorded, asked.tables - len(woken))
        size = sum(path.stat().st_size for path in Path(other).iterdir())
        rounds = [(started(empty), started(full)) for _ in range(asked.rounds)]
        print("{} tables, {} rows of logs, {:.0f} MB".format(*counted(full), size / 1e6))
        waking = asyncio.run(wake(full, woken))
    without, with_them = (Start(*map(statistics.median, zip(*each))) for each in zip(*rounds))
    for name, each in (("empty", without), ("full", with_them)):
        print(
            f"{name}: starts in {1e3 * each.seconds:.0f} ms, then holds {each.memory:.1f} MB"
            f" and uses {each.idle_cpu:.1%} of a core"
        )
    ratios = with_them.seconds / without.seconds, with_them.memory / without.memory
    print("start-up {:.2f}×, memory {:.2f}× (target: at most {:g})".format(*ratios, TARGET))
    median, worst = 1e3 * statistics.median(waking), 1e3 * max(waking)
    print(f"waking one of {len(waking)} tables: median {median:.0f} ms, worst {worst:.0f} ms")
    return 0 if max(ratios) <= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
