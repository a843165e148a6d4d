"""Typed talk at a table."""

import json
import os
from dataclasses import replace
from pathlib import Path

from joodi.online import messages as m
from joodi.online.cafe import messages as c
from joodi.online.cafe import voice as v
from joodi.online.cafe import writer
from joodi.online.cafe.invitation import CafeInvitation
from joodi.online.cafe.talk import Write, Written
from joodi_cafe.referee.arranged import Reservation
from joodi_cafe.referee.call import CallList
from joodi_cafe.store.log_format import Row, read_row
from joodi_cafe.venues import Arrangement, VenueKind
from support.cafe import UNHURRIED
from tests.cafe.company import Person, at_cafe, begin, company, faultless, resign, stored_text


async def write(person, text, id_=None):
    """The reason of its refusal, or blank."""
    answer = await person.ask(Write(person.room, id_ or os.urandom(16).hex(), text), Written)
    return answer.refusal


async def heard(person):
    await person.synced()
    return [each.text for each in person.me.talk if each.typed]


async def test_people_write_before_during_and_after_a_match_and_it_waits(any_database):
    async with at_cafe(any_database, "chess", people=3, seats=2, start=False) as (_, *people):
        amal, basim, dalia = people
        await dalia.go()
        assert await write(amal, "هلا") == ""
        await begin(amal, basim)
        assert await write(basim, "<b>check</b> & 😀") == ""
        await resign(amal, basim)
        assert await write(amal, "good_game") == ""  # the name of a set phrase, but typed
        await dalia.come()
        for each in people:
            assert await heard(each) == ["هلا", "<b>check</b> & 😀", "good_game"]
        assert [(each.key, each.missed) for each in dalia.me.talk] == [
            (each.me.key, True) for each in (amal, basim, amal)
        ]


async def test_a_message_sent_again_appears_once_even_after_a_restart(any_database):
    async with (
        faultless(any_database) as cafe,
        company(cafe.url, "chess", start=False) as (amal, basim),
    ):
        assert [await write(amal, "once", "a" * 32) for _ in range(2)] == ["", ""]
        for each in (amal, basim):
            await each.go()
        async with faultless(any_database) as other:
            for each in (amal, basim):
                await each.come(other.url)
            assert await write(amal, "once", "a" * 32) == ""
            assert await write(basim, "his own", "a" * 32) == ""
            assert await write(amal, "once") == ""
            assert await heard(basim) == ["once", "his own", "once"]


async def test_the_cafe_cleans_what_is_written_and_refuses_nothing(database):
    async with at_cafe(database, "chess", start=False) as (_, amal, basim):
        assert await write(amal, "\u200f  a\u202eb \x00\r\n\r\nc ") == ""
        assert await write(amal, "😀" * 600) == ""
        assert await write(amal, " \u200b\n") == "unreadable"
        assert await heard(basim) == ["ab\nc", "😀" * 500]


async def test_writing_is_rate_limited(database):
    async with (
        faultless(database, limits=replace(UNHURRIED, lines_per_key=2)) as cafe,
        company(cafe.url, "chess", start=False) as (amal, basim),
    ):
        assert [await write(amal, text) for text in "abc"] == ["", "", "too_fast"]
        assert await write(basim, "d") == ""
        assert await heard(basim) == ["a", "b", "d"]


async def test_only_those_at_the_table_write_and_hear(database):
    async with at_cafe(database, "chess", start=False) as (_, amal, basim):
        await amal.command(m.Remove(basim.me.key))
        assert await write(basim, "let me in") == "not_at_table"
        assert await write(amal, "between us") == ""
        assert (await heard(amal), await heard(basim)) == (["between us"], [])
        await amal.ask(c.Erase(), c.Erased)
        assert "between us" not in stored_text(database)


async def test_strangers_can_neither_write_nor_call(database):
    async def anybody(player, venue):
        pass

    turn = {"turn_urls": ("turn:127.0.0.1:9",), "turn_secret": "secret"}
    async with faultless(database, **turn) as cafe, Person(cafe.url) as a, Person(cafe.url) as b:
        worker = cafe.worker
        worker.venues.kinds["strangers"] = VenueKind(anybody, lambda *_: None)
        now, seats = await worker.clock.now(), [Reservation(e.line.player, "") for e in (a, b)]
        plan = Arrangement(c.Venue("strangers", "a"), "chess", {}, 30, seats, now + 60_000)
        room = await worker.database.write(lambda db: worker.venues.arrange(db, plan, now))
        for each in (a, b):
            await each.join(CafeInvitation(room, "chess"))
        await a.until(lambda: a.log and a.log.view)

        assert await write(a, "hello") == "strangers"
        answer = await a.ask(v.JoinCall(room, "d" * 32, False, False), v.CallJoined)
        assert answer == v.CallJoined("d" * 32, "strangers")
        assert (await heard(b), b.me.status.call) == ([], ())


def writer_of(person):
    person.line.listeners.append(made := writer.Writer(person.table))
    return made


async def test_a_message_written_in_a_short_outage_goes_when_it_ends(database):
    async with at_cafe(database, "chess", start=False) as (_, amal, basim):
        pen = writer_of(amal)
        await amal.go()
        assert (pen.send("wait for me"), pen.send("another"), pen.sending) == (True, False, True)
        await amal.come()
        assert (pen.text, pen.problem, await heard(basim)) == ("", "", ["wait for me"])
        pen.send("wait for me")
        await amal.synced()
        assert await heard(basim) == ["wait for me"] * 2


async def test_a_message_that_was_given_up_goes_only_when_sent_again(database, monkeypatch):
    async with at_cafe(database, "chess", start=False) as (_, amal, basim):
        pen = writer_of(amal)
        await amal.go()
        pen.send("hello")
        with monkeypatch.context() as impatient:
            impatient.setattr(writer, "PATIENCE_MS", 0)
            pen.tick()
        await amal.come()
        assert (pen.text, pen.problem, await heard(basim)) == ("hello", "offline", [])
        pen.send("hello")
        await amal.synced()
        assert (pen.text, pen.problem, await heard(basim)) == ("", "", ["hello"])


async def test_a_message_whose_answer_was_lost_is_found_to_have_arrived(database, monkeypatch):
    monkeypatch.setattr(writer, "PATIENCE_MS", 0)
    async with at_cafe(database, "chess", start=False) as (_, amal, basim):
        pen = writer_of(amal)
        amal.line.receive = lambda _: None
        for _ in range(2):
            assert pen.send("hello")
            pen.tick()
            assert pen.problem == "offline"
        await basim.until(lambda: basim.me.talk)
        await amal.__aexit__()
        del amal.line.receive
        await amal.come()
        assert (pen.text, pen.problem, await heard(basim)) == ("", "", ["hello"])


def test_stored_talk_and_a_stored_call_keep_opening():
    sample = json.loads((Path(__file__).parents[1] / "samples/cafe-talk-1.json").read_bytes())
    said = [read_row(Row("talk", None, json.dumps(each))) for each in sample["talk"]]
    assert [(each.text, len(each.id)) for each in said] == [("hello", 0), ("هلا", 32)]
    (call := CallList()).load_fields(sample)
    assert [(each.number, each.muted) for each in call.callers(["aa"])] == [(3, True)]
    assert call.fields() == {"call": sample["call"]}
