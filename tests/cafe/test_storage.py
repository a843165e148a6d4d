"""Nothing is lost when the café is killed, its disk fills or its database goes away."""

import asyncio
import random
import resource
from pathlib import Path

import aiohttp
import pytest
from sqlalchemy import func, select

from joodi.online import messages as m
from joodi.online.cafe import messages as c
from joodi.online.cafe.pace import DAY
from joodi_cafe import clock
from joodi_cafe.store import schema, tables, workers
from joodi_cafe.store.database import Database, StorageError
from support.cafe import take_turn, to_act
from support.cafe_client import CafeClient
from support.cafe_process import CafeProcess
from tests.cafe.company import (
    UNHURRIED_OPTIONS,
    Person,
    at_cafe,
    audited,
    begin,
    company,
    eventually,
    faultless,
    on_turn,
    outcome,
    resign,
    stored_text,
    wait,
)

OUTAGE = workers.OUTAGE_MS / 1_000 + 1  # s


async def health(url):
    async with aiohttp.ClientSession() as session:
        address = url.replace("ws://", "http://").replace("/cafe", "/healthz")
        return (await session.get(address)).status


async def keep_playing(person):
    while True:
        await person.until(lambda: to_act(person.table), 600)
        await take_turn(person, person.table, person.rng)


@pytest.mark.slow
async def test_kill_9_at_any_moment_loses_no_acknowledged_action(any_database):
    rng, grown = random.Random(9), 0
    with CafeProcess("cafe", *UNHURRIED_OPTIONS, database=any_database) as cafe:
        async with (
            company(cafe.url, "tawli", {"target": 7}) as one,
            company(cafe.url, "dominoes", {"target": 151}, people=4) as other,
        ):
            people = [*one, *other]
            for _ in range(8):
                before = sum(len(each.actions) for each in people)
                playing = [asyncio.create_task(keep_playing(each)) for each in people]
                await asyncio.sleep(rng.uniform(0.05, 0.25))
                cafe.kill()
                await eventually(lambda: not any(each.line.welcome for each in people))
                for task in playing:
                    task.cancel()
                grown += sum(len(each.actions) for each in people) > before
                await asyncio.to_thread(cafe.start)
                for each in people:
                    # A device with nothing stored, before this one can send anything again.
                    async with Person(cafe.url, seed=each.line.seed) as fresh:
                        await fresh.join(each.table.invitation)
                        assert each.log.journal.heads[-1] in fresh.log.journal.heads
                for each in people:
                    await each.come()
            assert grown >= 6
            assert [each.log.doubt for each in people] == [""] * len(people)
            if not one[0].ended:
                await resign(*one)
        assert cafe.log() == ""


@pytest.mark.slow
async def test_a_full_disk_refuses_the_action_and_play_goes_on_once_there_is_room():
    with CafeProcess("cafe", *UNHURRIED_OPTIONS) as cafe:
        async with company(cafe.url, "chess") as (amal, basim):
            await amal.play("e2e4")
            pid, size = cafe.process.pid, (cafe.data / "cafe.sqlite-wal").stat().st_size
            usual = resource.prlimit(pid, resource.RLIMIT_FSIZE)
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, usual[1]))
            await basim.act(basim.table, "e7e5")
            assert (basim.refusal(), basim.actions[-1]) == ("storage", "e2e4")
            await asyncio.sleep(OUTAGE)
            assert (await health(cafe.url), amal.actions[-1]) == (503, "e2e4")
            resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)
            await basim.act(basim.table, "e7e5")
            assert (basim.refusal(), await health(cafe.url)) == ("", 200)
            cafe.restart()
            for each in (amal, basim):
                await each.come()
            await resign(amal, basim)
            assert amal.actions[2:4] == ["e2e4", "e7e5"]
        assert "the database failed" in cafe.log()
        assert "Traceback" not in cafe.log()


@pytest.mark.slow
async def test_a_lost_database_refuses_the_action_and_costs_no_time(postgres, shared_database):
    async with at_cafe(shared_database, "chess", {"clock": "5+0"}) as (cafe, amal, basim):
        await amal.play("e2e4")
        await asyncio.to_thread(postgres.stop)
        await basim.act(basim.table, "e7e5")
        assert basim.refusal() == "storage"
        async with CafeClient(cafe.url) as huda:
            opened = await huda.open("Huda", "chess", 2, {})
            assert opened.problem == "storage"
            await asyncio.sleep(2 * OUTAGE)
            assert await health(cafe.url) == 503
            assert basim.table.elapsed > 2_000 * OUTAGE
            await asyncio.to_thread(postgres.start)
            await basim.until(lambda: basim.table.elapsed < 1_000 * OUTAGE)
            assert await basim.play("e7e5") == ""
            await huda.until(lambda: opened.me.lobby)
        assert basim.log.view.clocks[1] > 300_000 - 1_000 * OUTAGE
        await resign(amal, basim)


async def test_a_commit_that_was_not_acknowledged_still_reaches_everybody(database, monkeypatch):
    async with at_cafe(database, "chess") as (cafe, amal, basim):
        write = cafe.worker.database.write

        async def unacknowledged(query, order=""):
            found = await write(query, order)
            if order == amal.room:
                monkeypatch.undo()
                raise StorageError
            return found

        monkeypatch.setattr(cafe.worker.database, "write", unacknowledged)
        assert await amal.play("e2e4") == "storage"
        for each in (amal, basim):
            await each.until(lambda each=each: each.actions[-1] == "e2e4")
        await resign(basim, amal)


async def test_nobody_hears_of_an_action_that_could_not_be_stored(database, monkeypatch):
    async with at_cafe(database, "chess") as (_, amal, basim):

        def failing(connection, *_):
            connection.exec_driver_sql("SELECT * FROM nowhere")

        with monkeypatch.context() as full:
            full.setattr(tables, "append", failing)
            assert await amal.play("e2e4") == "storage"
            assert len((await basim.synced()).actions) == 2
        assert await amal.play("d2d4") == ""
        await resign(basim, amal)


async def test_one_bad_write_fails_no_other_of_its_batch(any_database):
    database = Database(any_database)
    database.migrate()

    def add(worker):
        row = schema.workers.insert().values(id=worker, beat=0)
        return database.write(lambda db: db.execute(row).rowcount)

    found = await asyncio.gather(add("a"), add("a"), add("b"), return_exceptions=True)
    assert list(map(type, found)) == [int, StorageError, int]
    await database.close()


@pytest.mark.parametrize(("options", "timer"), [({"clock": "5+0"}, 0), ({}, 60), ({}, DAY)])
async def test_an_outage_costs_no_player_time(database, monkeypatch, options, timer):
    async with at_cafe(database, "chess", options, timer=timer) as (_, amal, basim):
        await amal.play("e2e4")
    wall = clock._wall
    monkeypatch.setattr(clock, "_wall", lambda: wall() + 100 * DAY * 1_000)
    async with faultless(database) as cafe:
        await cafe.worker.hosting.run_due()
        await cafe.worker.hosting.expire()
        amal.url = basim.url = cafe.url
        async with amal:
            assert await amal.command(c.Claim(1)) == "not_absent"
            assert (amal.actions[-1], amal.table.elapsed < 20_000) == ("e2e4", True)
            async with basim:
                assert await basim.play("e7e5") == ""


async def test_a_table_that_nobody_is_at_leaves_memory_and_later_expires(any_database):
    async with at_cafe(any_database, "tawli", timer=3 * DAY) as (cafe, amal, basim):
        hosting, days = cafe.worker.hosting, cafe.worker.settings.idle_days
        assert amal.room in hosting.loaded
        await basim.go()
        for waited in (days - 1, days - 1, days + 1):  # a visit starts the count again
            assert amal.me.denied_reason == ""
            await amal.go()
            await eventually(lambda: not hosting.loaded)
            await wait(cafe, waited * DAY)
            await hosting.expire()
            await amal.come()
        assert (amal.me.denied_reason, await amal.standing()) == (c.EXPIRED, "")
        assert amal.room not in stored_text(any_database)


async def test_the_log_keeps_no_match_that_everybody_has_checked(database):
    async with at_cafe(database, "chess") as (cafe, amal, basim):
        for _ in range(3):
            await resign(amal, basim)
            await amal.command(m.Reopen())
            await begin(amal, basim)
        query = select(func.count(schema.events.c.match.distinct()))
        assert await cafe.worker.database.read(lambda db: db.scalar(query)) == 1


async def test_erasing_leaves_nothing_of_a_player_and_the_match_still_verifies(any_database):
    async with at_cafe(any_database, "dominoes") as (cafe, amal, basim):
        await (await on_turn(amal, basim))[0].play()
        basim.me.say("lucky")
        await basim.open("Basim", "chess", 2, {})
        watched = await amal.open("Amal", "tawli", 2, {})
        (await basim.join(watched.invitation, "Basim")).leave()
        await basim.synced()
        traces = ("Basim", "lucky", basim.line.player)
        assert all(each in stored_text(any_database) for each in traces)
        await amal.go()
        await basim.ask(c.Erase(), c.Erased)
        assert (await basim.ask(c.ListTables(), c.MyTables)).tables == ()
        assert [each for each in traces if each in stored_text(any_database)] == []
        if not cafe.worker.database.shared:
            folder = Path(cafe.worker.database.engine.url.database).parent
            files = b"".join(path.read_bytes() for path in folder.iterdir())
            assert [each for each in (*traces, "Amal") if each.encode() in files] == ["Amal"]
        await amal.come()
        assert outcome(amal) == ((0,), "abandoned")
        async with Person(cafe.url, seed=amal.line.seed) as laptop:
            await laptop.join(amal.table.invitation)
            assert [each.name for each in audited(laptop).record.players] == ["Amal", ""]


async def test_one_who_was_removed_does_not_slip_back_in_by_erasing(database):
    async with at_cafe(database, "chess", start=False) as (_, amal, basim):
        await amal.command(m.Remove(basim.me.key))
        basim.table.join("Basim")
        await basim.ask(c.Erase(), c.Erased)
        await amal.command(m.SetTimer(30))
        assert "Basim" not in stored_text(database)
