from functools import partial

import pytest

from joodi import Match, RecordError
from tests.engines.fifty_one import tables
from tests.engines.fifty_one.tables import play, refusal, seen, throw_what_is_drawn
from tests.engines.fifty_one.test_hand import LOW_HAND, LOW_MELDS

table = partial(tables.table, variant="hand_partners")


def test_it_takes_four_and_partners_sit_opposite():
    match = Match.new("fifty_one", options={"variant": "hand_partners"})
    assert (seen(match)["teams"], sorted(seen(match)["held"])) == ([0, 1, 0, 1], [14, 14, 14, 15])
    with pytest.raises(RecordError, match="bad_seats"):
        Match.new("fifty_one", 2, options={"variant": "hand_partners"})


def test_partners_share_a_total():
    match = table("2C 9D", rounds=3, sheet=[[10, -30, 100, 0], [5, 7, 1, 100]])
    assert match.view(0).scores == [116, 77, 116, 77]


def test_each_opens_alone():
    match = table("2C 9D", ["3S 4S 5S"], stock="2D 6S")
    play(match, "discard 2C")
    throw_what_is_drawn(match, 1)
    play(match, "draw")
    assert match.view(2).table["opened"] == [True, True, False, False]
    assert refusal(match, "add 0 6S")[0] == "not_opened"


def test_when_one_goes_out_the_team_scores_minus_30_and_the_partners_cards_cost_nothing():
    match = table("2C", other="JK AD 5D")
    play(match, "discard 2C")
    assert seen(match)["sheet"] == [[-30, 31, 0, 100]]
    assert (match.result.winners, match.result.scores) == ((0, 2), (-30, 131, -30, 131))
    assert match.result.reason == "lowest"


def test_a_hand_scores_minus_60_for_the_team():
    match = table(f"{LOW_HAND} KC", opened=False)
    play(match, LOW_MELDS, "discard KC")
    assert match.result.scores == (-60, 400, -60, 400)


def test_when_the_stock_ends_the_round_all_four_pay_and_a_tie_of_teams_plays_on():
    match = Match.new("fifty_one", 4, "stock", {"variant": "hand_partners", "rounds": 1})
    while not seen(match)["sheet"]:
        throw_what_is_drawn(match, 1)
    assert (match.view(0).scores, match.result) == ([200] * 4, None)
    while not match.result:
        throw_what_is_drawn(match, 1)
    assert (match.result.winners, match.result.reason) == ((0, 1, 2, 3), "shared")
