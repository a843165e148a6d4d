"""A program written for release 1.0.0 keeps working."""

import json

import pytest

from joodi import IllegalAction, RecordError
from joodi.online.audit import VERIFIED
from support.network import Network


def test_the_host_arranges_starts_and_ends_a_match_through_its_table():
    network = Network("dominoes", 3, guests=1)
    host, [guest] = network.host.device, network.guests
    table = host.table
    table.set_bot(2, 5)
    table.swap(0, 1)
    table.set_timer(60)
    table.lock(True)
    assert (table.lobby.seats, table.lobby.timer) == ([guest.me.key, host.me.key, 5], 60)
    assert (table.dealer, table.playing, network.join("Late").me.door) == (None, False, "locked")
    assert table.admit("a" * 64, "Later") == "locked"
    with pytest.raises(RecordError):
        table.set_timer(-1)

    table.start()
    network.until(network.caught_up)
    assert table.playing
    assert guest.me.witness.view == table.dealer.referee.match.view(0)
    with pytest.raises(IllegalAction, match="match_under_way"):
        table.reopen()
    act = {"t": "act", "match": table.lobby.match, "action": "draw", "signed": [2, "0" * 128]}
    assert table.hear(guest.me.key, act)["reason"] == "bad_signature"
    table.hand_to_bot(0)
    while table.playing:
        if due := table.dealer.bot_due():
            table.dealer.stand_in(due[0], network.choose(network.match.view(due[0])))
        else:
            host.me.act(network.choose(host.me.witness.view))
        host.settle()
    network.until(network.caught_up)
    assert guest.verdict().finding == VERIFIED

    table.hear(guest.me.key, {"t": "rematch", "match": table.dealer.journal.id})
    assert table.lobby.people[guest.me.key].ready
    table.reopen()
    table.remove(guest.me.key)
    network.wait()
    assert (table.dealer, table.gone, guest.me.door) == (None, [guest.me.key], "removed")
    assert json.loads(network.host.stored)["table"] == table.plain()


def test_the_dealer_keeps_the_time():
    network = Network("chess", 2, {"clock": "3+2"}).start()
    network.host.act("e2e4")
    dealer = network.host.device.table.dealer
    network.wait(5_000)

    dealer.pause(2_000)

    assert (dealer.elapsed, dealer.since) == (3_000, network.now - 3_000)


def test_a_person_greets_speaks_and_hears_in_json():
    me = Network("chess").guests[0].me

    me.say("hello")
    me.hear({"t": "door", "why": "full"})

    assert me.greet().items() >= {"t": "hello", "name": "Guest 1", "seen": 0, "head": ""}.items()
    assert (me.speak(), me.door) == ([{"t": "say", "phrase": "hello"}], "full")
    with pytest.raises(RecordError):
        me.hear({"t": "nonsense"})
