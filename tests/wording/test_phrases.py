import re

import pytest

from joodi import Match, locales
from joodi.match import Player
from joodi.wording.phrases import name_of, names_of, own_name, verdict


@pytest.fixture(autouse=True)
def english():
    locales.speak("en")


def plain(text):
    return re.sub("[\u2068\u2069]", "", text)


def resigned(*players):
    match = Match.new("dominoes", players=players)
    match.play("resign", seat=0)
    return match


def test_a_seat_that_a_bot_took_is_marked_and_its_win_is_the_bots():
    match = resigned(Player("Ali"), Player("Sara"), Player("Huda"))
    for players in (match.players, match.record.players):
        assert plain(verdict(players, [0], [0])) == "Bot for Ali won"
        assert plain(own_name(players, 0, [0])) == "Ali"


def test_the_other_bots_keep_their_names_when_one_takes_a_seat():
    match = resigned(Player(), Player("", 1), Player("", 2))
    assert names_of(match.players, [0]) == "Bot for Player, Bot 1, Bot 2"
    match = resigned(Player(), Player(), Player("", 2))
    assert names_of(match.players, [0]) == "Bot for Player 1, Player 2, Computer"


def test_a_name_of_any_length_is_shown_by_its_start():
    assert plain(name_of([Player("a" + "b" * 300), Player()], 0)) == "a" + "b" * 47 + "…"
