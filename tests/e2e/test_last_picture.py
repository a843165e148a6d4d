"""Returning to a match: its last picture before Python is up, and a tap made on it."""

import json

import pytest

from joodi import Match
from joodi.match import Player
from support.browser import DESKTOP

from .positions import chess, link_to, saved_log

ENGLISH = {"language": "en"}
# Holds Python back until `letGo()`, and lets the test into the picture's shadow root.
HOLD = """{
    const held = new Promise((go) => (self.letGo = go)), { compileStreaming } = WebAssembly;
    WebAssembly.compileStreaming = async (file) => (await held, compileStreaming(file));
    const { attachShadow } = Element.prototype;
    Element.prototype.attachShadow = function (options) {
        return (self.picture = attachShadow.call(this, options));
    };
}"""
NO_ROOM = "() => { throw new DOMException('', 'QuotaExceededError') }"
DECIDED = "self.joodi?.python && !document.querySelector('#last-picture[hidden]')"
KEPT = """async () => {
    const settled = (asked) => new Promise((go) => (asked.onsuccess = () => go(asked.result)));
    if (!(await indexedDB.databases()).length) return [];
    const database = await settled(indexedDB.open("joodi"));
    const all = await settled(database.transaction("pictures").objectStore("pictures").getAll());
    database.close();
    return all.map((picture) => ({ ...picture, jpeg: picture.jpeg.join() }));
}"""
CENTRE = """(key) => {
    const box = picture.querySelector(`[data-key="${key}"]`).getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
}"""


def kept(person, count=1, step=None, showing=""):
    """Once the device holds so many pictures. A browser may drop a closing page's write."""
    for _ in range(600):
        pictures = person.page.evaluate(KEPT)
        due = [step in (None, each["step"]) and showing in each["html"] for each in pictures]
        if due == [True] * count:
            return pictures
        person.page.wait_for_timeout(50)
    raise AssertionError(f"{len(pictures)} pictures are kept")


def come_back(person, route=None):
    """By a reload, or else afresh at this route. Whether a picture shows while Python is held."""
    page = person.page
    if not page.evaluate("'letGo' in self"):
        page.add_init_script(HOLD)
    if route is None:
        page.reload()
    else:
        page.goto("about:blank")
        page.goto(person.url + route)
    page.wait_for_function(DECIDED)
    return shows_picture(person)


def shows_picture(person):
    return person.page.locator("#last-picture").is_visible()


def pictured(person, selector):
    return person.page.evaluate("it => picture.querySelector(it).textContent", selector)


def tap_picture(person, key):
    person.tap_blindly(*person.page.evaluate(CENTRE, key))


def go_live(person):
    person.page.evaluate("letGo()")
    person.ready().page.wait_for_selector("#last-picture", state="detached")
    if "/play" in person.page.url:
        person.settle()


def at_chess(arrive):
    person = arrive(settings=ENGLISH).open(link_to(chess("e2e4")))
    person.settle()
    return person


def test_a_reload_shows_the_latest_move_and_keeps_a_tap_on_a_piece(arrive):
    person = at_chess(arrive)
    kept(person)
    person.tap("e7", "e5")
    person.page.wait_for_selector("#play[data-step='2'][data-state=acting]")
    kept(person, step=2)
    assert come_back(person)
    assert "e5" in pictured(person, ".moves")
    tap_picture(person, "spot:g1")
    tap_picture(person, "spot:f3")
    assert person.page.locator("#last-picture[data-tapped]").count() == 1
    go_live(person)
    person.page.wait_for_selector("[data-spot=g1][aria-pressed=true]")
    assert saved_log(person) == ["e2e4", "e7e5"]


@pytest.mark.parametrize("game", ["dominoes", pytest.param("fifty_one", marks=pytest.mark.slow)])
def test_two_deals_give_the_same_picture_so_it_shows_no_hand(game, arrive):
    players = [Player(""), Player("", bot=1)]
    matches = (Match.new(game, seed=str(seed), players=players) for seed in range(20))
    first, second, *_ = (match for match in matches if match.turn == 0)
    assert first.view(0).table["hand"] != second.view(0).table["hand"]
    person = arrive(device=DESKTOP, settings=ENGLISH)
    for count, match in enumerate((first, second), 1):
        person.open(link_to(match)).settle()
        assert person.spots()
        pictures = kept(person, count)
    one, other = ((each["html"], each["jpeg"]) for each in pictures)
    assert one == other


def test_where_the_device_is_passed_the_picture_is_the_cover_and_a_tap_lifts_it(arrive):
    person = arrive(settings=ENGLISH).open()
    assert person.start("fifty_one", names=("Sara", "Omar")) == "covered"
    whose = person.text("#cover h2")
    person.press("lift")
    assert person.settle() == "acting"
    kept(person, step=person.step)
    assert come_back(person)
    assert "".join(filter(str.isprintable, pictured(person, "#cover h2"))) == whose
    assert "card:" not in person.page.evaluate("picture.innerHTML")
    tap_picture(person, "lift")
    go_live(person)
    person.page.wait_for_selector("#play[data-state=acting]")


def test_no_picture_is_shown_for_another_match_a_later_step_or_other_settings(arrive):
    person = at_chess(arrive)
    kept(person)
    page, key = person.page, person.page.evaluate("history.state")
    assert come_back(person, "#/chess/play")
    assert come_back(person, f"#/chess/play/{key}")
    assert not come_back(person, "#/tawli/play")
    assert not come_back(person, "#/chess/play/0123456789ab")

    def shown_with(entry, **fields):
        """Another tab has changed the entry."""
        before = page.evaluate("key => localStorage[key]", entry)
        write = "([key, text]) => localStorage[key] = text"
        page.evaluate(write, [entry, json.dumps(json.loads(before) | fields)])
        shown = come_back(person, "#/chess/play")
        page.evaluate(write, [entry, before])
        return shown

    later = link_to(chess("e2e4", "e7e5")).removeprefix("#/m/")
    assert not shown_with(f"joodi.open.{key}", code=later)
    assert not shown_with("joodi.settings", language="ar")
    assert not shown_with("joodi.settings", theme="dark")
    assert shown_with("joodi.settings")
    page.emulate_media(color_scheme="dark")
    assert not come_back(person)


def test_a_page_that_is_left_takes_its_picture_though_a_finger_is_down(arrive):
    person = at_chess(arrive)
    person.tap("e7", "e5")
    person.page.wait_for_selector("#play[data-step='2'][data-state=acting]")
    person.page.mouse.move(*person.centre("a4"))
    person.page.mouse.down()
    person.page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide'))")
    assert "e5" in kept(person, step=2)[0]["html"]


def test_back_leaves_the_picture_and_deleting_the_match_removes_it(arrive):
    person = at_chess(arrive)
    key = person.page.evaluate("history.state")
    kept(person)
    assert come_back(person)
    tap_picture(person, "back")
    person.page.wait_for_selector("#games")
    assert not shows_picture(person)
    go_live(person)
    kept(person)
    person.press(f"delete:{key}", "confirm")
    kept(person, 0)


@pytest.mark.slow
def test_a_second_tap_on_ones_own_point_is_a_destination_and_moves_nothing_from_it(arrive):
    matches = (Match.new("tawli", seed=str(seed)) for seed in range(50))
    match = next(each for each in matches if "13/8" in " ".join(each.view(each.turn).moves))
    person = arrive(settings=ENGLISH).open(link_to(match))
    person.settle()
    assert {"point:13", "point:8"} <= {*person.spots(live=True)}
    kept(person)
    assert come_back(person)
    tap_picture(person, "spot:point:13")
    tap_picture(person, "spot:point:8")
    go_live(person)
    chosen = person.page.locator("[data-spot][aria-pressed=true]")
    assert chosen.get_attribute("data-spot") == "point:13"


@pytest.mark.slow
def test_a_tap_is_dropped_where_the_pictured_choice_is_gone(arrive):
    person = at_chess(arrive)
    person.tap("e7")
    person.page.wait_for_selector("[data-spot=e7][aria-pressed=true]")
    # A change of looks takes a new picture.
    person.page.evaluate("document.documentElement.classList.add('changed')")
    kept(person, showing='aria-pressed="true"')
    assert come_back(person)
    assert person.page.evaluate("picture.querySelector('[data-spot=e7]').ariaPressed") == "true"
    tap_picture(person, "spot:e7")  # meant to put the pawn down
    go_live(person)
    person.page.wait_for_timeout(300)
    assert person.page.locator("[data-spot][aria-pressed=true]").count() == 0


@pytest.mark.slow
def test_a_turned_phone_shows_the_picture_and_keeps_only_a_tap_on_a_button(arrive):
    person = at_chess(arrive)
    kept(person)
    assert come_back(person)
    person.page.set_viewport_size({"width": 740, "height": 360})
    assert come_back(person)
    tap_picture(person, "spot:e7")
    assert person.page.locator("#last-picture[data-tapped]").count() == 0
    tap_picture(person, "match-menu")
    go_live(person)
    person.find("share").wait_for()


@pytest.mark.slow
def test_an_early_tap_never_reaches_billiards_unseen_shoot_button(arrive):
    person = arrive().open()
    person.start("billiards")
    step = person.step
    kept(person)
    assert come_back(person)
    tap_picture(person, "shoot")
    go_live(person)
    person.page.wait_for_timeout(500)
    assert (person.settle(), person.step) == ("acting", step)


@pytest.mark.slow
def test_in_full_storage_the_picture_is_of_the_step_that_was_saved(arrive):
    person = at_chess(arrive)
    kept(person)
    person.page.evaluate(f"() => {{ Storage.prototype.setItem = {NO_ROOM} }}")
    person.tap("e7", "e5")
    person.page.wait_for_selector("#unsaved")
    person.settle()
    assert come_back(person)
    assert "e5" not in pictured(person, ".moves")
    go_live(person)
    assert saved_log(person) == ["e2e4"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "refusal",
    [
        f"IDBObjectStore.prototype.put = {NO_ROOM}",
        "IDBFactory.prototype.open = () => ({})",  # it never answers
    ],
)
def test_with_no_room_for_a_picture_the_match_opens_as_ever(refusal, arrive):
    person = arrive()
    person.page.add_init_script(refusal)
    person.open(link_to(chess("e2e4"))).settle()
    assert person.reload().settle() == "acting"
    assert saved_log(person) == ["e2e4"]
