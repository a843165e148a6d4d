"""Networks that drop, silently or not, and people who miss the end of something."""

import json

import pytest

from joodi.online import messages as m
from joodi.online.audit import VERIFIED, Audit
from joodi.online.server.state import REMATCH_WAIT_MS
from support.network import Cafe

pytestmark = pytest.mark.parametrize("how", ["swallowed", "closed"])


def on_the_guests_clock():
    cafe = Cafe("chess", 2, {"clock": "3+2"}).start()
    cafe.host.act("e2e4")
    cafe.until(cafe.caught_up)
    return cafe, cafe.host, cafe.guests[0]


def checked(cafe, log):
    audit = Audit(log, cafe.crypto)
    while not audit.verdict:
        audit.advance()
    assert audit.verdict.finding == VERIFIED
    return audit.match


@pytest.mark.parametrize("outage", [3_000, 6_000, 200_000])
@pytest.mark.parametrize("thought", [10_000, 179_250])
def test_a_guest_who_has_moved_pays_nothing_for_the_hosts_outage(how, outage, thought):
    cafe, host, guest = on_the_guests_clock()
    cafe.wait(thought)

    host.cut(how)
    guest.act("e7e5")
    cafe.wait(outage)
    assert guest.device.unsent
    host.mend()
    cafe.until(cafe.caught_up)

    assert (cafe.match.result, guest.view.action) == (None, "e7e5")
    assert guest.view.clocks[1] == pytest.approx(182_000 - thought, abs=1_250)


def test_a_host_that_is_cut_off_blames_nobody_and_both_screens_stop_her_clock(how):
    cafe, host, guest = on_the_guests_clock()
    cafe.wait(20_000)

    host.cut(how)
    for _ in range(240):
        cafe.wait()
        assert not host.device.away(guest.me.key)
    assert not host.device.online
    assert guest.device.online
    assert guest.device.away(host.me.key)
    assert [each.device.elapsed for each in (host, guest)] == [pytest.approx(20_000, abs=2_000)] * 2
    host.mend()
    for _ in range(40):
        cafe.wait()
        assert not host.device.away(guest.me.key)

    assert 25_000 < cafe.live.elapsed(cafe.now) <= 30_000
    assert guest.device.elapsed == pytest.approx(cafe.live.elapsed(cafe.now), abs=250)


def test_a_guests_own_outage_costs_her_time_and_she_does_not_blame_the_host(how):
    cafe, host, guest = on_the_guests_clock()

    guest.cut(how)
    for _ in range(240):
        cafe.wait()
        assert not guest.device.away(host.me.key)
    assert (guest.device.online, host.device.away(guest.me.key)) == (False, True)
    assert guest.device.elapsed == pytest.approx(60_000, abs=500)
    cafe.wait(120_500)
    guest.mend()
    cafe.until(cafe.caught_up)

    assert (guest.view.result.winners, guest.view.result.reason) == ((0,), "flag")


@pytest.mark.parametrize("outage", [5_000, 30_000])
def test_a_move_that_reaches_a_guest_late_leaves_her_clock_true(how, outage):
    cafe = Cafe("chess", 2, {"clock": "3+2"}).start()
    [guest] = cafe.guests

    guest.cut(how)
    cafe.host.act("e2e4")
    cafe.wait(outage)
    guest.mend()
    cafe.wait(4_000)

    assert guest.device.elapsed == pytest.approx(outage + 4_000, abs=500)


def test_the_turn_timer_stands_while_the_host_is_cut_off(how):
    cafe = Cafe("chess")
    cafe.command(m.SetTimer(30))
    cafe.start().host.act("e2e4")
    cafe.wait(29_500)

    cafe.host.cut(how)
    for _ in range(240):
        cafe.wait()
        assert cafe.bot_due() is None
    cafe.host.mend()
    cafe.wait(6_000)

    assert cafe.bot_due() == (1, 1)


def test_who_missed_the_end_of_a_match_gets_it_and_doubts_nothing_in_the_next(how):
    cafe = Cafe("dominoes").start()
    [guest], first = cafe.guests, cafe.match
    guest.cut(how)
    cafe.host.act("resign")
    cafe.command(m.Reopen())
    cafe.command(m.Start())
    cafe.wait(10_000)
    cafe.host.reload()

    guest.mend()
    cafe.until(cafe.caught_up)
    guest.reload()

    assert checked(cafe, guest.me.previous).dumps() == first.dumps()
    cafe.finish()
    assert guest.verdict().finding == VERIFIED
    assert json.loads(cafe.host.stored)["endings"] == []


def test_a_closed_table_tells_whoever_was_offline_after_a_reload_too(how):
    cafe = Cafe("dominoes", guests=2).start()
    host, (guest, watcher) = cafe.host, cafe.guests
    guest.cut(how)

    host.device.leave()
    cafe.wait(60_000)
    host.reload()
    cafe.wait(5_000)
    assert (watcher.me.denied_reason, guest.me.denied_reason, host.device.has_left) == (
        "closed",
        "",
        False,
    )
    guest.mend()
    cafe.until(lambda: host.device.has_left, ticks=20)

    assert guest.me.denied_reason == "closed"
    assert [checked(cafe, each.me.log).result.winners for each in (host, guest)] == [(1,)] * 2


def test_a_host_that_closes_the_table_offline_tells_everybody_on_return(how):
    cafe = Cafe("tawli").start()
    host, [guest] = cafe.host, cafe.guests
    host.cut(how)

    host.device.leave()
    cafe.wait(20_000)
    assert (guest.device.host_away, guest.device.host_gone) == (True, False)
    cafe.wait(11_000)
    assert (guest.device.host_gone, host.device.has_left) == (True, False)
    host.mend()
    cafe.until(lambda: host.device.has_left, ticks=20)

    assert (guest.me.denied_reason, checked(cafe, guest.me.log).result.winners) == ("closed", (1,))


def test_a_guest_who_leaves_offline_resigns_on_return_and_keeps_the_loss(how):
    cafe = Cafe("dominoes").start()
    [guest] = cafe.guests
    guest.cut(how)

    guest.device.leave()
    cafe.wait(20_000)
    assert not guest.device.has_left
    guest.mend()
    guest.reload()
    cafe.until(lambda: guest.device.has_left, ticks=20)

    assert checked(cafe, guest.me.log).result.winners == (0,)
    assert list(cafe.table.lobby.people) == [cafe.host.me.key]
    assert cafe.table.untold == []


def test_who_leaves_three_seats_hears_how_the_match_ended(how):
    cafe = Cafe("dominoes", 3, guests=2).start()
    leaver, match = cafe.guests[0], cafe.match
    leaver.device.leave()
    cafe.wait(1_000)
    assert (match.steps[-1].left, leaver.device.has_left) == ((1,), False)

    leaver.cut(how)
    cafe.finish()
    cafe.command(m.Reopen())
    cafe.host.device.settle()
    cafe.host.reload()
    leaver.mend()
    cafe.until(lambda: leaver.device.has_left, ticks=20)

    assert checked(cafe, leaver.me.log).dumps() == match.dumps()


def test_a_rematch_stops_waiting_for_someone_who_is_gone(how):
    cafe = Cafe("chess").start()
    [guest] = cafe.guests
    cafe.host.act("resign")
    cafe.until(cafe.caught_up)
    guest.cut(how)

    cafe.host.me.ask_rematch()
    cafe.wait(REMATCH_WAIT_MS)
    assert cafe.live
    cafe.wait(8_000)
    assert (cafe.live, cafe.table.lobby.wins) == (None, [1, 0])
    cafe.command(m.StartWithoutAbsent())
    guest.mend()
    cafe.until(cafe.caught_up)

    assert [player.bot for player in cafe.match.players] == [3, 0]
    assert guest.view.seat is None
