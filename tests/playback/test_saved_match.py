from dataclasses import replace

from joodi import Match
from joodi.playback.saved import SavedMatch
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
