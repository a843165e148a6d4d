import asyncio
import json
import logging
import socket
from base64 import urlsafe_b64decode
from dataclasses import replace

import pytest
from py_vapid import Vapid

from joodi.online import messages as m
from joodi.online.cafe import messages as c
from joodi.online.cafe.pace import DAY
from joodi_cafe.push import Notice, notifier
from joodi_cafe.push.service import listed_service
from support.cafe import running_cafe, to_act
from support.cafe_client import CafeClient
from support.push_service import push_service

NOTICE = Notice("turn", "#/online", {"game": "chess", "names": "Amal"})


@pytest.fixture
def service():
    with push_service() as running:
        yield running


@pytest.fixture
def cafe_with(database, service):
    return lambda: running_cafe(database, push_services=(service.url,))


async def until(done):
    async with asyncio.timeout(20):
        while not done():
            await asyncio.sleep(0.01)


async def sent(cafe, service):
    """What has arrived since the last call."""
    await until(lambda: not cafe.worker.push.waiting)
    received, service.received = service.received, []
    return received


async def reached(cafe, service, client):
    cafe.worker.push.notify(client.line.player, NOTICE)
    return sorted(each.device for each in await sent(cafe, service))


async def leave(client, table):
    table.unfollow()
    await client.ask(c.Ping(), c.Pong)


async def chess(a, b, timer=DAY):
    """White and Black, each a client with its table."""
    hers = await a.open("Amal", "chess", 2, {}, timer)
    his = await b.join(hers.invitation, "Basim")
    if not hers.me.log:
        hers.command(m.Start())
    await a.until(lambda: hers.me.log and hers.me.log.view)
    await b.until(lambda: his.me.log and his.me.log.view)
    return sorted([(a, hers), (b, his)], key=lambda each: not to_act(each[1]))


async def test_each_device_of_one_who_is_away_is_told_in_its_language(cafe_with, service):
    async with cafe_with() as cafe, CafeClient(cafe.url) as a, CafeClient(cafe.url) as b:
        (white, whites), (black, blacks) = await chess(a, b)
        await white.ask(service.subscription("white"), c.Subscribed)
        await black.ask(service.subscription("phone", "ar"), c.Subscribed)
        await black.ask(service.subscription("laptop", "en"), c.Subscribed)
        await white.act(whites, "e2e4")
        await black.until(lambda: to_act(blacks))
        await black.act(blacks, "e7e5")
        await white.until(lambda: to_act(whites))
        await leave(black, blacks)
        assert await sent(cafe, service) == []

        await white.act(whites, "g1f3")
        await leave(white, whites)  # a further step in the same turn
        laptop, phone = sorted(await sent(cafe, service), key=lambda each: each.device)
        assert laptop.message == {
            "title": "Your turn · Chess",
            "body": f"\u2068{whites.me.name}\u2069",
            "route": f"#/join/{whites.invitation.code()}",
            "language": "en",
        }
        assert phone.message["title"] == "دورك · الشطرنج"
        signed = phone.headers["Authorization"]
        assert Vapid.verify(signed) and signed.endswith(f"k={a.line.welcome.push_key}")
        assert json.loads(urlsafe_b64decode(signed.split(".")[1] + "=="))["aud"] == service.url

        whites = await white.reload(whites)
        await white.act(whites, "resign")
        titles = {each.message["title"] for each in await sent(cafe, service)}
        assert titles == {"The match is over · Chess", "خلصت المباراة · الشطرنج"}


async def test_one_who_is_cut_off_in_their_turn_is_told_once(cafe_with, service):
    async with cafe_with() as cafe, CafeClient(cafe.url) as a, CafeClient(cafe.url) as b:
        (white, whites), _ = await chess(a, b, timer=0)
        await white.ask(service.subscription(), c.Subscribed)
        await leave(white, whites)
        for expected in (1, 0):
            async with CafeClient(cafe.url, white.line.seed) as again:
                await again.join(whites.invitation)
                again.socket.get_extra_info("socket").shutdown(socket.SHUT_RDWR)
                hosted = cafe.worker.hosting.loaded[whites.invitation.room]
                await until(lambda t=hosted: len(t.connections) == 1 and not t.users)
            assert len(await sent(cafe, service)) == expected


async def test_a_turn_that_came_to_a_hidden_page_is_told_when_it_steps_away(cafe_with, service):
    async with cafe_with() as cafe, CafeClient(cafe.url) as a, CafeClient(cafe.url) as b:
        (white, whites), (black, blacks) = await chess(a, b)
        await black.ask(service.subscription(), c.Subscribed)
        await white.act(whites, "e2e4")

        blacks.unfollow(unseen=True)
        await black.ask(c.Ping(), c.Pong)

        assert len(await sent(cafe, service)) == 1


async def test_a_service_that_hangs_delays_no_move(cafe_with, service, monkeypatch):
    service.answering.clear()
    monkeypatch.setattr(notifier, "MAX_WAITING", 1)
    async with cafe_with() as cafe, CafeClient(cafe.url) as a, CafeClient(cafe.url) as b:
        (white, whites), (black, blacks) = await chess(a, b)
        await black.ask(service.subscription(), c.Subscribed)
        await leave(black, blacks)
        await white.act(whites, "e2e4")
        await until(lambda: service.received)
        await black.act(await black.reload(blacks), "e7e5")
        cafe.worker.push.notify(black.line.player, NOTICE)
        assert cafe.worker.push.waiting == 1


async def test_a_post_is_given_up_after_its_time(cafe_with, service, monkeypatch):
    service.answering.clear()
    monkeypatch.setattr("joodi_cafe.push.service.TIMEOUT", 0.3)
    async with cafe_with() as cafe, CafeClient(cafe.url) as a:
        await a.ask(service.subscription(), c.Subscribed)
        assert await reached(cafe, service, a) == ["phone"]


async def test_an_unlisted_service_gets_nothing(database, cafe_with, service, caplog):
    caplog.set_level(logging.DEBUG)
    with push_service() as other:
        async with cafe_with() as cafe, CafeClient(cafe.url) as a:
            assert (await a.ask(other.subscription(), c.Problem)).reason == "unlisted_push_service"
            await a.ask(service.subscription("secret-path"), c.Subscribed)
            service.status, service.location = 307, f"{other.url}/phone"
            other.take = lambda *post: other.received.append(post)
            assert await reached(cafe, service, a) == ["secret-path"]
            assert other.received == []
            key = a.line.welcome.push_key
        async with running_cafe(database, push_services=(other.url,)) as cafe:
            assert await reached(cafe, service, a) == []  # no longer listed
            assert cafe.worker.push_key == key
    assert "secret-path" not in caplog.text


@pytest.mark.parametrize(
    ("endpoint", "listed"),
    [
        ("https://push.example/a", True),
        ("https://PUSH.example:443/a", True),
        ("https://web.many.example/a?b=c", True),
        ("http://push.example/a", False),
        ("https://push.example:8443/a", False),
        ("https://push.example.other.example/a", False),
        ("https://sub.push.example/a", False),
        ("https://toomany.example/a", False),
        ("https://push.example@other.example/a", False),
        ("https://name@push.example/a", False),
        ("https://other.example/.many.example", False),
        ("https://push.example:port/a", False),
        ("https://push.example/a\nb", False),
        ("", False),
    ],
)
def test_scheme_host_and_port_must_all_be_listed(endpoint, listed):
    services = "https://push.example", "https://.many.example"
    assert bool(listed_service(endpoint, services)) == listed


async def test_how_subscriptions_end(cafe_with, service):
    async with cafe_with() as cafe, CafeClient(cafe.url) as a, CafeClient(cafe.url) as b:
        phone = service.subscription()
        for bad in (replace(phone, p256dh=phone.p256dh[:-4]), replace(phone, auth="é")):
            assert (await a.ask(bad, c.Problem)).reason == "bad_subscription"

        await a.ask(phone, c.Subscribed)
        await b.ask(c.Unsubscribe(phone.endpoint), c.Subscribed)
        assert await reached(cafe, service, a) == ["phone"]
        assert not (await a.ask(c.Unsubscribe(phone.endpoint), c.Subscribed)).on
        assert await reached(cafe, service, a) == []

        for service.status, then in ((500, ["phone"]), (404, []), (410, []), (201, ["phone"])):
            await a.ask(phone, c.Subscribed)
            assert await reached(cafe, service, a) == ["phone"]
            assert await reached(cafe, service, a) == then

        await b.ask(phone, c.Subscribed)  # the browser has another key now
        assert await reached(cafe, service, a) == []
        await b.ask(c.Erase(), c.Erased)
        assert await reached(cafe, service, b) == []

        for number in range(notifier.DEVICES_PER_KEY + 1):
            await a.ask(service.subscription(str(number)), c.Subscribed)
            await asyncio.sleep(0.002)
        assert await reached(cafe, service, a) == list("12345678")
        await cafe.pass_time(notifier.KEPT_DAYS * DAY - 60)
        await a.ask(service.subscription("3"), c.Subscribed)
        await cafe.pass_time(120)
        await cafe.worker.push.expire()
        assert await reached(cafe, service, a) == ["3"]
