"""Many tables at once on Mosquitto: `python -m bench.online.load`.

Every table runs the real protocol, heartbeats, signatures and all, on two connections. One process
plays all sides, so its own queue is part of each round trip.
"""

from __future__ import annotations

import argparse
import heapq
import resource
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from joodi.engines.core import Chance
from joodi.online import Device, Guest, Host
from joodi.online import messages as m
from joodi.online.journal import ACT
from support.brokers import Broker, mosquitto, program
from support.wire import Station, Wire

QUIET = 2.0  # s without a frame, after which none is still on its way
DIALLING = 50  # at once: an idle Mosquitto takes 0.2 s to answer, one or many


class Pair:
    """A host and a guest who play random chess."""

    def __init__(self, wire: Wire, broker: Broker, number: int, delays: list[float]) -> None:
        self.opened = Station(wire, broker, lambda ports: Host.open(ports, "Host", "chess"))
        assert isinstance(self.opened.device, Host)
        self.host = host = self.opened.device
        self.joined = Station(wire, broker, lambda ports: Guest.join(ports, host.invitation, "G"))
        self.joined.on_news = self._time_the_answer
        self.devices: tuple[Device, Device] = host, self.joined.device
        self.played: list[str] = []
        self._chance, self._delays, self._asked = Chance("load", number), delays, 0.0

    def move(self) -> None:
        for device in self.devices:
            me = device.me
            me.news.clear()
            if me.log and me.log.view and me.log.view.moves and not me.waiting:
                self.played.append(self._chance.pick(me.log.view.moves))
                self._asked = 0.0 if device is self.host else time.monotonic()
                me.act(self.played[-1])
                device.settle()
                return

    def _time_the_answer(self) -> None:
        if self._asked and not self.joined.device.me.waiting:
            self._delays.append(time.monotonic() - self._asked)
            self._asked = 0.0

    def begun(self) -> bool:
        return all(each.me.log and each.me.log.view for each in self.devices)

    def agreed(self) -> bool:
        """Whether both sides hold exactly the moves that were made."""
        journals = [each.me.log.journal.events for each in self.devices if each.me.log]
        held = [[event.action for event in events if event.kind == ACT] for events in journals]
        return held == [self.played] * 2


def seat(wire: Wire, broker: Broker, tables: int, delays: list[float]) -> list[Pair]:
    with ThreadPoolExecutor(DIALLING) as diallers:
        pairs = list(diallers.map(lambda number: Pair(wire, broker, number, delays), range(tables)))
    wire.until(lambda: all(pair.joined.device.me.lobby for pair in pairs), 120)
    for pair in pairs:
        pair.host.command(m.Start())
        pair.host.settle()
        wire.pump(0)
    wire.until(lambda: all(pair.begun() for pair in pairs), 120)
    return pairs


def play(wire: Wire, pairs: list[Pair], seconds: float, pause: float) -> None:
    start = time.monotonic()
    due = [(start + pause * number / len(pairs), number) for number in range(len(pairs))]
    while (now := time.monotonic()) < start + seconds:
        while due[0][0] <= now:
            at, number = heapq.heappop(due)
            pairs[number].move()
            heapq.heappush(due, (at + pause, number))
        wire.pump(0.001)


def drained(wire: Wire) -> tuple[int, int]:
    """Frames sent and received, once the heartbeats have stopped and all has arrived."""
    stations, wire.stations = wire.stations, []
    while wire.pump(QUIET):
        pass
    wire.stations = stations
    return sum(each.sent for each in stations), sum(each.received for each in stations)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1_000)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--pause", type=float, default=5, help="seconds between a table's moves")
    asked = parser.parse_args()
    if not program("mosquitto"):
        parser.error("mosquitto is not installed")
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 4 * asked.tables + 256), most))
    delays: list[float] = []
    with mosquitto() as broker, closing(Wire(tick=1.0)) as wire:
        pairs = seat(wire, broker, asked.tables, delays)
        # A guest's first frames may leave before its host has subscribed.
        sent_before, received_before = drained(wire)
        cpu = time.process_time()
        play(wire, pairs, asked.seconds, asked.pause)
        cpu = time.process_time() - cpu
        sent, received = drained(wire)
    sent, received = sent - sent_before, received - received_before
    agreed = sum(pair.agreed() for pair in pairs)
    cuts = statistics.quantiles(delays, n=100)
    print(f"{len(pairs)} tables for {asked.seconds:g} s, a move each every {asked.pause:g} s")
    print(f"moves: {sum(len(pair.played) for pair in pairs)}; tables that hold them all: {agreed}")
    print(f"frames: {sent} sent, {sent - received} lost")
    print(f"guest to host and back: median {cuts[49] * 1e3:.1f} ms, p99 {cuts[98] * 1e3:.1f} ms")
    print(f"CPU of the process that plays all sides: {cpu:.0f} s")
    return 0 if agreed == len(pairs) and sent == received else 1


if __name__ == "__main__":
    sys.exit(main())
