"""What a device makes of each link that may reach it."""

from dataclasses import replace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from joodi import Match
from joodi.by_link import Arrival, Seat, SharedMatch
from joodi.match.names import read_name
from support.by_link import Circle, arrival, copy_of, deliver, weakest_bot


def chess(*moves):
    """White and Black, after moves that have all arrived."""
    script = list(moves)
    circle = Circle("chess", policy=lambda _: script.pop(0))
    circle.exchange(len(moves))
    return circle.seats[0], circle.seats[1]


def played(seat, *actions):
    for action in actions:
        seat.play(action)
    return seat.shared.code()


@pytest.mark.parametrize("game", ["chess", "tawli", "dominoes"])
@settings(max_examples=3, deadline=None)
@given(random=st.randoms(use_true_random=True))
def test_of_all_links_so_far_only_the_newest_is_news(game, random):
    circle = Circle(game, policy=lambda view: random.choice(view.moves))
    for _ in range(7):
        if not circle.exchange():
            break
        for seat in circle.seats.values():
            for code in circle.links:
                own = SharedMatch.read(code).sender == seat.number
                expected = [Arrival.OWN] if own else [Arrival.OLD, Arrival.REPEATED]
                assert arrival(seat, code) in expected


def test_a_link_is_repeated_until_a_later_one_makes_it_old():
    white, black = chess("e2e4", "e7e5")
    first = played(white, "g1f3")
    deliver(black, first)
    deliver(white, played(black, "b8c6"))
    assert arrival(black, first) is Arrival.REPEATED
    deliver(black, played(white, "f1b5"))
    assert arrival(black, first) is Arrival.OLD


def test_a_second_try_at_a_turn_is_a_fork_and_its_player_may_return_to_the_answered_one():
    white, black = chess("e2e4", "e7e5")
    restored = copy_of(white)
    deliver(black, played(white, "g1f3"))
    assert arrival(black, played(restored, "d2d4")) is Arrival.FORKED
    answer = played(black, "b8c6")
    assert arrival(black, restored.shared.code()) is Arrival.FORKED
    assert arrival(restored, answer) is Arrival.ANSWERED
    restored.accept(SharedMatch.read(answer))
    deliver(black, played(restored, "f1b5"))


def test_a_line_that_was_answered_is_never_left_for_another():
    white, black = chess("e2e4", "e7e5")
    second_white, second_black = copy_of(white), copy_of(black)
    deliver(black, played(white, "g1f3"))
    deliver(white, played(black, "b8c6"))
    deliver(second_black, played(second_white, "d2d4"))
    assert arrival(white, played(second_black, "e5d4")) is Arrival.FORKED


def test_a_line_whose_next_value_is_out_is_not_left_for_one_that_has_yet_to_use_it():
    circle = Circle("tawli", options={"variant": "cube", "target": 7})
    while circle.holder.match.view(circle.holder.number).moves != ["double", "roll"]:
        circle.exchange()
    chooser, other = circle.holder, circle.seats[1 - circle.holder.number]
    restored = copy_of(chooser)
    deliver(other, played(chooser, "double"))
    played(restored, "roll")  # the other now knows the roll, and could take or drop by it
    assert arrival(restored, played(other, "take")) is Arrival.FORKED


def test_an_older_backup_catches_up_from_any_later_link_its_own_too():
    white, black = chess("e2e4", "e7e5")
    restored = copy_of(white)
    own = played(white, "g1f3")
    deliver(black, own)
    assert arrival(restored, own) is Arrival.NEWS
    deliver(restored, played(black, "b8c6"))
    assert restored.holds_turn


def test_a_move_made_for_us_is_refused():
    white, black = chess("e2e4", "e7e5")
    white.play("g1f3")
    white.match.play("f7f6")
    assert arrival(black, played(white, "f3e5")) is Arrival.SEAT_LOST


def test_a_resignation_made_for_us_is_refused():
    white, black = chess("e2e4", "e7e5")
    white.match.play("resign", 1)
    assert arrival(black, white.shared.code()) is Arrival.SEAT_LOST


def test_changed_rules_or_a_turn_that_is_not_over_are_refused():
    white, black = chess("e2e4", "e7e5")
    assert arrival(black, played(copy_of(white), "offer_draw")) is Arrival.ALTERED
    white.play("g1f3")
    record = white.match.record
    white.shared.match = Match(replace(record, options={**record.options, "run_on": True}))
    assert arrival(black, white.shared.code()) is Arrival.ALTERED


@pytest.mark.parametrize("second_name", ["Sara", "Omar"])
def test_a_seat_goes_to_the_first_answer(second_name):
    inviter = Seat.invite("Ali", "tawli")
    first, second = (
        Seat.join(name, SharedMatch.read(inviter.shared.code())) for name in ("Sara", second_name)
    )
    deliver(inviter, first.shared.code())
    assert arrival(inviter, second.shared.code()) is Arrival.SEAT_TAKEN
    assert arrival(second, inviter.shared.code()) is Arrival.SEAT_LOST


@pytest.mark.parametrize("game", ["chess", "tawli", "dominoes"])
def test_a_resignation_that_crosses_a_move_stands_on_both_devices(game):
    circle = Circle(game)
    circle.exchange(4)
    mover, waiting = circle.holder, circle.seats[1 - circle.holder.number]
    resignation, move = played(waiting, "resign"), circle.take_turn()
    assert arrival(waiting, move) is Arrival.ENDED
    deliver(mover, resignation)
    assert mover.match.dumps() == waiting.match.dumps()
    assert mover.match.result.winners == (mover.number,)


def test_a_draw_is_offered_with_a_move_or_after_it():
    for actions in (("offer_draw", "g1f3"), ("g1f3", "offer_draw")):
        white, black = chess("e2e4", "e7e5")
        deliver(black, played(white, *actions))
        deliver(white, played(black, "accept_draw"))
        assert white.match.result.reason == "agreement"


def test_an_offer_that_crosses_a_move_lapses():
    white, black = chess("e2e4", "e7e5")
    deliver(black, played(white, "g1f3"))
    offer, move = played(white, "offer_draw"), played(black, "b8c6")
    assert arrival(black, offer) is Arrival.OLD
    deliver(white, move)
    deliver(black, played(white, "f1b5"))
    assert arrival(white, offer) is Arrival.OWN


def test_an_offer_that_crosses_the_taking_of_the_seat_lapses():
    white = Seat.invite("Ali", "chess")
    black = Seat.join("Sara", SharedMatch.read(played(white, "e2e4")))
    assert arrival(black, played(white, "offer_draw")) is Arrival.OLD
    deliver(white, played(black, "e7e5"))


def turn_of(seat):
    while seat.holds_turn:
        seat.play(weakest_bot(seat.match.view(seat.number)))
    return seat.shared.code()


@pytest.mark.parametrize("game", ["dominoes", "fifty_one"])
def test_watching_the_wrong_taker_of_a_seat_does_not_stop_a_match_of_three(game):
    inviter = Seat.invite("Ali", game, 3)
    while not inviter.holds_turn:  # so that the other two seats come before the inviter's next turn
        inviter = Seat.invite("Ali", game, 3)
    invitation = turn_of(inviter)
    sara, omar = (Seat.join(name, SharedMatch.read(invitation)) for name in ("Sara", "Omar"))
    from_sara, from_omar = turn_of(sara), turn_of(omar)
    deliver(inviter, from_omar)
    zahra, huda = (
        Seat.join(name, SharedMatch.read(code))
        for name, code in (("Zahra", from_sara), ("Huda", from_omar))
    )
    deliver(inviter, turn_of(zahra))
    assert [each.name for each in inviter.match.players] == ["Ali", "Sara", "Zahra"]

    # The first line to reach a player's turn binds them, before their move and after it.
    assert arrival(inviter, turn_of(huda)) is Arrival.SEAT_TAKEN
    deliver(sara, turn_of(inviter))
    assert arrival(inviter, huda.shared.code()) is Arrival.SEAT_TAKEN


@given(typed=st.text("ab \t\u200f\u200c\u00a0\U000e0fff", max_size=40))
@example(typed="أبو \u200f علي")
def test_a_link_opens_whatever_name_was_typed(typed):
    name = read_name(typed) or "Ali"
    assert SharedMatch.read(Seat.invite(name, "chess").shared.code()).match.players[0].name
