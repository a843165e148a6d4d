"""`leave`, `return` and `abandoned`, in a match and in all that is made of one."""

import pytest

from joodi import IllegalAction, Match, read_pgn, write_pgn
from joodi.engines.core.registry import GAMES, game_rules
from joodi.match.files import write_file
from joodi.match.link import write_link
from joodi.match.undo import undo_point
from joodi.playback.review import ReviewedMatch
from tests.playouts import played, short_match


def with_seat_actions(game, actions=("leave", "return", "abandoned")):
    match = short_match(game)
    for action in actions:
        played(match, 1).play(action, 1)
    return match


@pytest.mark.parametrize("game", GAMES)
def test_they_survive_a_record_a_link_and_a_review(game):
    match = with_seat_actions(game)
    assert (match.result.winners, match.result.reason) == ((0,), "abandoned")
    for text in (match.dumps(), f"#/m/{write_link(match.record)}"):
        again = Match.loads(text)
        assert (again.dumps(), again.result) == (match.dumps(), match.result)
    review, actions = ReviewedMatch(again), [step.action for step in again.steps]
    for action, left in (("leave", (1,)), ("return", ())):
        review.cursor = actions.index(action)
        assert (review.left, review.view(0, review.cursor).action) == (left, action)


@pytest.mark.parametrize("game", [game for game in GAMES if game_rules(game).notation])
def test_a_file_has_the_moves_as_if_nobody_had_gone(game):
    resigned = short_match(game)
    for _ in range(3):
        played(resigned, 1)
    resigned.play("resign", 1)
    written, plain = (write_file(game, each) for each in (with_seat_actions(game), resigned))
    assert [line for line in written.splitlines() if "Termination" not in line] == [
        line for line in plain.splitlines() if "Termination" not in line
    ]


def test_pgn_keeps_who_won_an_abandoned_match_and_why():
    text = write_pgn(with_seat_actions("chess"))
    [again] = read_pgn(text)
    assert '[Termination "abandoned"]' in text
    assert (again.result.winners, again.result.reason) == ((0,), "abandoned")
    assert write_pgn(again).count("abandoned") == 1


@pytest.mark.parametrize("before", [(), ("resign",), ("leave", "return")])
def test_only_a_seat_that_was_given_to_a_bot_is_taken_back(before):
    match = short_match("dominoes", seats=3)
    for action in before:
        match.play(action, 1)
    with pytest.raises(IllegalAction, match="cannot_return"):
        match.play("return", 1)


@pytest.mark.parametrize("game", ["dominoes", "fifty_one"])
def test_a_match_of_three_cannot_be_abandoned(game):
    match = short_match(game, seats=3)
    for seat in range(3):
        with pytest.raises(IllegalAction):
            match.play("abandoned", seat)


def test_undo_does_not_cross_a_return():
    assert undo_point(with_seat_actions("chess", ("leave", "return")), [0, 1]) is None
