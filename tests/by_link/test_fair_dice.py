"""Nobody can foresee or choose a roll, and every hash is checked."""

from collections import Counter
from dataclasses import replace
from hashlib import sha256
from struct import unpack

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from joodi import Match, RecordError
from joodi.by_link import Arrival, Seat, SharedMatch
from joodi.by_link.chain import Revealed, reveal
from joodi.engines.core import CHANCE
from joodi.match.files import play_on
from joodi.match.link import read_link, seats_part, write_link
from joodi.match.record import Entry
from support.by_link import Circle, arrival, copy_of


def tawli(exchanges, **options):
    circle = Circle("tawli", policy=lambda view: view.moves[-1], options=options)
    circle.exchange(exchanges)
    return circle


def refused(shared):
    with pytest.raises(RecordError, match=r"altered|bad_action"):
        SharedMatch.read(shared.code())
    return True


@pytest.mark.parametrize("variant", ["standard", "cube", "mahbousa", "thirty_one"])
@settings(max_examples=2, deadline=None)
@given(random=st.randoms(use_true_random=True))
def test_no_decision_is_made_while_either_player_could_know_the_next_roll(variant, random):
    def decide(view):
        draws = circle.holder.shared.draws
        assert all(number <= draws for number in sent.values())
        return random.choice(view.moves)

    circle, sent = Circle("tawli", policy=decide, options={"variant": variant}), {}
    for _ in range(40):
        going_on = circle.exchange()
        shared = SharedMatch.read(circle.links[-1])
        sent[shared.sender] = shared.chains[shared.sender].number
        assert not any(
            seat.secret in seats_part(circle.links[-1]) for seat in circle.seats.values()
        )
        assert shared.match.record.seed == ""
        if not going_on:
            break


def test_a_chain_is_what_the_docs_say():
    values = [sha256(b"chain" + bytes(32)).digest()]
    while len(values) <= 16_384:
        values.append(sha256(values[-1]).digest())
    for number in (0, 1, 255, 256, 257, 15_003):
        assert reveal(bytes(32), number) == (number, values[-1 - number])


@pytest.mark.slow
def test_after_a_round_its_loser_sends_the_link_straight_back():
    circle = Circle("tawli", options={"target": 7})
    while not any(circle.holder.match.view(0).scores):
        circle.exchange()
    loser = circle.holder
    assert (loser.must_send, loser.match.view(0).scores[loser.number]) == (True, 0)
    circle.exchange()
    assert (circle.holder.holds_turn, circle.holder.match.view(0).table["round"]) == (True, 2)


def test_playing_on_from_the_history_gets_dice_of_its_own():
    match = tawli(3).holder.match
    assert len({play_on(match, 1).record.seed for _ in range(2)} - {""}) == 2


def test_the_invitation_holds_only_the_chains_end_even_after_a_move_from_a_position():
    rolled = Match.new("tawli", seed="tea")
    for set_up in ({}, {"position": rolled.position(), "number": rolled.turn}):
        circle = Circle("tawli", **set_up)
        shared = SharedMatch.read(circle.take_turn())
        assert (shared.draws, [each.number for each in shared.chains.values()]) == (0, [0])
        shared.chains[shared.sender] = reveal(circle.holder.secret, 1)
        assert refused(shared)
        assert circle.exchange(4)


def test_neither_secret_alone_decides_the_opening():
    inviter = Seat.invite("Ali", "tawli")
    invitation, openings = inviter.shared.code(), Counter()
    for _ in range(40):
        joiner = Seat.join("Sara", SharedMatch.read(invitation))
        assert joiner.match.record.log == []
        again = copy_of(inviter)
        again.accept(SharedMatch.read(joiner.shared.code()))
        openings[again.match.record.log[0].action] += 1
    assert len(openings) > 10


def test_a_roll_is_the_same_whatever_move_came_before_it():
    circle = tawli(4, target=7)
    while len(circle.holder.match.view(circle.holder.number).moves) < 2:
        circle.exchange()
    mover, rolls = circle.holder, set()
    for move in mover.match.view(mover.number).moves[:4]:
        trying, other = copy_of(mover), copy_of(circle.seats[1 - mover.number])
        trying.play(move)
        assert trying.match.chance  # the mover does not see it
        other.accept(SharedMatch.read(trying.shared.code()))
        rolls.add(other.match.record.log[-1])
    assert [roll.seat for roll in rolls] == [CHANCE]


def test_a_roll_follows_from_the_two_chains_as_the_docs_say():
    shared = tawli(6).holder.shared
    seed = "".join(shared.chains[seat].value.hex() for seat in (0, 1))
    rolls = [entry.action for entry in shared.match.record.log if entry.seat == CHANCE]
    words = unpack(">8I", sha256(f"{seed}:{len(rolls) - 1}:0".encode()).digest())
    assert rolls[-1] == f"{words[0] % 6 + 1}-{words[1] % 6 + 1}"


def test_with_the_cube_a_value_is_held_back_until_the_other_has_chosen():
    circle = Circle("tawli", options={"variant": "cube", "target": 7})
    while circle.holder.match.view(circle.holder.number).moves != ["double", "roll"]:
        circle.exchange()
    for choice, answer in (("roll", None), ("double", "take"), ("double", "drop")):
        chooser, other = copy_of(circle.holder), copy_of(circle.seats[1 - circle.holder.number])
        draws = chooser.shared.draws
        chooser.play(choice)
        assert chooser.shared.chains[chooser.number].number == draws + (choice == "roll")
        other.accept(SharedMatch.read(chooser.shared.code()))
        if answer:
            other.play(answer)
        assert (other.must_send, other.shared.chains[other.number].number) == (True, draws + 1)
        chooser.accept(SharedMatch.read(other.shared.code()))
        assert (chooser.holds_turn, chooser.match.view(0).table["phase"]) == (True, "move")


def test_a_chosen_roll_is_refused():
    circle = tawli(5)
    shared = SharedMatch.read(circle.holder.shared.code())
    fair = shared.match.record.log[-1].action
    for roll in {"6-6", "1-2"} - {fair}:
        shared.match.record.log[-1] = Entry(CHANCE, roll)
        assert refused(shared)


def test_a_value_that_is_kept_back_given_early_or_not_of_the_chain_is_refused():
    circle = tawli(5)
    code, sender = circle.take_turn(), circle.holder
    due = sender.shared.chains[sender.number].number
    others = (reveal(sender.secret, due - 1), reveal(sender.secret, due + 1))
    for value in (*others, Revealed(60_000, bytes(32))):
        shared = SharedMatch.read(code)
        shared.chains[sender.number] = value
        assert refused(shared)


def test_a_new_chain_cannot_replace_the_one_that_was_sent():
    circle = tawli(1)
    reply = circle.take_turn()
    circle.exchange()
    shared = SharedMatch.read(reply)
    shared.chains[1] = reveal(bytes(32), 1)
    assert arrival(circle.seats[0], shared.code()) is Arrival.SEAT_TAKEN


def test_no_byte_of_a_chain_or_of_our_seal_can_be_changed():
    circle = tawli(6)
    code = circle.take_turn()
    receiver, part = circle.seats[1 - circle.holder.number], seats_part(code)
    senders_seal = range(1 + 42 * circle.holder.number, 9 + 42 * circle.holder.number)
    assert arrival(receiver, code) is Arrival.NEWS
    for at in set(range(len(part))) - set(senders_seal):
        changed = write_link(read_link(code), part[:at] + bytes([part[at] ^ 1]) + part[at + 1 :])
        try:
            assert arrival(receiver, changed) is not Arrival.NEWS, at
        except RecordError as error:
            assert error.reason == "altered"


def test_a_shot_must_have_the_outcome_that_the_physics_gives():
    circle = Circle("billiards")
    while not circle.holder.holds_turn:
        circle.exchange()
    shooter, other = circle.holder, circle.seats[1 - circle.holder.number]
    honest = copy_of(shooter)
    honest.play("shoot 9000 1 0 0")
    shot = honest.match.record.log[-1]
    assert arrival(other, honest.shared.code()) is Arrival.NEWS
    honest.match.record.log[-1] = shot._replace(action=shot.action.replace(" 9000 1 ", " 0 500 "))
    assert arrival(other, honest.shared.code()) is Arrival.ALTERED


@settings(max_examples=60, deadline=None)
@given(st.sampled_from(["chess", "tawli"]), st.binary(min_size=1, max_size=90), st.booleans())
def test_any_seats_part_is_read_or_refused_with_a_reason(game, part, handed):
    record = replace(Seat.invite("Ali", game).match.record, handed=handed)
    try:
        assert SharedMatch.read(write_link(record, part)).sender == 0
    except RecordError as error:
        assert error.reason == "altered"
