"""Tables shared with an earlier release, and what a later one may add."""

import json
from dataclasses import replace

import pytest

from joodi import RecordError
from joodi.engines.core.registry import GAMES
from joodi.online import messages as m
from joodi.online import read_invitation, resume
from joodi.online.participant import Participant
from support.network import Network

ADDITIONS = {
    "level": lambda lobby: lobby[1].__setitem__(0, 7),
    "variant": lambda lobby: lobby[0].update(variant="later"),
    "option": lambda lobby: lobby[0].update(later=True),
    "choice": lambda lobby: lobby[0].update(clock="1+0.5"),
}


@pytest.mark.parametrize("addition", ADDITIONS)
def test_a_lobby_from_a_later_release_asks_for_an_update_until_it_changes(addition):
    network = Network("chess")
    [guest], lobby = network.guests, network.table.lobby.plain()
    ADDITIONS[addition](lobby)

    network.host.device.lines()[0].send({"t": "lobby", "lobby": lobby})
    network.wait()
    assert guest.device.outdated

    network.command(m.Lock(True))
    network.wait()
    assert not guest.device.outdated


@pytest.mark.parametrize("what", ["terms", "event", "door"])
def test_other_messages_from_a_later_release_ask_for_an_update(what):
    network = Network("chess").start()
    terms = network.live.journal.terms
    messages = {
        "terms": {"terms": terms._replace(options={"variant": "later"})},
        "event": {"number": 2, "event": ["later", 0, "", 0, 0, "", [], []]},
        "door": {"why": "later"},
    }

    network.host.device.lines()[0].send({"t": what, **messages[what]})
    network.wait()

    assert network.guests[0].device.outdated


@pytest.mark.parametrize("addition", ADDITIONS)
def test_a_table_stored_by_a_later_release_is_not_damaged(addition):
    for phone in Network("chess").phones:
        stored = json.loads(phone.stored)
        ADDITIONS[addition](stored["me"]["lobby"])

        with pytest.raises(RecordError, match="newer_version"):
            resume(phone.ports, json.dumps(stored))


def test_an_invitation_to_a_later_game_asks_for_an_update(monkeypatch):
    invitation = Network("chess", guests=0).host.device.invitation._replace(game="later")
    with monkeypatch.context() as later:
        later.setattr("joodi.online.invitation.GAMES", (*GAMES, "later"))
        code = invitation.code()

    with pytest.raises(RecordError, match="newer_version"):
        read_invitation(code)


def test_a_draw_is_declined_only_while_every_device_could_replay_that(monkeypatch):
    network = Network("chess").start()
    [guest], hello = network.guests, Participant.hello
    network.host.reload()
    network.wait(1_000)
    assert guest.me.all_know("decline_draw")
    assert network.host.me.all_know("decline_draw")

    monkeypatch.setattr(Participant, "hello", lambda me: replace(hello(me), knows=()))
    earlier = network.join("Watcher")
    network.host.act("offer_draw")
    network.until(network.caught_up)
    assert (guest.me.all_know("decline_draw"), guest.me.all_know("offer_draw")) == (False, True)
    guest.act("decline_draw")
    network.until(network.caught_up)
    assert guest.refusals == [("older_device", {})]

    earlier.me.say_goodbye()
    network.wait(1_000)
    guest.act("decline_draw")
    network.until(network.caught_up)
    assert network.match.record.log[-1].action == "decline_draw"
