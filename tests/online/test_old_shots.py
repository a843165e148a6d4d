"""A billiards table whose host ran the first release, which settled tight racks differently."""

import pytest

from joodi import Match
from joodi.engines.billiards import Billiards, simulation
from joodi.engines.billiards.shot import Shot, read_logged
from joodi.engines.billiards.table import moved
from joodi.online.audit import STEP, VERIFIED
from support.network import Network

TIGHT = "shoot 0 85 0 0"
TAP = "shoot 18000 1 0 0"


@pytest.fixture
def network(monkeypatch):
    rack = Match.new("billiards", seed="s1206").steps[1].action
    monkeypatch.setattr(Billiards, "draw_lots", lambda *_: rack)
    return Network("billiards").start()


def shoot(network, action):
    entries = len(network.match.record.log)
    network.at_seat(network.match.turn).act(action)
    network.until(lambda: len(network.match.record.log) > entries)
    network.until(network.caught_up)


def audited(network):
    network.host.act("resign")
    network.until(lambda: network.live.journal.ended and network.caught_up())
    return network.guests[0].audit()


@pytest.mark.parametrize("unseen", [False, True])
@pytest.mark.parametrize("old", [False, True])
def test_a_tight_shot_verifies_as_either_release_settled_it(network, old, unseen):
    rack, guest = network.match.state.balls, network.guests[0]
    network.match.rules.old_spelling = old
    shoot(network, TIGHT)
    settled = simulation.Run(rack, Shot(0, 85)).outcome()
    assert (read_logged(network.match.record.log[-1].action)[1] != settled) == old
    if unseen:  # as an event comes to a device that is catching up
        guest.me.log.marks[-1] = []
    network.host.reload()
    shoot(network, TAP)

    audit = audited(network)

    assert audit.verdict.finding == VERIFIED
    assert audit.match.record.log == network.match.record.log


def test_a_host_cannot_settle_a_tight_shot_in_a_third_way(network, monkeypatch):
    eased = simulation.eased
    with monkeypatch.context() as altered:
        altered.setattr(simulation, "eased", lambda *stops: moved(eased(*stops), 15, (900, 900)))
        simulation.simulate.cache_clear()
        shoot(network, TIGHT)
    simulation.simulate.cache_clear()
    number = len(network.live.journal.events) - 1

    assert audited(network).verdict == (STEP, number)
