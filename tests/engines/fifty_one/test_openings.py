"""The options `opening` and `rising`."""

from functools import partial

import pytest

from joodi import Match, RecordError
from joodi.storage.setups import Setup
from tests.engines.fifty_one import tables
from tests.engines.fifty_one.tables import play, refusal, seen, throw_what_is_drawn
from tests.engines.fifty_one.test_konkan import KONKAN

LOW = "2S 3S 4S, 2H 3H 4H, 2D 3D 4D 5D, 2C 3C 4C 5C"


@pytest.fixture(params=["hand", "konkan", "hand_partners"])
def table(request):
    return partial(tables.table, variant=request.param, opened=False)


def test_the_opening_is_51_or_71(table):
    hand = "KS KH KD TC JC QC 2D 3D 4D 2S 4S 5S 3S 9H 7H"
    assert seen(table(hand)).get("needed", 51) == 51
    match = table(hand, options={"opening": 71})
    assert seen(match)["needed"] == 71
    short = refusal(match, "meld KS KH KD, TC JC QC, 2D 3D 4D")
    assert short == ("below_opening", {"value": 69, "needed": 71})
    play(match, "meld KS KH KD, TC JC QC, 3S 4S 5S")
    with pytest.raises(RecordError, match="bad_option"):
        table(hand, options={"opening": 61})


def test_the_standard_game_has_neither():
    for option in ({"opening": 71}, {"rising": True}):
        with pytest.raises(RecordError, match="bad_option"):
            Match.new("fifty_one", options=option)


@pytest.mark.parametrize("rising", [False, True])
def test_with_rising_each_opening_must_be_worth_more_than_the_last(table, rising):
    other = "QS QH QD TH JH KH AH QH 2C 5S 8S 4D 7D 9C"
    match = table("KS KH KD TC JC QC 9D", other=other, stock="2S", options={"rising": rising})
    play(match, "meld KS KH KD, TC JC QC", "discard 9D", "draw")
    assert seen(match)["needed"] == (61 if rising else 51)
    if rising:
        equal = refusal(match, "meld QS QH QD, TH JH QH")
        assert equal == ("below_opening", {"value": 60, "needed": 61})
        play(match, "meld QS QH QD, QH KH AH")
        assert seen(match)["needed"] == 62
    else:
        play(match, "meld QS QH QD, TH JH QH")


def test_what_is_laid_after_an_opening_does_not_raise_the_next(table):
    match = table("KS KH KD 6C 7C 8C 9C QS QH QD", options={"rising": True})
    play(match, "meld KS KH KD, 6C 7C 8C", "add 1 9C", "meld QS QH QD")
    assert seen(match)["needed"] == 52


def test_a_take_is_refused_if_its_opening_is_no_longer_enough(table):
    hand = "KS KH 6C 7C 8C 2S 5S 9S 3H 4D 8D JD AC 2C"
    deal = partial(table, hand, ["4H 5H 6H"], phase="draw", discards="KD", options={"rising": True})
    assert "take" in deal().view(0).moves
    assert refusal(deal(last_opening=51), "take")[0] == "cannot_take"


def test_each_round_starts_afresh(table):
    match = table("2C", opened=True, rounds=3, last_opening=90, options={"rising": True})
    assert seen(match)["needed"] == 91
    throw_what_is_drawn(match, 1)
    assert (seen(match)["round"], seen(match)["needed"]) == (2, 51)


@pytest.mark.parametrize("melds", [LOW, KONKAN])
def test_a_hand_or_a_konkan_needs_no_value(table, melds):
    options = {"opening": 71, "rising": True}
    match = table(f"{melds.replace(',', '')} 9C", ["QS QC QD"], last_opening=130, options=options)
    play(match, f"meld {melds}", "discard 9C")
    assert match.result.scores[0] == -60


def test_a_set_up_of_hand_names_the_options_only_while_they_are_in_use():
    """So that the release before them can join its table."""
    setup = Setup.remembered("fifty_one", None)
    setup.choose_variant("konkan")
    setup.choose_option("opening", 71)
    setup.choose_option("rising", False)
    setup.choose_variant("hand")
    assert setup.options == {"variant": "hand", "rounds": 5, "opening": 71}
    setup.choose_option("opening", 51)
    assert setup.match().record.options == {"variant": "hand", "rounds": 5}
    assert (setup.option("opening"), setup.option("rising")) == (51, False)
