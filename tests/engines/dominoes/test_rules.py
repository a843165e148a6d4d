import json
from dataclasses import replace

import pytest

from joodi import IllegalAction, Match, RecordError
from joodi.engines.dominoes.partners import Partners
from joodi.engines.dominoes.tiles import SET, name

# Every six, with sixes at both ends: nothing else can be laid.
SIXES_OUT = "6-6 6-0 0-1 1-6 6-2 2-3 3-6 6-4 4-5 5-6"


def table(*hands, line="", options=None, **fields):
    position = {"hands": [hand.split() for hand in hands], "line": line.split(), **fields}
    return Match.new("dominoes", len(hands), "s", options, json.dumps(position))


def dealt(*hands, options=None):
    match = Match.new("dominoes", len(hands), options=options, handed=True)
    deal(match, *hands)
    return match


def deal(match, *hands):
    held = " ".join(hands).split()
    match.hand(" ".join(held + [name(tile) for tile in SET if name(tile) not in held]))


def refusal(match, action):
    with pytest.raises(IllegalAction) as caught:
        match.play(action)
    return caught.value.reason


def ending(match):
    return next(step.state.ending for step in match.steps if step.state.ending)


@pytest.mark.parametrize(("seats", "each", "bank"), [(2, 7, 14), (3, 6, 10), (4, 5, 8)])
def test_the_deal(seats, each, bank):
    seen = Match.new("dominoes", seats).view(0).table
    assert (seen["held"], seen["bank"]) == ([each] * seats, bank)


def test_the_highest_double_opens_with_that_very_tile():
    match = dealt("6-5 6-4 6-3 6-2 6-1 6-0 1-1", "2-2 1-0 2-0 3-0 4-0 5-0 2-1")
    assert (match.turn, match.view(1).moves) == (1, ["2-2 left"])
    assert refusal(match, "1-0 left") == "must_lead"


def test_with_no_double_the_higher_end_breaks_a_tie_in_pips():
    match = dealt("5-4 1-0 2-0 3-0 4-0 5-0 6-0", "6-3 2-1 3-1 4-1 5-1 6-1 3-2")
    assert match.view(1).moves == ["6-3 left"]


def test_a_tile_must_match_and_one_that_fits_both_ends_needs_a_side():
    match = table("6-4 2-1", "5-5 3-3", line="6-0 0-1 1-1 1-3 3-2 2-2 2-0 0-5 5-1 1-4")
    assert match.view(0).moves == ["6-4 left", "6-4 right"]
    assert [refusal(match, a) for a in ("2-1 left", "5-5 left", "6-4", "draw", "pass")] == [
        "no_match",
        "not_in_hand",
        "choose_end",
        "must_play",
        "must_play",
    ]
    match.play("4-6 right")
    assert match.state.ends == (6, 6)


def test_a_stuck_player_draws_until_a_tile_fits():
    line = "6-0 0-1 1-1 1-3 3-2 2-2 2-0 0-5 5-1 1-4"
    match = table("2-1", "5-5 3-3 5-2", line=line)
    assert refusal(match, "pass") == "must_draw"
    for _ in range(3):
        match.play("draw")
    assert match.view(0).table["hand"] == ["2-1", "0-0", "3-0", "4-0"]
    assert (match.turn, refusal(match, "draw")) == (0, "must_play")


def test_going_out_scores_the_losers_pips_and_opens_the_next_round_with_any_tile():
    line = "6-0 0-1 1-1 1-3 3-2 2-2 2-0 0-5 5-1 1-4"
    match = table("5-5 3-3 5-2", "4-4", line=line, turn=1)
    match.play("4-4")
    assert match.view(0).scores == [0, 23]
    assert (match.turn, len(match.view(1).moves)) == (1, 7)
    assert len({move[:3] for move in match.view(1).moves}) == 7, "no end to choose"


def test_a_round_is_blocked_only_once_the_bank_is_empty():
    match = table("5-6 1-1", "0-0 2-0 5-5", line=SIXES_OUT.removesuffix(" 5-6"))
    match.play("6-5 right")
    for _ in range(14):
        assert match.view(1).moves == ["draw"]
        match.play("draw")
    assert ending(match).reason == "blocked"
    # All 168 pips, less the line's 78 and the winner's 2.
    assert match.view(0).scores == [88, 0]


def test_an_early_block_spares_the_bank():
    line, options = SIXES_OUT.removesuffix(" 5-6"), {"early_block": True}
    match = table("5-6 1-1", "0-0 2-0 5-5", line=line, options=options)
    match.play("6-5 right")
    assert match.view(0).scores == [12, 0]


@pytest.mark.parametrize("target", [0, 101])
def test_a_tie_scores_nothing_and_draws_a_single_round(target):
    line, options = SIXES_OUT.removesuffix(" 5-6"), {"early_block": True, "target": target}
    match = table("5-6 1-1 3-0", "0-0 5-0", line=line, options=options)
    match.play("6-5 right")
    assert match.view(0).scores == [0, 0]
    if target:
        assert len(match.view(match.turn).moves) == 1
    else:
        assert (match.result.winners, match.result.reason) == ((), "tie")


@pytest.mark.parametrize(("score", "over"), [(77, False), (78, True)])
def test_the_first_to_101_wins(score, over):
    line = "6-0 0-1 1-1 1-3 3-2 2-2 2-0 0-5 5-1 1-4"
    match = table("4-4", "5-5 3-3 5-2", line=line, scores=[score, 100])
    match.play("4-4")
    assert (match.result and (match.result.winners, match.result.scores)) == (
        ((0,), (101, 100)) if over else None
    )


@pytest.mark.parametrize(
    "fields",
    [
        {"line": "6-0 1-1"},
        {"line": SIXES_OUT + " 6-6"},
        {"line": "6-0"},
        {"line": SIXES_OUT, "turn": 2},
        {"line": SIXES_OUT, "scores": [101, 0]},
        {"line": SIXES_OUT, "lead": "5-5"},
    ],
)
def test_an_impossible_position_is_refused(fields):
    with pytest.raises(RecordError):
        table("5-5 4-4", "3-3 2-2", **fields)


class TestPartners:
    OPTIONS = {"variant": "partners"}  # noqa: RUF012
    LINE = SIXES_OUT.removesuffix(" 5-6")

    def blocked(self, *hands):
        match = table(*hands, line=self.LINE, options=self.OPTIONS)
        match.play("6-5 right")
        return match

    def test_seven_each_no_bank_and_the_double_six_opens(self):
        match = Match.new("dominoes", options=self.OPTIONS)
        view = match.view(match.turn)
        assert (view.table["held"], view.table["bank"]) == ([7] * 4, 0)
        assert (view.moves, view.table["teams"]) == (["6-6 left"], [0, 1, 0, 1])
        assert view.options["target"] == 151

    def test_who_cannot_play_passes_and_going_out_scores_only_the_opponents_pips(self):
        hands = (
            "0-0 1-1 2-2 3-3 4-4 2-0",
            "5-5",
            "6-5 5-0 5-1 5-2 5-3",
            "2-1 3-0 3-1 4-0 4-1 4-2 4-3",
        )
        match = table(*hands, line=self.LINE, options=self.OPTIONS)
        assert refusal(match, "draw") == "bank_empty"
        match.play("pass")
        match.play("5-5")
        assert match.view(0).scores == [0, 59, 0, 59]
        assert (match.turn, len(match.view(1).moves)) == (1, 7)

    def test_a_block_goes_to_the_lower_team_total_and_its_lighter_hand_opens(self):
        match = self.blocked(
            "6-5 2-2 3-1 4-0", "0-0", "1-1 2-0 2-1 3-0", "3-3 4-1 4-2 4-3 4-4 5-0 5-1 5-2 5-3 5-5"
        )
        assert match.view(0).scores == [68, 0, 68, 0]
        assert match.turn == 2

    def test_of_equal_hands_the_first_after_the_blocker_opens(self):
        match = self.blocked(
            "6-5 2-2", "0-0 1-1 2-0 2-1 3-0 4-0", "3-1", "3-3 4-1 4-2 4-3 4-4 5-0 5-1 5-2 5-3 5-5"
        )
        assert match.turn == 2

    def test_a_tie_scores_nothing_and_the_double_six_opens_again(self):
        match = self.blocked(
            "6-5 5-5 4-4 5-3", "0-0 1-1 2-0 2-1 3-0 4-0 2-2 3-1", "5-2 4-3 5-0", "3-3 4-1 4-2 5-1"
        )
        assert match.view(0).scores == [0] * 4
        assert match.view(match.turn).moves == ["6-6 left"]


@pytest.mark.parametrize("seat", range(4))
def test_of_two_partners_the_one_who_went_out_opens_next(seat):
    rules = Partners(4, {"target": 101})
    hands = tuple(() if each == seat else ((each, 0),) for each in range(4))
    assert rules.ending(replace(rules.start(), hands=hands), seat).opener == seat
