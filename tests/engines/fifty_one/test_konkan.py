import json
from functools import partial

import pytest

from joodi import Match, RecordError
from joodi.engines.fifty_one import melding_for
from joodi.engines.fifty_one.solver import legal_laydowns
from joodi.match.link import ROUTE, write_link
from tests.engines.fifty_one import tables
from tests.engines.fifty_one.tables import play, refusal, seen, throw_what_is_drawn
from tests.engines.fifty_one.test_hand import HIGH_HAND, LOW_HAND, LOW_MELDS

table = partial(tables.table, variant="konkan", opened=False)
TEN = "2H 3H 4H 5H 6H 7H 8H 9H TH JH"
KONKAN = f"{TEN}, KS KH KC KD"
NEARLY = f"{TEN} KS KH KC 4C"
NOTHING = "2S 5S 9S 3H QH 4D 8D JD AC 2C 7C KC 6H TS"


def holding(melds, **more):
    return table(f"{melds.replace(',', '')} 4C", **more)


def announced(hand=NEARLY, **more):
    match = table(hand, phase="draw", **more)
    play(match, "konkan")
    return match


def test_it_is_hand_for_two_to_four():
    for seats in (2, 3, 4):
        match = Match.new("fifty_one", seats, "deal", {"variant": "konkan"})
        assert sorted(seen(match)["held"]) == [14] * (seats - 1) + [15]
    assert refusal(table(NOTHING, phase="draw", discards="9D"), "take")[0] == "cannot_take"


def test_an_opening_holds_at_least_one_run_and_later_melds_need_none():
    match = table("KS KH KD QS QH QD 6C 7C 8C")
    assert refusal(match, "meld KS KH KD, QS QH QD") == ("no_run", {})
    play(match, "meld KS KH KD, 6C 7C 8C", "meld QS QH QD")


def test_a_take_is_refused_if_it_gives_only_an_opening_of_sets():
    hand = "KS KH QS QH QD 2S 5S 9S 3H 4D 8D 2C"
    deal = partial(table, phase="draw", discards="KD")
    assert refusal(deal(f"{hand} 7C JC"), "take")[0] == "cannot_take"
    play(deal(f"{hand} 3C 4C"), "take", "meld KS KH KD, QS QH QD, 2C 3C 4C")


def test_the_solver_gives_up_value_for_the_run():
    hand = ["KS", "KH", "KD", "TS", "TH", "TD", "6C", "7C", "8C", "2D"]
    for variant, values in (("hand", [81, 60]), ("konkan", [81, 51])):
        ways = legal_laydowns(hand, melding_for({"variant": variant}), False)
        assert [way.value for way in ways] == values


def test_a_hand_needs_a_run_too():
    assert refusal(table(f"{LOW_HAND} KC"), LOW_MELDS)[0] == "no_run"


@pytest.mark.parametrize(
    "melds", [KONKAN, f"KS KC KD, {TEN} QH", f"{TEN.replace('5H', 'JK')}, KS KH KC JK"]
)
@pytest.mark.parametrize("other", [None, "2C 5D"], ids=["unopened", "opened"])
def test_a_konkan_scores_as_a_hand_and_every_other_player_pays_200(melds, other):
    match = holding(melds, other=other, rounds=3)
    play(match, f"meld {melds}", "discard 4C")
    assert (seen(match)["sheet"], match.result) == ([[-60, 200]], None)
    assert match.steps[-2].state.ending.reason == "konkan"


@pytest.mark.parametrize(
    "actions",
    [
        [f"meld {TEN}", "meld KS KH KC KD"],
        ["meld 2H 3H 4H 5H 6H, 7H 8H 9H TH JH, KS KH KC KD"],
    ],
)
def test_the_same_cards_laid_in_steps_or_in_other_melds_are_a_hand(actions):
    match = holding(KONKAN, other="2C 5D")
    play(match, *actions, "discard 4C")
    assert (seen(match)["ending"]["reason"], match.result.scores) == ("hand", (-60, 14))


def test_two_runs_are_no_konkan():
    match = holding(f"{TEN}, 2D 3D 4D 5D")
    play(match, f"meld {TEN}, 2D 3D 4D 5D", "discard 4C")
    assert seen(match)["ending"]["reason"] == "hand"


def test_the_solver_lays_a_konkan_as_one():
    match = holding(KONKAN)
    best = legal_laydowns(seen(match)["hand"], melding_for(match.record.options), False)[0]
    assert best.action == f"meld {KONKAN}"


def test_only_the_last_round_and_a_tie_break_allow_an_announcement():
    deal = partial(table, NEARLY, phase="draw", rounds=3)
    early = deal(sheet=[[0, 0]])
    assert refusal(early, "konkan")[0] == "not_last_round"
    assert early.view(0).moves == ["draw"]
    for rows in (2, 3):
        assert deal(sheet=[[0, 0]] * rows).view(0).moves == ["draw", "konkan"]


def test_it_is_announced_once_before_drawing_and_before_opening():
    assert refusal(table(NEARLY), "konkan")[0] == "late_konkan"
    assert refusal(table("2C 9D", opened=True, phase="draw"), "konkan")[0] == "late_konkan"
    assert refusal(table(NEARLY, phase="throw"), "konkan")[0] == "first_turn"
    assert refusal(announced(), "konkan")[0] == "already_announced"


@pytest.mark.parametrize("variant", ["standard", "hand", "hand_partners"])
def test_no_other_variant_has_the_action(variant):
    assert refusal(table(NEARLY, phase="draw", variant=variant), "konkan")[0] == "unreadable"


def test_all_see_it_and_the_turn_goes_on():
    match = announced()
    for seat in (None, 0, 1):
        assert (match.view(seat).table["announced"], match.view(seat).action) == ([0], "konkan")
    assert (match.turn, match.view(0).moves) == (0, ["draw"])
    assert Match.loads(ROUTE + write_link(match.record)).steps == match.steps


def test_who_announced_takes_without_melding_but_may_not_throw_it_back():
    match = announced(discards="9D")
    play(match, "take")
    assert refusal(match, "discard 9D")[0] == "just_taken"
    play(match, "discard 4C")
    assert "9D" in seen(match)["hand"]


def test_the_others_still_take_only_to_meld():
    match = announced(other=NOTHING.replace("3H", "3S"), stock="9D")
    play(match, "draw", "discard 9D")
    assert refusal(match, "take")[0] == "cannot_take"


def test_making_it_wins_the_match_whatever_the_scores():
    match = announced(discards="KD", rounds=3, sheet=[[200, -60]] * 2)
    play(match, "take", f"meld {KONKAN}", "discard 4C")
    assert (match.result.winners, match.result.reason) == ((0,), "konkan")
    assert match.result.scores == (340, 80)
    again = Match.new("fifty_one", 2, "other", match.record.options, match.position())
    assert again.result == match.result


def test_the_taken_card_need_not_be_in_it():
    match = announced(KONKAN.replace(",", ""), discards="4C")
    play(match, "take", f"meld {KONKAN}", "discard 4C")
    assert match.result.reason == "konkan"


def test_who_announced_can_go_out_in_no_other_way():
    match = announced(HIGH_HAND, stock="2C")
    play(match, "draw")
    for melds in ("KS KH KD, 7D 8D 9D", "KS KH KD, QS QH QD, 4C 5C 6C, 7D 8D 9D TD JD"):
        assert refusal(match, f"meld {melds}")[0] == "only_konkan"


def test_who_announced_and_failed_pays_as_unopened():
    match = announced(melds=["3S 4S 5S"], other="6S", stock="9D 2D")
    throw_what_is_drawn(match, 1)
    play(match, "draw", "add 0 6S", "discard 2D")
    assert (match.result.winners, match.result.scores) == ((1,), (100, -30))


def test_unannounced_in_the_last_round_it_scores_as_in_the_others():
    match = holding(KONKAN, rounds=3, sheet=[[200, -60]] * 2)
    play(match, f"meld {KONKAN}", "discard 4C")
    assert (match.result.winners, match.result.scores) == ((1,), (340, 80))


@pytest.mark.parametrize(
    ("fields", "options"),
    [
        ({"announced": [0]}, {"variant": "hand"}),
        ({"announced": [0]}, {"rounds": 3}),
        ({"announced": [1]}, {}),
        ({"konkan": True}, {}),
        ({"last_opening": 60}, {}),
    ],
)
def test_a_position_that_cannot_arise_is_refused(fields, options):
    match = table(NEARLY, other="2C 5D", announced=[0])
    position = json.dumps({**json.loads(match.position()), "announced": [], **fields})
    with pytest.raises(RecordError, match=r"bad_position.*variant"):
        Match.new("fifty_one", 2, "seed", {**match.record.options, **options}, position)
