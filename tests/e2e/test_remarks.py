"""The regulars' talk, as a player sees and hears it."""

import json

import pytest

from joodi import Match
from joodi.engines.core.registry import GAMES
from joodi.match import Player
from support.browser import DESKTOP, PHONE
from support.legibility import Reader
from tests.regulars.test_lines import LINES

from .positions import chess, link_to

NOURI = (Player(), Player(bot=5))
MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
# Notes each bubble, with whatever it lies on that a player needs.
WATCH = """self.bubbles = [];
    new MutationObserver(() => {
        const bubble = document.querySelector(".remark");
        if (!bubble || bubble.noted) return;
        bubble.noted = true;
        const a = bubble.getBoundingClientRect();
        const under = (b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 3
            && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3;
        const needed = document.querySelectorAll("#play button, .clock, #status, #mine .plate");
        const covered = [...needed].filter((each) => under(each.getBoundingClientRect()));
        const tapped = document.elementFromPoint(a.x + a.width / 2, a.y + a.height / 2);
        if (tapped.closest("#remark")) covered.push(tapped);
        bubbles.push([bubble.innerText.trim(), covered.map((each) => each.outerHTML)]);
    }).observe(document, { subtree: true, childList: true })"""
# A voice that goes on with a sentence until the test lets it finish.
SLOW_VOICE = """self.voice = [];
    self.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
    Object.defineProperty(self, "speechSynthesis", { value: {
        getVoices: () => [{ name: "near", lang: "en-GB", localService: true }],
        speak({ text }) { voice.push(text); this.speaking = true },
        cancel() { voice.push("(stop)"); this.speaking = false },
        pending: false,
        speaking: false,
    } })"""


def said_as(start, language="en"):
    return {pair[language] for line, pair in LINES.items() if line.startswith(start)}


def watcher(arrive, device=PHONE, **settings):
    person = arrive(Reader, device=device, settings={"language": "en", **settings})
    person.page.add_init_script(WATCH)
    return person


def bubbles(person):
    seen = person.page.evaluate("bubbles.splice(0)")
    assert [covered for _, covered in seen if covered] == []
    return [text for text, _ in seen]


def greeting(person, match):
    person.open(link_to(match)).page.wait_for_function("() => bubbles.length")
    return bubbles(person)[0]


def test_a_regular_greets_once_says_a_parting_word_and_greets_otherwise_next_time(arrive):
    person = watcher(arrive)
    first = greeting(person, chess(fen=MATE_IN_ONE, players=NOURI))
    assert first in said_as("hajji_nouri.greet")
    assert f"Hajji Nouri (computer): {first}" in person.text("#spoken")
    with person.page.expect_response("**/remarks*.bin"):
        person.reload().settle()
    person.press("match-menu", "close")
    person.tap("a1", "a8")
    assert person.settle() == "result"
    name, words = person.text(".parting").splitlines()
    assert name == "Hajji Nouri (computer)"
    assert words.removeprefix("Mate, no doubt about it. ") in said_as("hajji_nouri.lost")
    assert (person.illegible(), bubbles(person)) == ([], [])
    assert greeting(person, chess(players=NOURI)) in said_as("hajji_nouri.greet") - {first}


@pytest.mark.slow
def test_they_are_silenced_from_the_table(arrive):
    person = watcher(arrive)
    greeting(person, chess(fen=MATE_IN_ONE, players=NOURI))
    person.press("match-menu", "remarks", "close")
    person.tap("a1", "a8")
    assert person.settle() == "result"
    assert person.page.locator(".parting, .remark").count() == 0


@pytest.mark.slow
def test_they_talk_offline(arrive):
    person = arrive(settings={"language": "en"}, service_workers="allow").open()
    person.page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    person.reload().context.set_offline(True)
    person.page.add_init_script(WATCH)
    person.reload()
    assert greeting(person, chess(players=NOURI)) in said_as("hajji_nouri.greet")


@pytest.mark.slow
def test_play_goes_on_when_their_lines_cannot_be_fetched(arrive):
    person = watcher(arrive)
    person.context.route("**/remarks*.bin", lambda route: route.abort())
    with person.page.expect_event("requestfailed", lambda request: "remarks" in request.url):
        person.open(link_to(chess(fen=MATE_IN_ONE, players=NOURI))).settle()
    person.tap("a1", "a8")
    assert (person.settle(), bubbles(person)) == ("result", [])
    person.errors[:] = [error for error in person.errors if "ERR_FAILED" not in error]


@pytest.mark.slow
def test_a_spoken_remark_waits_for_a_turn_gives_way_to_a_result_and_stops_on_leaving(arrive):
    person = watcher(arrive, speech=True)
    page = person.page
    page.add_init_script(SLOW_VOICE)

    def finish_sentence():
        count = page.evaluate("speechSynthesis.speaking = false, voice.length")
        page.wait_for_function("count => voice.length > count", arg=count)
        return page.evaluate("voice.splice(0)")

    words = greeting(person, chess(fen=MATE_IN_ONE, players=NOURI))
    page.wait_for_timeout(600)
    assert page.evaluate("voice") == ["Your turn"]
    assert finish_sentence() == ["Your turn", words]
    person.tap("a1", "a8")
    assert person.settle() == "result"
    assert finish_sentence() == ["(stop)", "You won!", person.text(".parting .words")]
    person.press("menu")
    page.wait_for_selector("#play", state="detached")
    assert page.evaluate("voice") == ["(stop)"]


@pytest.mark.slow
def test_a_mars_is_remarked_on_the_rounds_sheet_but_not_after_a_reload(arrive):
    # With a choice to make, since a forced move could end the round before the greeting.
    position = {"checkers": [{1: 1, 2: 1}, {12: 15}], "phase": "move", "dice": [2, 1]}
    match = Match.new("tawli", 2, "a", {"target": 5}, json.dumps(position), players=NOURI)
    person = watcher(arrive, large_text=True)
    greeting(person, match)
    while person.settle() != "round":
        person.take_turn("tawli")
    assert {person.text(".parting .words")} == said_as("hajji_nouri.tawli.mars.yours")
    assert person.illegible_at() == []
    assert person.reload().settle() == "round"
    assert person.page.locator(".parting").count() == 0


@pytest.mark.slow
def test_they_remark_in_play_and_never_repeat_it(arrive):
    person = watcher(arrive)
    greeting(person, Match.new("tawli", 2, "a", players=(Player(), Player(bot=2))))
    person.play("tawli", turns=14)
    said = bubbles(person)
    assert 0 < len(said) == len(set(said)) < 7


@pytest.mark.slow
@pytest.mark.parametrize("language", ["ar", "en"])
@pytest.mark.parametrize("size", [(320, 568), (360, 740), (740, 360), (1280, 800)], ids=str)
def test_a_bubble_in_large_text_finds_room_at_every_table(arrive, language, size):
    device = {**DESKTOP, "viewport": dict(zip(("width", "height"), size, strict=True))}
    person = watcher(arrive, device, language=language, large_text=True, pace="slow")
    for game in GAMES:
        seats = 4 if game in ("dominoes", "fifty_one") else 2
        options = {"clock": "10+0"} if game == "chess" else {}
        match = Match.new(game, seats, "a", options, players=NOURI + NOURI[1:] * (seats - 2))
        words = greeting(person, match)
        assert words in said_as("hajji_nouri.greet", language)
        assert [fault for fault in person.illegible() if words[:12] in fault] == []
