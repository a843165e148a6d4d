"""Whole matches, over a good network and a bad one."""

import pytest

from joodi import Match
from joodi.engines.core.registry import GAMES
from joodi.online import messages as m
from joodi.online.audit import VERIFIED
from joodi.online.journal import ACT
from support.network import Network
from support.probes import probe
from tests.playouts import tables

# Billiards is left out where its shots would be simulated for every device.
QUICK = [game for game in GAMES if game != "billiards"]
ONLINE = [table for table in tables() if table[1] != "practice"]


def assert_each_saw_its_own_steps(network):
    match = network.match
    for phone in network.phones:
        seat = phone.me.log.seat
        assert phone.shown == [match.view(seat, at) for at in range(len(match.steps))]


def end_by_resigning(network):
    for phone in network.phones:
        phone.act("resign")
        network.until(network.caught_up)


@pytest.mark.parametrize(("game", "variant", "seats"), [t for t in ONLINE if t[2] in (2, 4)])
def test_every_table_plays_through_loss_doubles_and_overtaking(game, variant, seats):
    options = {"variant": variant, **probe(game).SHORT[variant]}
    network = Network(
        game, seats, options, guests=seats - 1, seed=game + variant, faults=0.2
    ).start()

    network.play(8)

    assert_each_saw_its_own_steps(network)
    assert not any(phone.refusals for phone in network.phones)


@pytest.mark.parametrize(
    "game", [*QUICK, pytest.param("billiards", marks=pytest.mark.slow)], ids=str
)
def test_a_whole_match_on_a_bad_network_is_verified_on_each_device(game):
    network = Network(game, 2, seed=game, faults=0.15).start()

    network.finish()

    assert_each_saw_its_own_steps(network)
    assert [phone.verdict().finding for phone in network.phones] == [VERIFIED] * 2
    assert max(len(data) for _, data in network.carried) < 4_096


@pytest.mark.parametrize("game", ["dominoes", "tawli"])
@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 20))]
)
def test_reloads_on_any_side_lose_no_action_and_apply_none_twice(game, seed):
    network = Network(game, guests=2, seed=seed, faults=0.1)
    chosen, choose = [], network.choose

    def note(view):
        chosen.append((view.seat, choose(view)))
        return chosen[-1][1]

    def reload_now_and_then():
        if network.rng.random() < 0.04:
            network.rng.choice(network.phones).reload()

    network.choose = note
    network.command(m.Start())
    network.host.device.settle()
    network.finish(reload_now_and_then)

    events = network.live.journal.events
    assert [(event.seat, event.action) for event in events if event.kind == ACT] == chosen
    assert [phone.verdict().finding for phone in network.phones] == [VERIFIED] * 3


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("frames", range(7))
def test_a_reload_at_any_point_of_the_draw_resumes_the_same_deal(side, frames):
    undisturbed = Network("dominoes").start()
    network = Network("dominoes")
    sent, publish = len(network.carried), network.publish
    network.publish = lambda *frame: len(network.carried) < sent + frames and publish(*frame)
    network.command(m.Start())
    network.wait()
    network.publish = publish

    network.phones[side].reload()
    network.until(network.caught_up)

    assert network.match.position() == undisturbed.match.position()


def test_an_action_made_while_the_host_sleeps_outlasts_the_guests_reload():
    network = Network("chess").start()
    network.host.act("e2e4")
    network.until(network.caught_up)
    network.host.asleep = True
    network.guests[0].act("e7e5")
    network.wait(10_000)
    assert not network.guests[0].device.host_here

    network.guests[0].reload()
    network.host.reload()
    network.until(network.caught_up)

    assert [entry.action for entry in network.match.record.log] == ["e2e4", "e7e5"]
    assert network.guests[0].device.host_here


def test_a_guest_whose_storage_fell_behind_catches_up():
    network = Network("dominoes").start()
    earlier = network.guests[0].stored
    network.play(6)
    network.guests[0].stored = earlier

    network.wait(1_000)
    network.guests[0].reload()
    network.finish()

    assert network.guests[0].verdict().finding == VERIFIED


@pytest.mark.parametrize("game", ["dominoes", "tawli"])
def test_the_replay_gives_a_guest_the_hosts_record_without_the_shares(game):
    network = Network(game).start()
    network.finish()
    audit = network.guests[0].audit()

    record = audit.match.dumps()

    assert record == network.match.dumps()
    assert Match.loads(record).result == network.guests[0].view.result
    shares = [share for event in network.live.journal.events for share in event.shares if share]
    assert shares
    assert not any(share[:32] in record for share in shares)


def test_a_step_is_sent_as_a_small_difference():
    network = Network("dominoes", 2, {"target": 151}).start()
    network.play(12)
    carried = len(network.carried)

    network.play(1)

    whole_view = len(network.guests[0].view.dumps())
    *_, last = (each for each in network.overheard(network.guests[0]) if each["t"] == "event")
    assert len(str(last["views"])) < whole_view / 2
    assert max(len(data) for _, data in network.carried[carried:]) < 1_000


def test_a_late_watcher_gets_the_match_in_parts_and_can_verify_it():
    network = Network("chess").start()
    network.play(60)

    watcher = network.join("Late")
    network.until(network.caught_up)

    sizes = [len(data) for topic, data in network.carried if topic == watcher.device.topic]
    assert sum(sizes) > 3 * 4_096 > 3 * max(sizes)
    assert watcher.shown == [network.match.view(None)]
    end_by_resigning(network)
    assert watcher.verdict().finding == VERIFIED


def lay_down(network):
    """Play on until a guest has just laid a meld."""
    guest = network.guests[0]

    def laid():
        return guest.view.actor == guest.view.seat and guest.view.action.startswith("meld")

    network.until(laid, network.take_turns)
    return guest


def test_a_lay_down_can_be_taken_back_until_the_discard():
    network = Network("fifty_one", 2, {"rounds": 3}).start()
    guest = lay_down(network)
    before = guest.shown[-2]
    assert guest.me.can_undo
    assert not network.host.me.can_undo

    guest.act("undo")
    network.until(network.caught_up)
    assert guest.view == before
    network.host.reload()
    network.until(lambda: guest.view.turn == 0, network.take_turns)
    assert not guest.me.can_undo
    guest.act("undo")
    network.until(network.caught_up)

    assert [each.reason for each in guest.refusals] == ["no_undo"]
    network.play(4)
    end_by_resigning(network)
    assert [phone.verdict().finding for phone in network.phones] == [VERIFIED] * 2


@pytest.mark.parametrize("game", ["dominoes", "chess", "tawli"])
def test_a_move_that_ended_the_turn_cannot_be_taken_back(game):
    network = Network(game).start()
    network.play(1)
    logged = list(network.match.record.log)

    for phone in network.phones:
        phone.act("undo")
    network.until(network.caught_up)

    assert network.match.record.log == logged
    assert [phone.refusals[0].reason for phone in network.phones] == ["no_undo"] * 2
