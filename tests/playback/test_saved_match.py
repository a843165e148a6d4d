from dataclasses import replace

import pytest

from joodi import Match
from joodi.match import Player
from joodi.playback.saved import SavedMatch
from joodi.storage.played import HELPED, RATED, Played
from support.stores import Device
from tests.playouts import played


def kept(match, device):
    return SavedMatch(match, device.library.add(match), device.library, bots=None)


def test_an_action_that_was_begun_is_played_after_a_reload():
    device = Device()
    source = kept(Match.new("chess"), device)
    source.begin("e2e4")

    library = device.reopened().library
    saved = library.find(source.key)
    again = SavedMatch(library.open(saved), saved, library, bots=None)
    assert [entry.action for entry in again.match.record.log] == ["e2e4"]


def test_a_win_is_tallied_unless_a_bot_won_it_for_someone_who_left():
    winners = set()
    for seed in "abcdefgh":
        match = Match.new("dominoes", 3, seed, {"target": 0})
        match.play("resign", seat=1)
        source = kept(played(match), Device())
        source.saved = replace(source.saved, tally=[5, 5, 5])
        tallies = {(0,): [6, 5, 5], (2,): [5, 5, 6]}
        assert source.tally() == tallies.get(match.result.winners, [5, 5, 5])
        winners.add(match.result.winners)
    assert winners >= {(0,), (1,), (2,)}


@pytest.mark.parametrize("helped", [False, True])
@pytest.mark.parametrize("forks", [False, True])
def test_two_tabs_that_act_at_once_leave_a_match_that_was_played_here(forks, helped):
    device, players = Device(), [Player("Ali"), Player(bot=1)]
    source = kept(Match.new("chess", players=players), device)
    source.saved = replace(source.saved, tally=[2, 1])
    if helped:
        source.hinted()
    other = SavedMatch(device.library.open(source.saved), source.saved, device.library, bots=None)
    other.play("d2d4" if forks else "e2e4", 0)
    source.match.play("e2e4")
    source.play("resign", 1)

    [done] = device.library.history()
    assert (done.key != other.key, done.tally) == (forks, [2, 1])
    assert Played.of(done).kind == (HELPED if helped else RATED)
