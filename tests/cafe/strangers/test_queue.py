import asyncio

import pytest

from joodi.online.cafe import messages as c
from joodi.online.cafe import search as searching
from joodi.online.cafe import strangers as s
from joodi_cafe.strangers import searches
from support.cafe import running_cafe
from support.cafe_process import CafeProcess
from support.strangers import Stranger, meet


async def listed(person):
    return [each.table for each in (await person.ask(c.ListTables(), c.MyTables)).tables]


async def test_every_pool_starts_a_match_with_its_timer(any_database):
    async with running_cafe(any_database) as cafe:

        async def check(name, pool):
            people = [await Stranger(cafe.url).__aenter__() for _ in range(pool.seats)]
            seated = await meet(name, *people)
            assert len({table.invitation for _, table in seated}) == 1
            terms = seated[0][1].me.log.terms
            assert (terms.game, terms.live_timer) == (pool.game, pool.timer)
            assert all(terms.keys) and pool.options.items() <= terms.options.items()
            for person, table in seated:
                assert not any(e.line.player in "".join(person.frames) for e in people)
                assert table.venue == ("strangers", name)
            for each in people:
                await each.__aexit__()

        await asyncio.gather(*(check(*each) for each in s.POOLS.items()))


async def test_the_count_follows_those_who_come_cancel_and_go(database):
    async with running_cafe(database) as cafe, Stranger(cafe.url) as a, Stranger(cafe.url) as b:
        search = await a.seek("partners")
        assert (search.waiting, (await a.pools())["partners"].waiting) == (1, 0)
        async with Stranger(cafe.url) as brief:
            await brief.seek("partners")
            await b.seek("partners")
            await a.until(lambda: search.waiting == 3)
        await a.until(lambda: search.waiting == 2)
        b.search.stop()
        await a.until(lambda: search.waiting == 1)
        assert [each.waiting for each in (await b.pools()).values()] == [0, 1, 0, 0, 0, 0]


async def test_a_second_device_takes_the_search_over_and_is_led_back(database):
    async with running_cafe(database) as cafe, Stranger(cafe.url) as a, Stranger(cafe.url) as b:
        async with Stranger(cafe.url, a.line.seed) as twin:
            first, second = await a.seek(), await twin.seek()
            await a.until(lambda: first.ended)
            assert (first.ended, second.waiting) == (s.ELSEWHERE, 1)
            await b.seek()
            table = await twin.sit()
        assert (await a.seek("tawli")).found == table.invitation
        assert await listed(a) == [table.invitation.room]


async def test_a_device_that_falls_silent_is_not_paired(database, monkeypatch):
    monkeypatch.setattr(searches, "SILENCE", 0.3)
    monkeypatch.setattr(s, "REPEAT_MS", 50)
    async with running_cafe(database) as cafe, Stranger(cafe.url) as a, Stranger(cafe.url) as b:
        search = await a.seek()
        a.search = None
        await b.until_pool("chess", lambda pool: not pool.waiting)
        assert (await b.seek()).waiting == 1
        a.search = search
        assert (await a.sit()).invitation == (await b.sit()).invitation


@pytest.mark.parametrize("how", ["never comes", "declines", "does not answer"])
async def test_who_came_goes_back_to_looking_with_no_loss(database, monkeypatch, how):
    async with running_cafe(database) as cafe, Stranger(cafe.url) as a, Stranger(cafe.url) as b:
        busy, search = await b.seek(busy=True), await a.seek()
        await b.until(lambda: busy.answer_ms)
        await a.until(lambda: search.found)
        if how == "declines":
            busy.stop()
        elif how == "never comes":
            await cafe.pass_time(s.START_MS / 1_000)
        else:
            monkeypatch.setattr(searching, "ANSWER_MS", 0)
            await b.until(lambda: busy.ended == searching.MISSED)
        await a.until(lambda: search.fell_through and search.waiting == 1)
        await cafe.worker.venues.count_results()
        assert [(await each.pools())["chess"].rating for each in (a, b)] == [None, None]
        assert await listed(a) == await listed(b) == []


async def test_a_busy_player_who_accepts_gets_the_match(database):
    async with running_cafe(database) as cafe, Stranger(cafe.url) as a, Stranger(cafe.url) as b:
        busy, search = await b.seek(busy=True), await a.seek()
        await b.until(lambda: busy.answer_ms)
        assert not search.begun
        busy.accept()
        assert (await a.sit()).invitation == (await b.sit()).invitation


async def test_a_key_may_begin_only_so_many_searches(database, monkeypatch):
    monkeypatch.setattr(searches, "SEARCHES_PER_MINUTE", 2)
    async with running_cafe(database) as cafe, Stranger(cafe.url) as a:
        for repeated in (False, True, True, False):
            await a.ask(s.Seek("chess", "Ali", 0, repeated), s.Seeking)
        assert (await a.ask(s.Seek("chess", "Ali"), c.Problem)).reason == "too_fast"


@pytest.mark.slow
async def test_two_workers_share_one_queue(shared_database):
    async with (
        running_cafe(shared_database) as one,
        running_cafe(shared_database) as two,
        Stranger(one.url) as a,
        Stranger(two.url, a.line.seed) as twin,
        Stranger(one.url) as b,
    ):
        first = await a.seek()
        assert (await twin.seek()).waiting == 1
        await a.until(lambda: first.ended == s.ELSEWHERE)
        await b.seek()
        assert (await twin.sit()).invitation == (await b.sit()).invitation
        assert len(await listed(a)) == 1


@pytest.mark.slow
async def test_nobody_is_paired_with_the_rows_of_a_killed_worker(any_database):
    shared = any_database if any_database.startswith("postgres") else ""
    with CafeProcess(database=shared) as cafe, CafeProcess(database=shared) as other:
        async with Stranger(cafe.url) as gone:
            await gone.seek()
            cafe.kill()
        if not shared:
            cafe.start()
        async with Stranger(other.url if shared else cafe.url) as a:
            search = await a.seek()
            await asyncio.sleep(2.5)
            assert (search.found, search.fell_through, search.waiting) == (None, False, 1)
