"""Several workers on one PostgreSQL."""

import asyncio
import threading
from contextlib import asynccontextmanager, suppress

import pytest
from prometheus_client import REGISTRY
from sqlalchemy import func, select, text, update

from joodi.online.cafe import messages as c
from joodi_cafe.store import schema, workers
from joodi_cafe.store.database import Database
from support.cafe_process import CafeProcess
from support.probes import probe
from tests.cafe.company import (
    UNHURRIED_OPTIONS,
    Person,
    at_cafe,
    company,
    faultless,
    finish,
    outcome,
    resign,
    wait,
)

slow = pytest.mark.slow


@asynccontextmanager
async def two_workers(database, game, options=None, **table):
    """The people sit at the two by turns."""
    async with (
        faultless(database) as one,
        faultless(database) as other,
        company([one.url, other.url], game, options, **table) as people,
    ):
        yield (one, other), *people


@slow
@pytest.mark.parametrize(("game", "seats"), [("dominoes", 3), ("tawli", 2)])
@pytest.mark.usefixtures("quick_bots")
async def test_players_on_two_workers_play_a_match_and_a_rematch(shared_database, game, seats):
    short = probe(game).SHORT["standard"]
    async with two_workers(shared_database, game, short, seats=seats) as (_, *people):
        for _ in range(2):
            await finish(*people)
            for each in people:
                each.me.ask_rematch()
                each.me.say("good_game")
            for each in people:
                await each.until(lambda each=each: not each.ended and each.me.talk)


@slow
async def test_of_two_actions_that_race_on_two_workers_exactly_one_counts(shared_database):
    conflicts = REGISTRY.get_sample_value("joodi_conflicts_total")
    async with (
        two_workers(shared_database, "chess") as ((_, other), phone, basim),
        Person(other.url, seed=phone.line.seed) as laptop,
    ):
        await laptop.join(phone.table.invitation)
        for count, file in enumerate("abcdefgh", 1):
            await asyncio.gather(
                phone.act(phone.table, f"{file}2{file}3"),
                laptop.act(laptop.table, f"{file}2{file}4"),
            )
            assert sorted([phone.refusal(), laptop.refusal()]) == ["", "stale"]
            await basim.until(lambda: basim.log.view.turn == 1)
            assert await basim.play(f"{file}7{file}6") == ""
            for each in (phone, laptop):
                await each.until(lambda each=each, n=count: len(each.actions) == 2 + 2 * n)
        await resign(basim, phone, laptop)
    assert REGISTRY.get_sample_value("joodi_conflicts_total") > conflicts


@slow
async def test_a_worker_that_missed_notices_catches_up(shared_database):
    async with two_workers(shared_database, "chess") as ((one, _), amal, basim):
        listeners = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
        listeners += " WHERE query LIKE 'LISTEN%' AND datname = current_database()"
        assert await one.worker.database.read(lambda db: db.scalars(text(listeners)).all())
        await amal.play("e2e4")
        await basim.until(lambda: basim.actions[-1] == "e2e4")


@slow
async def test_a_name_erased_on_one_worker_is_gone_from_the_other(shared_database):
    async with two_workers(shared_database, "chess") as ((one, _), amal, basim):
        await basim.ask(c.Erase(), c.Erased)
        await amal.until(lambda: amal.ended)
        async with Person(one.url) as huda:
            await huda.join(amal.table.invitation, "Huda")
            assert huda.ended
            assert "Basim" not in "".join(huda.frames)


@slow
async def test_when_a_worker_is_killed_the_other_takes_over_its_bot_and_deadline(shared_database):
    with CafeProcess("cafe", *UNHURRIED_OPTIONS, database=shared_database) as doomed:
        async with (
            faultless(shared_database) as cafe,
            company([doomed.url, cafe.url], "chess", {"clock": "5+0"}) as (amal, basim),
            company(doomed.url, "chess", people=1, seats=2) as [alone],
            Person(cafe.url) as watcher,
        ):
            await watcher.join(alone.table.invitation, "Huda")
            await amal.play("e2e4")
            await basim.until(lambda: basim.log.view.turn == 1)
            await basim.play("e7e5")
            await amal.until(lambda: amal.log.view.turn == 0)
            await alone.play("d2d4")
            doomed.kill()  # within the pause before the bot's move
            await watcher.until(lambda: "d2d4" in watcher.actions)
            assert watcher.actions[-1] == "d2d4"
            await basim.until(lambda: basim.table.away(amal.me.key), 30)
            await watcher.until(lambda: watcher.log.view.turn == 0, 30)
            await alone.come(cafe.url)
            await resign(alone)
            await wait(cafe, 300)
            await amal.come(cafe.url)
            await amal.until(lambda: amal.ended)
            assert outcome(amal) == ((1,), "flag")


async def test_a_dead_workers_players_go_away_even_if_a_step_comes_between(any_database):
    async with at_cafe(any_database, "chess") as (cafe, amal, basim):
        worker, gone = cafe.worker, "d" * 16
        await basim.go()

        def attend(server, now):
            server.table.attend(gone, [basim.me.key], now)
            return server.settle(now)

        await worker.tasks.cancel()  # so that all happens in the order below
        await worker.hosting.run(amal.room, attend)
        last = await worker.clock.now() - workers.DEAD_MS - 1_000
        row = schema.workers.insert().values(id=gone, beat=last)
        await worker.database.write(lambda db: db.execute(row))
        await worker.clock.beat()
        await amal.play("e2e4")
        assert not amal.table.away(basim.me.key)
        await wait(cafe, 0, amal)
        assert amal.table.away(basim.me.key)
        await worker.clock.beat()
        known = await worker.database.read(lambda db: db.scalars(select(schema.workers)).all())
        assert known == [worker.clock.worker]


async def test_a_worker_that_was_given_up_has_its_devices_connect_again(any_database):
    async with at_cafe(any_database, "chess") as (cafe, amal, _):
        silent = update(schema.workers).values(beat=schema.workers.c.beat - 2 * workers.DEAD_MS)
        await cafe.worker.database.write(lambda db: db.execute(silent))
        await amal.until(lambda: not amal.line.welcome)
        await amal.come()
        assert await amal.play("e2e4") == ""


@slow
async def test_a_deadlock_between_two_workers_fails_no_write(shared_database):
    databases = [Database(shared_database) for _ in range(2)]
    databases[0].migrate()
    locked = threading.Barrier(2)

    def lock(number, first):
        def query(db):
            db.execute(select(func.pg_advisory_xact_lock(number)))
            if first and not locked.broken:
                with suppress(threading.BrokenBarrierError):
                    locked.wait(5)
                locked.abort()

        return query

    writes = [
        each.write(lock(number, number == at))
        for at, each in enumerate(databases)
        for number in (at, 1 - at)
    ]
    assert await asyncio.gather(*writes) == [None] * 4
    for each in databases:
        await each.close()
