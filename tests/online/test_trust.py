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
from support.network import Cafe, Phone


def host_resigns(cafe):
    cafe.host.act("resign")
    cafe.until(cafe.caught_up)


@pytest.mark.parametrize("game", ["dominoes", "fifty_one"])
def test_a_guest_or_watcher_is_sent_its_own_views_and_no_secret(game):
    cafe = Cafe(game, 3, guests=3).start()
    cafe.play(10)
    match = cafe.match

    for phone, seat in zip(cafe.guests, (1, 2, None)):
        heard, plain, views = cafe.overheard(phone), None, []
        for difference in (each for message in heard for each in message.get("views", ())):
            plain = changed(plain, difference)
            views.append(View.from_plain(plain))
        assert views == [match.view(seat, at) for at in range(len(match.steps))]
        text = json.dumps(heard)
        secrets = [match.record.seed, *cafe.live.referee.dealt]
        assert not any(secret in text for secret in secrets)


def test_no_tile_of_another_hand_or_of_the_bank_reaches_a_guest():
    cafe = Cafe("dominoes", 3, guests=3).start()
    cafe.play(5)
    state = cafe.match.state

    for phone, seat in zip(cafe.guests, (1, 2, None)):
        named = re.findall(r"(?<=\")([0-6])-([0-6])", json.dumps(cafe.overheard(phone)))
        tiles = {tuple(sorted(map(int, tile))) for tile in named}
        known = [*state.line, *(state.hands[seat] if seat else ())]
        assert tiles == {tuple(sorted(tile)) for tile in known}


def test_the_broker_reads_nothing():
    cafe = Cafe("chess").start()
    cafe.host.act("e2e4")
    cafe.until(cafe.caught_up)

    carried = b"".join(topic.encode() + data for topic, data in cafe.carried)

    secret = cafe.host.device.invitation.secret
    for word in (b"chess", b"e2e4", b"Guest", b"lobby", secret, secret.hex().encode()):
        assert word not in carried


@pytest.mark.parametrize("reloaded", [False, True])
def test_frames_that_the_broker_replays_alters_or_redirects_change_nothing(reloaded):
    cafe = Cafe("dominoes", 3, guests=2).start()
    cafe.guests[0].me.say("hello")
    cafe.play(6)
    carried = list(cafe.carried)
    for phone in cafe.phones:
        phone.collect()
        if reloaded:
            phone.reload()
    cafe.wait(2_000)
    before = [(phone.stored, len(phone.me.news)) for phone in cafe.phones]

    for _, data in carried:
        at = cafe.rng.randrange(len(data))
        altered = data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]
        for phone in cafe.phones:
            for frame in (data, altered, data[:at], data + bytes(5_000)):
                phone.device.receive(frame)
    cafe.wait(2_000)

    assert [(phone.stored, len(phone.me.news)) for phone in cafe.phones] == before
    cafe.finish()
    assert cafe.guests[0].verdict().finding == VERIFIED


def test_replayed_heartbeats_do_not_make_a_sleeper_present():
    cafe = Cafe("chess")
    cafe.wait(6_000)
    cafe.guests[0].asleep = True
    cafe.wait(8_000)

    for _, data in list(cafe.carried):
        cafe.host.device.receive(data)

    assert not cafe.table.lobby.people[cafe.guests[0].me.key].here


def test_one_who_knows_the_room_but_not_its_secret_cannot_join():
    cafe = Cafe("chess", guests=0)
    real = cafe.host.device.invitation

    class Guessed(Invitation):
        room = real.room

    stranger = Phone(cafe)
    cafe.phones.append(stranger)
    stranger.switch_on(
        Guest.join(stranger.ports, Guessed(bytes(16), real.host, "chess"), "Stranger")
    )
    cafe.wait(5_000)

    assert any(topic == cafe.host.device.topic for topic, _ in cafe.carried)
    assert stranger.me.lobby is None
    assert len(cafe.table.lobby.people) == 1


def signed_for(phone, seat, action):
    journal = phone.me.log.journal
    basis = len(journal.events)
    signature = phone.cafe.crypto.sign(phone.me.seed, journal.signed_text(ACT, seat, action, basis))
    act = {"t": "act", "match": journal.id, "seat": seat, "action": action}
    return {**act, "signed": [basis, signature.hex()]}


@pytest.mark.parametrize("action", ["e2e4", "resign", "flag", "leave", " leave", "LEAVE"])
@pytest.mark.parametrize("who", ["player", "watcher"])
def test_nobody_acts_for_another_seat(action, who):
    cafe = Cafe("chess", guests=2).start()
    phone = cafe.guests[who == "watcher"]

    phone.send(signed_for(phone, 0, action))
    cafe.wait()

    assert cafe.match.record.log == []


@pytest.mark.parametrize("action", ["flag", "leave", "leave ", "Leave"])
def test_a_guest_cannot_send_the_hosts_words_for_its_own_seat(action):
    cafe = Cafe("chess").start()
    cafe.host.act("e2e4")
    cafe.until(cafe.caught_up)

    cafe.guests[0].send(signed_for(cafe.guests[0], 1, action))
    cafe.wait()

    assert len(cafe.match.record.log) == 1


def test_a_signed_move_cannot_be_played_again_later():
    cafe = Cafe("chess").start()
    cafe.host.act("g1f3")
    cafe.until(cafe.caught_up)
    first = signed_for(cafe.guests[0], 1, "g8f6")
    cafe.guests[0].send(first)
    for seat, action in ((0, "f3g1"), (1, "f6g8"), (0, "g1f3")):
        cafe.until(cafe.caught_up)
        cafe.at_seat(seat).act(action)

    cafe.guests[0].send(first)
    cafe.wait()

    assert len(cafe.match.record.log) == 5


def test_a_guest_cannot_choose_its_shots_outcome():
    cafe = Cafe("billiards").start()
    if cafe.match.turn == 0:
        cafe.host.act("shoot 0 300 0 0")
        cafe.until(cafe.caught_up)
    assert cafe.match.turn == 1
    rules, state = cafe.match.rules, cafe.match.state
    honest = rules.spell(state, 1, "shoot 9000 20 0 0")
    wished = rules.spell(state, 1, "shoot 0 900 0 0").partition(" = ")[2]

    cafe.guests[0].act(f"shoot 9000 20 0 0 = {wished}")
    cafe.until(cafe.caught_up)

    assert honest.partition(" = ")[2] != wished
    assert [each.reason for each in cafe.guests[0].refusals] == ["unreadable"]
    assert cafe.match.state is state
    cafe.guests[0].act("shoot 9000 20 0 0")
    cafe.until(cafe.caught_up)
    assert cafe.match.steps[-1].action == honest


def test_each_player_changes_the_deal():
    def deal(shifted):
        cafe = Cafe("dominoes", 3, guests=2)
        cafe.command(m.Start())
        cafe.host.device.settle()
        for phone in cafe.phones:
            if phone is cafe.phones[shifted] and shifted:
                phone.me.seed = bytes(32)
        cafe.until(cafe.caught_up)
        return cafe.match.record.seed, cafe.live.journal.id

    seeds, terms = zip(*map(deal, range(3)))

    assert len(set(terms)) == 1
    assert len(set(seeds)) == 3


def test_a_share_other_than_the_one_committed_to_starts_no_match():
    cafe = Cafe("dominoes")
    requests = cafe.guests[0].me.requests
    cafe.guests[0].me.requests = lambda: [
        replace(each, share="0" * 64) if isinstance(each, m.Reveal) else each for each in requests()
    ]

    cafe.command(m.Start())
    cafe.wait(5_000)

    assert [event.kind for event in cafe.live.journal.events] == [COMMIT]


@pytest.mark.parametrize("game", ["dominoes", "fifty_one"])
def test_a_rigged_deal_is_caught(game):
    cafe = Cafe(game)
    cafe.command(m.Start())
    referee = cafe.live.referee

    def deal_from_own_seed(_):
        terms = referee.terms
        referee.match = Match.new(game, None, "good hand", terms.options, players=terms.players)

    referee._begin = deal_from_own_seed
    cafe.until(cafe.caught_up)
    host_resigns(cafe)

    assert cafe.guests[0].verdict() == (DRAW, 1)


def test_a_host_that_changes_its_share_after_seeing_the_others_is_caught():
    cafe = Cafe("dominoes")
    cafe.command(m.Start())
    referee = cafe.live.referee

    def begin_with_a_better_share(_):
        referee.dealt = ("f" * 64, referee.dealt[1])
        Referee._begin(referee, referee.journal.mix(referee.dealt))

    referee._begin = begin_with_a_better_share
    cafe.until(cafe.caught_up)
    host_resigns(cafe)

    assert cafe.guests[0].verdict() == (SHARE, 1)


def test_a_host_that_puts_its_own_share_in_the_guests_place_is_caught():
    cafe = Cafe("dominoes")
    cafe.command(m.Start())
    live, chosen = cafe.live, "f" * 64
    cafe.host.device.settle()

    live.contribute(1, m.Commit("", live.journal.commitment(1, 0, chosen)), cafe.now)
    live.contribute(1, m.Reveal("", chosen, chosen), cafe.now)
    cafe.until(cafe.caught_up)
    host_resigns(cafe)

    assert cafe.guests[0].verdict().finding == SHARE


def test_a_host_that_deals_again_is_not_verified():
    cafe = Cafe("dominoes").start()

    cafe.table.live = None
    cafe.start()
    host_resigns(cafe)

    assert cafe.guests[0].verdict().finding == REDRAWN


def test_terms_whose_shares_are_already_known_are_not_accepted_again():
    cafe = Cafe("dominoes").start()
    first = cafe.live.journal.terms
    host_resigns(cafe)
    cafe.command(m.Reopen())
    cafe.start()
    second = cafe.live.journal.id

    cafe.host.device.lines()[0].send({"t": "terms", "terms": first})
    cafe.wait()

    assert cafe.guests[0].me.log.journal.id == second


def test_a_rigged_roll_is_caught():
    cafe = Cafe("tawli").start()
    cafe.play(4)
    rules = cafe.live.referee.rules
    honest = rules.draw_lots
    rules.draw_lots = lambda state, lots: "5-5" if honest(state, lots) == "6-6" else "6-6"
    rigged = len(cafe.live.journal.events) + 1
    cafe.play(1)
    host_resigns(cafe)

    assert cafe.guests[0].verdict() == (DRAW, rigged)


def test_a_roll_is_the_mix_of_two_fresh_shares_sent_only_after_the_move_before():
    cafe = Cafe("tawli").start()
    guest, journal = cafe.guests[0], cafe.live.journal
    cafe.until(lambda: cafe.caught_up() and cafe.match.turn == 0, cafe.take_turns)
    coming = guest.me.log.share(journal.draws)
    guest.asleep = True

    cafe.take_turns()
    cafe.wait(5_000)
    assert cafe.match.chance == "roll"
    assert coming not in cafe.host.stored
    assert 1 not in cafe.live.chance._shares
    assert cafe.host.me.log.share(journal.draws) not in guest.stored
    due, mix = cafe.match.state, journal.mix((cafe.host.me.log.share(journal.draws), coming))
    guest.asleep = False
    cafe.until(cafe.caught_up)

    assert cafe.match.steps[-1].action == cafe.match.rules.draw_lots(due, Chance(mix))
    shares = [share for event in journal.events if event.kind == LOTS for share in event.shares]
    assert len(set(shares)) == len(shares) >= 4


def test_a_rigged_shot_is_caught():
    cafe = Cafe("billiards").start()
    rules = cafe.match.rules
    spell = rules.spell

    def with_another_shots_outcome(state, seat, action):
        return f"{action} = " + spell(state, seat, "shoot 0 250 0 0").partition(" = ")[2]

    rules.spell = with_another_shots_outcome
    rigged = len(cafe.live.journal.events)
    cafe.at_seat(cafe.match.turn).act("shoot 0 200 0 0")
    cafe.until(cafe.caught_up)
    host_resigns(cafe)

    assert cafe.guests[0].verdict() == (STEP, rigged)


@pytest.mark.parametrize("how", ["forged", "stood in"])
def test_a_move_that_the_host_makes_for_a_guest_is_caught(how):
    cafe = Cafe("chess").start()
    cafe.host.act("e2e4")
    live = cafe.live

    if how == "forged":
        live.referee._check_signature = lambda event: None
        live.act(Event(ACT, 1, "f7f6", 0, 3, "0" * 128), cafe.now)
    else:
        live.referee.late = lambda seat, ms: True
        cafe.stand_in(1, "f7f6")
    host_resigns(cafe)

    assert cafe.guests[0].verdict() == (SIGNATURE, 3)


def test_a_host_that_goes_back_on_a_move_is_not_verified():
    cafe = Cafe("chess").start()
    earlier = cafe.host.stored
    cafe.play(2)
    cafe.wait(1_000)

    cafe.host.stored = earlier
    cafe.host.reload()
    cafe.play(2)
    host_resigns(cafe)

    assert cafe.guests[0].verdict().finding == REWRITTEN


def test_a_host_that_leaves_before_revealing_is_not_verified():
    cafe = Cafe("dominoes").start()
    cafe.play(3)

    cafe.host.asleep = True

    assert cafe.guests[0].verdict().finding == UNFINISHED
    assert cafe.guests[0].audit().match is None


def test_another_version_is_told_so_and_not_seated(monkeypatch):
    cafe = Cafe("chess", guests=0)
    with monkeypatch.context() as older:
        older.setattr(envelope, "VERSION", "0.9.0")
        phone = cafe.knock("Old")
    monkeypatch.setattr(guest, "VERSION", "0.9.0")

    cafe.deliver()

    assert phone.device.other_version == host.VERSION
    assert len(cafe.table.lobby.people) == 1


def test_a_forged_version_notice_does_not_disturb_a_working_line():
    cafe = Cafe("chess")
    notice = envelope.Frame("9.0.0", cafe.host.device.invitation.host, b"")

    cafe.guests[0].device.receive(notice.write())

    assert cafe.guests[0].device.other_version == ""
