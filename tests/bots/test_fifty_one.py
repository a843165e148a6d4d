import random
from functools import partial

import pytest

from joodi import Match
from joodi.bots import choose
from joodi.bots.fifty_one.reading import Reading
from joodi.engines.fifty_one.cards import PACK
from support.greedy.fifty_one import greedy
from support.policies import bot, play_out
from tests.engines.fifty_one.brute import best_by_count, rich_hand
from tests.engines.fifty_one.tables import play, seen, table
from tests.engines.fifty_one.test_konkan import NEARLY, NOTHING, TEN, announced

LEVELS = pytest.mark.parametrize("level", [1, 2, 3, 4, 5])
LOOSE = "2S 4D 9C JH 5S 7C TD"


def turn(match, policy):
    """Play out seat 0's turn, with a new seed for each action."""
    actions = []
    while not actions or not actions[-1].startswith("discard"):
        actions.append(policy(match.view(0), f"seed {len(actions)}"))
        match.play(actions[-1])
    return actions


@LEVELS
def test_the_bot_finds_the_opening_of_exactly_51(level):
    match = table("KS KD JK 6H 7H 8H 2S 4D 9C JH 5S 3C TD 2H 2H", opened=False)
    turn(match, bot(level))
    assert sorted(meld["value"] for meld in seen(match)["melds"]) == [21, 30]


@pytest.mark.parametrize("hands", [20, pytest.param(400, marks=pytest.mark.slow)])
@pytest.mark.parametrize("variant", ["standard", "hand"])
def test_the_bot_opens_just_when_brute_force_can(variant, hands):
    rng, outcomes = random.Random(hands), set()
    for number in range(hands):
        hand = rich_hand(rng) if number % 3 == 0 else rng.sample(PACK, 15)
        best = best_by_count(hand, variant == "hand")
        can = any(value >= 51 for count, value in best.items() if count < 15)
        can = can or (variant == "hand" and 14 in best)
        match = table(" ".join(hand), opened=False, variant=variant)

        turn(match, bot(5 - number % 5))

        assert seen(match)["opened"][0] == can, hand
        outcomes.add(can)
    assert outcomes == {True, False}


@LEVELS
def test_the_bot_goes_out_through_a_swap_a_meld_and_a_chain_of_additions(level):
    match = table("KC QD QC TH JH 4C", ["7H 8H 9H", "KS KD JK"])
    turn(match, bot(level))
    assert match.result.winners == (0,)


def test_the_bot_takes_a_discard_that_opens_and_leaves_one_that_is_no_use():
    deal = partial(table, f"KS KD QS QH QD 3H 3H {LOOSE}", opened=False, phase="draw")
    assert turn(deal(discards="KC"), bot(5))[0] == "take"
    assert turn(deal(discards="6H"), bot(5))[0] == "draw"


def test_of_two_pairs_the_bot_breaks_the_one_whose_cards_are_gone():
    for gone, thrown in (("9H 9H 9D 9D", "9"), ("JH JH JD JD", "J")):
        match = table("9S 9C JS JC", discards=f"{gone} TS TS TC TC", other="2D 3D")
        assert turn(match, bot(5))[-1][-2] == thrown


def test_the_bot_does_not_throw_what_goes_with_the_cards_that_the_next_seat_took():
    for suit in "CD":
        took = [[1, "take", rank + suit] for rank in "JQ"]
        match = table("KC KD", other=f"J{suit} Q{suit} 9H", events=took)
        assert turn(match, bot(5)) != [f"discard K{suit}"]


def test_the_bot_counts_what_it_has_seen_and_forgets_a_taken_card_once_it_is_laid():
    match = table("9D 2C QC", other="9H 9C 4D 5D", discards="2C")
    play(match, "discard 9D", "take")
    reading = Reading(match.view(0))
    assert (reading.kept[1], reading.unseen["9D"], reading.unseen["2C"]) == (["9D"], 1, 0)

    play(match, "meld 9H 9C 9D")
    reading = Reading(match.view(0))
    assert (reading.kept[1], reading.unseen["9D"]) == ([], 1)


def test_the_bot_keeps_a_joker_rather_than_be_left_with_two_cards_that_cannot_meld():
    match = table("JK 9D QC 2D")
    turn(match, bot(5))
    assert "JK" in seen(match)["hand"]


def test_the_bot_sheds_its_joker_when_the_other_is_about_to_go_out():
    match = table("JK 9D", other="QC")
    turn(match, bot(5))
    assert "JK" not in seen(match)["hand"]


@LEVELS
def test_in_hand_the_bot_melds_the_card_that_it_took(level):
    match = table("8D 6H QC KC 2D", ["5H JK 7H"], variant="hand", phase="draw", discards="9D")
    play(match, "take")
    turn(match, bot(level))
    assert any("9D" in meld["cards"] for meld in seen(match)["melds"])


@LEVELS
def test_in_konkan_the_bot_opens_only_with_a_run(level):
    for more, opens in (("2H 2H", False), ("3S 4S", True)):
        match = table(f"KS KH KD QS QH QD {LOOSE} {more}", opened=False, variant="konkan")
        turn(match, bot(level))
        assert seen(match)["opened"][0] == opens


@LEVELS
def test_the_bot_announces_a_konkan_that_it_can_lay_and_wins_the_match(level):
    match = table(f"{TEN} KS KH KC KD", opened=False, variant="konkan", phase="draw", stock="2C")
    assert turn(match, bot(level))[0] == "konkan"
    assert match.result.reason == "konkan"


def test_the_bot_announces_a_near_konkan_only_when_far_behind():
    deal = partial(table, opened=False, variant="konkan", phase="draw", rounds=3)
    behind = [[200, -60]] * 2
    assert turn(deal(NEARLY, sheet=behind), bot(5))[0] == "konkan"
    assert turn(deal(NEARLY, sheet=[[0, 0]] * 2), bot(5))[0] == "draw"
    assert turn(deal(NOTHING, sheet=behind), bot(5))[0] == "draw"


def test_having_announced_the_bot_collects_the_konkan():
    hand = NEARLY.replace("6H", "9D")
    taken = turn(announced(hand, discards="6H"), bot(5))
    assert taken in (["take", "discard 4C"], ["take", "discard 9D"])
    assert turn(announced(hand, discards="6S"), bot(5))[0] == "draw"


def test_the_bot_does_not_fear_its_partners_going_out():
    view = table("JK 9D", variant="hand_partners").view(0)
    calm = Reading(view).threat(0.2)
    view.table["held"][2] = 1
    assert Reading(view).threat(0.2) == calm
    view.table["held"][3] = 1
    assert Reading(view).threat(0.2) > calm


def test_the_greedy_player_takes_only_to_meld_and_throws_its_highest_loose_card():
    deal = partial(table, f"KS KD KH 8H 8D 3H 3H {LOOSE}", opened=False, phase="draw", stock="AC")
    assert turn(deal(discards="QH"), greedy) == ["draw", "discard AC"]
    assert turn(deal(discards="KC"), greedy) in (["take", "discard JH"], ["take", "discard TD"])


@pytest.mark.parametrize("count", [1, pytest.param(15, marks=pytest.mark.slow)])
@pytest.mark.parametrize("variant", ["standard", "hand", "konkan", "hand_partners"])
def test_all_levels_play_together_legally(variant, count):
    for number in range(count):
        match = Match.new("fifty_one", 4, f"mixed {number}", {"variant": variant, "rounds": 1})
        assert play_out(match, [bot(5), bot(3), bot(4), greedy]).result


def test_with_no_time_left_the_bot_still_opens():
    match = table(f"KS KD JK 6H 7H 8H {LOOSE}", opened=False)
    assert choose("fifty_one", match.view(0), 5, "seed", time_cap=0).startswith("meld")


@pytest.mark.parametrize("variant", ["konkan", "hand_partners"])
@pytest.mark.parametrize("level", [1, 5])
def test_it_does_not_spoil_a_hand_for_a_joker(variant, level):
    melds = "2H 3H 4H 5H 6H, 7D 8D 9D TD JD, KS KH KC KD"
    match = table(f"{melds.replace(',', '')} 4C", ["3C JK 5C"], opened=False, variant=variant)
    match.play(f"meld {melds}")
    assert "swap 0 4C" in match.view(0).moves
    match.play(choose("fifty_one", match.view(0), level, "seed"))
    assert match.result.scores[0] == -60
