import pytest

from joodi import IllegalAction, Match, RecordError
from joodi.engines.billiards import simulation
from joodi.engines.billiards.shot import Shot
from joodi.engines.billiards.table import FOOT_SPOT, HEAD_STRING, LENGTH, WIDTH
from joodi.engines.core import Result
from tests.engines.billiards.tables import SOLIDS_FIRST, at_the_break, logged, seen, shot, table

PRACTICE = {"variant": "practice"}


def refusal(match, action):
    with pytest.raises(IllegalAction) as refused:
        match.play(action)
    return refused.value.reason


def with_solids(balls=range(1, 16), **fields):
    return table(balls, groups=SOLIDS_FIRST, **fields)


def on_the_eight(**fields):
    return with_solids([8, 9, 10], call={"pocket": 2}, **fields)


def standing(match):
    """Whose turn, where the cue ball may go, and the last shot's foul."""
    return match.turn, seen(match)["hand"], seen(match)["last"]["foul"]


def test_the_rack_has_its_apex_on_the_foot_spot_the_eight_inside_and_mixed_corners():
    breakers = set()
    for seed in range(20):
        match = Match.new("billiards", seed=str(seed))
        balls = seen(match)["balls"]
        order = sorted(range(1, 16), key=lambda ball: (round(balls[ball][0] / 498), balls[ball][1]))
        breakers.add(match.turn)
        assert balls[order[0]] == [LENGTH * 3 // 4, WIDTH // 2]
        assert order[4] == 8
        assert abs(balls[8][1] - WIDTH // 2) <= 1
        assert (order[10] < 8) != (order[14] < 8)
    assert breakers == {0, 1}


@pytest.mark.parametrize(
    "rack",
    [
        "0 8 1 2 3 4 5 6 9 10 11 7 12 13 14 15 44444444444444",
        "0 9 1 2 3 8 5 6 15 10 11 7 12 13 14 4 44444444444444",
        "0 1 1 2 3 8 5 6 9 10 11 7 12 13 14 15 44444444444444",
        "2 4 1 2 3 8 5 6 9 10 11 7 12 13 14 15 44444444444444",
    ],
)
def test_a_handed_rack_must_be_a_proper_one(rack):
    match = Match.new("billiards", handed=True)
    with pytest.raises(IllegalAction):
        match.hand(rack)
    match.hand("1 4 1 2 3 8 5 6 9 10 11 7 12 13 14 15 44444444444444")
    assert match.turn == 1


def test_the_breaker_places_behind_the_head_string_as_often_as_it_likes():
    match = at_the_break()

    assert refusal(match, f"place {HEAD_STRING + 1} 3000") == "past_head_string"
    assert refusal(match, "place 285 3000") == "off_table"
    match.play("place 286 3000")
    match.play(f"place {HEAD_STRING} 3000")

    assert seen(match)["balls"][0] == [HEAD_STRING, 3000]


def test_a_ball_in_hand_may_touch_another_but_not_overlap_it():
    match = table(
        {0: (2000, 2000), 8: (9000, 5000), 1: (500, 5000), 9: (500, 6000)}, hand="anywhere"
    )

    assert refusal(match, "place 9571 5000") == "ball_in_the_way"
    match.play("place 9572 5000")
    assert refusal(table(), "place 9572 5000") == "not_in_hand"


def test_the_first_ball_down_on_the_break_gives_its_group_and_another_shot():
    match = shot(at_the_break(), 1, 12, 3)

    assert seen(match)["groups"] == ["stripes", "solids"]
    assert standing(match) == (0, None, None)


def test_a_dry_break_passes_the_turn_on_an_open_table():
    match = shot(at_the_break(), 1)

    assert standing(match) == (1, None, None)
    assert seen(match)["groups"] == []
    assert seen(match)["targets"] == [*range(1, 8), *range(9, 16)]


def test_a_fouled_break_leaves_the_table_open_and_its_pots_down():
    match = shot(at_the_break(), 1, 3, 0)

    assert standing(match) == (1, "anywhere", "scratch")
    assert seen(match)["groups"] == []
    assert seen(match)["balls"][3] is None
    assert seen(shot(match, 2, 9))["groups"] == SOLIDS_FIRST


@pytest.mark.parametrize(("gone", "left"), [("solids", [8, 9]), ("stripes", [1, 8])])
def test_on_an_open_table_with_one_group_gone_the_shooter_takes_it(gone, left):
    last = 2 if gone == "solids" else 10
    match = shot(table([last, *left]), last, last, 0)

    assert seen(match)["groups"][1] == gone
    assert (match.turn, seen(match)["targets"]) == (1, [8])


def test_potting_ones_own_ball_earns_another_shot_even_beside_the_opponents():
    assert standing(shot(with_solids(), 1, 9, 2)) == (0, None, None)


def test_own_ball_hit_first_and_only_the_opponents_potted_passes_the_turn_with_no_foul():
    match = shot(with_solids(), 1, 9)

    assert standing(match) == (1, None, None)
    assert seen(match)["balls"][9] is None


@pytest.mark.parametrize(
    ("first", "pots", "foul"),
    [(1, [1, 0], "scratch"), (0, [], "no_contact"), (9, [1], "wrong_ball"), (8, [], "wrong_ball")],
)
def test_a_foul_gives_ball_in_hand_anywhere(first, pots, foul):
    match = shot(with_solids(), first, *pots)

    assert standing(match) == (1, "anywhere", foul)
    match.play("place 18000 1000")


def test_on_an_open_table_only_the_eight_is_a_wrong_ball():
    assert standing(shot(table(), 8)) == (1, "anywhere", "wrong_ball")
    assert standing(shot(table(), 15, rails=0)) == (1, None, None)


def test_after_a_scratch_the_cue_ball_comes_back_on_a_free_spot_and_may_be_shot_from_there():
    crowd = {ball: (4353 + 600 * (ball % 3 - 1), 3753 + 600 * (ball // 3)) for ball in range(1, 16)}
    match = shot(table({0: (9000, 1000), **crowd}), 1, 0)

    Match.new("billiards", position=match.position())
    match.play("shoot 0 50 0 0")


def test_the_eight_needs_a_call_and_no_other_ball_takes_one():
    match = with_solids([8, 9])

    assert refusal(match, "shoot 0 100 0 0") == "must_call"
    assert refusal(match, "call 6") == "no_such_pocket"
    assert refusal(match, "call 1 9") == "not_your_ball"
    assert refusal(with_solids(), "call 1") == "no_call_needed"
    match.play("call 1")
    match.play("call 4")
    assert seen(match)["call"] == {"ball": 8, "pocket": 4}


def test_the_eight_in_the_called_pocket_wins():
    assert shot(on_the_eight(), 8, 9, (8, 2)).result == Result((0,), (1, 0), "eight")


@pytest.mark.parametrize(
    ("start", "first", "pots", "reason"),
    [
        (with_solids, 1, [8], "early_eight"),
        (at_the_break, 1, [2, 8], "early_eight"),
        (lambda: with_solids([1, 8, 9]), 1, [1, 8], "early_eight"),
        (on_the_eight, 8, [(8, 3)], "wrong_pocket"),
        (on_the_eight, 8, [(8, 2), 0], "eight_and_scratch"),
        (on_the_eight, 9, [(8, 2)], "eight_and_foul"),
    ],
)
def test_the_eight_loses_in_every_other_way(start, first, pots, reason):
    assert shot(start(), first, *pots).result == Result((1,), (0, 1), reason)


def test_touching_the_eight_and_potting_nothing_passes_the_turn_and_drops_the_call():
    match = shot(on_the_eight(), 8)

    assert standing(match) == (1, None, None)
    assert seen(shot(match, 9))["call"] is None


def test_a_scratch_while_the_eight_stays_up_is_an_ordinary_foul():
    assert standing(shot(on_the_eight(), 8, 0)) == (1, "anywhere", "scratch")


def test_thirty_shots_in_a_row_with_no_pot_rack_the_balls_again():
    assert seen(shot(with_solids(dry=29), 1, 9))["dry"] == 0
    match = shot(with_solids(dry=28, breaker=1), 1)
    assert seen(match)["rack"] == 1

    match = shot(match, 9, 0)

    assert match.view(None, -2).table["ending"] == {"reason": "stalemate", "winner": None}
    assert (match.turn, match.view(None).scores, seen(match)["breaking"]) == (1, [0, 0], True)


def test_a_finished_rack_stays_visible_and_the_other_player_breaks_the_next():
    match = shot(on_the_eight(options={"racks": 2}), 8, (8, 2))

    finished = match.view(None, -2)
    assert (finished.chance, finished.table["ending"]) == ("rack", {"reason": "eight", "winner": 0})
    assert (match.turn, match.view(None).scores, seen(match)["rack"]) == (1, [1, 0], 2)
    assert shot(match, 1, 8).result == Result((0,), (2, 0), "target")


def test_an_option_spots_the_eight_from_the_break_and_the_breaker_plays_on():
    match = shot(at_the_break(spot_eight=True), 1, 8)
    scratched = shot(at_the_break(spot_eight=True), 1, 8, 0)

    assert standing(match) == (0, None, None)
    assert seen(match)["groups"] == []
    assert seen(match)["balls"][8][1] == FOOT_SPOT[1]
    assert seen(shot(at_the_break(spot_eight=True), 1, 8, 9))["groups"][0] == "stripes"
    assert standing(scratched) == (1, "anywhere", "scratch")
    assert shot(match, 1, 8).result.winners == (1,)


def test_a_real_shot_is_logged_with_its_outcome():
    match = with_solids({0: (9906, 5000), 1: (9906, 2000), 8: (500, 5000), 9: (500, 6000)})

    match.play("shoot -9000 150 0 -30")

    assert match.record.log[-1].action.startswith("shoot 27000 150 0 -30 = 1 0 1 1>1 0:9906,")
    assert (match.turn, seen(match)["targets"]) == (0, [8])


def test_play_drains_the_run_that_the_table_draws_and_loading_simulates_nothing(monkeypatch):
    match = at_the_break()
    drawn = simulation.simulate(match.state.balls, Shot(3, 900))
    drawn.advance(0.2)
    monkeypatch.setattr(simulation, "Run", None)

    match.play("shoot 3 900 0 0")

    assert drawn.time > 1
    simulation.simulate.cache_clear()
    assert Match.loads(match.dumps()).state == match.state


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        ("shoot 0 100 0 0 = 1 1 1 1>0", "unreadable"),
        ("shoot 0 1.5 0 0", "unreadable"),
        ("shoot ٠ 100 0 0", "unreadable"),
        ("shoot 0 1201 0 0", "bad_power"),
        ("shoot 0 100 0 -51", "bad_spin"),
        ("choose break", "no_such_choice"),
    ],
)
def test_a_player_gives_only_a_shots_input_in_whole_numbers(action, reason):
    assert refusal(table(), action) == reason


@pytest.mark.parametrize(
    "outcome",
    [
        "2 1 1",  # a ball that is down
        "1 1 1 2>0",
        "1 1 1 1>0 1>0",
        "1 1 1 1>6",
        "0 0 1 1>0",  # potted, though nothing was touched
        "1 1 1 0:4100,7000",  # on top of the 1
        "1 1 1 0:5000,-100",
        "1 1 1 1:9000,3000 0:5000,3000",
    ],
)
def test_a_record_with_an_impossible_outcome_is_refused(outcome):
    logged(table([1, 8, 9]), "shoot 0 100 0 0 = 1 1 1 0:5000,3000 1:9000,3000")
    with pytest.raises(RecordError, match="bad_action"):
        logged(table([1, 8, 9]), f"shoot 0 100 0 0 = {outcome}")


def test_the_practice_table_has_no_fouls_and_always_a_ball_in_hand():
    match = Match.new("billiards", seed="seed", options=PRACTICE)
    match.play("place 9000 1000")

    for first, *pots in ((0,), (8, 8, 0), *[(1,)] * 31):
        match = shot(match, first, *pots)
        assert standing(match) == (0, "anywhere", None)

    assert seen(match)["rack"] == 1
    assert shot(match, 1, *seen(match)["targets"]).result == Result((), (0, 0), "cleared")


def test_practice_without_a_free_hand_gives_the_cue_ball_only_after_it_drops():
    match = table([1, 2], {**PRACTICE, "free_hand": False})

    assert standing(shot(match, 1)) == (0, None, None)
    assert standing(shot(match, 1, 0)) == (0, "anywhere", None)


def test_nobody_wins_a_practice_table_by_the_8_or_by_a_stored_resignation():
    match = table([1, 8], PRACTICE)

    assert shot(match, 8, 8).result is None
    assert shot(match, 8, 8).turn == 0
    assert logged(match, "resign").result == Result((), (0, 0), "resign")


def test_a_practice_table_is_racked_again_at_any_time():
    match = shot(table([1, 2], PRACTICE), 1, 1)

    for _ in range(2):
        match.play("rack")
        assert all(seen(match)["balls"])
        assert (match.turn, match.result, seen(match)["hand"]) == (0, None, "anywhere")

    assert Match.loads(match.dumps()).position() == match.position()
    assert match.rules.read_position(match.position(-2)) == match.steps[-2].state


@pytest.mark.parametrize("options", [{}, {**PRACTICE, "free_hand": False}])
def test_a_match_or_a_challenge_is_not_racked_again(options):
    with pytest.raises(IllegalAction):
        table(options=options).play("rack")
