"""Seats, presence, clocks and what the host may do."""

import json

import pytest

from joodi import IllegalAction, RecordError
from joodi.online import messages as m
from joodi.online.audit import VERIFIED
from joodi.online.lobby import MAX_PEOPLE
from joodi.online.participant import Said
from support.network import Cafe


def seated(phone):
    lobby = phone.me.lobby
    return [lobby.people[each].name if isinstance(each, str) else each for each in lobby.seats]


def test_friends_take_the_seats_in_order_and_bots_take_the_rest():
    cafe = Cafe("dominoes", 4)
    cafe.command(m.SetBot(3, 5))
    cafe.wait()
    assert seated(cafe.guests[0]) == ["Host", "Guest 1", 0, 5]

    cafe.start().finish()

    assert [player.bot for player in cafe.match.players] == [0, 0, 3, 5]
    assert cafe.guests[0].verdict().finding == VERIFIED


def test_the_host_arranges_the_seats_between_matches_only():
    cafe = Cafe("dominoes", 3, guests=2)
    cafe.command(m.Swap(0, 2))
    cafe.wait()
    assert seated(cafe.guests[0]) == ["Guest 2", "Guest 1", "Host"]
    with pytest.raises(IllegalAction, match="seat_taken"):
        cafe.command(m.SetBot(1, 3))

    cafe.start()

    assert [phone.view.seat for phone in cafe.phones] == [2, 1, 0]
    for forbidden in (m.Start(), m.Reopen(), m.Swap(0, 1), m.SetTimer(30), m.SetBot(0, 0)):
        with pytest.raises(IllegalAction, match="match_under_way"):
            cafe.command(forbidden)


def test_typed_in_dice_are_not_offered_online():
    with pytest.raises(RecordError, match="not_online"):
        Cafe("tawli", 2, {"dice": "typed"})


def test_a_seat_is_resumed_by_key_and_not_by_name():
    cafe = Cafe("dominoes").start()
    cafe.guests[0].asleep = True

    namesake = cafe.join("Guest 1")
    cafe.until(cafe.caught_up)

    assert namesake.view.seat is None
    assert namesake.view.table["hand"] == []


def test_a_locked_table_lets_only_its_own_people_back():
    cafe = Cafe("dominoes", 4)
    cafe.command(m.Lock(True))

    late = cafe.join("Late")
    cafe.guests[0].reload()
    cafe.wait(1_000)
    assert (late.me.denied_reason, late.me.lobby) == ("locked", None)
    assert cafe.guests[0].device.host_here
    assert cafe.guests[0].me.denied_reason == ""

    cafe.command(m.Lock(False))
    cafe.wait(1_000)
    assert late.me.denied_reason == ""
    assert seated(late) == ["Host", "Guest 1", "Late", 0]


def test_a_table_holds_a_limited_number_of_people():
    cafe = Cafe("chess", guests=MAX_PEOPLE - 1)

    assert cafe.join("One more").me.denied_reason == "full"
    assert len(cafe.table.lobby.watchers) == MAX_PEOPLE - 2


def test_someone_removed_stays_out_and_a_bot_plays_on():
    cafe = Cafe("dominoes", 3, guests=2).start()
    removed = cafe.guests[0]
    cafe.command(m.Remove(removed.me.key))
    cafe.wait()
    seen = len(removed.me.log.journal.events)
    cafe.host.reload()
    removed.reload()
    removed.me.log.view = None

    cafe.finish()

    assert removed.me.denied_reason == "removed"
    assert len(removed.me.log.journal.events) == seen
    assert cafe.match.players[1].bot
    assert cafe.guests[1].verdict().finding == VERIFIED


def test_a_seat_freed_by_a_goodbye_goes_to_a_watcher():
    cafe = Cafe("chess", guests=2)

    cafe.guests[0].me.say_goodbye()
    cafe.wait(1_000)

    assert seated(cafe.host) == ["Host", "Guest 2"]


def test_those_waiting_see_who_is_away_and_who_is_back():
    cafe = Cafe("dominoes", 3, guests=2).start()
    sleeper, other = cafe.guests

    sleeper.asleep = True
    cafe.wait(8_000)
    assert [person.here for person in other.me.lobby.people.values()] == [True, False, True]

    sleeper.asleep = False
    cafe.wait(3_000)
    assert all(person.here for person in other.me.lobby.people.values())


@pytest.mark.parametrize("game", ["dominoes", "tawli"])
def test_an_abandoned_seat_goes_to_a_bot_and_its_owner_comes_back_to_watch(game):
    cafe = Cafe(game).start()
    guest = cafe.guests[0]
    guest.asleep = True
    cafe.until(lambda: cafe.match.chance or cafe.match.turn == 1, cafe.take_turns)

    cafe.command(m.HandToBot(1))
    cafe.play(4)
    guest.asleep = False
    cafe.finish()

    assert guest.view == cafe.match.view(None)
    assert guest.verdict().finding == VERIFIED


def test_a_guest_may_resign_out_of_turn_while_the_other_moves():
    cafe = Cafe("chess").start()

    cafe.guests[0].act("resign")
    cafe.host.act("e2e4")
    cafe.until(cafe.caught_up)

    assert (cafe.guests[0].view.result.winners, cafe.match.result.reason) == ((0,), "resign")
    assert cafe.guests[0].verdict().finding == VERIFIED


def test_a_refused_action_comes_back_with_its_reason():
    cafe = Cafe("chess").start()
    cafe.host.act("e2e4")
    cafe.until(cafe.caught_up)

    cafe.guests[0].act("e7e4")
    cafe.until(cafe.caught_up)

    assert cafe.guests[0].refusals == [("cannot_move_there", {"origin": "e7", "target": "e4"})]


def test_a_rematch_waits_for_all_then_swaps_seats_and_keeps_the_tally():
    cafe = Cafe("chess").start()
    cafe.host.act("resign")
    cafe.until(cafe.caught_up)

    cafe.guests[0].me.ask_rematch()
    cafe.wait(1_000)
    assert cafe.match.result
    assert [person.ready for person in cafe.host.me.lobby.people.values()] == [False, True]
    cafe.host.reload()
    cafe.host.me.ask_rematch()
    cafe.until(lambda: cafe.caught_up() and not cafe.match.result)

    assert seated(cafe.guests[0]) == ["Guest 1", "Host"]
    assert cafe.guests[0].me.lobby.wins == [1, 0]
    assert cafe.guests[0].view.seat == 0


def test_the_flag_falls_by_the_hosts_clock():
    cafe = Cafe("chess", 2, {"clock": "3+2"}).start()
    cafe.wait(10_000)
    cafe.host.act("e2e4")
    cafe.wait(179_000)
    assert cafe.guests[0].view.clocks == [pytest.approx(182_000, abs=500), 180_000]
    assert cafe.guests[0].me.elapsed == pytest.approx(179_000, abs=500)

    cafe.wait(1_500)

    assert (cafe.guests[0].view.result.winners, cafe.match.result.reason) == ((0,), "flag")
    assert cafe.guests[0].verdict().finding == VERIFIED


def test_a_guests_clock_stands_while_the_host_sleeps_and_the_hosts_own_does_not():
    cafe = Cafe("chess", 2, {"clock": "3+2"}).start()

    def nap():
        cafe.host.asleep = True
        cafe.wait(200_000)
        cafe.host.reload()
        cafe.wait(1_000)

    cafe.host.act("e2e4")
    nap()
    assert not cafe.match.result
    assert cafe.guests[0].me.elapsed < 2_000
    cafe.guests[0].act("e7e5")
    cafe.until(cafe.caught_up)
    nap()
    assert (cafe.match.result.winners, cafe.match.result.reason) == ((1,), "flag")


def test_when_the_turn_timer_runs_out_the_computer_moves_once_for_the_seat():
    cafe = Cafe("chess")
    cafe.command(m.SetTimer(30))
    cafe.start().host.act("e2e4")

    cafe.wait(29_000)
    assert cafe.bot_due() is None
    with pytest.raises(IllegalAction, match="not_your_seat"):
        cafe.stand_in(1, "a7a6")
    cafe.wait(1_000)
    assert cafe.bot_due() == (1, 1)
    cafe.answer_bot("a7a6")
    cafe.host.act("d2d4")

    assert cafe.bot_due() is None
    cafe.host.act("resign")
    cafe.until(cafe.caught_up)
    assert cafe.guests[0].verdict().finding == VERIFIED


def test_only_set_phrases_are_passed_on_and_at_most_one_a_second():
    cafe = Cafe("chess", guests=2)
    speaker, listener = cafe.guests

    for phrase in ("<b>anything</b>", "hello", "thanks"):
        speaker.me.say(phrase)
    cafe.wait(1_250)
    speaker.me.say("☕")
    cafe.wait()

    assert list(listener.me.news) == [Said(speaker.me.key, "hello"), Said(speaker.me.key, "☕")]


def test_a_name_loses_its_controls_and_keeps_its_text():
    cafe = Cafe("chess", guests=0)

    guest = cafe.join("\u202e<b>أبو\n علي</b>\x00" + "x" * 50)

    assert seated(guest)[1] == "<b>أبو علي</b>" + "x" * 10


def test_guests_are_told_when_the_table_closes():
    cafe = Cafe("chess")

    cafe.host.device.close()
    cafe.wait()

    assert cafe.guests[0].me.denied_reason == "closed"
    assert cafe.host.device.delivered


@pytest.mark.parametrize(
    ("first", "second", "shown"),
    [("Ali", "ali", "ali 2"), ("علي", "علـي", "علـي 2"), ("x" * 24, "x" * 24, "x" * 21 + " 2")],
)
def test_two_people_cannot_take_one_name(first, second, shown):
    cafe = Cafe("dominoes", 3, guests=0)
    cafe.join(first)

    assert seated(cafe.join(second)) == ["Host", first, shown]


def test_who_leaves_keeps_their_wins_in_the_tally_and_the_next_sitter_starts_at_none():
    cafe = Cafe("chess", guests=2).start()
    cafe.host.act("resign")
    cafe.until(cafe.caught_up)
    cafe.command(m.Reopen())
    cafe.start()

    cafe.guests[0].device.leave()
    cafe.wait(1_000)
    assert (seated(cafe.host), cafe.host.me.lobby.wins) == (["Host", "Guest 2"], [1, 1])

    cafe.command(m.Reopen())
    assert cafe.table.lobby.wins == [1, 0]


def after_a_round():
    """A timed match whose second round has just been dealt, and the phone that is to lead."""
    cafe = Cafe("dominoes", 2, {"target": 101})
    cafe.command(m.SetTimer(30))
    cafe.start()
    while cafe.match.steps[-1].lots < 2:
        cafe.at_seat(cafe.match.turn).act(cafe.choose(cafe.match.view(cafe.match.turn)))
        cafe.until(cafe.caught_up)
    return cafe, cafe.at_seat(cafe.match.turn)


def test_the_turn_timer_starts_when_the_rounds_sheet_is_closed():
    cafe, reader = after_a_round()

    reader.me.reading = True
    cafe.wait(50_000)
    assert reader.device.elapsed <= 1_000
    reader.me.reading = False
    cafe.wait(29_500)
    assert cafe.bot_due() is None

    cafe.wait(1_000)
    assert cafe.bot_due() == (reader.view.seat, 1)


def test_the_turn_timer_waits_a_minute_at_most_however_often_the_sheet_opens():
    cafe, reader = after_a_round()

    for reading in (True, False, True):
        reader.me.reading = reading
        cafe.wait(20_000)
    assert cafe.bot_due() == (reader.view.seat, 1)

    cafe, reader = after_a_round()
    reader.me.reading = True
    cafe.wait(88_000)
    assert cafe.bot_due() is None
    cafe.wait(3_000)
    assert cafe.bot_due() == (reader.view.seat, 1)


def test_a_bot_owes_an_answer_to_a_draw_offer_out_of_its_turn():
    cafe = Cafe("chess", guests=0).start()
    live = cafe.live

    cafe.host.act("offer_draw")
    assert (cafe.bot_due(), live.bot_due(cafe.now, answers=False)) == ((1, 3), None)
    cafe.answer_bot("decline_draw")
    assert cafe.bot_due() is None

    cafe.host.act("resign")
    assert cafe.host.verdict().finding == VERIFIED


@pytest.mark.parametrize("game", ["chess", "tawli"])
def test_a_full_journal_still_takes_a_resignation(game, monkeypatch):
    for module in ("server.live_match", "client_log"):
        monkeypatch.setattr(f"joodi.online.{module}.MAX_EVENTS", 12)
    cafe = Cafe(game).start()
    cafe.until(lambda: len(cafe.live.journal.events) == 7, cafe.take_turns)
    for _ in range(8):
        cafe.take_turns()
        cafe.wait()
    assert len(cafe.live.journal.events) == 7

    cafe.guests[0].act("resign")
    cafe.until(cafe.caught_up)

    assert cafe.guests[0].view.result.winners == (0,)
    assert cafe.guests[0].verdict().finding == VERIFIED


def test_a_match_that_a_bot_wins_for_someone_is_not_in_their_tally():
    cafe = Cafe("chess").start()
    cafe.command(m.HandToBot(1))

    cafe.host.act("resign")

    assert (cafe.match.result.winners, cafe.table.lobby.wins) == ((1,), [0, 0])


def test_the_host_stores_what_its_own_player_is_never_told():
    cafe = Cafe("chess")

    cafe.host.device.close()
    assert json.loads(cafe.host.stored)["untold"] == [cafe.guests[0].me.key]
    cafe.wait(1_000)

    assert json.loads(cafe.host.stored)["untold"] == []


def test_a_watcher_who_acknowledges_nothing_is_sent_no_more_until_it_does(monkeypatch):
    monkeypatch.setattr("joodi.online.host.MAX_BACKLOG", 1_000)
    cafe = Cafe("chess", guests=2).start()
    cafe.wait(1_000)
    watcher, line = cafe.guests[1], cafe.host.device.lines()[1]
    watcher.device.receive = lambda data: None

    cafe.until(lambda: line.stream.backlog > 1_000, cafe.take_turns)
    queued, goal = line.stream.backlog, len(cafe.match.record.log) + 6
    cafe.until(lambda: len(cafe.match.record.log) >= goal, cafe.take_turns)
    assert (line.alive, line.stream.backlog) == (True, queued)
    del watcher.device.receive
    cafe.until(cafe.caught_up)

    assert watcher.view == cafe.match.view(None)
