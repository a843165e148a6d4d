"""Online tables whose networks drop, each device behind a proxy of its own."""

import json
import re
from contextlib import ExitStack, closing
from itertools import count

import pytest
from playwright.sync_api import expect

from joodi_tools.site import built
from support import brokers
from support.person import PATIENCE
from support.players import Friend
from tests.online.proxy import Proxy

ENGLISH = {"language": "en"}
SLOW = pytest.mark.slow
expect.set_options(timeout=PATIENCE)


@pytest.fixture
def friend(arrive):
    people, seeds = [], count(1)

    def make(settings=ENGLISH, **options):
        person = arrive(Friend, seed=next(seeds), settings=settings, **options)
        person.network = cleanup.enter_context(closing(Proxy(broker)))
        person.context.add_init_script(
            f"""{{ let own; Object.defineProperty(self, "joodi", {{ get: () => own,
                set(glue) {{ (own = glue).site.relay = {json.dumps(person.network.url)} }} }}) }}"""
        )
        people.append(person)
        return person

    with ExitStack() as cleanup:
        broker = cleanup.enter_context(brokers.embedded(built("relay")))
        yield make
        for person in people:
            person.page.close()
            person.errors[:] = [each for each in person.errors if "WebSocket" not in each]


def shows(person, selector):
    return expect(person.page.locator(selector).first)


def stored(person, prefix):
    keys = person.page.evaluate("Object.keys(localStorage)")
    return [key for key in keys if key.startswith(f"joodi.{prefix}")]


def until_forgotten(person):
    person.page.wait_for_function(
        "() => !Object.keys(localStorage).some(key => /^joodi.(online|leaving|table)[.]/.test(key))"
    )


def seconds(person, seat):
    minutes, rest = re.findall(r"\d+", person.text(f"#clock-{seat}"))
    return 60 * int(minutes) + int(rest)


@SLOW
@pytest.mark.parametrize("how", ["swallowed", "closed"])
def test_a_guests_clock_stands_while_the_host_is_cut_off(friend, how):
    host, guest = friend().open(), friend()
    guest.join(host.open_table("chess", "clock:3+2"), "Sara")
    host.begin_with(guest)
    host.tap("e2", "e4")
    shows(guest, "#play").to_have_attribute("data-state", "acting")

    host.network.cut(how)
    before = seconds(guest, 1)
    guest.tap("e7", "e5")
    shows(guest, "#banner").to_contain_text("The host is away")
    shows(guest, "#play").to_contain_text(re.compile("Your move is saved.*e7e5"))
    shows(host, "#banner").to_have_text("Connecting…")
    assert host.page.locator(".away").count() == 0
    assert min(seconds(host, 1), seconds(guest, 1)) >= before - 1
    host.network.mend()

    shows(guest, "#play").to_have_attribute("data-step", "2")
    assert seconds(guest, 1) >= before + 1  # with the increment


@pytest.mark.parametrize("how", ["closed", "swallowed"])
@pytest.mark.slow
def test_a_guest_who_was_offline_learns_that_the_table_closed_and_that_she_won(friend, how):
    host, guest = friend().open(), friend()
    guest.join(host.open_table("dominoes", "target:0"), "Sara")
    host.begin_with(guest)
    guest.network.cut(how)

    host.press("match-menu", "people", "leave", "confirm")
    shows(host, "#games").to_be_visible()
    host.reload().press("chess")
    guest.network.mend()

    shows(guest, "#sheet [data-verdict]").to_have_attribute("data-verdict", "verified")
    shows(guest, "#sheet").to_contain_text("The host closed the table")
    assert guest.text("#sheet-title") == "You won!"
    until_forgotten(host)
    assert [len(stored(person, "done.")) for person in (host, guest)] == [1, 1]


@SLOW
def test_a_guest_who_deletes_the_table_offline_resigns_on_return_and_keeps_the_loss(friend):
    host, guest = friend().open(), friend()
    guest.join(host.open_table("dominoes", "target:0", name="Ali"), "Sara")
    host.begin_with(guest)
    guest.network.cut("closed")

    guest.press("back")
    guest.page.locator('#under-way [data-key^="delete:"]').tap()
    guest.press("confirm")
    guest.network.mend()

    shows(host, "[data-left]").to_contain_text("Sara")
    assert host.text("#sheet-title") == "You won!"
    until_forgotten(guest)
    assert len(stored(guest, "done.")) == 1


@SLOW
def test_a_match_that_was_missed_goes_into_the_history_though_the_next_has_begun(friend):
    host, guest = friend().open(), friend()
    guest.join(host.open_table("dominoes", "target:0"), "Sara")
    host.begin_with(guest)
    guest.network.cut("closed")

    host.press("match-menu", "resign", "confirm", "to-lobby", "start-without")
    guest.network.mend()

    shows(guest, "#toast").to_contain_text("ended while you were away: You won!")
    shows(guest, "#banner").to_have_text("You are watching")
    [done] = stored(guest, "done.")
    assert guest.page.evaluate("(key) => JSON.parse(localStorage[key]).seated", done)


@SLOW
def test_no_table_is_opened_or_joined_while_its_keys_cannot_be_stored(friend):
    fill = """() => { for (let size = 1 << 22, n = 0; size; n++)
        try { localStorage[`filler${n}`] = "x".repeat(size) } catch { size >>= 1 } }"""
    free = "Object.keys(localStorage).forEach(k => /^filler/.test(k) && delete localStorage[k])"
    host, guest = friend().open(), friend().open()

    def try_twice(person, key):
        person.page.fill("#online-name", "Ali")
        person.page.evaluate(fill)
        person.press(key)
        shows(person, "#online-problem").to_contain_text("storage is full")
        person.page.evaluate(free)
        person.press(key)

    host.press("dominoes", "online")
    try_twice(host, "open-table")
    guest.open(host.page.input_value("#link"))
    try_twice(guest, "join")

    shows(guest, "#lobby-seats").to_contain_text("Ali 2")
    shows(host.reload(), "#lobby-seats").to_contain_text("Ali 2")
    assert [len(stored(person, "online.")) for person in (host, guest)] == [1, 1]
