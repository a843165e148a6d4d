import pytest

from support.browser import DESKTOP
from support.legibility import LONG_NAMES, Reader
from support.person import Person

WAKE_LOCK = """navigator.wakeLock.request = async () => self.lock = {
    released: false, release() { this.released = true } }"""


def totals(person):
    return [person.text(f"#total-{it}") for it in range(person.page.locator(".pad-side").count())]


def test_a_round_takes_three_taps_and_the_pad_outlives_a_reload_and_reaches_the_history(arrive):
    person = arrive()
    person.page.add_init_script(WAKE_LOCK)
    person.open().press("score-pad", "start")
    person.press("side:0", "tens:20", "pick:0:23")
    assert (totals(person), person.text(".pad-who")) == (["23", "0"], "لنا")
    assert person.page.evaluate("lock.released") is False

    person.press("side:1", "pieces:True", "tile:6-4", "tile:5-5")
    person.reload().press("tile:1-0", "write", "side:1")
    person.find("figure").fill("١٣٠")
    person.press("write")
    assert (totals(person), person.text("#pad-status")) == (["23", "151"], "الفوز لهم")

    person.press("line:2", "winner:0", "write", "menu", "history")
    assert person.page.evaluate("lock.released") is True
    person.page.wait_for_selector("#history .row")
    assert "الفوز لنا" in person.text("#history .row") and "153" in person.text("#history .row")


@pytest.mark.slow
def test_double_taps_two_tabs_bad_figures_and_deleting(arrive, browser):
    person = arrive(device=DESKTOP, settings={"language": "en"}).open("#/score")
    person.press("game:fifty_one", "variant:fifty_one:hand", "seats:3", "goal:fifty_one:1", "start")
    person.find("side:0").wait_for()
    other = Person(browser, person.url, DESKTOP, context=person.context).open(person.page.url)

    person.press("side:0")
    person.page.keyboard.type("1x")
    assert "whole number" in person.text("#pad-write") and person.find("next:1").is_disabled()
    person.find("pick:1:7").dblclick()
    assert person.text('[data-key="slot:1"] b') == "7"
    other.press("pick:2:-1")
    person.page.wait_for_selector('#pad[data-state="over"]')
    assert totals(person) == totals(other) == ["−30", "7", "100"]
    assert person.page.locator(".pad-line").count() == 1

    person.press("line:0", "remove", "side:1", "close")
    person.page.wait_for_function("!Object.values(localStorage).join().includes('\"draft\":[')")
    other.open("#/").page.locator('#under-way [data-key^="delete:"]').click()
    other.press("confirm")
    person.page.get_by_text("That pad is not on this device").wait_for()
    assert other.errors == []


@pytest.mark.slow
@pytest.mark.parametrize(("language", "large"), [("ar", True), ("en", True), ("en", False)])
def test_it_can_be_read(arrive, language, large):
    reader = arrive(Reader, settings={"language": language, "large_text": large}).open("#/score")
    reader.waits_for_guard, faults = False, []

    def look(*keys):
        reader.press(*keys)
        faults.extend(f"{keys[-1]}: {it}" for it in reader.illegible_at([(320, 568), (568, 320)]))

    reader.press("game:fifty_one", "variant:fifty_one:konkan", "seats:4", "goal:fifty_one:1")
    for seat, name in enumerate(LONG_NAMES):
        reader.find(f"name:{seat}").fill(name)
    look("seats:4")
    look("start", "side:0", "kind:hand", "pick:1:-1")
    look("pieces:True", "card:10", "card:JK")
    look("next:2", "pick:3:-1")
    look("line:0")
    look("remove")
    assert reader.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    look("pad-menu")
    look("new-pad", "game:tawli", "variant:tawli:cube", "start", "side:1", "cube:64")
    assert faults == []
