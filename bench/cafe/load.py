"""Many live tables at the café, beside a bare echo: `python -m bench.cafe.load`.

Tables of all five games are stored in mid-match. Their players connect, and play on. Times run from
when a move was due. Then the café is killed, and its database is held against all that it has said.
"""

from __future__ import annotations

import argparse
import asyncio
import math
import random
import resource
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from joodi.online.journal import Journal
from joodi.online.server.outcome import EventLogged
from joodi_cafe.store import tables as stored
from joodi_cafe.store.database import Database
from joodi_cafe.store.log_format import read_row
from support import postgres
from support.cafe import sqlite_in
from support.cafe_process import CafeProcess

from . import echo
from .devices import Crowd, EchoTable, Table
from .recordings import Recording, recordings
from .usage import cpu_seconds, resident_mb

TARGET = 0.25  # s, for 99% of the moves
TABLES_PER_RECORDING = 10
PEER_SECONDS = 20
# Every player has the same address here.
LIMITS = ("--limit=connections_per_address=1000000", "--limit=messages_per_address=1000000")
ECHO = (sys.executable, echo.__file__)


class Store(NamedTuple):
    url: str
    pid: int | None  # of its server


class Run(NamedTuple):
    seating: float  # s until everybody had entered
    seconds: float
    cpu: dict[str, float]  # s while they played
    memory: tuple[float, float]  # MB in all workers, empty and at the end


@contextmanager
def new_store(on_postgres: bool) -> Iterator[Store]:
    if on_postgres:
        with postgres.running_postgres() as server:
            url = server.new_database()
            with closing(echo.connect(url)) as database:
                assert database.execute("SHOW fsync").fetchone() == ("on",)
                own = database.execute("SELECT pg_read_file('postmaster.pid')").fetchone()[0]
            yield Store(url, int(own.split()[0]))
    else:
        with TemporaryDirectory() as folder:
            yield Store(sqlite_in(Path(folder)), None)


def in_mid_match(recorded: list[Recording], count: int, moves: int) -> list[tuple[Recording, int]]:
    rng, long_enough = random.Random(0), [each for each in recorded if len(each.actions) >= moves]
    chosen = islice(cycle(long_enough), count)
    return [(each, rng.randint(0, len(each.actions) - moves)) for each in chosen]


def fill(url: str, tables: Sequence[Table]) -> None:
    database = Database(url)
    database.migrate()
    with database.engine.begin() as connection:
        for table in tables:
            players = [device.player for device in table.devices]
            stored.append(connection, table.recording.stored(table.stage, table.room, players), "")
    database.engine.dispose()


def mismatched(url: str, tables: Sequence[Table]) -> int:
    """How many tables' stored matches differ from what their players were told."""
    engine, count = Database(url).engine, 0
    with engine.connect() as connection:
        for table in tables:
            log, journal = stored.read_log(connection, table.room), Journal(table.journal.terms)
            for event in map(read_row, log.rows if log else ()):
                if isinstance(event, EventLogged):
                    journal.add(event.event)
            count += journal.heads != table.journal.heads
    engine.dispose()
    return count


def run(
    start: Callable[[], CafeProcess],
    workers: int,
    store: Store,
    tables: Sequence[Table],
    pause: float,
    moves: int,
) -> Run:
    async def measure(running: list[CafeProcess]) -> Run:
        pids = [each.process.pid for each in running]

        def cpu() -> dict[str, float]:
            used = {"workers": sum(map(cpu_seconds, pids)), "generator": time.process_time()}
            return used | ({"PostgreSQL": cpu_seconds(store.pid)} if store.pid else {})

        empty, began = sum(map(resident_mb, pids)), time.monotonic()
        async with Crowd(tables, [each.url for each in running]) as crowd:
            await crowd.sit_down()
            before, seated = cpu(), time.monotonic()
            await crowd.play(pause, moves)
            ended, memory = time.monotonic(), (empty, sum(map(resident_mb, pids)))
            used = {name: seconds - before[name] for name, seconds in cpu().items()}
            for each in running:
                each.kill()
                print(each.log(), end="", file=sys.stderr)
        return Run(seated - began, ended - seated, used, memory)

    with ExitStack() as stack:
        return asyncio.run(measure([stack.enter_context(start()) for _ in range(workers)]))


def report(name: str, done: Run, tables: Sequence[Table], moves: int) -> float:
    """Returns the 99th percentile. A move that was never answered took for ever."""
    made, due = [move for table in tables for move in table.moves], moves * len(tables)
    print(f"{name}: {len(made)} of {due} moves acknowledged in {done.seconds:.0f} s")
    high = {}
    for field in ("sent", "acknowledged", "everywhere"):
        times = sorted(getattr(move, field) for move in made) + [float("inf")] * (due - len(made))
        high[field] = times[(99 * due - 1) // 100]
        median, within = times[due // 2], sum(each <= TARGET for each in times) / due
        print(
            f"  {field}: median {1e3 * median:.1f} ms, p99 {1e3 * high[field]:.1f} ms,"
            f" worst {1e3 * times[-1]:.0f} ms; {within:.2%} within {1e3 * TARGET:.0f} ms"
        )
    for who, seconds in done.cpu.items():
        share, each = seconds / done.seconds, 1e3 * seconds / due
        print(f"  CPU of {who}: {share:.0%} of a core, {each:.2f} ms a move")
    print("  memory of workers: {:.0f} MB empty, {:.0f} MB at the end".format(*done.memory))
    print(f"  everybody had connected and entered after {done.seating:.1f} s")
    return float(high["acknowledged"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1_000)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--pause", type=float, default=5, help="seconds between a table's moves")
    parser.add_argument("--postgres", action="store_true", help="two workers on PostgreSQL")
    asked = parser.parse_args()
    if asked.postgres and not postgres.programs():
        parser.error(postgres.MISSING)
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 4 * asked.tables + 256), most))
    moves, workers = max(1, round(asked.seconds / asked.pause)), 2 if asked.postgres else 1
    recorded = recordings(max(5, asked.tables // TABLES_PER_RECORDING))
    if not (stages := in_mid_match(recorded, asked.tables, moves)):
        parser.error("no recorded match has so many moves")
    tables, echoed = [Table(*each) for each in stages], [EchoTable(*each) for each in stages]
    players = sum(len(table.devices) for table in tables)
    print(f"{len(tables)} tables, {players} sockets, a move at each table every {asked.pause:g} s")
    with new_store(asked.postgres) as store:
        fill(store.url, tables)
        cafe = partial(CafeProcess, "cafe", *LIMITS, database=store.url)
        high = report("café", run(cafe, workers, store, tables, asked.pause, moves), tables, moves)
        lost = mismatched(store.url, tables)
        problems = Counter(problem for table in tables for problem in table.problems)
        print(f"  after kill -9, tables that differ from what their players were told: {lost}")
        print(f"  refusals: {dict(problems) or 'none'}")
        with closing(echo.connect(store.url)) as database:
            database.execute(echo.CREATE)
        peer = partial(CafeProcess, "echo", database=store.url, joodi=ECHO)
        moves = min(moves, math.ceil(PEER_SECONDS / asked.pause))
        low = report("echo", run(peer, workers, store, echoed, asked.pause, moves), echoed, moves)
    print(f"p99: {1e3 * high:.0f} ms (target: {1e3 * TARGET:.0f} ms), {high / low:.1f}× the echo's")
    return 0 if high <= TARGET and not lost and not problems else 1


if __name__ == "__main__":
    sys.exit(main())
