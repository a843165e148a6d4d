"""Whatever arrives is read, or refused. It is never a fault."""

import asyncio
import json
from contextlib import suppress

import pytest
from aiohttp import WSMessage, WSMsgType
from hypothesis import given, settings
from hypothesis import strategies as st

from joodi import RecordError
from joodi.engines.core.registry import GAMES
from joodi.online import messages as m
from joodi.online.cafe import messages as c
from joodi.online.cafe.invitation import CafeInvitation, read_cafe_invitation
from joodi.online.cafe.table import CafeTable
from joodi.online.cafe.wire import LINE, LINE_LAYOUTS, TABLE_LAYOUTS, table_wire
from joodi.online.fields import compact
from joodi_cafe.sockets import read_request
from tests.cafe.company import Person, at_cafe, company, faultless, on_turn, resign
from tests.mutations import SCALARS, VALUES, changed, changed_text

ODD = ["\0", "a\0b", "\ud800", "\udfff\ud800", "%", "'", "\u202e", "٣", "²", "9" * 400]
ODD += [-1, 2**31, 2**53, 2**63, 1.5, True, None, [], {}, {"\0": "\ud800"}]
FAILED = ("fault", "storage")


class Recorder(Person):
    def __init__(self, *given, **named):
        self.sent = []
        super().__init__(*given, **named)

    def send_text(self, text):
        self.sent.append(text)
        super().send_text(text)


def with_each_part_odd(value):
    """Every way to put one of `ODD` in one place."""
    yield from ODD
    if isinstance(value, dict):
        for key, part in value.items():
            yield from ({**value, key: odd} for odd in with_each_part_odd(part))
    elif isinstance(value, list):
        for at, part in enumerate(value):
            yield from ([*value[:at], odd, *value[at + 1 :]] for odd in with_each_part_odd(part))


def guessed(word, layouts):
    """A message that the reader accepts, found field by field."""
    plausible = ["a" * 32, "a" * 64, "a" * 128, 1, True, "hello", {}, [], [2, "a" * 128], ""]

    def fits(read, value):
        with suppress(RecordError):
            read(value, "", None)
            return True

    fields = layouts[word][1].items()
    return {"t": word} | {
        name: next((each for each in plausible if fits(read, each)), None) for name, read in fields
    }


def requests_of(layouts):
    asked = (word for word, (kind, _) in layouts.items() if issubclass(kind, m.Request | m.Command))
    return [guessed(word, layouts) for word in asked]


@given(st.sampled_from(requests_of(LINE_LAYOUTS)).map(compact).flatmap(changed) | st.text())
@settings(max_examples=150)
def test_the_line_reads_or_refuses(text):
    with suppress(RecordError):
        request = read_request(WSMessage(WSMsgType.TEXT, text, ""), 8_192)
        again = WSMessage(WSMsgType.TEXT, compact(LINE.encode(request)), "")
        assert type(read_request(again, 80_000)) is type(request)


@given(st.sampled_from(requests_of(TABLE_LAYOUTS)), SCALARS | VALUES, st.data())
@settings(max_examples=200)
def test_a_table_reads_or_refuses(message, value, data):
    field = data.draw(st.sampled_from(list(message)))
    with suppress(RecordError):
        request = table_wire(1).decode_request({**message, field: value}, "")
        assert isinstance(request, m.Request | m.Command)


@given(changed_text(CafeInvitation("a" * 32, "chess").code()))
def test_a_changed_invitation_leads_to_no_other_table(text):
    with suppress(RecordError):
        assert read_cafe_invitation(text) == ("a" * 32, "chess")


async def real_frames(huda, game):
    """All that a real device sends, and one of every other request."""
    await huda.open("Huda", game, 2, {"variant": "standard"})
    await huda.command(m.Start())
    await huda.send(huda.signed("1 2"))
    at_table = [each for each in requests_of(TABLE_LAYOUTS) if each["t"] != "bye"]
    others = [{"t": "to_table", "table": huda.room, "message": each} for each in at_table]
    others += [each for each in requests_of(LINE_LAYOUTS) if each["t"] != "erase"]
    return [*map(json.loads, dict.fromkeys(huda.sent)), *others]


async def deliver(huda, text):
    """With a ping after it, so that the café sees no flood. A long text ends the connection."""
    if not huda.line.welcome:
        await huda.come()
    start = len(huda.replies)
    huda.send_text(text.encode(errors="replace").decode())
    huda.line.request(c.Ping())
    await huda.until(lambda: c.Pong() in huda.replies[start:] or not huda.line.welcome)
    assert {getattr(each, "reason", "") for each in huda.replies[start:]}.isdisjoint(FAILED), text


@pytest.mark.slow
async def test_no_odd_value_in_any_field_is_a_fault(any_database, caplog):
    async with at_cafe(any_database, "chess") as (cafe, *others), Recorder(cafe.url) as huda:
        for frame in await real_frames(huda, "dominoes"):
            for odd in with_each_part_odd(frame):
                await deliver(huda, json.dumps(odd))
        await resign(*others)
    assert caplog.records == []


@pytest.mark.parametrize("examples", [60, pytest.param(1_500, marks=pytest.mark.slow)])
async def test_no_damaged_frame_is_a_fault(any_database, caplog, examples):
    async with at_cafe(any_database, "chess") as (cafe, *others), Recorder(cafe.url) as huda:
        frames, loop = await real_frames(huda, "chess"), asyncio.get_running_loop()

        @given(st.sampled_from(frames).map(compact).flatmap(changed))
        @settings(max_examples=examples)
        def send(text):
            asyncio.run_coroutine_threadsafe(deliver(huda, text), loop).result()

        await asyncio.to_thread(send)
        await huda.socket.send_bytes(b"\xff")
        await huda.until(lambda: huda.replies[-1] == c.Problem("unreadable"))
        await resign(*others)
    assert caplog.records == []


@pytest.mark.parametrize("game", GAMES)
async def test_a_signed_action_with_odd_text_is_refused(any_database, caplog, game):
    async with at_cafe(any_database, game) as (_, *people):
        first = (await on_turn(*people))[0]
        words = {"shoot 0", "place", "meld", "add", "discard", "7-7", "99/", "call"}
        for odd in (each for each in ODD if isinstance(each, str)):
            for action in (odd, *(f"{word} {odd}" for word in words), f"{odd}/{odd}"):
                await first.act(first.table, action)
                assert first.refusal() not in ("", *FAILED), action
        await resign(*people)
    assert caplog.records == []


async def test_an_odd_name_is_stored_as_text(any_database, caplog):
    async with (
        faultless(any_database) as cafe,
        company(cafe.url, "chess", people=1, seats=2, start=False) as [amal],
        Person(cafe.url) as huda,
    ):
        table = CafeTable.visit(huda.line, lambda _: None, amal.table.invitation)
        table.me.name, table.me.joining = "هدى\0\ud800\u202e'; --", True  # as no screen gives it
        await huda.follow(table)
        [listed] = (await amal.ask(c.ListTables(), c.MyTables)).tables
        assert listed.others == ["هدى'; --"]
    assert caplog.records == []
