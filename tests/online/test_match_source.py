"""An online match on a screen with no browser, over the simulated network."""

import asyncio
from functools import wraps

import pytest

from joodi import IllegalAction
from joodi.bots import choose
from joodi.locales import language, speak
from joodi.online import messages as m
from joodi.playback import online
from joodi.playback.online import OnlineMatch
from joodi.wording.online_actions import action_words
from support.network import Network
from support.stores import Device
from tests.playback.screen import Screen


def run_async(test):
    return wraps(test)(lambda *given, **named: asyncio.run(test(*given, **named)))


class Seat:
    """One phone, with its screen and its bots."""

    pause = 0

    def __init__(self, phone):
        self.network, self.device, self.watchers = phone.network, phone.device, []
        self.source = OnlineMatch(self, self, hidden=lambda: False)
        self.screen = Screen(self.source, Device().store)

    async def open(self):
        self.task = asyncio.ensure_future(self.source.run())
        await (await self.screen.open()).settle()
        return self

    async def choose(self, job):
        return choose(job.view.game, job.view, 1, job.seed)

    def settle(self):
        self.device.settle()
        for watcher in self.watchers:
            watcher()

    async def wait(self, ms=250):
        self.network.wait(ms)
        self.settle()
        await self.screen.settle()


@run_async
async def test_a_move_takes_no_more_input_until_the_host_has_answered():
    network = Network("chess").start()
    network.host.act("e2e4")
    guest = await Seat(network.guests[0]).open()
    await guest.wait()
    assert guest.screen.sequencer.active

    guest.screen.sequencer.play("e7e5")
    assert not guest.screen.sequencer.active
    await guest.wait()

    assert (guest.screen.view, guest.source.busy) == (network.match.view(1), False)
    assert guest.screen.view.action == "e7e5"


@run_async
async def test_an_action_made_offline_is_named_and_sent_once_however_often_it_is_tapped():
    network = Network("chess").start()
    guest = await Seat(network.guests[0]).open()
    network.guests[0].cut("closed")

    for _ in range(2):
        guest.screen.sequencer.play("offer_draw")
    assert guest.source.unsent == "offer_draw"
    network.guests[0].mend()
    await guest.wait(2_000)

    assert [entry.action for entry in network.match.record.log] == ["offer_draw"]
    assert (guest.source.unsent, list(guest.source.notices)) == (None, [])


@run_async
async def test_a_refusal_is_raised_on_the_host_and_comes_later_to_a_guest():
    network = Network("chess").start()
    host, guest = [await Seat(phone).open() for phone in network.phones]
    with pytest.raises(IllegalAction, match="cannot_move_there"):
        host.source.play("e2e5", 0)
    epoch = guest.source.epoch

    guest.source.play("e7e5", 1)
    await guest.wait()

    assert [each.reason for each in guest.source.notices] == ["not_your_turn"]
    assert guest.source.epoch == epoch + 1


@run_async
async def test_the_hosts_bot_moves_only_once_the_last_step_has_been_shown(monkeypatch):
    monkeypatch.setattr(online, "BOT_POLL", 0)
    network = Network("chess", guests=0).start()
    host = await Seat(network.host).open()

    host.screen.sequencer.play("e2e4")
    for _ in range(10):
        await host.screen.spin()
    assert len(network.match.record.log) == 1
    for _ in range(10):
        await host.screen.settle()

    assert (len(network.match.record.log), host.screen.view.actor) == (2, 1)


@run_async
async def test_the_screen_is_left_for_a_rematch_and_by_someone_removed():
    network = Network("chess", guests=2).start()
    guest, watcher = [await Seat(phone).open() for phone in network.guests]
    network.command(m.Remove(watcher.device.me.key))
    network.host.act("resign")
    for seat in (guest, watcher):
        await seat.wait()
    assert (guest.task.done(), watcher.task.done()) == (False, True)

    for phone in network.phones[:2]:
        phone.me.ask_rematch()
    await guest.wait(1_000)

    assert guest.task.done()


@run_async
async def test_a_rematch_that_times_out_takes_who_asked_to_the_lobby_and_nobody_else():
    network = Network("chess", guests=2).start()
    absent, watching = network.guests
    network.host.act("resign")
    host, watcher = [await Seat(phone).open() for phone in (network.host, watching)]
    absent.asleep = True
    network.host.me.ask_rematch()
    await host.wait(15_000)
    assert not host.task.done()

    for seat in (host, watcher):
        await seat.wait(15_000)

    assert (host.task.done(), watcher.task.done()) == (True, False)


@pytest.mark.parametrize(
    ("action", "words"),
    [
        ("e7e5", "e7e5"),
        ("6-4 left", "6-4"),
        ("24/18 13/11", "24/18 13/11"),
        ("discard TH", "discard 10♥"),
        ("meld KS KD JK", "meld K♠ K♦ ★"),
        ("shoot 9000 20 0 0", "a shot"),
    ],
)
def test_an_unsent_action_is_put_in_words(action, words):
    before = language()
    speak("en")
    said = action_words(action)
    speak(before)

    assert "".join(filter(str.isprintable, said)) == words
