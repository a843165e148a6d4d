"""Whole matches, over a good network and a bad one."""

import pytest

from joodi import Match
from joodi.engines.core.registry import GAMES
from joodi.online import messages as m
from joodi.online.audit import VERIFIED
from joodi.online.journal import ACT
from support.network import Cafe
from support.probes import probe
from tests.playouts import tables

# Billiards is left out where its shots would be simulated for every device.
QUICK = [game for game in GAMES if game != "billiards"]
ONLINE = [table for table in tables() if table[1] != "practice"]


def assert_each_saw_its_own_steps(cafe):
    match = cafe.match
    for phone in cafe.phones:
        seat = phone.me.log.seat
        assert phone.shown == [match.view(seat, at) for at in range(len(match.steps))]


def end_by_resigning(cafe):
    for phone in cafe.phones:
        phone.act("resign")
        cafe.until(cafe.caught_up)


@pytest.mark.parametrize(("game", "variant", "seats"), [t for t in ONLINE if t[2] in (2, 4)])
def test_every_table_plays_through_loss_doubles_and_overtaking(game, variant, seats):
    options = {"variant": variant, **probe(game).SHORT[variant]}
    cafe = Cafe(game, seats, options, guests=seats - 1, seed=game + variant, faults=0.2).start()

    cafe.play(8)

    assert_each_saw_its_own_steps(cafe)
    assert not any(phone.refusals for phone in cafe.phones)


@pytest.mark.parametrize(
    "game", [*QUICK, pytest.param("billiards", marks=pytest.mark.slow)], ids=str
)
def test_a_whole_match_on_a_bad_network_is_verified_on_each_device(game):
    cafe = Cafe(game, 2, seed=game, faults=0.15).start()

    cafe.finish()

    assert_each_saw_its_own_steps(cafe)
    assert [phone.verdict().finding for phone in cafe.phones] == [VERIFIED] * 2
    assert max(len(data) for _, data in cafe.carried) < 4_096


@pytest.mark.parametrize("game", ["dominoes", "tawli"])
@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 20))]
)
def test_reloads_on_any_side_lose_no_action_and_apply_none_twice(game, seed):
    cafe = Cafe(game, guests=2, seed=seed, faults=0.1)
    chosen, choose = [], cafe.choose

    def note(view):
        chosen.append((view.seat, choose(view)))
        return chosen[-1][1]

    def reload_now_and_then():
        if cafe.rng.random() < 0.04:
            cafe.rng.choice(cafe.phones).reload()

    cafe.choose = note
    cafe.command(m.Start())
    cafe.host.device.settle()
    cafe.finish(reload_now_and_then)

    events = cafe.live.journal.events
    assert [(event.seat, event.action) for event in events if event.kind == ACT] == chosen
    assert [phone.verdict().finding for phone in cafe.phones] == [VERIFIED] * 3


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("frames", range(7))
def test_a_reload_at_any_point_of_the_draw_resumes_the_same_deal(side, frames):
    undisturbed = Cafe("dominoes").start()
    cafe = Cafe("dominoes")
    sent, publish = len(cafe.carried), cafe.publish
    cafe.publish = lambda *frame: len(cafe.carried) < sent + frames and publish(*frame)
    cafe.command(m.Start())
    cafe.wait()
    cafe.publish = publish

    cafe.phones[side].reload()
    cafe.until(cafe.caught_up)

    assert cafe.match.position() == undisturbed.match.position()


def test_an_action_made_while_the_host_sleeps_outlasts_the_guests_reload():
    cafe = Cafe("chess").start()
    cafe.host.act("e2e4")
    cafe.until(cafe.caught_up)
    cafe.host.asleep = True
    cafe.guests[0].act("e7e5")
    cafe.wait(10_000)
    assert not cafe.guests[0].device.host_here

    cafe.guests[0].reload()
    cafe.host.reload()
    cafe.until(cafe.caught_up)

    assert [entry.action for entry in cafe.match.record.log] == ["e2e4", "e7e5"]
    assert cafe.guests[0].device.host_here


def test_a_guest_whose_storage_fell_behind_catches_up():
    cafe = Cafe("dominoes").start()
    earlier = cafe.guests[0].stored
    cafe.play(6)
    cafe.guests[0].stored = earlier

    cafe.wait(1_000)
    cafe.guests[0].reload()
    cafe.finish()

    assert cafe.guests[0].verdict().finding == VERIFIED


@pytest.mark.parametrize("game", ["dominoes", "tawli"])
def test_the_replay_gives_a_guest_the_hosts_record_without_the_shares(game):
    cafe = Cafe(game).start()
    cafe.finish()
    audit = cafe.guests[0].audit()

    record = audit.match.dumps()

    assert record == cafe.match.dumps()
    assert Match.loads(record).result == cafe.guests[0].view.result
    shares = [share for event in cafe.live.journal.events for share in event.shares if share]
    assert shares
    assert not any(share[:32] in record for share in shares)


def test_a_step_is_sent_as_a_small_difference():
    cafe = Cafe("dominoes", 2, {"target": 151}).start()
    cafe.play(12)
    carried = len(cafe.carried)

    cafe.play(1)

    whole_view = len(cafe.guests[0].view.dumps())
    *_, last = (each for each in cafe.overheard(cafe.guests[0]) if each["t"] == "event")
    assert len(str(last["views"])) < whole_view / 2
    assert max(len(data) for _, data in cafe.carried[carried:]) < 1_000


def test_a_late_watcher_gets_the_match_in_parts_and_can_verify_it():
    cafe = Cafe("chess").start()
    cafe.play(60)

    watcher = cafe.join("Late")
    cafe.until(cafe.caught_up)

    sizes = [len(data) for topic, data in cafe.carried if topic == watcher.device.topic]
    assert sum(sizes) > 3 * 4_096 > 3 * max(sizes)
    assert watcher.shown == [cafe.match.view(None)]
    end_by_resigning(cafe)
    assert watcher.verdict().finding == VERIFIED


def lay_down(cafe):
    """Play on until a guest has just laid a meld."""
    guest = cafe.guests[0]

    def laid():
        return guest.view.actor == guest.view.seat and guest.view.action.startswith("meld")

    cafe.until(laid, cafe.take_turns)
    return guest


def test_a_lay_down_can_be_taken_back_until_the_discard():
    cafe = Cafe("fifty_one", 2, {"rounds": 3}).start()
    guest = lay_down(cafe)
    before = guest.shown[-2]
    assert guest.me.can_undo
    assert not cafe.host.me.can_undo

    guest.act("undo")
    cafe.until(cafe.caught_up)
    assert guest.view == before
    cafe.host.reload()
    cafe.until(lambda: guest.view.turn == 0, cafe.take_turns)
    assert not guest.me.can_undo
    guest.act("undo")
    cafe.until(cafe.caught_up)

    assert [each.reason for each in guest.refusals] == ["no_undo"]
    cafe.play(4)
    end_by_resigning(cafe)
    assert [phone.verdict().finding for phone in cafe.phones] == [VERIFIED] * 2


@pytest.mark.parametrize("game", ["dominoes", "chess", "tawli"])
def test_a_move_that_ended_the_turn_cannot_be_taken_back(game):
    cafe = Cafe(game).start()
    cafe.play(1)
    logged = list(cafe.match.record.log)

    for phone in cafe.phones:
        phone.act("undo")
    cafe.until(cafe.caught_up)

    assert cafe.match.record.log == logged
    assert [phone.refusals[0].reason for phone in cafe.phones] == ["no_undo"] * 2
