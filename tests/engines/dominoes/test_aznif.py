"""Aznif, line by line of its rules."""

import json

import pytest

from joodi import Match, RecordError
from joodi.engines.dominoes import packing
from joodi.engines.dominoes.aznif import nearest_five
from joodi.engines.dominoes.tiles import SET, name
from joodi.match.link import ROUTE, write_link
from tests.playouts import play_on, played

from .test_rules import SIXES_OUT, deal, dealt, ending, refusal

AZNIF = {"variant": "aznif"}
PARTNERS = {"variant": "aznif_partners"}
# Sixteen tiles with no double, from a six to a blank.
LONG = "6-5 5-4 4-3 3-2 2-1 1-3 3-5 5-2 2-4 4-1 1-5 5-0 0-4 4-6 6-3 3-0"


def table(*hands, line="", options=AZNIF, **fields):
    """Tiles named nowhere fill the bank, and those that it has no room for go to the last seat."""
    if "bank" not in fields:
        named = " ".join([*hands, line, fields.get("up", ""), fields.get("down", "")]).split()
        rest = [name(tile) for tile in SET if not {name(tile), name(tile[::-1])} & set(named)]
        hands = (*hands[:-1], " ".join([hands[-1], *rest[28 - 7 * len(hands) :]]))
    for field in ("up", "down", "bank"):
        if field in fields:
            fields[field] = fields[field].split()
    position = {"hands": [hand.split() for hand in hands], "line": line.split(), **fields}
    return Match.new("dominoes", len(hands), "s", options, json.dumps(position))


def after(match, *actions):
    for action in actions:
        match.play(action)
    return match


def count(match):
    return match.view(None).table["sum"]


def blocked(*hands, **more):
    """The first seat's 6-5 leaves sixes at both ends, and the bank is empty."""
    line = SIXES_OUT.removesuffix(" 5-6")
    return after(table(f"6-5 {hands[0]}", *hands[1:], line=line, bank="", **more), "6-5 right")


@pytest.mark.parametrize(("seats", "bank"), [(2, 14), (3, 7), (4, 0)])
def test_seven_tiles_each_and_the_rest_in_the_bank(seats, bank):
    seen = Match.new("dominoes", seats, options=AZNIF).view(0).table
    assert (seen["held"], seen["bank"]) == ([7] * seats, bank)


def test_the_highest_double_opens_round_one_and_with_none_the_highest_tile():
    match = dealt("6-5 6-4 6-3 6-2 6-1 6-0 1-1", "2-2 1-0 2-0 3-0 4-0 5-0 2-1", options=AZNIF)
    assert match.view(1).moves == ["2-2 left"]
    match = dealt("3-1 6-4 6-3 6-2 6-1 6-0 4-1", "6-5 1-0 2-0 3-0 4-0 5-0 2-1", options=AZNIF)
    assert match.view(1).moves == ["6-5 left"]


def test_later_the_winner_opens_with_any_tile():
    match = after(table("1-0 2-0", "6-1", line=LONG, turn=1), "6-1 left")
    assert (match.turn, len(match.view(1).moves)) == (1, 7)


def test_the_first_double_is_the_spinner_and_opens_once_both_long_sides_are_played_on():
    match = table("4-4 4-1 3-3 0-0", "4-2 4-5 1-1", line="3-4")
    after(match, "4-4 right")
    assert {move[4:] for move in match.view(1).moves} == {"left", "right"}
    assert refusal(match, "4-2 up") == "arms_closed"
    after(match, "4-2 right")
    assert match.view(0).moves == ["3-3 left", "4-1 down", "4-1 up"]
    assert refusal(match, "4-1") == "choose_end"
    seen = after(match, "1-4 up", "5-4 down", "3-3").view(None).table
    assert (seen["spinner"], seen["up"], seen["down"]) == ("4-4", ["4-1"], ["4-5"])


def test_a_later_double_opens_no_arms():
    match = after(table("3-3 3-2 0-0", "3-1 0-1", line="5-6 6-6 6-3"), "3-3", "3-1")
    assert match.view(0).moves == ["draw"]


def test_a_multiple_of_five_is_scored_at_once_and_nothing_else_is():
    match = after(table("3-4 1-1", "4-2 0-0", line="6-3"), "4-3")
    assert (count(match), match.view(0).scores) == (10, [10, 0])
    assert (count(after(match, "4-2")), match.view(0).scores) == (8, [10, 0])


def test_a_double_at_an_end_counts_both_halves():
    match = after(table("4-4 1-1", "0-0", line="2-6 6-6 6-4"), "4-4")
    assert (count(match), match.view(0).scores) == (10, [10, 0])


@pytest.mark.parametrize(("tile", "points"), [("5-5", 10), ("6-4", 10), ("3-2", 5), ("6-6", 0)])
def test_so_does_a_lone_first_tile(tile, points):
    match = table("5-5 6-4 3-2 6-6 1-0 2-0 3-0", "1-1 2-1 3-1 4-1 5-1 6-1 0-0", round=2)
    assert after(match, tile).view(0).scores == [points, 0]


@pytest.mark.parametrize("first", ["left", "right"])
def test_the_spinner_counts_until_both_sides_are_covered_and_an_arm_once_it_has_a_tile(first):
    second = "right" if first == "left" else "left"
    match = table("6-3 6-4 4-4 0-0", "6-2 6-1 1-0", line="6-6")
    counts = [count(match)]
    for action in (f"6-3 {first}", f"6-2 {second}", "6-4 up", "6-1 down", "4-4 up"):
        counts.append(count(after(match, action)))
    assert counts == [12, 15, 5, 9, 10, 14]
    assert match.view(0).scores == match.view(0).table["scored"] == [15, 15]


def with_bank(top):
    fixed = {*top.split(), "0-0", "1-0", "6-6"}
    rest = [name(tile) for tile in SET if name(tile) not in fixed]
    return table("0-0 1-0", " ".join(rest[:14]), line="6-6", bank=" ".join([top, *rest[14:]]))


def test_who_cannot_play_draws_three_and_then_passes():
    match = with_bank("5-5 5-4 5-3 6-5")
    assert refusal(match, "pass") == "must_draw"
    after(match, "draw", "draw", "draw")
    assert (match.view(0).moves, refusal(match, "draw")) == (["pass"], "drawn_enough")
    assert after(match, "pass").view(1).moves == ["draw"]


def test_drawing_stops_at_a_tile_that_fits_which_must_be_played():
    match = after(with_bank("5-5 5-4 6-5"), "draw", "draw", "draw")
    assert match.view(0).moves == ["6-5 left", "6-5 right"]
    assert [refusal(match, action) for action in ("draw", "pass")] == ["must_play"] * 2


def test_a_round_is_blocked_only_once_the_bank_is_empty():
    match = table("0-0 1-1 2-2 3-3 4-4 5-5 2-0", "3-0 4-0 5-0 2-1 3-1 4-1 5-1", line=SIXES_OUT)
    after(match, "draw", "draw", "draw", "pass")
    assert match.state.ending is None
    assert ending(after(match, "draw")).reason == "blocked"


def test_to_the_nearest_five():
    assert [nearest_five(n) for n in (0, 2, 3, 7, 8, 10, 12, 13)] == [0, 0, 5, 5, 10, 10, 10, 15]


@pytest.mark.parametrize(("left", "points"), [("6-6", 10), ("6-6 0-0 1-1", 15), ("1-1", 0)])
def test_who_goes_out_adds_the_opponents_pips_to_the_nearest_five(left, points):
    match = after(table("6-1", left, line=LONG), "6-1 left")
    assert (ending(match).points, match.view(0).scores) == (points, [points, 0])


def test_the_last_tile_scores_too():
    match = after(table("5-5", "4-4", line=LONG[4:]), "5-5 left")
    assert match.view(0).scores == [10 + 10, 0]


# The 18 tiles beside SIXES_OUT hold 90 pips.
LIGHT = "0-0 1-1 2-0 2-1 3-0 3-1 2-2 4-0 4-1"  # 27
HEAVY = "5-0 3-3 4-2 5-1 4-3 5-2 4-4 5-3 5-5"  # 63


def test_in_a_block_the_lowest_hand_adds_the_difference_and_opens():
    match = blocked(HEAVY, LIGHT)
    assert (ending(match).points, match.view(0).scores, match.turn) == (35, [0, 35], 1)


def test_three_alone_add_up_the_differences_before_rounding():
    match = blocked("0-0 1-1 2-0 2-1 3-0 3-1 2-2", "4-0 4-1 5-0 3-3 4-2", "5-1 4-3 5-2 4-4 5-3 5-5")
    assert ending(match).points == 35  # 8 + 28; rounded one by one they would make 40


def test_a_tie_scores_nothing_and_the_next_round_opens_like_the_first():
    match = blocked("5-5 5-3 4-4 5-2 4-3 5-0", f"{LIGHT} 3-3 4-2 5-1")
    assert (ending(match).reason, match.view(0).scores) == ("tie", [0, 0])
    assert match.state.lead is not None


def test_partners_share_what_the_ends_score():
    match = after(table("3-4 1-1", "0-0", "2-2", "", line="6-3", options=PARTNERS), "4-3")
    assert match.view(0).scores == [10, 0, 10, 0]


def test_a_team_adds_only_its_opponents_pips_and_who_went_out_opens():
    hands = "5-5 4-4 3-3 2-2", "6-6 6-2", "6-1", "1-1 1-0 2-0 0-0 6-0"
    match = after(table(*hands, line=LONG, options=PARTNERS, turn=2), "6-1 left")
    assert (match.view(0).scores, match.turn) == ([30, 0, 30, 0], 2)


def test_in_a_block_the_lower_team_wins_and_its_lighter_hand_opens():
    hands = "5-0 3-3 4-2 5-1 4-3 5-2 4-4 5-3 5-5", "3-1 2-2 4-0 4-1", "0-0", "1-1 2-0 2-1 3-0"
    match = blocked(*hands, options=PARTNERS)
    assert (match.view(0).scores, match.turn) == ([0, 35, 0, 35], 3)


def test_the_targets():
    for options in (AZNIF, PARTNERS):
        rules = Match.new("dominoes", options=options).rules
        assert (rules.options["target"], rules.choices["target"].choices) == (150, (0, 150, 250))
    with pytest.raises(RecordError, match="bad_seats"):
        Match.new("dominoes", 2, options=PARTNERS)


def test_reaching_the_target_ends_the_match_in_mid_round():
    match = after(table("3-4 1-1", "0-0", line="6-3", scores=[140, 145]), "4-3")
    assert (match.result.winners, match.result.scores) == ((0,), (150, 145))
    again = Match.new("dominoes", 2, options=AZNIF, position=match.position())
    assert again.result == match.result


def test_a_last_tile_that_reaches_the_target_leaves_the_hands_uncounted():
    match = after(table("5-5", "4-4", line=LONG[4:], scores=[140, 0]), "5-5 left")
    assert (match.result.scores, match.state.ending) == ((150, 0), None)


@pytest.mark.parametrize(("theirs", "winners"), [(5, (0,)), (10, ()), (15, (1,))])
def test_one_round_is_won_on_points(theirs, winners):
    match = table("6-1", "6-6", line=LONG, scores=[0, theirs], options=AZNIF | {"target": 0})
    assert after(match, "6-1 left").result.winners == winners


def test_one_round_is_drawn_if_two_of_three_share_the_highest_score():
    one_round = {"line": LONG, "scores": [0, 30, 5], "options": AZNIF | {"target": 0}}
    result = after(table("6-1", "4-4", "1-1", **one_round), "6-1 left").result
    assert (result.scores, result.winners) == ((30, 30, 5), ())


def test_a_position_finds_its_spinner():
    line = "1-1 1-6 6-6 6-4 4-4 4-2"
    for fields, spinner in [
        ({"origin": 2}, "6-6"),
        ({"up": "4-0"}, "4-4"),
        ({"events": [[0, "1-1 left", []]]}, "1-1"),
        ({"spinner": "1-1"}, "1-1"),
    ]:
        assert table("0-0", "", line=line, **fields).view(0).table["spinner"] == spinner


@pytest.mark.parametrize(
    "fields",
    [
        {"line": "6-6 6-4", "up": "6-1"},
        {"line": "2-6 6-6 6-4", "down": "5-1"},
        {"line": "2-6 6-6 6-4", "up": "6-1 2-3"},
        {"line": "2-6 6-4", "spinner": "6-4"},
        {"line": "2-6 6-4", "spinner": "6-6"},
        {"line": "2-6", "scores": [150, 155]},
        {"line": "2-6", "scored": [5, 0]},
    ],
)
def test_a_position_that_cannot_be_is_refused(fields):
    with pytest.raises(RecordError):
        table("0-0", "", **fields)


@pytest.mark.parametrize("seats", [2, 4])
def test_the_count_is_that_of_the_tiles_in_sight(seats):
    """An end counts the half of its last tile that no other tile touches."""
    for seed in range(10):
        match = Match.new("dominoes", seats, str(seed), AZNIF | {"target": 0})
        for _ in play_on(match):
            seen = match.view(None).table
            lasts = [seen["line"][0][::-1], seen["line"][-1]] if len(seen["line"]) > 1 else []
            lasts += seen["up"][-1:] + seen["down"][-1:]
            halves = "".join(tile[::2] if tile[0] == tile[2] else tile[2] for tile in lasts)
            assert seen["sum"] == sum(map(int, halves or "".join(seen["line"])[::2]))


def test_a_link_packs_each_action_in_a_byte_that_never_changes():
    actions = ("0-0 left", "6-4 up", "6-6 down", "draw", "pass", "resign")
    packed = [b"\x80", b"\xe6", b"\xef", b"\xf0", b"\xf1", b"resign"]
    assert list(map(packing.pack, actions)) == packed
    assert tuple(map(packing.unpack, packed)) == actions
    for damaged in (b"\xf2", b"\xfe\x1c", b"\x80\x80"):
        with pytest.raises(ValueError):
            packing.unpack(damaged)


def test_a_link_holds_a_handed_deal():
    match = Match.new("dominoes", options=AZNIF, handed=True)
    deal(match, "6-6")
    played(match, 5)
    assert Match.loads(ROUTE + write_link(match.record)).steps == match.steps
