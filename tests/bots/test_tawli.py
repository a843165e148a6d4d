import random
from pathlib import Path

import pytest

from joodi.bots import choose, score
from joodi.bots.tawli import cube, net
from joodi.bots.tawli.features import features
from joodi.bots.tawli.search import ROLLS
from joodi.engines.tawli import VARIANTS, Tawli
from joodi.engines.tawli.board import BAR, Board, side
from support.tawli.oracle import Oracle, find_gnubg
from tests.engines.tawli.tables import STANDARD, after, checkers, moves, table
from tests.playouts import played, short_match


def chosen(match, level=5, seed="seed"):
    return choose("tawli", match.view(match.turn), level, seed)


def boards_of_a_round():
    return [step.state.board for step in played(short_match("tawli")).steps[:-1]]


def before_roll(mine, theirs, **fields):
    return table(mine, theirs, (), "cube", {"target": 7}, phase="cube", **fields)


def test_the_weights_are_under_300_kb():
    assert Path(net.__file__).with_name("weights.bin").stat().st_size < 300_000


def test_a_layer_in_lanes_adds_up_as_plain_arithmetic_does():
    rng = random.Random(1)
    *rows, bias = [[rng.randint(-30_000, 30_000) for _ in range(7)] for _ in range(5)]
    layer = net.Layer(iter([w for row in (*rows, bias) for w in row]), 4, 7, 2)
    inputs = [3, 0, 900, 41]

    sums = [sum(x * row[at] for x, row in zip(inputs, rows)) + 4 * bias[at] for at in range(7)]

    assert min(sums) < 0 < max(sums)
    assert list(layer.rectified(layer.total(inputs), 3)) == [max(each, 0) >> 3 for each in sums]


def test_the_chances_of_a_board_do_not_depend_on_the_boards_before_it():
    boards = boards_of_a_round()
    forward = [net.chances(board) for board in boards]
    assert [net.chances(board) for board in boards[::-1]] == forward[::-1]


def test_the_net_is_close_to_its_teacher():
    if find_gnubg() is None:
        pytest.skip("gnubg is not installed")
    boards = boards_of_a_round()
    taught = Oracle().chances(boards)
    gaps = [abs(net.chances(b).equity(1) - each[5]) for b, each in zip(boards, taught)]
    assert sum(gaps) / len(gaps) < 0.03


@pytest.mark.parametrize(("distance", "shots"), [(1, 11), (6, 17), (7, 6), (11, 2), (12, 3)])
def test_shots_at_a_lone_checker_are_counted_as_in_the_books(distance, shots):
    board = Board(side({20: 1}), side({5 + distance: 1}))
    assert features(board)[4] == shots


def test_shots_from_the_bar_are_those_that_the_rules_allow():
    for barred in (1, 2):
        board = Board(side({BAR: barred, 13: 2}), side({6: 2, 4: 2, 3: 1, 9: 1, 16: 1}))
        plays = [(ways, Tawli.movement.plays(board, roll)) for roll, ways in ROLLS]
        assert features(board)[4] == sum(n for n, ends in plays if any(e.theirs[BAR] for e in ends))


@pytest.mark.parametrize(
    ("dice", "best"),
    [([3, 1], "8/5 6/5"), ([4, 2], "8/4 6/4"), ([6, 1], "13/7 8/7"), ([6, 5], "24/13")],
)
def test_level_5_plays_the_known_openings(dice, best):
    assert chosen(table(STANDARD, STANDARD, dice)) == best


@pytest.mark.parametrize("level", [1, 2, 3, 4, 5])
@pytest.mark.parametrize("variant", ["standard", "mahbousa", "thirty_one"])
def test_every_level_bears_off_when_the_race_is_long_decided(variant, level):
    for theirs in ({1: 1}, {12: 14, 6: 1}):
        match = table({6: 2, 5: 2, 4: 2, 3: 2, 2: 2}, theirs, [4, 3], variant)
        assert chosen(match, level) == "4/off 3/off"


@pytest.mark.parametrize("level", [1, 5])
@pytest.mark.parametrize("variant", VARIANTS)
def test_every_legal_action_is_scored_once_and_the_best_comes_first(variant, level):
    match = played(short_match("tawli", variant), 4)
    scored = score("tawli", match.view(match.turn), level, "seed")
    assert sorted(each.action for each in scored) == moves(match)
    assert [each.value for each in scored] == sorted((each.value for each in scored), reverse=True)


def test_mahbousa_the_bot_pins_the_mother_and_does_not_leave_its_own():
    match = table({4: 1, 12: 14}, {24: 1, 12: 14}, [2, 1], "mahbousa")
    assert chosen(match) == "4/1*"
    match = table({24: 2, 18: 6, 15: 7}, {24: 3, 5: 2, 4: 2, 3: 2, 12: 6}, [6, 5], "mahbousa")
    assert checkers(after(match, chosen(match)), 0).get(24) != 1


def test_31_the_bot_completes_a_wall_of_six():
    mine = {**dict.fromkeys(range(2, 7), 1), 10: 1, 18: 4, 24: 5}
    assert chosen(table(mine, {24: 10, 5: 3, 4: 2}, [2, 1], "thirty_one")) == "10/7"


@pytest.mark.parametrize("level", [5, 6])
@pytest.mark.parametrize(
    ("mine", "offer", "answer"),
    [
        ({6: 1, 5: 1}, "roll", "take"),  # 6 rolls of 36 bear both off
        ({4: 1, 2: 1}, "double", "take"),  # 23
        ({3: 1, 2: 1}, "double", "take"),  # 25
        ({3: 1, 1: 1}, "double", "drop"),  # 34
    ],
)
def test_cube_on_the_last_roll_it_doubles_past_a_half_and_takes_with_a_quarter(
    mine, offer, answer, level
):
    match = before_roll(mine, {1: 1})
    assert chosen(match, level) == offer
    assert chosen(after(match, "double"), level) == answer


def test_cube_a_certain_win_is_doubled_and_dropped():
    match = before_roll({2: 1, 1: 1}, {1: 1})
    assert (chosen(match), chosen(after(match, "double"))) == ("double", "drop")


@pytest.mark.parametrize("level", [5, 6])
def test_cube_the_trailer_doubles_at_once_after_the_crawford_round_but_not_at_an_even_score(level):
    assert chosen(before_roll(STANDARD, STANDARD, scores=[2, 6]), level) == "double"
    assert chosen(before_roll(STANDARD, STANDARD, scores=[2, 2]), level) == "roll"


def test_cube_a_money_take_is_dropped_where_the_drop_leaves_an_even_match():
    match = before_roll({4: 1, 2: 1}, {1: 1}, scores=[5, 6])
    assert chosen(after(match, "double")) == "drop"


@pytest.mark.parametrize("late", [False, True])
def test_cube_needing_fewer_points_is_never_worse(late):
    for theirs in range(1, 8):
        chances = [cube.match_chance(need, theirs, late) for need in range(8)]
        assert chances == sorted(chances, reverse=True)
