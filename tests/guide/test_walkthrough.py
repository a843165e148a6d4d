"""Following each script, keeping to it and straying from it."""

import json
from pathlib import Path

import pytest

import joodi
from joodi import IllegalAction
from joodi.engines.core.registry import GAMES, LISTINGS
from joodi.guide.pointing import CHOSEN, PLAIN, URGED, still_to_touch
from joodi.guide.script import script_of
from joodi.guide.walkthrough import OFF_SCRIPT, READ_FIRST, Walkthrough

from .walking import at_step, do_step, settle

PACKAGE = Path(joodi.__file__).parent
GUIDED = [game for game in GAMES if LISTINGS[game].guided]
WORDS_A_MINUTE, SECONDS_A_STEP, LONGEST = 130, 6, 105  # a slow reader; letters in a sentence
each_game = pytest.mark.parametrize("game", GUIDED)


def test_all_five_games_are_listed_and_have_a_script():
    scripts = {path.stem for path in (PACKAGE / "guide/scripts").glob("[a-z]*.py")}
    assert scripts == set(GUIDED) >= {"dominoes", "chess", "tawli", "billiards", "fifty_one"}


@each_game
def test_a_script_is_legal_to_a_win_and_each_step_can_be_returned_to(game):
    walk = Walkthrough(game)
    while not walk.finished:
        assert settle(walk).match.turn in (0, None) or walk.step.only_read
        assert settle(Walkthrough(game, walk.at)).match.position() == walk.match.position()
        do_step(walk)
    assert walk.match.result.winners == (0,)
    assert Walkthrough(game, walk.at).match.result == walk.match.result


@each_game
def test_each_step_has_one_short_text_and_all_fit_in_five_minutes(game):
    texts = json.loads((PACKAGE / f"locales/guide_{game}.json").read_text("utf-8"))
    assert list(texts) == [*(step.name for step in script_of(game).steps), "end"]
    for language in ("ar", "en"):
        said = [pair[language] for pair in texts.values()]
        assert max(map(len, said)) <= LONGEST
        reading = 60 * len(" ".join(said).split()) / WORDS_A_MINUTE
        assert reading + SECONDS_A_STEP * len(said) < 300


@each_game
def test_what_follows_a_goal_does_not_depend_on_how_it_was_met(game):
    steps = script_of(game).steps
    assert all(after.position for step, after in zip(steps, steps[1:]) if step.goal)


@pytest.mark.parametrize(
    ("game", "step", "action", "reason"),
    [
        ("chess", "aim", "e2e4", READ_FIRST),
        ("chess", "pawn", "d2d4", OFF_SCRIPT),
        ("chess", "pawn", "resign", OFF_SCRIPT),
        ("dominoes", "both_ends", "5-2 left", OFF_SCRIPT),
        ("dominoes", "match", "5-1", "no_match"),
        ("tawli", "move", "24/20", OFF_SCRIPT),
        ("fifty_one", "set", "discard 2S", OFF_SCRIPT),
        ("fifty_one", "open", "meld KS KH KC", "below_opening"),
        ("fifty_one", "use_joker", "meld 9C TC JK", OFF_SCRIPT),
    ],
)
def test_another_action_is_not_played(game, step, action, reason):
    walk = at_step(game, step)
    before = walk.match.dumps()
    with pytest.raises(IllegalAction) as refusal:
        walk.play(action)
    assert (refusal.value.reason, walk.match.dumps(), walk.step.name) == (reason, before, step)


def test_after_a_wrong_move_the_table_points_out_the_right_one():
    walk = at_step("fifty_one", "discard")
    assert walk.advice is None
    with pytest.raises(IllegalAction):
        walk.play("discard 3D")
    assert walk.advice == "discard 2S"


def test_melds_in_another_order_are_accepted():
    walk = at_step("fifty_one", "open")
    walk.play("meld 8D 7D 6D, KC KS KH")
    assert walk.match.position() == at_step("fifty_one", "discard").match.position()


def test_any_shot_counts_that_does_what_was_asked():
    for step, shot in (("break", "shoot 20 500 0 0"), ("power", "shoot 31510 700 0 0")):
        walk = at_step("billiards", step)
        walk.play(shot)
        assert (walk.missed, walk.step.name == step) == (False, False)


@pytest.mark.parametrize(
    ("step", "actions"),
    [
        ("break", ["shoot 18000 30 0 0"]),
        ("power", ["shoot 31500 20 0 0"]),
        ("aim", ["shoot 1131 200 0 0"]),
        ("in_hand", ["place 9000 5000", "shoot 0 20 0 0"]),
        ("eight", ["call 0", "shoot 15000 200 0 0"]),  # the wrong pocket, which loses the rack
    ],
)
def test_a_miss_is_taken_back_and_after_two_the_shot_is_set_up(step, actions):
    walk = at_step("billiards", step)
    before = walk.match.position()
    for advice in (None, walk.step.do[0]):
        for action in actions:
            walk.play(action)
        assert walk.missed
        walk.proceed()
        assert (walk.waiting, walk.match.position(), walk.advice) == (False, before, advice)


def test_the_pointer_moves_on_from_what_is_done():
    card = ("card:2S", "pile")
    assert still_to_touch(card, {"card:2S": PLAIN, "pile": PLAIN}) == list(card)
    assert still_to_touch(card, {"card:2S": CHOSEN, "pile": PLAIN}) == ["pile"]
    assert still_to_touch(("arrange", "lay"), {"arrange": PLAIN, "lay": URGED}) == ["lay"]
    assert still_to_touch(("arrange", "lay"), {"lay": PLAIN}) == ["lay"]
