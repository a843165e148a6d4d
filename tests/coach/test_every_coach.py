"""The contract of a verdict, in every game and variant that has a coach."""

import json
from importlib.util import find_spec

import pytest

from joodi import Match, locales
from joodi.coach import MARKS, Verdict, accuracy, review
from joodi.coach.reviewing import judge, played_steps
from joodi.coach.verdict import FIGURES
from joodi.coach.words import words_for
from joodi.engines.core import View
from joodi.engines.core.registry import GAMES, variants
from joodi.match.files import play_on
from tests.playouts import played, short_match

ACTIONS = {"billiards": 5, "fifty_one": 10}
COACHED = [
    pytest.param(game, variant, marks=[] if variant == "mahbousa" else pytest.mark.slow)
    for game in GAMES
    if find_spec(f"joodi.coach.{game}")
    for variant in variants(game)
]


@pytest.fixture(autouse=True)
def _arabic_again():
    yield
    locales.speak("ar")


@pytest.mark.parametrize(("game", "variant"), COACHED)
def test_each_verdict_of_an_unfinished_match_keeps_the_contract(game, variant):
    seats = variants(game)[variant].seat_counts[-1]
    match = played(short_match(game, variant, seats), ACTIONS.get(game, 6))
    verdicts = list(review(match))

    steps = [verdict.step for verdict in verdicts]
    assert steps and steps == [at for at in played_steps(match) if at in steps]
    for verdict in verdicts:
        assert (verdict.seat, verdict.played) == match.steps[verdict.step][:2]
        assert verdict.loss >= 0 and verdict.slip >= 0
        assert 0 <= verdict.accuracy <= 1 and -1 <= verdict.advantage <= 1
        assert verdict.mark in ("", *MARKS)
        assert not verdict.mark or (verdict.reason and verdict.loss > 0)
        assert verdict.best != verdict.played or verdict.loss == 0
        assert Verdict.from_plain(json.loads(json.dumps(verdict))) == verdict
        assert 0 <= accuracy(verdicts, verdict.seat) <= 100
        play_on(match, verdict.step - 1).play(verdict.best, verdict.seat)
        assert_worded(match.view(verdict.seat, verdict.step - 1), verdict)

    # The seat's view, as text, is all that it takes to get the same verdict again.
    worst = max(verdicts, key=lambda verdict: verdict.loss)
    seen = View.loads(match.view(worst.seat, worst.step - 1).dumps())
    assert judge(seen, worst.played, worst.step) == worst


def assert_worded(view, verdict):
    words, reason = words_for(view.game), verdict.reason
    for language in locales.LANGUAGES:
        locales.speak(language)
        said = [words.occasion(view), *(words.written(view, it) for it in verdict[2:4])]
        said += [words.reason(view, reason, str)] if reason else []
        assert all(each.strip() and "{" not in each for each in said)
    if verdict.mark and reason.code != FIGURES:
        assert locales.has(f"coach_{view.game}.kind.{reason.code}")


def test_a_set_up_position_is_reviewed():
    match = Match.new("chess", position="6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1")
    match.play("h2h3")
    [verdict] = review(match)
    assert (verdict.step, verdict.best, verdict.mark) == (1, "a1a8", "blunder")
