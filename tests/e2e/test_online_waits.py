"""What an online table waits for, and what it keeps through a reload."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from joodi.online import Guest, read_invitation
from joodi_tools.site import built
from support import brokers
from support.person import PATIENCE, driver
from support.players import Friend
from support.wire import Station, Wire

pytestmark = pytest.mark.slow
expect.set_options(timeout=PATIENCE)


@pytest.fixture
def served():
    with brokers.embedded(built("relay")) as broker:
        yield broker


@pytest.fixture
def host(arrive, served):
    url = f"http://127.0.0.1:{served.port}/"
    person = arrive(Friend, url, seed=1, settings={"language": "en"}).open()
    yield person
    person.page.close()


def seconds_left(person):
    return int(re.search(r"\d+", person.page.text_content("#seat-0 .turn-timer"))[0])


def test_the_timer_waits_behind_a_rounds_sheet_which_outlasts_a_reload(host):
    host.open_table("dominoes")
    host.find("level:1").select_option("1")
    host.press("timer:30", "start")
    # Until a round ends after which this player leads.
    while (state := host.settle()) != "round" or not host.page.locator(".turn-timer").count():
        assert state not in ("over", "result")
        if state == "acting":
            driver("dominoes").act(host)
        elif state == "round":
            host.press("next-round")
    sheet = host.text("#sheet")
    if host.page.locator(".parting").count():  # a regular's remark is not made again
        sheet = sheet.replace(host.text(".parting") + "\n\n", "")

    assert (host.reload().settle(), host.text("#sheet")) == ("round", sheet)
    host.page.wait_for_timeout(4_000)
    assert seconds_left(host) >= 29
    host.press("next-round")

    expect(host.page.locator("#seat-0 .turn-timer")).to_contain_text("27")


def test_a_hand_of_51_keeps_its_order_through_a_reload(host):
    host.open_table("fifty_one")
    host.press("start")
    while host.settle() != "acting":
        host.page.wait_for_timeout(50)
    dealt = host.spots("card:")
    host.drag(dealt[0], dealt[4])
    host.settle()
    arranged = host.spots("card:")

    host.reload().settle()

    assert host.spots("card:") == arranged != dealt


def test_a_bot_answers_a_draw_offer(host):
    host.open_table("chess")
    host.press("start")
    host.settle()

    host.press("match-menu", "offer_draw")

    expect(host.page.locator("#play")).to_have_attribute("data-step", "2")
    assert host.settle() == "acting"


def test_a_rematch_goes_back_to_the_lobby_when_the_other_player_is_gone(host, served):
    invitation = read_invitation(host.open_table("chess"))
    with closing(Wire()) as wire:
        guest = Station(wire, served, lambda ports: Guest.join(ports, invitation, "Sara")).device
        wire.until(lambda: guest.me.lobby)
        host.press("start")
        wire.until(lambda: guest.me.log and guest.me.log.view)
        guest.me.act("resign")
        wire.until(lambda: guest.me.log.journal.ended)

    host.press("rematch")

    expect(host.page.locator("[data-rematch]")).to_contain_text("Sara")
    expect(host.find("start-without")).to_contain_text("Sara")
