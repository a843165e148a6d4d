from dataclasses import replace

import pytest

from joodi import IllegalAction, Match, RecordError
from joodi.match import Player
from joodi.match.link import ROUTE, write_link
from joodi.match.record import MAX_LOG
from joodi.match.undo import undo_point
from tests.playouts import played


def chess(*moves, ms=0, **options):
    match = Match.new("chess", options=options)
    for move in moves:
        match.play(move, ms=ms)
    return match


def test_a_new_seed_has_128_bits_and_a_given_one_repeats_the_match():
    assert len({Match.new("dominoes").record.seed for _ in range(5)}) == 5
    assert len(bytes.fromhex(Match.new("dominoes").record.seed)) == 16
    assert Match.new("dominoes", seed="a").dumps() == Match.new("dominoes", seed="a").dumps()


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"game": "ludo"}, "unknown_game"),
        ({"game": "chess", "seats": 3}, "bad_seats"),
        ({"game": "dominoes", "seats": 2, "options": {"variant": "partners"}}, "bad_seats"),
        ({"game": "dominoes", "options": {"target": 7}}, "bad_option"),
        ({"game": "dominoes", "options": {"early_block": 1}}, "bad_option"),
        ({"game": "dominoes", "options": {"colour": "red"}}, "bad_option"),
        ({"game": "dominoes", "options": {"variant": ["partners"]}}, "bad_option"),
        ({"game": "dominoes", "options": ["target"]}, "bad_field"),
        ({"game": "dominoes", "position": 5}, "bad_field"),
    ],
)
def test_a_bad_set_up_is_refused(arguments, reason):
    with pytest.raises(RecordError) as refusal:
        Match.new(**arguments)
    assert refusal.value.reason == reason


def test_one_of_two_may_resign_out_of_turn_and_loses():
    match = chess("e2e4")
    match.play("resign", seat=0)
    assert (match.turn, match.result.winners, match.result.reason) == (None, (1,), "resign")


def test_one_of_three_who_resigns_is_replaced_by_a_bot():
    match = Match.new("dominoes", 3, "a")
    match.play("resign", seat=1)
    assert match.result is None
    assert [player.bot for player in Match.loads(match.dumps()).players] == [0, 3, 0]
    with pytest.raises(IllegalAction, match="already_left"):
        match.play("resign", seat=1)


def test_the_clock_charges_the_mover_and_adds_the_increment():
    assert chess("e2e4", "e7e5", "g1f3", ms=5000, clock="3+2").view(0).clocks == [174_000, 177_000]


def test_an_offer_out_of_turn_runs_the_movers_clock_and_earns_no_increment():
    match = chess(clock="3+2")
    match.play("offer_draw", seat=1, ms=4000)
    assert match.view(0).clocks == [176_000, 180_000]


def test_a_move_after_the_flag_fell_is_that_flag():
    match = chess("e2e4", clock="5+0")
    match.play("e7e5", ms=300_000)
    assert (match.result.winners, match.result.reason) == ((0,), "flag")
    assert Match.loads(match.dumps()).result == match.result


def test_a_flag_cannot_be_called_early():
    for match in (chess(), chess(clock="5+0")):
        with pytest.raises(IllegalAction, match="bad_time"):
            match.play("flag", ms=299_999)


def test_undo_takes_the_clocks_back_too():
    match = chess("e2e4", "e7e5", ms=9000, clock="5+0")
    match.rewind(undo_point(match, [0, 1]))
    assert (match.turn, match.view(0).clocks) == (1, [291_000, 300_000])


def test_undo_against_a_bot_takes_back_its_reply_too():
    assert undo_point(chess("e2e4", "e7e5", "g1f3", "b8c6"), [0]) == 2


def test_nothing_that_showed_a_hidden_tile_can_be_undone():
    match, draws = Match.new("dominoes", seed="a"), 0
    while not match.view(0).scores[0] + match.view(0).scores[1]:
        seat, action = match.turn, match.view(match.turn).moves[0]
        match.play(action)
        draws += action == "draw"
        own = action != "draw" and match.steps[-1].seat == seat
        assert (undo_point(match, [seat]) is not None) == own
        assert undo_point(match, [1 - seat]) is None
    assert draws


def test_a_view_does_not_tell_the_deal():
    assert Match.new("dominoes", seed="a").view(None).action == "deal"


def test_names_come_back_as_they_were_written():
    players = [Player('<b>"علي"</b>\u202e\ud800'), Player("", 5)]
    match = played(Match.new("dominoes", players=players), 5)
    assert Match.loads(match.dumps()).players == players


def test_loads_accepts_the_long_names_and_many_tags_that_new_does():
    tags = {f"Tag{number}": "x" * 300 for number in range(100)}
    match = Match.new("chess", players=[Player("ع" * 300), Player()], tags=tags)
    for text in (match.dumps(), ROUTE + write_link(match.record)):
        assert Match.loads(text).record == match.record


@pytest.mark.parametrize(
    "arguments",
    [
        {"players": [Player("x" * 2_000_000), Player()]},
        {"players": [Player(7), Player()]},
        {"players": [Player("", 7), Player()]},
        {"players": [Player("", -1), Player()]},
        {"tags": {"Round": 1}},
    ],
)
def test_new_refuses_what_loads_would(arguments):
    with pytest.raises(RecordError, match=r"too_large|bad_field"):
        Match.new("chess", **arguments)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"players": [["", 0], ["", 7]]}, "newer_version"),
        ({"options": {"variant": "a_later_one"}}, "newer_version"),
        ({"options": {"a_later_one": False}}, "newer_version"),
        ({"options": {"target": 201}}, "newer_version"),
        ({"rules": 99}, "newer_version"),
        ({"players": [["", 0], ["", -1]]}, "bad_field"),
        ({"options": {"target": [101]}}, "bad_option"),
    ],
)
def test_what_a_later_release_adds_is_told_from_damage(change, reason):
    record = replace(Match.new("dominoes").record, **change)
    for text in (record.dumps(), ROUTE + write_link(record)):
        with pytest.raises(RecordError) as refusal:
            Match.loads(text)
        assert refusal.value.reason == reason


def test_a_match_whose_log_is_full_still_takes_a_resignation():
    match = Match.new("billiards", seed="a")
    place = "place 300 500"
    for _ in range(MAX_LOG):
        match.play(place)
    with pytest.raises(IllegalAction, match="log_full"):
        match.play(place)
    match.play("resign", seat=0)
    assert Match.loads(match.dumps()).result.winners == (1,)
