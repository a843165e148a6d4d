"""Tables shared with an earlier release, and what a later one may add."""

import json
from dataclasses import replace

import pytest

from joodi import RecordError
from joodi.engines.core.registry import GAMES
from joodi.online import messages as m
from joodi.online import read_invitation, resume
from joodi.online.participant import Participant
from support.network import Cafe

ADDITIONS = {
    "level": lambda lobby: lobby[1].__setitem__(0, 6),
    "variant": lambda lobby: lobby[0].update(variant="later"),
    "option": lambda lobby: lobby[0].update(later=True),
    "choice": lambda lobby: lobby[0].update(clock="1+0.5"),
}


@pytest.mark.parametrize("addition", ADDITIONS)
def test_a_lobby_from_a_later_release_asks_for_an_update_until_it_changes(addition):
    cafe = Cafe("chess")
    [guest], lobby = cafe.guests, cafe.table.lobby.plain()
    ADDITIONS[addition](lobby)

    cafe.host.device.lines()[0].send({"t": "lobby", "lobby": lobby})
    cafe.wait()
    assert guest.device.outdated

    cafe.command(m.Lock(True))
    cafe.wait()
    assert not guest.device.outdated


@pytest.mark.parametrize("what", ["terms", "event", "door"])
def test_other_messages_from_a_later_release_ask_for_an_update(what):
    cafe = Cafe("chess").start()
    terms = cafe.live.journal.terms
    messages = {
        "terms": {"terms": terms._replace(options={"variant": "later"})},
        "event": {"number": 2, "event": ["later", 0, "", 0, 0, "", [], []]},
        "door": {"why": "later"},
    }

    cafe.host.device.lines()[0].send({"t": what, **messages[what]})
    cafe.wait()

    assert cafe.guests[0].device.outdated


@pytest.mark.parametrize("addition", ADDITIONS)
def test_a_table_stored_by_a_later_release_is_not_damaged(addition):
    for phone in Cafe("chess").phones:
        stored = json.loads(phone.stored)
        ADDITIONS[addition](stored["me"]["lobby"])

        with pytest.raises(RecordError, match="newer_version"):
            resume(phone.ports, json.dumps(stored))


def test_an_invitation_to_a_later_game_asks_for_an_update(monkeypatch):
    invitation = Cafe("chess", guests=0).host.device.invitation._replace(game="later")
    with monkeypatch.context() as later:
        later.setattr("joodi.online.invitation.GAMES", (*GAMES, "later"))
        code = invitation.code()

    with pytest.raises(RecordError, match="newer_version"):
        read_invitation(code)


def test_a_draw_is_declined_only_while_every_device_could_replay_that(monkeypatch):
    cafe = Cafe("chess").start()
    [guest], hello = cafe.guests, Participant.hello
    cafe.host.reload()
    cafe.wait(1_000)
    assert guest.me.all_know("decline_draw")
    assert cafe.host.me.all_know("decline_draw")

    monkeypatch.setattr(Participant, "hello", lambda me: replace(hello(me), knows=()))
    earlier = cafe.join("Watcher")
    cafe.host.act("offer_draw")
    cafe.until(cafe.caught_up)
    assert (guest.me.all_know("decline_draw"), guest.me.all_know("offer_draw")) == (False, True)
    guest.act("decline_draw")
    cafe.until(cafe.caught_up)
    assert guest.refusals == [("older_device", {})]

    earlier.me.say_goodbye()
    cafe.wait(1_000)
    guest.act("decline_draw")
    cafe.until(cafe.caught_up)
    assert cafe.match.record.log[-1].action == "decline_draw"
