"""Typed messages at a café's table."""

from itertools import count

import pytest
from playwright.sync_api import expect

from support.browser import DESKTOP
from support.person import PATIENCE
from support.players import Friend

expect.set_options(timeout=PATIENCE)
MARKUP = '<img src=x onerror="alert(1)"> & <b>hi</b>'


@pytest.fixture
def friends(cafe, arrive):
    """At a chess table's lobby: the host on a phone in Arabic, the guest on a desktop."""
    seeds = count(1)
    host = arrive(Friend, cafe.site, seed=next(seeds)).open()
    guest = arrive(Friend, cafe.site, seed=next(seeds), device=DESKTOP, settings={"language": "en"})
    guest.join(host.open_table("chess"), "Sara")
    return host, guest


def write(person, text):
    person.find("message").fill(text)
    person.press("send-message")


def lines(person):
    return expect(person.page.locator('#talk-lines [data-state="sent"] p'))


def unread(person, key):
    return expect(person.find(key).locator(".talk-count"))


def test_friends_write_in_the_lobby_at_the_table_and_after_the_match(friends):
    host, guest = friends
    guest.press("messages")
    guest.page.keyboard.type(MARKUP + "\n")
    unread(host, "messages").to_have_text("1")
    expect(host.page.locator(".latest-talk")).to_contain_text(MARKUP)
    guest.page.keyboard.type("half a tho")

    host.begin_with(guest)
    host.press("say")
    lines(host).to_have_text([MARKUP])
    assert not host.page.locator("#sheet img").count()
    write(host, "هلا بيك")
    expect(guest.page.locator("#others .bubble")).to_have_text("هلا بيك")
    unread(guest, "say").to_have_text("1")
    host.press("say:☕")
    expect(guest.page.locator("#others .bubble")).to_have_text("☕")
    unread(host, "say").to_have_count(0)

    host.press("match-menu", "resign", "confirm")
    guest.press("messages")
    guest.page.keyboard.press("End")
    guest.page.keyboard.type("ught\n")
    lines(guest).to_have_text([MARKUP, "هلا بيك", "☕", "half a thought"])
    unread(host, "messages").to_have_text("1")


@pytest.mark.slow
def test_what_was_said_meanwhile_is_unread_until_it_is_opened(friends):
    host, guest = friends
    link = host.page.url
    host.page.goto("about:blank")
    guest.press("messages")
    for count_, text in enumerate(("one", "two"), 1):
        write(guest, text)
        lines(guest).to_have_count(count_)
    unread(host.open(link), "messages").to_have_text("2")
    unread(host.reload(), "messages").to_have_text("2")
    host.press("messages")
    lines(host).to_have_text(["one", "two"])
    expect(host.reload().find("messages")).to_be_visible()
    unread(host, "messages").to_have_count(0)


@pytest.mark.slow
def test_a_message_that_cannot_be_sent_stays_in_the_box(friends, cafe):
    _, guest = friends
    for each in friends:
        each.press("messages")
    cafe.kill()
    write(guest, "are you there?")
    expect(guest.page.locator("#talk-problem")).to_contain_text("was not sent")
    expect(guest.find("message")).to_have_value("are you there?")
    cafe.start()
    expect(guest.page.locator("#lobby-go")).to_contain_text("host")
    guest.find("send-message").dblclick()
    for each in friends:
        lines(each).to_have_text(["are you there?"])
        each.errors[:] = [error for error in each.errors if "WebSocket" not in error]
    expect(guest.find("message")).to_have_value("")
    expect(guest.page.locator("#talk-problem")).to_be_empty()


@pytest.mark.slow
def test_a_phones_keyboard_and_the_others_move_leave_the_box_and_the_table_whole(friends):
    host, guest = friends
    host.begin_with(guest)
    assert host.settle() == "acting"
    host.tap("e2", "e4")
    before = host.page.locator("#table").bounding_box()
    host.press("say", "message")
    host.page.set_viewport_size({"width": 360, "height": 380})
    host.page.keyboard.type("d2 ")
    expect(guest.page.locator("#play")).to_have_attribute("data-state", "acting")
    guest.tap("e7", "e5")
    expect(host.page.locator("#play")).to_have_attribute("data-state", "acting")
    host.page.keyboard.type("d4")
    for key in ("message", "send-message"):
        expect(host.find(key)).to_be_in_viewport(ratio=1)
    host.press("send-message")
    lines(host).to_have_text(["d2 d4"])
    host.page.set_viewport_size({"width": 360, "height": 740})
    host.press("close")
    host.page.wait_for_timeout(300)
    assert host.page.locator("#table").bounding_box() == before
    host.tap("d2", "d4")
    expect(guest.page.locator("#play")).to_have_attribute("data-state", "acting")


@pytest.mark.slow
def test_strangers_are_offered_only_set_phrases(cafe, arrive):
    people = [arrive(Friend, cafe.site).open("#/online") for _ in range(2)]
    for person, name in zip(people, ("Amal", "Basim")):
        person.page.fill("#online-name", name)
        person.press("quick:chess")
    person.press("say")
    expect(person.find("say:☕")).to_be_visible()
    person.page.locator("#sheet textarea").wait_for(state="detached")
    person.press("close", "match-menu")
    expect(person.find("rules")).to_be_visible()
    assert not person.page.locator('[data-key="voice"], [data-key="messages"]').count()


@pytest.mark.slow
def test_typing_on_when_the_result_comes_presses_nothing(friends):
    host, guest = friends
    host.begin_with(guest)
    guest.press("say")
    guest.find("message").press_sequentially("well")
    host.press("match-menu", "resign", "confirm")
    guest.find("rematch").wait_for()
    guest.page.keyboard.type(" played\n")
    guest.press("messages")
    write(guest, "thanks")
    unread(host, "messages").to_have_text("1")
    expect(host.page.locator("[data-rematch]")).to_have_count(0)
