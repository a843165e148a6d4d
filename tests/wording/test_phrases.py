import re

import pytest

from joodi import Match, locales
from joodi.match import Player
from joodi.match.match import SEAT_ACTIONS
from joodi.wording.phrases import (
    about,
    bare_name,
    name_of,
    names_of,
    own_name,
    verdict,
    verdict_for,
)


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
    assert names_of(match.players, [0]) == "Bot for you, Hammoudi (computer), Abu Samir (computer)"
    match = resigned(Player(), Player(), Player("", 2))
    assert names_of(match.players, [0]) == "Bot for Player 1, Player 2, Abu Samir (computer)"


def test_a_name_of_any_length_is_shown_by_its_start():
    assert plain(name_of([Player("a" + "b" * 300), Player()], 0)) == "a" + "b" * 47 + "…"


def test_a_regular_is_marked_as_a_computer_unless_its_face_does_that():
    players = [Player(), Player("", 3), Player("", 3), Player("", 3)]
    assert names_of(players) == "You, Sitt Nawal (computer), Salam (computer), Widad (computer)"
    assert [bare_name(players, seat) for seat in range(4)] == [
        "You",
        "Sitt Nawal",
        "Salam",
        "Widad",
    ]
    assert verdict(players, [1]) == "Sitt Nawal (computer) won"


def test_the_lone_player_is_told_the_result():
    locales.speak("ar")
    players = [Player("Ali"), Player("", 1), Player("", 1), Player("", 1)]
    assert verdict_for(players, [0], [], [0]) == "فزت!"
    assert verdict_for(players, [0, 2], [], [0]) == "فزتوا!"
    assert verdict_for(players, [1], [], [0]) == "الفوز من نصيب حمّودي. خيرها بغيرها!"
    assert verdict_for(players, [], [], [0]) == "تعادل"


@pytest.mark.parametrize(("left", "here"), [([], []), ([], [0, 1]), ([0], [0])])
def test_nobody_is_told_that_they_won_who_watches_shares_the_device_or_gave_up(left, here):
    players = [Player("Ali"), Player("Sara"), Player("", 1)]
    assert "Ali won" in plain(verdict_for(players, [0], left, here))


@pytest.mark.parametrize("action", SEAT_ACTIONS)
def test_the_unnamed_lone_player_is_spoken_to_and_any_other_spoken_of(action):
    key = f"common.step.{action}"
    assert "you" in about(key, [Player(), Player("", 1)], 0).lower()
    assert "You's" not in about(key, [Player(), Player("", 1)], 0)
    assert "Player 1" in about(key, [Player(), Player()], 0)
