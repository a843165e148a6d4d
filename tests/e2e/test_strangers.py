import re
import subprocess
import time

import pytest
from playwright.sync_api import expect

from support.browser import DESKTOP
from support.cafe import skip_time
from support.cafe_process import JOODI

ENGLISH = {"language": "en"}
WAIT = 30_000


def at_home(arrive, cafe, name, settings=ENGLISH, **options):
    person = arrive(url=cafe.site, settings=settings, **options).open("#/online")
    person.page.locator("#online-name").fill(name)
    return person


def see(person, selector, text):
    expect(person.page.locator(selector).first).to_contain_text(text, timeout=WAIT)


def see_waiting(person, count, within="#search-state"):
    person.page.locator(f'{within} [data-waiting="{count}"]').wait_for()


def at_table(*people):
    """Whoever moves first comes first."""
    for each in people:
        each.page.wait_for_url(re.compile("#/join/"))
        each.page.locator("#play:is([data-state=acting], [data-state=waiting])").wait_for()
    return sorted(people, key=lambda each: each.page.locator("#play").get_attribute("data-state"))


def operator(cafe, *words):
    command = [*JOODI, "cafe", *words, "--data", str(cafe.data)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def forgive_lost_sockets(*people):
    for person in people:
        person.errors[:] = [each for each in person.errors if "WebSocket" not in each]


# `cafe` comes first, so that it outlives the pages.
def test_two_strangers_are_paired_play_and_are_rated(cafe, arrive):
    amal = at_home(arrive, cafe, "", settings={})
    basim = at_home(arrive, cafe, "<b>Basim</b>", device=DESKTOP)
    amal.press("quick:chess")
    see(amal, "#online-problem", "اسمك")
    amal.page.locator("#online-name").fill("أم عبد الرحمن البغدادية")
    amal.press("quick:chess")
    see_waiting(amal, 1)
    see_waiting(basim, 1, '[data-key="quick:chess"]')
    basim.press("quick:chess")
    white, black = at_table(amal, basim)
    see(amal, "#play", "<b>Basim</b>")
    see(basim, "#play .rating", "1500?")
    assert white.find("hint").count() == white.find("undo").count() == 0
    for person in [white, black] * 3 + [white]:
        person.take_turn("chess")
    for person, change, points in ((white, 105, 1605), (black, -105, 1395)):
        person.page.locator(f'#sheet [data-change="{change}"]').wait_for()
        see(person, "#sheet .rating", str(points))
        person.page.locator("[data-verdict=verified]").wait_for()
    see(basim, "#sheet .rated", "Provisional")
    amal.press("find-another")
    see_waiting(amal, 1)
    amal.page.go_back()
    see(amal, '[data-key="quick:chess"] .rating', "1605؟" if amal is white else "1395؟")
    basim.press("online")
    see_waiting(basim, 0, '[data-key="quick:chess"]')
    see(basim, "#home-tables", "No tables yet")


@pytest.mark.slow
def test_a_bot_is_offered_and_the_search_goes_on_through_reloads(cafe, arrive):
    amal = at_home(arrive, cafe, "Amal")
    # Found and measured in one go, since the list is drawn again when the café answers.
    where = "document.querySelector('[data-key=\"quick:tawli\"]')?.getBoundingClientRect().toJSON()"
    box = amal.page.wait_for_function(where).json_value()
    for _ in range(2):
        amal.tap_blindly(box["x"] + 20, box["y"] + 20)
    see_waiting(amal, 1)
    basim = at_home(arrive, cafe, "باسم", settings={})
    see(amal, "#search-clock", "0:1")
    assert not amal.find("play-bot").count()
    amal.reload()
    see(amal, ".bot-offer", "not a person")
    assert re.search("0:2[0-9]", amal.text("#search-clock"))
    amal.press("play-bot")
    amal.take_turn("tawli")
    amal.reload()
    see(amal, ".online-banner", "Playing a bot. Still looking")
    see(amal, "#play", "Abu Samir")

    basim.press("quick:tawli")
    see(basim, "#search-state", "لگينا")
    amal.find("decline").wait_for()
    amal.press("decline")
    see(basim, "#search-state", "ما خسرت شي")
    see_waiting(basim, 1)
    assert (
        amal.page.url.endswith("#/tawli/play") and not amal.page.locator(".online-banner").count()
    )

    basim.press("play-bot")
    see(basim, ".online-banner", "بعدنا ندوّر")
    amal.page.go_back()
    amal.press("quick:tawli")
    basim.find("accept").wait_for()
    basim.press("accept")
    first, second = at_table(amal, basim)
    second.press("match-menu", "resign")
    see(second, "#sheet", "called off" if second is amal else "تنلغي")
    second.press("cancel", "match-menu", "people", "leave", "confirm")
    first.find("find-another").wait_for()
    see(first, "#sheet", "called off" if first is amal else "انلغت")
    assert not first.page.locator("[data-change]").count()
    first.reload()
    see(first, "[data-door]", "no rating has changed" if first is amal else "ما تغيّر تصنيف")


@pytest.mark.slow
def test_a_search_outlives_a_silent_network_and_a_crash(cafe, arrive):
    amal, silent = arrive(url=cafe.site, settings=ENGLISH), []

    def through(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda text: silent or server.send(text))
        server.on_message(lambda text: silent or socket.send(text))

    amal.page.route_web_socket("**/cafe", through)
    amal.open("#/online").page.locator("#online-name").fill("Amal")
    basim = at_home(arrive, cafe, "Basim")
    amal.press("quick:billiards")
    see_waiting(basim, 1, '[data-key="quick:billiards"]')
    silent.append(True)
    see_waiting(basim, 0, '[data-key="quick:billiards"]')
    see(amal, "#search-state", "out of reach")
    silent.clear()
    see_waiting(amal, 1)
    cafe.restart()
    see_waiting(basim, 1, '[data-key="quick:billiards"]')

    tab = arrive(url=cafe.site, context=amal.context).open("#/online")
    tab.press("quick:fifty_one")
    see(amal, "#search-state", "another device or tab")
    tab.press("cancel-search")
    amal.press("look-again")
    basim.press("quick:billiards")
    at_table(amal, basim)
    tab.press("quick:chess")
    tab.page.wait_for_url(amal.page.url)
    forgive_lost_sockets(amal, basim)


@pytest.mark.slow
def test_muting_blocking_and_the_operators_commands(cafe, arrive):
    amal, rude = at_home(arrive, cafe, "Amal"), at_home(arrive, cafe, "Rude name")
    for each in (amal, rude):
        each.press("quick:chess")
    for each in at_table(amal, rude):
        each.take_turn("chess")
    rude.press("say", "say:hurry")
    see(amal, ".bubble", "")
    amal.press("match-menu", "people")
    amal.page.locator('[data-key^="block:"]').tap()
    amal.page.locator("[data-blocked][data-muted]").wait_for()
    amal.press("close")
    expect(amal.page.locator(".bubble")).to_have_count(0, timeout=WAIT)
    rude.press("say", "say:😡")
    see(rude, ".bubble", "😡")

    key = operator(cafe, "find", "rude").split()[0]
    assert not amal.page.locator(".bubble").count()
    operator(cafe, "clear-name", key)
    expect(amal.page.locator("#play")).not_to_contain_text("Rude", timeout=WAIT)
    rude.page.go_back()
    see(amal, ".online-banner", "counts as leaving")
    skip_time(cafe.database, 60)
    amal.page.locator('#sheet [data-change="105"]').wait_for()
    rude.press("quick:chess")
    see(rude, "#search-state", "removed this name")
    rude.press("cancel-search")
    operator(cafe, "ban", key)
    see(rude, "#home-tables", "banned you")
    amal.press("people")
    amal.page.locator("[data-blocked]").wait_for()
    amal.press("close")
    amal.page.go_back()
    amal.press("blocked")
    amal.press("unblock:1")
    expect(amal.page.locator('[data-key="blocked"]')).to_have_count(0, timeout=WAIT)


@pytest.mark.slow
def test_four_are_seated_for_partnership_and_one_who_stays_away_is_told(cafe, arrive):
    names = "أمل", "باسم", "هدى", "أبو عبد الرحمن البغدادي"
    four = [at_home(arrive, cafe, name, settings={}) for name in names]
    for count, each in enumerate(four[:3], 1):
        each.press("quick:partners")
        see_waiting(four[0], count)
    four[3].press("quick:partners")
    at_table(*four)
    assert len({each.page.url for each in four}) == 1
    deadline = time.monotonic() + 60
    while four[0].step < 6:  # past the deal, and a tile or a pass from each
        assert time.monotonic() < deadline
        for each in four:
            if each.page.locator("#play[data-state=acting]").count():
                live = each.spots("end:", live=True) or each.spots("tile:", live=True)
                each.tap(*live[:1])
    four[0].press("match-menu", "people")
    four[0].press("close")
    table = four[3].page.url
    four[3].page.go_back()
    see(four[0], ".online-banner", "غياب")
    skip_time(cafe.database, 60)
    expect(four[0].page.locator(".online-banner")).to_have_count(0, timeout=WAIT)
    four[3].open(table)
    see(four[3], "[data-door]", "يخسر")
