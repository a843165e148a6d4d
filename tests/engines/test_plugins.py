from dataclasses import replace
from importlib.util import find_spec

import pytest

from joodi import Match, RecordError
from joodi.bots import choose
from joodi.bots.jobs import JudgeJob
from joodi.bots.plugin import GameBot
from joodi.challenges.plugin import GameGoals
from joodi.engines.core.registry import GAMES, LISTINGS, STANDARD, game_rules, plugin, variants
from joodi.locales import has
from joodi.match.imported import notation, reader
from joodi.match.link import read_link, write_link


def test_a_plugin_of_the_wrong_class_or_game_is_refused():
    with pytest.raises(TypeError, match=r"joodi.engines.chess.PLUGIN must be a GameBot"):
        plugin("engines", "chess", GameBot)
    with pytest.raises(RecordError, match="unknown_game"):
        plugin("engines", "core", GameBot)


@pytest.mark.parametrize("game", GAMES)
def test_a_game_has_its_plugins_and_its_listing_is_true(game):
    plugin("challenges.goals", game, GameGoals)
    assert {STANDARD, *plugin("bots", game, GameBot).variants} <= set(variants(game))
    solo = tuple(name for name, rules in variants(game).items() if rules.solo)
    guided, board = (find_spec(f"joodi.{layer}.{game}") for layer in ("guide.scripts", "analysis"))
    assert LISTINGS[game] == (reader(game) is not None, solo, bool(guided), bool(board))


@pytest.mark.parametrize("game", GAMES)
def test_a_game_has_the_words_for_what_it_offers_and_for_nothing_else(game):
    rules = game_rules(game)
    offered = {
        "export": notation(game) is not None,
        "import": reader(game) is not None,
        "position": rules.pasted_positions,
        "seat.0": rules.sided,
    }
    assert {key: has(f"{game}.{key}") for key in offered} == offered


def test_a_bot_with_no_judge_says_so():
    with pytest.raises(ValueError, match="no judge"):
        JudgeJob(Match.new("dominoes").view(0), "draw", 3, "", 1).run()


def test_a_link_of_an_unknown_variant_asks_for_an_update_however_it_is_packed():
    match = Match.new("chess")
    match.play("e2e4")
    later = replace(match.record, options={"variant": "later"})
    with pytest.raises(RecordError, match="newer_version"):
        read_link(write_link(later))


def test_a_bot_moves_once_the_offer_is_hidden_from_it():
    match = Match.new("chess")
    match.play("offer_draw", 1)
    view = match.view(0)
    assert choose("chess", view, 1) not in view.moves
    assert choose("chess", match.rules.without_offer(view), 1) in view.moves
