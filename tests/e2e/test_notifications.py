import json
import os
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from joodi.online.cafe.pace import DAY
from joodi_tools.site import built
from support.cafe_friend import chess_between, move, run, seed_of
from support.cafe_process import CafeProcess
from support.push_browser import stand_in_for_push
from support.push_service import push_service

pytestmark = pytest.mark.slow

SHOWN = """async () => (await registration.getNotifications())
    .map(({ title, body, data, dir }) => ({ title, body, data, dir }))"""
# Nothing can click a system notification from outside, so the worker is sent the same event.
CLICK = """async () => {
    const [notification] = await registration.getNotifications();
    const event = new NotificationEvent("notificationclick", { notification });
    event.waitUntil = (work) => work.catch(() => {});
    dispatchEvent(event);
}"""


@pytest.fixture
def service():
    with push_service() as running:
        yield running


@pytest.fixture
def cafe(service):
    site = str(built("", "cafe"))
    with CafeProcess("cafe", "--site", site, "--push-service", service.url) as process:
        yield process


@pytest.fixture
def visitor(arrive, cafe, service):
    def make(url=cafe.site, script="", subscribes_at=service, **options):
        options = {"service_workers": "allow", "permissions": ["notifications"], **options}
        person = arrive(url=url, settings={"language": "en"}, **options)
        stand_in_for_push(person, subscribes_at)
        person.context.add_init_script(script or ";")
        return person.open("#/online")

    return make


def sql(cafe, query):
    with closing(sqlite3.connect(cafe.data / "cafe.sqlite")) as database, database:
        return [row[0] for row in database.execute(query)]


def languages(cafe):
    return sql(cafe, "SELECT language FROM subscriptions")


def until(person, done):
    for _ in range(400):
        if found := done():
            return found
        person.page.wait_for_timeout(50)
    raise AssertionError("it did not happen")


def state(person, wanted):
    person.page.wait_for_selector(f'[data-notify="{wanted}"]')
    return person.text("#home-notifications")


def held(person):
    return person.page.evaluate("localStorage.standInKey")


def test_your_turn_is_shown_while_joodi_is_closed_and_a_click_opens_the_table(
    visitor, cafe, service
):
    person = visitor()
    state(person, "off")
    assert not held(person)
    person.press("notify")
    state(person, "on")
    me, friend = seed_of(person), os.urandom(32)
    invitation = run(chess_between(cafe.url, friend, me, "Huda", "Amal"))
    person.page.goto("about:blank")
    run(move(cafe.url, friend, invitation, "e2e4"))
    [pushed] = until(person, lambda: service.received)

    devtools, known = person.context.new_cdp_session(person.page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: known.extend(e["registrations"])
    )
    devtools.send("ServiceWorker.enable")
    to = {"origin": cafe.site, "registrationId": until(person, lambda: known)[0]["registrationId"]}
    worker = person.context.service_workers[-1]
    devtools.send("ServiceWorker.deliverPushMessage", {**to, "data": json.dumps(pushed.message)})
    person.page.wait_for_timeout(500)  # asking while it is being shown makes Chromium forget it
    route = f"#/join/{invitation.code()}"
    assert until(person, lambda: worker.evaluate(SHOWN)) == [
        {"title": "Your turn · Chess", "body": "\u2068Huda\u2069", "data": route, "dir": "ltr"}
    ]
    person.open("#/settings")
    worker.evaluate(CLICK)
    person.page.wait_for_url(cafe.site + route)
    assert person.settle() == "acting"
    until(person, lambda: not worker.evaluate(SHOWN))

    devtools.send("ServiceWorker.deliverPushMessage", {**to, "data": "no JSON"})
    person.page.wait_for_timeout(500)
    assert until(person, lambda: worker.evaluate(SHOWN))[0]["data"] == "#/online"


def test_the_subscription_follows_the_language_and_the_cafes_key_until_it_is_ended(visitor, cafe):
    person = visitor()
    person.press("notify")
    state(person, "on")
    assert languages(cafe) == ["en"]
    person.open("#/").reload().press("language")
    until(person, lambda: languages(cafe) == ["ar"])

    first = held(person)
    person.page.goto("about:blank")
    cafe.stop()
    sql(cafe, f"UPDATE cafe SET push_secret = '{os.urandom(32).hex()}'")
    sql(cafe, "DELETE FROM subscriptions")
    cafe.start()
    person.open("#/online")
    until(person, lambda: languages(cafe) == ["ar"])
    assert held(person) not in (None, first)

    for end in (["notify"], ["erase", "confirm"]):
        state(person, "on")
        person.press(*end)
        until(person, lambda: not languages(cafe) and not held(person))
        person.open("#/online")
        state(person, "off")
        person.press("notify")
    state(person, "on")


def test_whatever_stands_in_the_way_is_said(visitor, cafe):
    dismisses = "Notification.requestPermission = async () => 'default'"
    person = visitor(script=dismisses, service_workers="block")
    person.press("notify")
    expect(person.page.locator("#home-notifications")).to_contain_text("did not allow")
    assert not person.find("notify").is_checked()

    for script, obstacle, words in (
        ("Notification, 'permission', {value: 'denied'}", "refused", "blocked"),
        ("self, 'PushManager', {value: undefined}", "unsupported", "has no notifications"),
        ("navigator, 'userAgent', {value: 'iPhone'}", "install", "installed"),
        ("self, 'isSecureContext', {value: false}", "http", "https"),
    ):
        person.page.evaluate(f"void Object.defineProperty({script})")
        person.open("#/settings").find("backup").wait_for()
        assert words in state(person.open("#/online"), obstacle)
        assert person.find("notify").count() == 0

    with push_service() as other:
        person = visitor(subscribes_at=other)
        person.press("notify")
        person.page.wait_for_selector("#home-notifications .problem")
        assert "sends no notifications" in state(person, "off")
        assert not held(person) and not languages(cafe) and not other.received


def test_a_slow_table_offers_them_until_the_player_has_answered(visitor, cafe):
    host, guest = visitor(), visitor()
    host.page.locator("#online-name").fill("Amal")
    host.press("new:chess", "online", f"timer:{DAY}", "open-table")
    link = host.page.locator("#link").input_value()
    host.find("no-notify").wait_for()
    host.press("no-notify")
    expect(host.find("notify-me")).to_have_count(0)

    host.open("#/online")
    guest.open(link).find("join").wait_for()
    guest.page.locator("#online-name").fill("Basim")
    guest.press("join")
    guest.press("notify-me")
    until(guest, lambda: languages(cafe) == ["en"])
    expect(guest.find("notify-me")).to_have_count(0)
    host.press("new:chess", "online", f"timer:{DAY}", "open-table")
    host.page.wait_for_selector("#lobby-seats li")
    assert host.find("notify-me").count() == 0 and not held(host)
