from joodi import Match
from joodi.match.undo import undo_point


def test_a_seat_that_a_bot_took_over_is_not_given_back():
    match = Match.new("dominoes", 3, "a")
    match.play("resign", seat=1)
    assert match.result is None
    assert undo_point(match, [1]) is None


def test_undo_passes_over_a_forced_move_to_the_last_choice():
    match = Match.new("chess")
    for move in ["e2e4", "f7f5", "d1h5"]:
        match.play(move)
    assert match.view(1).moves == ["g7g6"]
    match.play("g7g6")
    assert undo_point(match, [1]) == 1
