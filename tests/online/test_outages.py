"""Networks that drop, silently or not, and people who miss the end of something."""

import json

import pytest

from joodi.online import messages as m
from joodi.online.audit import VERIFIED, Audit
from joodi.online.server.state import REMATCH_WAIT_MS
from support.network import Network

pytestmark = pytest.mark.parametrize("how", ["swallowed", "closed"])


def on_the_guests_clock():
    network = Network("chess", 2, {"clock": "3+2"}).start()
    network.host.act("e2e4")
    network.until(network.caught_up)
    return network, network.host, network.guests[0]


def checked(network, log):
    audit = Audit(log, network.crypto)
    while not audit.verdict:
        audit.advance()
    assert audit.verdict.finding == VERIFIED
    return audit.match


@pytest.mark.parametrize("outage", [3_000, 6_000, 200_000])
@pytest.mark.parametrize("thought", [10_000, 179_250])
def test_a_guest_who_has_moved_pays_nothing_for_the_hosts_outage(how, outage, thought):
    network, host, guest = on_the_guests_clock()
    network.wait(thought)

    host.cut(how)
    guest.act("e7e5")
    network.wait(outage)
    assert guest.device.unsent
    host.mend()
    network.until(network.caught_up)

    assert (network.match.result, guest.view.action) == (None, "e7e5")
    assert guest.view.clocks[1] == pytest.approx(182_000 - thought, abs=1_250)


def test_a_host_that_is_cut_off_blames_nobody_and_both_screens_stop_her_clock(how):
    network, host, guest = on_the_guests_clock()
    network.wait(20_000)

    host.cut(how)
    for _ in range(240):
        network.wait()
        assert not host.device.away(guest.me.key)
    assert not host.device.online
    assert guest.device.online
    assert guest.device.away(host.me.key)
    assert [each.device.elapsed for each in (host, guest)] == [pytest.approx(20_000, abs=2_000)] * 2
    host.mend()
    for _ in range(40):
        network.wait()
        assert not host.device.away(guest.me.key)

    assert 25_000 < network.live.elapsed(network.now) <= 30_000
    assert guest.device.elapsed == pytest.approx(network.live.elapsed(network.now), abs=250)


def test_a_guests_own_outage_costs_her_time_and_she_does_not_blame_the_host(how):
    network, host, guest = on_the_guests_clock()

    guest.cut(how)
    for _ in range(240):
        network.wait()
        assert not guest.device.away(host.me.key)
    assert (guest.device.online, host.device.away(guest.me.key)) == (False, True)
    assert guest.device.elapsed == pytest.approx(60_000, abs=500)
    network.wait(120_500)
    guest.mend()
    network.until(network.caught_up)

    assert (guest.view.result.winners, guest.view.result.reason) == ((0,), "flag")


@pytest.mark.parametrize("outage", [5_000, 30_000])
def test_a_move_that_reaches_a_guest_late_leaves_her_clock_true(how, outage):
    network = Network("chess", 2, {"clock": "3+2"}).start()
    [guest] = network.guests

    guest.cut(how)
    network.host.act("e2e4")
    network.wait(outage)
    guest.mend()
    network.wait(4_000)

    assert guest.device.elapsed == pytest.approx(outage + 4_000, abs=500)


def test_the_turn_timer_stands_while_the_host_is_cut_off(how):
    network = Network("chess")
    network.command(m.SetTimer(30))
    network.start().host.act("e2e4")
    network.wait(29_500)

    network.host.cut(how)
    for _ in range(240):
        network.wait()
        assert network.bot_due() is None
    network.host.mend()
    network.wait(6_000)

    assert network.bot_due() == (1, 1)


def test_who_missed_the_end_of_a_match_gets_it_and_doubts_nothing_in_the_next(how):
    network = Network("dominoes").start()
    [guest], first = network.guests, network.match
    guest.cut(how)
    network.host.act("resign")
    network.command(m.Reopen())
    network.command(m.Start())
    network.wait(10_000)
    network.host.reload()

    guest.mend()
    network.until(network.caught_up)
    guest.reload()

    assert checked(network, guest.me.previous).dumps() == first.dumps()
    network.finish()
    assert guest.verdict().finding == VERIFIED
    assert json.loads(network.host.stored)["endings"] == []


def test_a_closed_table_tells_whoever_was_offline_after_a_reload_too(how):
    network = Network("dominoes", guests=2).start()
    host, (guest, watcher) = network.host, network.guests
    guest.cut(how)

    host.device.leave()
    network.wait(60_000)
    host.reload()
    network.wait(5_000)
    assert (watcher.me.denied_reason, guest.me.denied_reason, host.device.has_left) == (
        "closed",
        "",
        False,
    )
    guest.mend()
    network.until(lambda: host.device.has_left, ticks=20)

    assert guest.me.denied_reason == "closed"
    assert [checked(network, each.me.log).result.winners for each in (host, guest)] == [(1,)] * 2


def test_a_host_that_closes_the_table_offline_tells_everybody_on_return(how):
    network = Network("tawli").start()
    host, [guest] = network.host, network.guests
    host.cut(how)

    host.device.leave()
    network.wait(20_000)
    assert (guest.device.host_away, guest.device.host_gone) == (True, False)
    network.wait(11_000)
    assert (guest.device.host_gone, host.device.has_left) == (True, False)
    host.mend()
    network.until(lambda: host.device.has_left, ticks=20)

    assert (guest.me.denied_reason, checked(network, guest.me.log).result.winners) == (
        "closed",
        (1,),
    )


def test_a_guest_who_leaves_offline_resigns_on_return_and_keeps_the_loss(how):
    network = Network("dominoes").start()
    [guest] = network.guests
    guest.cut(how)

    guest.device.leave()
    network.wait(20_000)
    assert not guest.device.has_left
    guest.mend()
    guest.reload()
    network.until(lambda: guest.device.has_left, ticks=20)

    assert checked(network, guest.me.log).result.winners == (0,)
    assert list(network.table.lobby.people) == [network.host.me.key]
    assert network.table.untold == []


def test_who_leaves_three_seats_hears_how_the_match_ended(how):
    network = Network("dominoes", 3, guests=2).start()
    leaver, match = network.guests[0], network.match
    leaver.device.leave()
    network.wait(1_000)
    assert (match.steps[-1].left, leaver.device.has_left) == ((1,), False)

    leaver.cut(how)
    network.finish()
    network.command(m.Reopen())
    network.host.device.settle()
    network.host.reload()
    leaver.mend()
    network.until(lambda: leaver.device.has_left, ticks=20)

    assert checked(network, leaver.me.log).dumps() == match.dumps()


def test_a_rematch_stops_waiting_for_someone_who_is_gone(how):
    network = Network("chess").start()
    [guest] = network.guests
    network.host.act("resign")
    network.until(network.caught_up)
    guest.cut(how)

    network.host.me.ask_rematch()
    network.wait(REMATCH_WAIT_MS)
    assert network.live
    network.wait(8_000)
    assert (network.live, network.table.lobby.wins) == (None, [1, 0])
    network.command(m.StartWithoutAbsent())
    guest.mend()
    network.until(network.caught_up)

    assert [player.bot for player in network.match.players] == [3, 0]
    assert guest.view.seat is None
