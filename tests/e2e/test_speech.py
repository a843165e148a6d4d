"""Rolls, turns and results are spoken. The browser here has no voices, so it is given some."""

import json
import re
from itertools import pairwise

import pytest

from tests.playouts import played, short_match

from .positions import chess, link_to

VOICES = """self.said = [];
    self.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
    Object.defineProperty(self, "speechSynthesis", { value: {
        getVoices: () => %s,
        speak: ({ text, voice }) => said.push([voice.name, text]),
        cancel() {},
        pending: false,
        speaking: false,
    } })"""
# A voice that always has something waiting. Being cut off is heard as an empty text.
BEHIND = """() => {
    speechSynthesis.pending = true;
    speechSynthesis.cancel = () => said.push(["near", ""]);
}"""
ENGLISH = [
    {"name": "far", "lang": "en-US", "localService": False},
    {"name": "near", "lang": "en_GB", "localService": True},
]


def listener(arrive, **settings):
    person = arrive(settings={"language": "en", **settings})
    person.page.add_init_script(VOICES % json.dumps(ENGLISH))
    return person


def heard(person):
    said = person.page.evaluate("said.splice(0)")
    assert {voice for voice, _ in said} <= {"near"}
    return [text for _, text in said]


def test_rolls_turns_and_the_result_are_spoken_but_never_a_hand(arrive):
    person = listener(arrive, speech=True).open()
    person.start("tawli", levels=(0, 1))
    person.play("tawli", turns=2)
    person.settle()
    said = heard(person)
    assert "Your turn" in said
    assert sum(bool(re.search(r"[1-6]", text)) for text in said) >= 3
    assert all(text.isprintable() for text in said)

    assert person.open(link_to(played(short_match("fifty_one", seed="a"), 4))).settle() == "covered"
    person.press("lift")
    person.take_turn("fifty_one")
    said = heard(person)
    assert said and all(re.fullmatch(r"Player \d's turn", text) for text in said)
    assert len(said) == len(set(said))

    person.open(link_to(chess("f2f3", "e7e5", "g2g4"))).settle()
    person.tap("d8", "h4")
    assert person.settle() == "result"
    assert heard(person)[-1] == "Player 2 won"


def test_nothing_is_spoken_until_asked_for_and_a_missing_voice_is_named(arrive):
    person = listener(arrive)
    person.open(link_to(chess())).settle()
    person.open("#/settings").press("speech")
    assert heard(person) == ["I will speak to you."]
    person.press("language:ar")
    assert "صوت عربي" in person.text(".problem")
    person.open(link_to(chess("e2e4"))).settle()
    assert heard(person) == []


@pytest.mark.slow
def test_a_voice_that_is_behind_never_drops_a_roll_to_call_the_turn(arrive):
    person = listener(arrive, speech=True).open()
    person.page.evaluate(BEHIND)
    person.start("tawli", levels=(0, 1))
    person.play("tawli", turns=2)
    person.settle()
    said = heard(person)
    before_turns = [one for one, other in pairwise(said) if other == "Your turn"]
    assert "" in said and before_turns
    assert all(re.search("[1-6]", text) for text in before_turns)


@pytest.mark.slow
def test_a_voice_that_is_behind_keeps_a_roll_that_was_thrown_by_hand(arrive):
    person = listener(arrive, speech=True, **{"tawli.throw": True})
    person.open(link_to(played(short_match("tawli", seed="a"), 1))).settle()
    person.page.evaluate(BEHIND)
    person.press("roll")
    person.page.wait_for_selector("[data-spot^=point][data-live]")
    person.take_turn("tawli")
    person.settle()
    said = heard(person)
    roll = next(at for at, text in enumerate(said) if "rolled" in text)
    assert re.fullmatch(r"Player \d's turn", said[roll + 1])
