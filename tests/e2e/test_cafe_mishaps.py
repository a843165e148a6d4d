"""The café's tables in less usual company and circumstances."""

import re

import pytest

from joodi.online.cafe.pace import DAY, NO_LIMIT, NO_LIMIT_AFTER
from support.browser import DESKTOP
from support.person import driver
from support.players import play_together
from tests.e2e.test_by_link import FULL
from tests.e2e.test_cafe_tables import (
    ENGLISH,
    at_table,
    friend,
    go_away,
    pass_time,
    shows,
    stored,
    verified,
)

__all__ = ["friend"]  # the fixture
pytestmark = pytest.mark.slow
LONG_NAME = "عبد الرحمن أبو مصطفى الع"
FILL = """() => { for (let size = 1 << 22, n = 0; size; n++)
    try { localStorage[`filler${n}`] = "x".repeat(size) } catch { size >>= 1 } }"""
EMPTY = "Object.keys(localStorage).forEach(key => /^filler/.test(key) && delete localStorage[key])"


def test_a_table_with_no_limit_says_how_long_it_waits(friend, cafe):
    host, guest = friend(device=DESKTOP, settings=ENGLISH).open(), friend()
    guest.join(host.open_table("chess", name="W" * 24), LONG_NAME)
    host.press(f"timer:{NO_LIMIT}")
    shows(host, "#lobby-rules").to_contain_text("14 days")
    host.begin_with(guest)
    shows(host, "#banner").to_contain_text("the table waits 14 days")
    link = go_away(host)
    shows(guest, "#seat-0").to_contain_text("مو هنا")

    pass_time(cafe, NO_LIMIT_AFTER, guest)
    shows(guest, "#banner").to_contain_text(re.compile("غيبة.*W.*(14|١٤) يوم"))
    guest.press("claim", "confirm")

    verified(guest, host.open(link))


def test_an_offer_does_not_set_back_the_time_that_is_shown(friend, cafe):
    host, guest = at_table(friend, "chess", timer=DAY, guest=friend(device=DESKTOP))
    pass_time(cafe, DAY // 2, host)
    shows(host, "#banner").to_have_text(re.compile("You have.*11 hours"))

    host.press("match-menu", "offer_draw")
    shows(host, "#play").to_have_attribute("data-step", "1")
    shows(guest, "#banner").to_contain_text(re.compile("(11|١١) ساعة"))
    shows(host, "#banner").to_have_text(re.compile("You have.*11 hours"))


def test_three_and_a_bot_play_in_pairs_while_one_watches_and_one_leaves(friend):
    host, namesake = friend(device=DESKTOP).open(), friend(settings=ENGLISH)
    third, watcher = friend(), friend(settings=ENGLISH)
    link = host.open_table("dominoes", "variant:partners", "target:0")
    namesake.join(link, " ")
    shows(namesake, "#online-problem").not_to_be_empty()
    namesake.join(link, "أبو علي")  # as the host is
    shows(namesake, "#lobby-seats").to_be_visible()
    third.join(link, LONG_NAME)
    shows(third, "#lobby-seats").to_be_visible()
    host.find("level:3").select_option("1")
    watcher.join(link, "W" * 24)
    shows(watcher, "#lobby-seats .watcher").to_contain_text("you")
    host.begin_with(namesake, third, watcher)
    shows(watcher, "#banner").to_contain_text("watching")
    assert watcher.spots("tile:") == []
    play_together("dominoes", host, namesake, third, turns=3)

    third.press("match-menu", "people", "leave")
    third.press("confirm")
    shows(third, "#games").to_be_visible()
    assert play_together("dominoes", host, namesake)

    verified(host, namesake, watcher)
    shows(host, "[data-left]").to_contain_text(LONG_NAME)
    assert stored(watcher, "done.") == []
    assert host.page.locator("[data-tally]").count() == 0
    for _ in range(3):  # a round may be drawn
        for person in (host, namesake, watcher):
            person.press("rematch")
        for person in (host, namesake, watcher):  # the last now has the seat that was left
            shows(person, '#play:not([data-state="over"]) [data-spot^="tile:"]').to_be_attached()
        assert play_together("dominoes", host, namesake, watcher)
        verified(host, namesake, watcher)
        if watcher.page.locator("[data-tally]").count():
            break
    shows(watcher, "#sheet [data-tally]").to_contain_text("wins")


def test_each_of_several_missed_results_is_told(friend):
    host, guest = at_table(friend, "chess", timer=DAY)
    link = go_away(guest)
    host.press("match-menu", "resign", "confirm", "to-lobby", "start")
    host.settle()
    host.press("match-menu", "resign", "confirm")
    verified(host)

    verified(guest.open(link))

    shows(guest, "#sheet").to_contain_text("An earlier match ended while you were away: You won!")
    shows(guest, "#sheet").to_contain_text(re.compile("At this table.*0.*2"))
    assert len(stored(guest, "done.")) == 2
    assert guest.find("review-earlier").count() == 1
    host.press("to-lobby")
    guest.press("to-lobby")
    shows(guest, "#lobby-seats").to_be_visible()
    shows(guest, "#lobby-missed").not_to_contain_text("while you were away")


def test_the_cafe_keeps_a_result_that_full_storage_could_not_take(friend):
    host, guest = at_table(friend, "chess")
    guest.page.evaluate(FILL)
    host.take_turn("chess")
    shows(guest, "#play").to_have_attribute("data-state", "acting")
    driver("chess").act(guest)
    shows(guest, "#unsaved").to_be_visible()
    shows(guest.reload(), "#play").to_have_attribute("data-step", "2")
    host.press("match-menu", "resign", "confirm")
    verified(host, guest)
    host.press("to-lobby")
    guest.press("to-lobby")
    shows(guest, "#lobby-seats").to_be_visible()
    assert stored(guest, "done.") == []

    guest.page.evaluate(FULL)  # so that only the next visit finds room
    guest.page.evaluate(EMPTY)

    verified(guest.reload())
    assert guest.text("#sheet-title") == "You won!"
    assert len(stored(guest, "done.")) == 1
