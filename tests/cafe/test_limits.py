"""Past a limit the café refuses at once, and other tables play on."""

import asyncio
import re
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import ClassVar

import pytest
from aiohttp import WSCloseCode

from joodi.online.cafe import messages as c
from joodi_cafe import sockets
from joodi_cafe.limits import BURST, Rate, address_of
from joodi_cafe.settings import Limits, Settings
from support.cafe import UNHURRIED
from tests.cafe.company import Person, company, eventually, faultless, raw_socket, resign

PAGE = Path(__file__).parents[2] / "docs" / "cafe.md"
ELSEWHERE = "192.0.2.1"  # only ever the text of a header


class Distant(Person):
    """Behind the café's proxy, at another address than everybody else."""

    headers: ClassVar = {"X-Forwarded-For": ELSEWHERE}


@asynccontextmanager
async def limited(database, **limits):
    """Meanwhile two others are at a table, and afterwards they finish their match."""
    async with (
        faultless(database, limits=replace(UNHURRIED, **limits), proxies=1) as cafe,
        company(cafe.url, "chess") as others,
    ):
        yield cafe
        assert await others[0].play("e2e4") == ""
        await resign(*others)


def problems(person):
    return [each.reason for each in person.replies if isinstance(each, c.Problem)]


def test_the_docs_state_each_limit():
    page = PAGE.read_text()
    stated = re.findall(r"^\| `(\w+)` \| ([\d,]+) \|", page, re.M)
    assert {name: int(value.replace(",", "")) for name, value in stated} == asdict(Limits())
    assert f"{Settings('').idle_days} days" in page


async def test_too_long_a_message_ends_the_connection(database):
    async with limited(database) as cafe, Person(cafe.url) as huda:
        huda.send_text('{"t":"ping"}'.ljust(Limits().message_bytes))
        await huda.until(lambda: c.Pong() in huda.replies)
        huda.send_text(" " * (Limits().message_bytes + 1))
        await huda.until(lambda: not huda.line.welcome)
        assert huda.socket.close_code == WSCloseCode.MESSAGE_TOO_BIG


@pytest.mark.parametrize("limit", ["messages_per_key", "messages_per_address"])
async def test_messages_past_the_rate_are_refused_and_a_flood_is_cut_off(database, limit):
    rate = 30
    async with limited(database, **{limit: rate}) as cafe, Distant(cafe.url) as huda:
        for _ in range(5_000):
            huda.line.request(c.Ping())
        await huda.until(lambda: "too_fast" in problems(huda))
        answered = huda.replies[: huda.replies.index(c.Problem("too_fast"))].count(c.Pong())
        assert BURST * rate - 5 <= answered < 2 * BURST * rate
        await huda.until(lambda: not huda.line.welcome)


async def test_an_action_that_comes_too_fast_is_refused_and_leaving_never_is(database):
    async with faultless(database) as cafe, company(cafe.url, "chess") as (amal, basim):
        usage = cafe.worker.usage
        usage.key_messages.allows = lambda player: player != amal.line.player
        await amal.act(amal.table, "e2e4")
        assert (amal.refusal(), len(amal.actions)) == ("too_fast", 2)
        amal.table.unfollow()
        await basim.until(lambda: basim.table.away(amal.me.key))


@pytest.mark.parametrize(
    ("limit", "most", "reason"),
    [
        ("connections_per_key", 3, "too_many_connections"),
        ("connections_per_address", 3, "too_many_connections"),
        ("connections", 5, "busy"),
    ],
)
async def test_one_connection_too_many_is_refused_until_another_ends(database, limit, most, reason):
    seed = bytes(32) if limit == "connections_per_key" else None
    async with limited(database, **{limit: most}) as cafe, AsyncExitStack() as stack:
        found = [await stack.enter_async_context(Distant(cafe.url, seed=seed)) for _ in range(4)]
        assert [each.line.refusal for each in found] == ["", "", "", reason]
        await found[0].go()
        await eventually(lambda: len(cafe.worker.connections) == 4)
        await found[3].come()
        assert found[3].line.welcome


@pytest.mark.parametrize("limit", ["tables_per_key", "tables_per_address", "tables_per_connection"])
async def test_one_table_too_many_is_refused(database, limit):
    async with limited(database, **{limit: 2}) as cafe, Distant(cafe.url) as huda:
        opened = [await huda.open("Huda", "chess", 2, {}) for _ in range(3)]
        assert [each.problem for each in opened] == ["", "", "too_many_tables"]


async def test_joining_counts_as_a_table_but_a_finished_one_does_not(database):
    async with (
        faultless(database, limits=replace(UNHURRIED, tables_per_key=1)) as cafe,
        company(cafe.url, "chess") as (amal, basim),
        Person(cafe.url) as huda,
    ):
        invitation = (await huda.open("Huda", "chess", 2, {})).invitation
        assert (await amal.join(invitation, "Amal")).problem == "too_many_tables"
        await resign(amal, basim)
        assert (await basim.join(invitation, "Basim")).me.status


async def test_a_device_that_reads_no_more_is_dropped(database):
    async with limited(database, unsent_bytes=20_000) as cafe, Person(cafe.url) as huda:
        [connection] = cafe.worker.players[huda.line.player]
        for _ in range(2_000):  # with no pause in which any could be written
            connection.send(c.Pong())
        await huda.until(lambda: not huda.line.welcome)
        assert huda.replies.count(c.Pong()) < 2_000


async def test_a_device_that_asks_and_never_reads_gets_little_kept_for_it(database, monkeypatch):
    async with limited(database) as cafe, Person(cafe.url) as huda:
        [connection] = cafe.worker.players[huda.line.player]
        with monkeypatch.context() as patch:
            patch.setattr("joodi_cafe.connection.BACKLOG", 1_000)
            patch.setattr("joodi_cafe.connection.BACKLOG_WAIT", 0.1)
            patch.setattr(sockets, "CLOSE_WAIT", 0.1)
            connection._socket.send_str = lambda _: asyncio.Event().wait()  # its buffers are full
            for _ in range(1_000):
                huda.line.request(c.Ping())
            await huda.until(lambda: not huda.line.welcome)
        assert connection._unsent_bytes < 1_100


async def test_a_connection_that_never_signs_in_is_ended(database, monkeypatch):
    async with limited(database) as cafe:
        monkeypatch.setattr(sockets, "SIGN_IN_WAIT", 0.05)
        async with raw_socket(cafe.url) as socket:
            assert [frame.json()["t"] async for frame in socket] == ["challenge", "problem"]


def test_a_rate_allows_a_burst_and_then_its_steady_share(monkeypatch):
    now, rate = [0.0], Rate(10, 5)
    monkeypatch.setattr("joodi_cafe.limits.time", type("", (), {"monotonic": lambda: now[0]}))
    assert (sum(rate.allows("a") for _ in range(50)), rate.allows("b")) == (10, True)
    now[0] = 1
    assert sum(rate.allows("a") for _ in range(50)) == 2


@pytest.mark.parametrize(
    ("forwarded", "proxies", "address"),
    [
        (["192.0.2.1"], 0, "127.0.0.1"),
        (["192.0.2.9, 192.0.2.1"], 1, "192.0.2.1"),
        (["192.0.2.9", "192.0.2.1"], 2, "192.0.2.9"),
        (["nonsense"], 1, "127.0.0.1"),
        (["2001:db8::1:2"], 1, "2001:db8::/64"),
        (["::ffff:192.0.2.1"], 1, "192.0.2.1"),
    ],
)
def test_only_the_operators_proxies_say_where_a_device_is(forwarded, proxies, address):
    assert address_of("127.0.0.1", forwarded, proxies) == address
