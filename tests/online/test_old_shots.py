"""A billiards table whose host ran the first release, which settled tight racks differently."""

import pytest

from joodi import Match
from joodi.engines.billiards import Billiards, simulation
from joodi.engines.billiards.shot import Shot, read_logged
from joodi.engines.billiards.table import moved
from joodi.online.audit import STEP, VERIFIED
from support.network import Cafe

TIGHT = "shoot 0 85 0 0"
TAP = "shoot 18000 1 0 0"


@pytest.fixture
def cafe(monkeypatch):
    rack = Match.new("billiards", seed="s1206").steps[1].action
    monkeypatch.setattr(Billiards, "draw_lots", lambda *_: rack)
    return Cafe("billiards").start()


def shoot(cafe, action):
    entries = len(cafe.match.record.log)
    cafe.at_seat(cafe.match.turn).act(action)
    cafe.until(lambda: len(cafe.match.record.log) > entries)
    cafe.until(cafe.caught_up)


def audited(cafe):
    cafe.host.act("resign")
    cafe.until(lambda: cafe.live.journal.ended and cafe.caught_up())
    return cafe.guests[0].audit()


@pytest.mark.parametrize("unseen", [False, True])
@pytest.mark.parametrize("old", [False, True])
def test_a_tight_shot_verifies_as_either_release_settled_it(cafe, old, unseen):
    rack, guest = cafe.match.state.balls, cafe.guests[0]
    cafe.match.rules.old_spelling = old
    shoot(cafe, TIGHT)
    settled = simulation.Run(rack, Shot(0, 85)).outcome()
    assert (read_logged(cafe.match.record.log[-1].action)[1] != settled) == old
    if unseen:  # as an event comes to a device that is catching up
        guest.me.log.marks[-1] = []
    cafe.host.reload()
    shoot(cafe, TAP)

    audit = audited(cafe)

    assert audit.verdict.finding == VERIFIED
    assert audit.match.record.log == cafe.match.record.log


def test_a_host_cannot_settle_a_tight_shot_in_a_third_way(cafe, monkeypatch):
    eased = simulation.eased
    with monkeypatch.context() as altered:
        altered.setattr(simulation, "eased", lambda *stops: moved(eased(*stops), 15, (900, 900)))
        simulation.simulate.cache_clear()
        shoot(cafe, TIGHT)
    simulation.simulate.cache_clear()
    number = len(cafe.live.journal.events) - 1

    assert audited(cafe).verdict == (STEP, number)
