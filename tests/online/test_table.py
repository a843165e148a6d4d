"""Seats, presence, clocks and what the host may do."""

import json

import pytest

from joodi import IllegalAction, RecordError
from joodi.online import messages as m
from joodi.online.audit import VERIFIED
from joodi.online.lobby import MAX_PEOPLE
from joodi.online.participant import Said
from support.network import Network


def seated(phone):
    lobby = phone.me.lobby
    return [lobby.people[each].name if isinstance(each, str) else each for each in lobby.seats]


def test_friends_take_the_seats_in_order_and_bots_take_the_rest():
    network = Network("dominoes", 4)
    network.command(m.SetBot(3, 5))
    network.wait()
    assert seated(network.guests[0]) == ["Host", "Guest 1", 0, 5]

    network.start().finish()

    assert [player.bot for player in network.match.players] == [0, 0, 3, 5]
    assert network.guests[0].verdict().finding == VERIFIED


def test_the_host_arranges_the_seats_between_matches_only():
    network = Network("dominoes", 3, guests=2)
    network.command(m.Swap(0, 2))
    network.wait()
    assert seated(network.guests[0]) == ["Guest 2", "Guest 1", "Host"]
    with pytest.raises(IllegalAction, match="seat_taken"):
        network.command(m.SetBot(1, 3))

    network.start()

    assert [phone.view.seat for phone in network.phones] == [2, 1, 0]
    for forbidden in (m.Start(), m.Reopen(), m.Swap(0, 1), m.SetTimer(30), m.SetBot(0, 0)):
        with pytest.raises(IllegalAction, match="match_under_way"):
            network.command(forbidden)


def test_typed_in_dice_are_not_offered_online():
    with pytest.raises(RecordError, match="not_online"):
        Network("tawli", 2, {"dice": "typed"})


def test_a_seat_is_resumed_by_key_and_not_by_name():
    network = Network("dominoes").start()
    network.guests[0].asleep = True

    namesake = network.join("Guest 1")
    network.until(network.caught_up)

    assert namesake.view.seat is None
    assert namesake.view.table["hand"] == []


def test_a_locked_table_lets_only_its_own_people_back():
    network = Network("dominoes", 4)
    network.command(m.Lock(True))

    late = network.join("Late")
    network.guests[0].reload()
    network.wait(1_000)
    assert (late.me.denied_reason, late.me.lobby) == ("locked", None)
    assert network.guests[0].device.host_here
    assert network.guests[0].me.denied_reason == ""

    network.command(m.Lock(False))
    network.wait(1_000)
    assert late.me.denied_reason == ""
    assert seated(late) == ["Host", "Guest 1", "Late", 0]


def test_a_table_holds_a_limited_number_of_people():
    network = Network("chess", guests=MAX_PEOPLE - 1)

    assert network.join("One more").me.denied_reason == "full"
    assert len(network.table.lobby.watchers) == MAX_PEOPLE - 2


def test_someone_removed_stays_out_and_a_bot_plays_on():
    network = Network("dominoes", 3, guests=2).start()
    removed = network.guests[0]
    network.command(m.Remove(removed.me.key))
    network.wait()
    seen = len(removed.me.log.journal.events)
    network.host.reload()
    removed.reload()
    removed.me.log.view = None

    network.finish()

    assert removed.me.denied_reason == "removed"
    assert len(removed.me.log.journal.events) == seen
    assert network.match.players[1].bot
    assert network.guests[1].verdict().finding == VERIFIED


def test_a_seat_freed_by_a_goodbye_goes_to_a_watcher():
    network = Network("chess", guests=2)

    network.guests[0].me.say_goodbye()
    network.wait(1_000)

    assert seated(network.host) == ["Host", "Guest 2"]


def test_those_waiting_see_who_is_away_and_who_is_back():
    network = Network("dominoes", 3, guests=2).start()
    sleeper, other = network.guests

    sleeper.asleep = True
    network.wait(8_000)
    assert [person.here for person in other.me.lobby.people.values()] == [True, False, True]

    sleeper.asleep = False
    network.wait(3_000)
    assert all(person.here for person in other.me.lobby.people.values())


@pytest.mark.parametrize("game", ["dominoes", "tawli"])
def test_an_abandoned_seat_goes_to_a_bot_and_its_owner_comes_back_to_watch(game):
    network = Network(game).start()
    guest = network.guests[0]
    guest.asleep = True
    network.until(lambda: network.match.chance or network.match.turn == 1, network.take_turns)

    network.command(m.HandToBot(1))
    network.play(4)
    guest.asleep = False
    network.finish()

    assert guest.view == network.match.view(None)
    assert guest.verdict().finding == VERIFIED


def test_a_guest_may_resign_out_of_turn_while_the_other_moves():
    network = Network("chess").start()

    network.guests[0].act("resign")
    network.host.act("e2e4")
    network.until(network.caught_up)

    assert (network.guests[0].view.result.winners, network.match.result.reason) == ((0,), "resign")
    assert network.guests[0].verdict().finding == VERIFIED


def test_a_refused_action_comes_back_with_its_reason():
    network = Network("chess").start()
    network.host.act("e2e4")
    network.until(network.caught_up)

    network.guests[0].act("e7e4")
    network.until(network.caught_up)

    assert network.guests[0].refusals == [("cannot_move_there", {"origin": "e7", "target": "e4"})]


def test_a_rematch_waits_for_all_then_swaps_seats_and_keeps_the_tally():
    network = Network("chess").start()
    network.host.act("resign")
    network.until(network.caught_up)

    network.guests[0].me.ask_rematch()
    network.wait(1_000)
    assert network.match.result
    assert [person.ready for person in network.host.me.lobby.people.values()] == [False, True]
    network.host.reload()
    network.host.me.ask_rematch()
    network.until(lambda: network.caught_up() and not network.match.result)

    assert seated(network.guests[0]) == ["Guest 1", "Host"]
    assert network.guests[0].me.lobby.wins == [1, 0]
    assert network.guests[0].view.seat == 0


def test_the_flag_falls_by_the_hosts_clock():
    network = Network("chess", 2, {"clock": "3+2"}).start()
    network.wait(10_000)
    network.host.act("e2e4")
    network.wait(179_000)
    assert network.guests[0].view.clocks == [pytest.approx(182_000, abs=500), 180_000]
    assert network.guests[0].me.elapsed == pytest.approx(179_000, abs=500)

    network.wait(1_500)

    assert (network.guests[0].view.result.winners, network.match.result.reason) == ((0,), "flag")
    assert network.guests[0].verdict().finding == VERIFIED


def test_a_guests_clock_stands_while_the_host_sleeps_and_the_hosts_own_does_not():
    network = Network("chess", 2, {"clock": "3+2"}).start()

    def nap():
        network.host.asleep = True
        network.wait(200_000)
        network.host.reload()
        network.wait(1_000)

    network.host.act("e2e4")
    nap()
    assert not network.match.result
    assert network.guests[0].me.elapsed < 2_000
    network.guests[0].act("e7e5")
    network.until(network.caught_up)
    nap()
    assert (network.match.result.winners, network.match.result.reason) == ((1,), "flag")


def test_when_the_turn_timer_runs_out_the_computer_moves_once_for_the_seat():
    network = Network("chess")
    network.command(m.SetTimer(30))
    network.start().host.act("e2e4")

    network.wait(29_000)
    assert network.bot_due() is None
    with pytest.raises(IllegalAction, match="not_your_seat"):
        network.stand_in(1, "a7a6")
    network.wait(1_000)
    assert network.bot_due() == (1, 1)
    network.answer_bot("a7a6")
    network.host.act("d2d4")

    assert network.bot_due() is None
    network.host.act("resign")
    network.until(network.caught_up)
    assert network.guests[0].verdict().finding == VERIFIED


def test_only_set_phrases_are_passed_on_and_at_most_one_a_second():
    network = Network("chess", guests=2)
    speaker, listener = network.guests

    for phrase in ("<b>anything</b>", "hello", "thanks"):
        speaker.me.say(phrase)
    network.wait(1_250)
    speaker.me.say("☕")
    network.wait()

    assert list(listener.me.news) == [Said(speaker.me.key, "hello"), Said(speaker.me.key, "☕")]


def test_a_name_loses_its_controls_and_keeps_its_text():
    network = Network("chess", guests=0)

    guest = network.join("\u202e<b>أبو\n علي</b>\x00" + "x" * 50)

    assert seated(guest)[1] == "<b>أبو علي</b>" + "x" * 10


def test_guests_are_told_when_the_table_closes():
    network = Network("chess")

    network.host.device.close()
    network.wait()

    assert network.guests[0].me.denied_reason == "closed"
    assert network.host.device.delivered


@pytest.mark.parametrize(
    ("first", "second", "shown"),
    [("Ali", "ali", "ali 2"), ("علي", "علـي", "علـي 2"), ("x" * 24, "x" * 24, "x" * 21 + " 2")],
)
def test_two_people_cannot_take_one_name(first, second, shown):
    network = Network("dominoes", 3, guests=0)
    network.join(first)

    assert seated(network.join(second)) == ["Host", first, shown]


def test_who_leaves_keeps_their_wins_in_the_tally_and_the_next_sitter_starts_at_none():
    network = Network("chess", guests=2).start()
    network.host.act("resign")
    network.until(network.caught_up)
    network.command(m.Reopen())
    network.start()

    network.guests[0].device.leave()
    network.wait(1_000)
    assert (seated(network.host), network.host.me.lobby.wins) == (["Host", "Guest 2"], [1, 1])

    network.command(m.Reopen())
    assert network.table.lobby.wins == [1, 0]


def after_a_round():
    """A timed match whose second round has just been dealt, and the phone that is to lead."""
    network = Network("dominoes", 2, {"target": 101})
    network.command(m.SetTimer(30))
    network.start()
    while network.match.steps[-1].lots < 2:
        network.at_seat(network.match.turn).act(
            network.choose(network.match.view(network.match.turn))
        )
        network.until(network.caught_up)
    return network, network.at_seat(network.match.turn)


def test_the_turn_timer_starts_when_the_rounds_sheet_is_closed():
    network, reader = after_a_round()

    reader.me.reading = True
    network.wait(50_000)
    assert reader.device.elapsed <= 1_000
    reader.me.reading = False
    network.wait(29_500)
    assert network.bot_due() is None

    network.wait(1_000)
    assert network.bot_due() == (reader.view.seat, 1)


def test_the_turn_timer_waits_a_minute_at_most_however_often_the_sheet_opens():
    network, reader = after_a_round()

    for reading in (True, False, True):
        reader.me.reading = reading
        network.wait(20_000)
    assert network.bot_due() == (reader.view.seat, 1)

    network, reader = after_a_round()
    reader.me.reading = True
    network.wait(88_000)
    assert network.bot_due() is None
    network.wait(3_000)
    assert network.bot_due() == (reader.view.seat, 1)


def test_a_bot_owes_an_answer_to_a_draw_offer_out_of_its_turn():
    network = Network("chess", guests=0).start()
    live = network.live

    network.host.act("offer_draw")
    assert (network.bot_due(), live.bot_due(network.now, answers=False)) == ((1, 3), None)
    network.answer_bot("decline_draw")
    assert network.bot_due() is None

    network.host.act("resign")
    assert network.host.verdict().finding == VERIFIED


@pytest.mark.parametrize("game", ["chess", "tawli"])
def test_a_full_journal_still_takes_a_resignation(game, monkeypatch):
    for module in ("server.live_match", "client_log"):
        monkeypatch.setattr(f"joodi.online.{module}.MAX_EVENTS", 12)
    network = Network(game).start()
    network.until(lambda: len(network.live.journal.events) == 7, network.take_turns)
    for _ in range(8):
        network.take_turns()
        network.wait()
    assert len(network.live.journal.events) == 7

    network.guests[0].act("resign")
    network.until(network.caught_up)

    assert network.guests[0].view.result.winners == (0,)
    assert network.guests[0].verdict().finding == VERIFIED


def test_a_match_that_a_bot_wins_for_someone_is_not_in_their_tally():
    network = Network("chess").start()
    network.command(m.HandToBot(1))

    network.host.act("resign")

    assert (network.match.result.winners, network.table.lobby.wins) == ((1,), [0, 0])


def test_the_host_stores_what_its_own_player_is_never_told():
    network = Network("chess")

    network.host.device.close()
    assert json.loads(network.host.stored)["untold"] == [network.guests[0].me.key]
    network.wait(1_000)

    assert json.loads(network.host.stored)["untold"] == []


def test_a_watcher_who_acknowledges_nothing_is_sent_no_more_until_it_does(monkeypatch):
    monkeypatch.setattr("joodi.online.host.MAX_BACKLOG", 1_000)
    network = Network("chess", guests=2).start()
    network.wait(1_000)
    watcher, line = network.guests[1], network.host.device.lines()[1]
    watcher.device.receive = lambda data: None

    network.until(lambda: line.stream.backlog > 1_000, network.take_turns)
    queued, goal = line.stream.backlog, len(network.match.record.log) + 6
    network.until(lambda: len(network.match.record.log) >= goal, network.take_turns)
    assert (line.alive, line.stream.backlog) == (True, queued)
    del watcher.device.receive
    network.until(network.caught_up)

    assert watcher.view == network.match.view(None)
