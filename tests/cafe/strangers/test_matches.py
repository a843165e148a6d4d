import random
import sqlite3
from contextlib import AsyncExitStack, asynccontextmanager, closing

import pytest

from joodi.match import Match, Player
from joodi.online import messages as m
from joodi.online.cafe import messages as c
from joodi.online.cafe import strangers as s
from joodi.online.journal import STAND_IN
from joodi.online.participant import Refused
from joodi_cafe.referee import strangers as referee
from joodi_cafe.referee.results import MatchResult
from joodi_cafe.store.results import Uncounted
from joodi_cafe.strangers import ratings
from support.cafe import play_to_end, running_cafe, take_turn, to_act
from support.cafe_client import verify
from support.cafe_process import CafeProcess
from support.strangers import Stranger, meet, move_once, seat_at


@asynccontextmanager
async def match_of(database, pool="chess"):
    async with running_cafe(database) as cafe, AsyncExitStack() as stack:
        count = s.POOLS[pool].seats
        people = [await stack.enter_async_context(Stranger(cafe.url)) for _ in range(count)]
        yield cafe, await meet(pool, *people)


async def changes(seated):
    return [(await person.company(table)).change for person, table in seated]


async def ended(person, table):
    await person.until(lambda: table.me.log.journal.ended)
    return table.me.log.view.result


async def test_a_match_is_rated_and_then_leaves_the_list(any_database):
    async with match_of(any_database, "dominoes") as (_, seated):
        await move_once(seated)
        await seated[0][0].act(seated[0][1], "resign")
        [winner] = (await ended(*seated[0])).winners
        found = await changes(seated)
        assert found[winner] == -found[1 - winner] > 0
        for (person, table), change in zip(seated, found):
            assert [each.finding for each in verify(table)] == ["verified"]
            pools = await person.pools()
            assert pools["dominoes"].rating == (1_500 + change, 1)
            assert pools["dominoes"].rating.provisional and not pools["partners"].rating
            assert not (await person.ask(c.ListTables(), c.MyTables)).tables
        again = await meet("dominoes", *(person for person, _ in seated))
        assert again[0][1].invitation != seated[0][1].invitation


@pytest.mark.parametrize("how", ["resign", "leave", "bye", "stop", "timer", "away"])
async def test_going_before_ones_first_move_calls_the_match_off(database, how):
    async with match_of(database) as (cafe, seated):
        (white, hers), (black, his) = seated
        if how == "away":
            his.unfollow()
            await black.ask(c.Ping(), c.Pong)
            await cafe.pass_time(40)
        await white.act(hers, "e2e4")
        if how in ("timer", "away"):
            await cafe.pass_time(60 if how == "timer" else 20)
        else:
            {
                "resign": lambda: his.me.act("resign"),
                "leave": his.leave,
                "bye": his.me.say_goodbye,
                "stop": lambda: black.line.request(s.StopSeeking()),
            }[how]()
            his.settle()
        await white.until(lambda: hers.me.denied_reason == "closed")
        assert not hers.me.log.journal.ended and await changes(seated) == [None, None]
        assert (await white.seek()).waiting == 1


@pytest.mark.parametrize("how", ["leave", "bye", "away", "erase"])
async def test_going_later_loses(database, how):
    async with match_of(database) as (cafe, seated):
        (white, hers), (black, his) = seated
        await move_once(seated)
        if how == "away":
            his.unfollow()
            await black.ask(c.Ping(), c.Pong)
            await cafe.pass_time(s.AWAY_MS / 1_000 - 5)
            await take_turn(white, hers, random.Random(0))
            assert not hers.me.log.journal.ended
            await cafe.pass_time(5)
        elif how == "erase":
            await black.ask(c.Erase(), c.Erased)
        else:
            his.leave() if how == "leave" else his.me.say_goodbye()
            his.settle()
        assert (await ended(white, hers)).winners == (0,)
        assert [each.finding for each in verify(hers)] == ["verified"]
        assert (await white.company(hers)).change > 0
        rating = (await black.pools())["chess"].rating
        assert rating is None if how == "erase" else rating.points < 1_500


async def test_if_both_vanish_together_nobody_loses(database):
    async with match_of(database) as (cafe, seated):
        await move_once(seated)
        for person, table in seated:
            table.unfollow()
            await person.ask(c.Ping(), c.Pong)
        await cafe.pass_time(s.AWAY_MS / 1_000)
        await cafe.worker.hosting.run_due()
        white, hers = seated[0]
        hers.follow()
        await white.until(lambda: hers.me.denied_reason == "closed")
        assert await changes(seated) == [None, None]


@pytest.mark.slow
async def test_the_third_missed_turn_in_a_row_loses(database):
    async with match_of(database) as (cafe, seated):
        (white, hers), (black, his) = seated
        await white.act(hers, "a2a3")
        await black.until(lambda: to_act(his))
        await black.act(his, "h7h6")
        for moves in (False, True, False, False):
            await white.until(lambda: to_act(hers))
            await take_turn(white, hers, random.Random(1)) if moves else await cafe.pass_time(60)
            await black.until(lambda: to_act(his))
            await take_turn(black, his, random.Random(2))
        assert sum(each.kind == STAND_IN for each in his.me.log.journal.events) == 3
        await cafe.pass_time(60)
        result = await ended(black, his)
        assert (result.winners, result.reason) == ((1,), "abandoned")


async def test_a_turn_cannot_be_kept_for_ever_by_placing_the_ball(database, monkeypatch):
    monkeypatch.setattr(referee, "LONGEST_TURN_MS", 90_000)
    async with match_of(database, "billiards") as (cafe, seated):
        person, table = next(each for each in seated if to_act(each[1]))
        for x in (4900, 4950):
            assert not table.me.log.journal.ended
            await cafe.pass_time(50)
            await person.act(table, f"place {x} 4953")
        assert (await ended(person, table)).winners == (1 - seat_at(table),)


async def test_nobody_watches_undoes_or_commands(database):
    async with match_of(database, "fifty_one") as (cafe, seated), Stranger(cafe.url) as other:
        person, table = next(each for each in seated if to_act(each[1]))
        watched = await other.join(table.invitation, "Watcher")
        assert (watched.me.denied_reason, watched.me.lobby) == (c.OUTSIDE, None)
        for request in (
            s.AskCompany(table.invitation.room),
            s.Block(table.invitation.room, 0, True),
        ):
            assert (await other.ask(request, c.Problem)).reason == "not_entered"
        await take_turn(person, table, random.Random(0))
        person, table = next(each for each in seated if each[0] is not person)
        await person.until(lambda: to_act(table))
        await person.act(table, "take")  # which friends may undo
        assert not table.me.can_undo
        await person.act(table, "undo")
        table.command(m.HandToBot(1 - seat_at(table)))
        await person.ask(c.Ping(), c.Pong)
        refused = [each.reason for each in table.me.news if isinstance(each, Refused)]
        assert refused[-2:] == ["no_undo", "not_absent"]


@pytest.mark.slow
async def test_a_partner_who_leaves_loses_and_may_look_again_at_once(database, monkeypatch):
    monkeypatch.setattr("joodi_cafe.hosting.BOT_PAUSE", 0)
    async with match_of(database, "partners") as (_, seated):
        await move_once(seated)
        (leaver, left), *others = seated
        left.leave()
        await leaver.until(lambda: left.has_left)
        assert (await leaver.seek("partners")).waiting == 1
        await play_to_end(others)
        winners = (await ended(*others[0])).winners
        gained = [change > 0 for change in await changes(seated)]
        assert gained == [seat != 0 and seat in winners for seat in range(4)]


async def test_a_match_that_began_with_a_bot_does_not_count(database):
    async with running_cafe(database) as cafe:
        for bot in (2, 0):
            match = Match.new("chess", players=[Player(), Player("", bot)])
            match.play("resign", 1)
            result = MatchResult(["a", ""], match.dumps(), [0], [])
            taken = Uncounted("room", c.Venue(s.VENUE, "chess"), "chess", 0, result)

            def count(db, taken=taken):
                ratings.count_result(db, taken)
                return ratings.of_players(db, ["a", ""])

            assert list(await cafe.worker.database.write(count)) == [("a", "chess")] * (not bot)


async def test_mute_and_block(any_database):
    async with match_of(any_database) as (_, seated):
        (white, hers), (black, his) = seated
        room = hers.invitation.room
        assert (await white.ask(s.Block(room, 0, True), c.Problem)).reason == "unreadable"
        company = await white.ask(s.Block(room, 1, True), s.Company)
        assert (company.muted, company.blocked) == ((1,), (1,))
        for person, table in reversed(seated):
            table.me.say("hello")
            table.settle()
            await person.until(lambda table=table: table.me.key in [e.key for e in table.me.talk])
        await black.until(lambda: len(his.me.talk) == 2)
        assert [each.key for each in (await white.reload(hers)).me.talk] == [hers.me.key]
        assert not (await black.company(his)).blocked
        his.leave()
        await black.until(lambda: his.has_left)
        await black.seek()
        assert (await white.seek()).waiting == 2
        [blocked] = (await white.ask(s.AskPools(), s.Pools)).blocked
        assert blocked.name == his.me.log.terms.players[1].name
        assert not (await white.ask(s.Unblock(blocked.number), s.Pools)).blocked
        assert (await white.sit()).invitation == (await black.sit()).invitation


@pytest.mark.slow
@pytest.mark.parametrize("counted", [False, True])
async def test_a_match_counts_once_across_kill_9(counted):
    def query(sql):
        with closing(sqlite3.connect(cafe.data / "cafe.sqlite")) as db, db:
            return db.execute(sql).fetchall()

    with CafeProcess() as cafe:
        async with Stranger(cafe.url) as a, Stranger(cafe.url) as b:
            seated = await meet("chess", a, b)
            await move_once(seated)
            if not counted:  # it dies half way: the first of the two ratings has been written
                query(
                    "CREATE TRIGGER halt BEFORE INSERT ON ratings"
                    " WHEN (SELECT count(*) FROM ratings) BEGIN SELECT RAISE(ABORT, 'halt'); END"
                )
            await seated[0][0].act(seated[0][1], "resign")
            company = await a.ask(s.AskCompany(seated[0][1].invitation.room), s.Company)
            assert (company.change is not None) == counted
            cafe.kill()
        assert query("SELECT count(*) FROM results") == [(not counted,)]
        query("DROP TRIGGER IF EXISTS halt")
        for _ in range(2):
            cafe.restart()
            async with a, b:
                assert await changes(seated) == [-105, 105]
                assert (await a.pools())["chess"].rating.matches == 1
