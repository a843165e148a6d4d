"""What holds for every game's bot."""

import pytest

from joodi import IllegalAction
from joodi.bots import choose
from joodi.engines.core import View
from joodi.engines.core.registry import GAMES
from support.policies import bot, play_out
from tests.playouts import played, short_match, tables

TABLES = pytest.mark.parametrize("table", tables(), ids=lambda table: "-".join(map(str, table)))


def play_low_level_matches(table, count):
    for number in range(count):
        match = short_match(*table, seed=f"bots {number}")
        policies = [bot(1 + (seat + number) % 2) for seat in range(match.seats)]
        assert play_out(match, policies).result


@TABLES
def test_bots_finish_a_match_legally(table):
    play_low_level_matches(table, 1)


@pytest.mark.slow
@TABLES
def test_bots_finish_a_thousand_matches_legally(table):
    play_low_level_matches(table, 1000 // len(tables()) + 1)


@pytest.mark.parametrize("level", [1, 2, 3, 4, 5])
@pytest.mark.parametrize("game", GAMES)
def test_the_same_view_and_seed_give_the_same_legal_action(game, level):
    match = played(short_match(game), 4)
    view = match.view(match.turn)

    action = choose(game, view, level, "seed")

    assert choose(game, View.loads(view.dumps()), level, "seed") == action
    match.play(action)


@TABLES
def test_a_bot_with_no_time_left_still_acts(table):
    match = played(short_match(*table), 4)
    before = len(match.steps)
    match.play(choose(match.game, match.view(match.turn), 5, "seed", time_cap=0))
    assert len(match.steps) > before


def test_a_bot_refuses_a_view_that_is_not_to_act():
    match = short_match("dominoes")
    with pytest.raises(IllegalAction, match="not_your_turn"):
        choose("dominoes", match.view(1 - match.turn))
