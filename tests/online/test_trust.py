"""What a guest, a host or a broker with an altered program can and cannot do."""

import json
import re
from dataclasses import replace

import pytest

from joodi import Match
from joodi.engines.core import Chance, View
from joodi.online import Guest, Invitation, envelope, guest, host
from joodi.online import messages as m
from joodi.online.audit import DRAW, SHARE, SIGNATURE, STEP, UNFINISHED, VERIFIED
from joodi.online.changes import changed
from joodi.online.client_log import REDRAWN, REWRITTEN
from joodi.online.journal import ACT, COMMIT, LOTS, Event
from joodi.online.referee import Referee
from support.network import Network, Phone


def host_resigns(network):
    network.host.act("resign")
    network.until(network.caught_up)


@pytest.mark.parametrize("game", ["dominoes", "fifty_one"])
def test_a_guest_or_watcher_is_sent_its_own_views_and_no_secret(game):
    network = Network(game, 3, guests=3).start()
    network.play(10)
    match = network.match

    for phone, seat in zip(network.guests, (1, 2, None)):
        heard, plain, views = network.overheard(phone), None, []
        for difference in (each for message in heard for each in message.get("views", ())):
            plain = changed(plain, difference)
            views.append(View.from_plain(plain))
        assert views == [match.view(seat, at) for at in range(len(match.steps))]
        text = json.dumps(heard)
        secrets = [match.record.seed, *network.live.referee.dealt]
        assert not any(secret in text for secret in secrets)


def test_no_tile_of_another_hand_or_of_the_bank_reaches_a_guest():
    network = Network("dominoes", 3, guests=3).start()
    network.play(5)
    state = network.match.state

    for phone, seat in zip(network.guests, (1, 2, None)):
        named = re.findall(r"(?<=\")([0-6])-([0-6])", json.dumps(network.overheard(phone)))
        tiles = {tuple(sorted(map(int, tile))) for tile in named}
        known = [*state.line, *(state.hands[seat] if seat else ())]
        assert tiles == {tuple(sorted(tile)) for tile in known}


def test_the_broker_reads_nothing():
    network = Network("chess").start()
    network.host.act("e2e4")
    network.until(network.caught_up)

    carried = b"".join(topic.encode() + data for topic, data in network.carried)

    secret = network.host.device.invitation.secret
    for word in (b"chess", b"e2e4", b"Guest", b"lobby", secret, secret.hex().encode()):
        assert word not in carried


@pytest.mark.parametrize("reloaded", [False, True])
def test_frames_that_the_broker_replays_alters_or_redirects_change_nothing(reloaded):
    network = Network("dominoes", 3, guests=2).start()
    network.guests[0].me.say("hello")
    network.play(6)
    carried = list(network.carried)
    for phone in network.phones:
        phone.collect()
        if reloaded:
            phone.reload()
    network.wait(2_000)
    before = [(phone.stored, len(phone.me.news)) for phone in network.phones]

    for _, data in carried:
        at = network.rng.randrange(len(data))
        altered = data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]
        for phone in network.phones:
            for frame in (data, altered, data[:at], data + bytes(5_000)):
                phone.device.receive(frame)
    network.wait(2_000)

    assert [(phone.stored, len(phone.me.news)) for phone in network.phones] == before
    network.finish()
    assert network.guests[0].verdict().finding == VERIFIED


def test_replayed_heartbeats_do_not_make_a_sleeper_present():
    network = Network("chess")
    network.wait(6_000)
    network.guests[0].asleep = True
    network.wait(8_000)

    for _, data in list(network.carried):
        network.host.device.receive(data)

    assert not network.table.lobby.people[network.guests[0].me.key].here


def test_one_who_knows_the_room_but_not_its_secret_cannot_join():
    network = Network("chess", guests=0)
    real = network.host.device.invitation

    class Guessed(Invitation):
        room = real.room

    stranger = Phone(network)
    network.phones.append(stranger)
    stranger.switch_on(
        Guest.join(stranger.ports, Guessed(bytes(16), real.host, "chess"), "Stranger")
    )
    network.wait(5_000)

    assert any(topic == network.host.device.topic for topic, _ in network.carried)
    assert stranger.me.lobby is None
    assert len(network.table.lobby.people) == 1


def signed_for(phone, seat, action):
    journal = phone.me.log.journal
    basis = len(journal.events)
    signature = phone.network.crypto.sign(
        phone.me.seed, journal.signed_text(ACT, seat, action, basis)
    )
    act = {"t": "act", "match": journal.id, "seat": seat, "action": action}
    return {**act, "signed": [basis, signature.hex()]}


@pytest.mark.parametrize("action", ["e2e4", "resign", "flag", "leave", " leave", "LEAVE"])
@pytest.mark.parametrize("who", ["player", "watcher"])
def test_nobody_acts_for_another_seat(action, who):
    network = Network("chess", guests=2).start()
    phone = network.guests[who == "watcher"]

    phone.send(signed_for(phone, 0, action))
    network.wait()

    assert network.match.record.log == []


@pytest.mark.parametrize("action", ["flag", "leave", "leave ", "Leave"])
def test_a_guest_cannot_send_the_hosts_words_for_its_own_seat(action):
    network = Network("chess").start()
    network.host.act("e2e4")
    network.until(network.caught_up)

    network.guests[0].send(signed_for(network.guests[0], 1, action))
    network.wait()

    assert len(network.match.record.log) == 1


def test_a_signed_move_cannot_be_played_again_later():
    network = Network("chess").start()
    network.host.act("g1f3")
    network.until(network.caught_up)
    first = signed_for(network.guests[0], 1, "g8f6")
    network.guests[0].send(first)
    for seat, action in ((0, "f3g1"), (1, "f6g8"), (0, "g1f3")):
        network.until(network.caught_up)
        network.at_seat(seat).act(action)

    network.guests[0].send(first)
    network.wait()

    assert len(network.match.record.log) == 5


def test_a_guest_cannot_choose_its_shots_outcome():
    network = Network("billiards").start()
    if network.match.turn == 0:
        network.host.act("shoot 0 300 0 0")
        network.until(network.caught_up)
    assert network.match.turn == 1
    rules, state = network.match.rules, network.match.state
    honest = rules.spell(state, 1, "shoot 9000 20 0 0")
    wished = rules.spell(state, 1, "shoot 0 900 0 0").partition(" = ")[2]

    network.guests[0].act(f"shoot 9000 20 0 0 = {wished}")
    network.until(network.caught_up)

    assert honest.partition(" = ")[2] != wished
    assert [each.reason for each in network.guests[0].refusals] == ["unreadable"]
    assert network.match.state is state
    network.guests[0].act("shoot 9000 20 0 0")
    network.until(network.caught_up)
    assert network.match.steps[-1].action == honest


def test_each_player_changes_the_deal():
    def deal(shifted):
        network = Network("dominoes", 3, guests=2)
        network.command(m.Start())
        network.host.device.settle()
        for phone in network.phones:
            if phone is network.phones[shifted] and shifted:
                phone.me.seed = bytes(32)
        network.until(network.caught_up)
        return network.match.record.seed, network.live.journal.id

    seeds, terms = zip(*map(deal, range(3)))

    assert len(set(terms)) == 1
    assert len(set(seeds)) == 3


def test_a_share_other_than_the_one_committed_to_starts_no_match():
    network = Network("dominoes")
    requests = network.guests[0].me.requests
    network.guests[0].me.requests = lambda: [
        replace(each, share="0" * 64) if isinstance(each, m.Reveal) else each for each in requests()
    ]

    network.command(m.Start())
    network.wait(5_000)

    assert [event.kind for event in network.live.journal.events] == [COMMIT]


@pytest.mark.parametrize("game", ["dominoes", "fifty_one"])
def test_a_rigged_deal_is_caught(game):
    network = Network(game)
    network.command(m.Start())
    referee = network.live.referee

    def deal_from_own_seed(_):
        terms = referee.terms
        referee.match = Match.new(game, None, "good hand", terms.options, players=terms.players)

    referee._begin = deal_from_own_seed
    network.until(network.caught_up)
    host_resigns(network)

    assert network.guests[0].verdict() == (DRAW, 1)


def test_a_host_that_changes_its_share_after_seeing_the_others_is_caught():
    network = Network("dominoes")
    network.command(m.Start())
    referee = network.live.referee

    def begin_with_a_better_share(_):
        referee.dealt = ("f" * 64, referee.dealt[1])
        Referee._begin(referee, referee.journal.mix(referee.dealt))

    referee._begin = begin_with_a_better_share
    network.until(network.caught_up)
    host_resigns(network)

    assert network.guests[0].verdict() == (SHARE, 1)


def test_a_host_that_puts_its_own_share_in_the_guests_place_is_caught():
    network = Network("dominoes")
    network.command(m.Start())
    live, chosen = network.live, "f" * 64
    network.host.device.settle()

    live.contribute(1, m.Commit("", live.journal.commitment(1, 0, chosen)), network.now)
    live.contribute(1, m.Reveal("", chosen, chosen), network.now)
    network.until(network.caught_up)
    host_resigns(network)

    assert network.guests[0].verdict().finding == SHARE


def test_a_host_that_deals_again_is_not_verified():
    network = Network("dominoes").start()

    network.table.live = None
    network.start()
    host_resigns(network)

    assert network.guests[0].verdict().finding == REDRAWN


def test_terms_whose_shares_are_already_known_are_not_accepted_again():
    network = Network("dominoes").start()
    first = network.live.journal.terms
    host_resigns(network)
    network.command(m.Reopen())
    network.start()
    second = network.live.journal.id

    network.host.device.lines()[0].send({"t": "terms", "terms": first})
    network.wait()

    assert network.guests[0].me.log.journal.id == second


def test_a_rigged_roll_is_caught():
    network = Network("tawli").start()
    network.play(4)
    rules = network.live.referee.rules
    honest = rules.draw_lots
    rules.draw_lots = lambda state, lots: "5-5" if honest(state, lots) == "6-6" else "6-6"
    rigged = len(network.live.journal.events) + 1
    network.play(1)
    host_resigns(network)

    assert network.guests[0].verdict() == (DRAW, rigged)


def test_a_roll_is_the_mix_of_two_fresh_shares_sent_only_after_the_move_before():
    network = Network("tawli").start()
    guest, journal = network.guests[0], network.live.journal
    network.until(lambda: network.caught_up() and network.match.turn == 0, network.take_turns)
    coming = guest.me.log.share(journal.draws)
    guest.asleep = True

    network.take_turns()
    network.wait(5_000)
    assert network.match.chance == "roll"
    assert coming not in network.host.stored
    assert 1 not in network.live.chance._shares
    assert network.host.me.log.share(journal.draws) not in guest.stored
    due, mix = network.match.state, journal.mix((network.host.me.log.share(journal.draws), coming))
    guest.asleep = False
    network.until(network.caught_up)

    assert network.match.steps[-1].action == network.match.rules.draw_lots(due, Chance(mix))
    shares = [share for event in journal.events if event.kind == LOTS for share in event.shares]
    assert len(set(shares)) == len(shares) >= 4


def test_a_rigged_shot_is_caught():
    network = Network("billiards").start()
    rules = network.match.rules
    spell = rules.spell

    def with_another_shots_outcome(state, seat, action):
        return f"{action} = " + spell(state, seat, "shoot 0 250 0 0").partition(" = ")[2]

    rules.spell = with_another_shots_outcome
    rigged = len(network.live.journal.events)
    network.at_seat(network.match.turn).act("shoot 0 200 0 0")
    network.until(network.caught_up)
    host_resigns(network)

    assert network.guests[0].verdict() == (STEP, rigged)


@pytest.mark.parametrize("how", ["forged", "stood in"])
def test_a_move_that_the_host_makes_for_a_guest_is_caught(how):
    network = Network("chess").start()
    network.host.act("e2e4")
    live = network.live

    if how == "forged":
        live.referee._check_signature = lambda event: None
        live.act(Event(ACT, 1, "f7f6", 0, 3, "0" * 128), network.now)
    else:
        live.referee.late = lambda seat, ms: True
        network.stand_in(1, "f7f6")
    host_resigns(network)

    assert network.guests[0].verdict() == (SIGNATURE, 3)


def test_a_host_that_goes_back_on_a_move_is_not_verified():
    network = Network("chess").start()
    earlier = network.host.stored
    network.play(2)
    network.wait(1_000)

    network.host.stored = earlier
    network.host.reload()
    network.play(2)
    host_resigns(network)

    assert network.guests[0].verdict().finding == REWRITTEN


def test_a_host_that_leaves_before_revealing_is_not_verified():
    network = Network("dominoes").start()
    network.play(3)

    network.host.asleep = True

    assert network.guests[0].verdict().finding == UNFINISHED
    assert network.guests[0].audit().match is None


def test_another_version_is_told_so_and_not_seated(monkeypatch):
    network = Network("chess", guests=0)
    with monkeypatch.context() as older:
        older.setattr(envelope, "VERSION", "0.9.0")
        phone = network.knock("Old")
    monkeypatch.setattr(guest, "VERSION", "0.9.0")

    network.deliver()

    assert phone.device.other_version == host.VERSION
    assert len(network.table.lobby.people) == 1


def test_a_forged_version_notice_does_not_disturb_a_working_line():
    network = Network("chess")
    notice = envelope.Frame("9.0.0", network.host.device.invitation.host, b"")

    network.guests[0].device.receive(notice.write())

    assert network.guests[0].device.other_version == ""
