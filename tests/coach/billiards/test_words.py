import json
import random
import re
from pathlib import Path

import pytest

from joodi import Match, locales
from joodi.bots import choose
from joodi.coach import review
from joodi.coach.billiards import PLUGIN, reasons
from joodi.coach.reviewing import judge
from joodi.coach.wording.billiards import PLUGIN as WORDS
from support.probes.billiards import random_action
from tests.engines.billiards.tables import table

from .shots import SIDE_CUT, STRAIGHT, TOURNAMENT, after, full, pot, solids, verdict

TEXTS = json.loads(Path(locales.__file__).with_name("coach_billiards.json").read_text("utf-8"))


def test_a_shot_is_written_as_players_say_it():
    locales.speak("en")
    match = solids(SIDE_CUT, TOURNAMENT)
    logged = after(match, "call 1 1", pot(match, 1, 1, 150)).steps[-1].action
    said = {
        logged: "the 1 into the near side pocket",
        pot(match, 1, 1, 100, top=-40, off=90): "the 1 into the near side pocket (soft, draw)",
        full(match, 9, 600): "a full hit on the 9 (hard)",
        "shoot 15100 150 0 0": "a hit on the right of the 9",
        "shoot 6000 150 30 0": "a shot off the cushion (right spin)",
        "call 2 8": "the 8 into the near corner",
        "call 5": "the 8 into the far corner",
        "call safety": "a safety",
    }
    assert {action: WORDS.written(match.view(0), action) for action in said} == said
    assert WORDS.occasion(match.view(0)) == "1 ball left"


def test_a_reason_picks_the_sentence_that_its_facts_bear_out():
    locales.speak("en")
    match = solids(STRAIGHT)
    sure = verdict(match, pot(match, 1, 1, 200, top=40)).reason
    risked = sure._replace(facts={**sure.facts, "sure": False})

    assert "even with a steady hand" in WORDS.reason(match.view(0), sure, str)
    assert "Within a hair" in WORDS.reason(match.view(0), risked, str)


def test_every_reason_has_its_sentence_and_every_fault_its_kind():
    def codes(*names):
        sources = (Path(reasons.__file__).with_name(f"{name}.py").read_text() for name in names)
        return {code for text in sources for code in re.findall(r'Reason\("(\w+)"', text)}

    def named(prefix):
        return {key.split(".")[1] for key in TEXTS if key.startswith(prefix)}

    faults = codes("reasons", "opening") | {"figures"}
    assert named("kind.") == faults
    assert named("reason.") == faults | codes("judge", "hints")


def test_only_a_placing_and_a_call_prepare_a_shot():
    actions = ("place 1 2", "call safety", "shoot 0 100 0 0", "choose break")
    assert [WORDS.prepares(action) for action in actions] == [True, True, False, False]


def _matches(variant):
    options = {"variant": variant}
    yield from (Match.new("billiards", seed=f"words {n}", options=options) for n in range(1))
    if variant == "tournament":
        balls = {ball: spot for ball, spot in SIDE_CUT.items() if ball not in (0, 8)}
        yield table(balls, options, choices=["spot_from_head", "break"])


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["standard", "tournament", "practice"])
def test_every_verdict_of_careless_play_is_sound_and_can_be_said(variant):
    rng, marked = random.Random(variant), 0
    for match in _matches(variant):
        while match.turn is not None and len(match.steps) < 45:
            view = match.view(match.turn)
            careless = rng.random() < 0.5
            match.play(random_action(view, rng) if careless else choose("billiards", view, 2, "s"))
        for found in review(match):
            view, before = match.view(found.seat, found.step - 1), Match.loads(match.dumps())
            before.rewind(found.step - 1)
            line = found.reason.facts.get("line", [found.best]) if found.mark else [found.best]
            ready = after(before, *line[:-1])
            bettered = judge(ready.view(found.seat), line[-1], 0) if found.mark else None
            marked += bool(found.mark)
            assert found.loss >= 0 and found.slip >= 0 and -1 <= found.advantage <= 1
            assert line[0] == found.best and not (bettered and bettered.mark)
            after(before, *line)  # which raises, if it is not legal
            hinted = PLUGIN.explain(view, found.best)
            for language in locales.LANGUAGES:
                locales.speak(language)
                said = [WORDS.reason(view, each, str) for each in (found.reason, hinted) if each]
                said += [WORDS.written(view, each) for each in (found.played, found.best)]
                assert all(0 < len(each) < 120 for each in (*said, WORDS.occasion(view)))
    assert marked > 3
