"""Whole matches by link, and what each link may hold."""

import pytest

from joodi import IllegalAction, Match, RecordError
from joodi.by_link import Arrival, Seat, SharedMatch
from joodi.engines.core.registry import GAMES, variants
from joodi.match.link import ROUTE, find_link, read_link, write_link
from support.by_link import NAMES, Circle, arrival, deliver

SHORT = {"dominoes": {"target": 0}, "tawli": {"target": 1}, "fifty_one": {"rounds": 1}}
QUICK = {("dominoes", "standard"), ("dominoes", "partners"), ("tawli", "standard")}
SET_UPS = [
    pytest.param(game, variant, seats, marks=() if (game, variant) in QUICK else pytest.mark.slow)
    for game in GAMES
    for variant, rules in variants(game).items()
    if not rules.solo
    for seats in rules.seat_counts
]


@pytest.mark.parametrize(("game", "variant", "seats"), SET_UPS)
def test_every_variant_is_played_to_the_same_end_on_every_device(game, variant, seats):
    offered = variants(game)[variant].choices
    short = {k: v for k, v in SHORT.get(game, {}).items() if v in offered[k].choices}
    circle = Circle(game, seats, options={"variant": variant, **short})
    match = circle.finish()

    assert match.result
    assert {seat.match.dumps() for seat in circle.seats.values()} == {match.dumps()}
    assert Match.loads(f"https://a.test/{ROUTE}{circle.links[-1]}").dumps() == match.dumps()
    assert match.record.handed == (game in ("tawli", "billiards"))
    assert bool(match.record.seed) == match.rules.hidden
    names = [match.record.players[number].name for number in circle.seats]
    assert names == list(NAMES[: len(names)])


@pytest.mark.parametrize(("game", "most"), [("chess", 45), ("tawli", 135), ("dominoes", 45)])
def test_a_link_is_little_longer_than_its_record_alone(game, most):
    circle = Circle(game)
    circle.exchange(8)
    assert max(len(code) - len(write_link(read_link(code))) for code in circle.links) <= most


def test_a_link_survives_a_chat_app():
    code = Circle("tawli").take_turn()
    url = f"https://a.test/{ROUTE}{code}"
    wrapped = "\n> ".join(url[at : at + 40] for at in range(0, len(url), 40))
    for text in (f"دورك: \u200e{url}).", f"your move {wrapped} see you", f"<{url}?utm=1>"):
        assert find_link(text) == code
    with pytest.raises(RecordError, match="damaged_link"):
        SharedMatch.read(code[:-3])


def test_its_format_digit_makes_an_older_release_ask_for_an_update():
    seat = Seat.invite("Ali", "chess")
    assert (seat.shared.code()[0], write_link(seat.match.record)[0]) == ("2", "1")
    with pytest.raises(RecordError, match="newer_version"):
        Match.loads(f"{ROUTE}3{seat.shared.code()[1:]}")


def test_nobody_acts_for_another_seat_or_takes_back_a_turn():
    circle = Circle("chess")
    circle.take_turn()
    white = circle.holder
    for seat in (None, 1):
        with pytest.raises(IllegalAction, match="not_your_turn"):
            white.play("e7e5", seat)
    with pytest.raises(IllegalAction, match="not_your_turn"):
        white.play("resign", 1)
    white.undo()
    assert (white.can_undo, white.shared.code()) == (False, circle.links[0])


def test_in_51_only_what_revealed_nothing_is_taken_back_and_only_within_the_turn():
    circle, undone = Circle("fifty_one", options={"rounds": 1}), 0
    while not undone:
        circle.exchange()
        seat = circle.holder
        assert not seat.can_undo
        while seat.holds_turn:
            before, action = seat.shared.code(), circle.policy(seat.match.view(seat.number))
            seat.play(action)
            assert seat.can_undo == (not action.startswith(("draw", "discard")))
            if seat.can_undo:
                seat.undo()
                assert seat.shared.code() == before
                seat.play(action)
                undone += 1
        if seat.match.result:
            circle = Circle("fifty_one", options={"rounds": 1})


def test_there_is_no_clock_and_no_typed_dice():
    chess = Seat.invite("Ali", "chess", options={"clock": "3+2"}).match
    tawli = Seat.invite("Ali", "tawli", options={"dice": "typed"}).match
    assert (chess.view(0).clocks, tawli.rules.typed_in()) == (None, False)


def test_a_set_up_position_is_played_unless_it_is_over():
    circle = Circle("chess", position="7k/8/6K1/8/8/8/8/R7 b - - 0 1")
    circle.exchange()
    assert (circle.holder.number, circle.holder.holds_turn) == (1, True)
    with pytest.raises(RecordError, match="already_over"):
        Seat.invite("Ali", "chess", position="R6k/8/6K1/8/8/8/8/8 b - - 0 1")


def test_the_inviter_may_take_the_second_seat_and_a_name_is_not_used_twice():
    black = Seat.invite("Ali", "chess", number=1)
    white = Seat.join("ali", SharedMatch.read(black.shared.code()))
    assert (black.must_send, white.number, white.holds_turn) == (True, 0, True)
    assert [each.name for each in white.match.players] == ["ali 2", "Ali"]


def test_of_three_one_resigns_on_their_turn_and_a_bot_plays_on_wherever_the_link_is():
    circle = Circle("dominoes", 3, options={"target": 151})
    while len(circle.seats) < 3:
        circle.exchange()
    leaver = circle.holder
    assert [seat.can_resign for seat in circle.seats.values()].count(True) == 1
    leaver.play("resign")
    circle.exchange()
    waited_for = set()
    while circle.exchange():
        waited_for.add(circle.holder.number)
    assert waited_for == {0, 1, 2} - {leaver.number}
    assert leaver.match.result


def test_a_link_for_another_seat_shows_the_news_and_asks_for_nothing():
    circle = Circle("dominoes", 3, options={"target": 151})
    while len(circle.seats) < 3:
        circle.exchange()
    code, sender = circle.take_turn(), circle.holder
    [third] = (
        s for n, s in circle.seats.items() if n not in (sender.number, sender.shared.awaited)
    )
    deliver(third, code)
    assert (third.holds_turn, third.must_send) == (False, False)
    assert arrival(third, code) is Arrival.REPEATED
    assert circle.exchange(6)
