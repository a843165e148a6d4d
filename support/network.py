"""Devices on a seeded, simulated network with a simulated clock."""

import heapq
import json
import random

from joodi.online import Guest, Host, Ports, resume
from joodi.online import messages as m
from joodi.online.audit import Audit
from joodi.online.envelope import read_frame
from joodi.online.participant import Refused, Shown
from joodi.online.stream import HEAD
from joodi_cafe.sodium import Sodium
from support.probes import probe

TICK = 250


class Phone:
    def __init__(self, network):
        self.network = network
        self.stored = None
        self.asleep = False
        self.cut_off = False
        self.news = []
        self.ports = Ports(network.crypto, lambda: network.now, self.publish, self.save)

    def publish(self, topic, data):
        if not (self.asleep or self.cut_off):
            self.network.publish(topic, data)

    def cut(self, how):
        """The device runs on. Its packets are "swallowed", or its socket is "closed"."""
        self.cut_off = True
        if how == "closed":
            self.device.set_connected(False)

    def mend(self):
        self.cut_off = False
        if not self.device.connected:
            self.device.set_connected(True)

    def save(self, text):
        self.stored = text

    def switch_on(self, device):
        self.device, self.asleep = device, False
        device.set_connected(True)
        return self

    def reload(self):
        self.collect()
        self.switch_on(resume(self.ports, self.stored))

    def collect(self):
        self.news += self.me.news
        self.me.news.clear()

    @property
    def me(self):
        return self.device.me

    @property
    def view(self):
        return self.me.log and self.me.log.view

    @property
    def shown(self):
        self.collect()
        return [each.view for each in self.news if isinstance(each, Shown)]

    @property
    def refusals(self):
        self.collect()
        return [each for each in self.news if isinstance(each, Refused)]

    def act(self, action):
        self.me.act(action)
        self.device.settle()

    def send(self, message):
        """What an altered program might send. Only a guest's phone."""
        self.device.lines()[0].send(message)
        self.device.settle()

    def audit(self):
        audit = Audit(self.me.log, self.network.crypto)
        while not audit.verdict:
            audit.advance()
        return audit

    def verdict(self):
        return self.audit().verdict


class Network:
    def __init__(self, game, seats=None, options=None, *, guests=1, seed="cafe", faults=0.0):
        self.rng = random.Random(seed)
        self.crypto = Sodium(self.rng.randbytes)
        self.now = 1_800_000_000_000
        self.faults = faults  # the chance of a loss, and of a double; with any, frames overtake
        self.carried = []
        self._in_flight = []
        self.host = Phone(self)
        self.phones = [self.host]
        if options is None:
            options = probe(game).SHORT["standard"]
        self.host.switch_on(Host.open(self.host.ports, "Host", game, seats, options))
        self.guests = [self.join(f"Guest {number + 1}") for number in range(guests)]

    @classmethod
    def resumed(cls, stored, now):
        """From what the host's device and each guest's had stored."""
        network = cls("chess", guests=0)
        network.now, network.phones = now, [Phone(network) for _ in stored]
        network.host, *network.guests = network.phones
        for phone, text in zip(network.phones, stored):
            phone.switch_on(resume(phone.ports, text))
        return network

    @property
    def table(self):
        return self.host.device.server.table

    @property
    def live(self):
        return self.table.live

    @property
    def match(self):
        return self.live.referee.match

    def command(self, message):
        self.host.device.command(message)

    def bot_due(self):
        """The seat and level of the job that the server has given out, if any."""
        task = self.host.device.bot_task
        return task and (task.job.view.seat, task.job.level)

    def answer_bot(self, action):
        self.host.device.answer_bot(self.host.device.bot_task.ticket, action)
        self.host.device.settle()

    def stand_in(self, seat, action):
        """Under the server's signature, although it has asked no bot."""
        self.live.stand_in(seat, action, self.now)

    def knock(self, name):
        phone = Phone(self)
        self.phones.append(phone)
        return phone.switch_on(Guest.join(phone.ports, self.host.device.invitation, name))

    def join(self, name):
        phone = self.knock(name)
        self.until(lambda: phone.me.lobby or phone.me.denied_reason)
        return phone

    def publish(self, topic, data):
        self.carried.append((topic, data))
        rng = self.rng
        for _ in range((rng.random() >= self.faults) + (rng.random() < self.faults)):
            due = self.now + (rng.randrange(2 * TICK) if self.faults else 0)
            order = rng.random() if self.faults else len(self.carried)
            heapq.heappush(self._in_flight, (due, order, topic, data))

    def deliver(self):
        while self._in_flight and self._in_flight[0][0] <= self.now:
            *_, topic, data = heapq.heappop(self._in_flight)
            for phone in self.phones:
                if phone.device.topic == topic and not (phone.asleep or phone.cut_off):
                    phone.device.receive(data)

    def wait(self, ms=TICK):
        for _ in range(ms // TICK):
            self.now += TICK
            for phone in self.phones:
                if not phone.asleep:
                    phone.device.tick()
            self.deliver()

    def until(self, done, each_tick=lambda: None, ticks=2_000):
        for _ in range(ticks):
            self.deliver()
            if done():
                return
            each_tick()
            self.wait()
        raise AssertionError("the table is stuck")

    def start(self):
        self.command(m.Start())
        self.until(self.caught_up)
        return self

    def caught_up(self):
        live = self.live
        reached = [each.me for each in self.phones if not (each.asleep or each.cut_off)]
        awake = [me for me in reached if not (me.denied_reason or me.leaving)]
        heads = [me.log and me.log.journal.heads[-1] for me in awake]
        waits = not self.match or self.match.chance or any(me.waiting for me in awake)
        return not waits and heads == [live.journal.heads[-1]] * len(awake)

    def at_seat(self, seat):
        key = self.live.journal.terms.keys[seat]
        return next(phone for phone in self.phones if phone.me.key == key)

    def choose(self, view):
        return probe(view.game).random_action(view, self.rng)

    def take_turns(self):
        """Each phone acts on what it has been shown, as its owner would."""
        for phone in self.phones:
            view = phone.view
            to_act = view and view.seat is not None and view.turn == view.seat and not view.chance
            if to_act and phone.me.log.current and not phone.me.waiting and not phone.asleep:
                phone.act(self.choose(view))
        if not self.host.asleep and (task := self.host.device.bot_task):
            self.answer_bot(self.choose(task.job.view))

    def play(self, actions):
        goal = len(self.match.record.log) + actions
        self.until(lambda: len(self.match.record.log) >= goal, self.take_turns)
        self.until(self.caught_up)

    def finish(self, meddle=lambda: None):
        def turn():
            meddle()
            self.take_turns()

        self.until(lambda: self.live.journal.ended and self.caught_up(), turn, 50_000)

    def overheard(self, phone):
        """Every message that this phone's keys open, out of all that the broker has carried."""
        envelope, text = phone.device.lines()[0]._envelope, b""
        for _, data in self.carried:
            text += (envelope.open(read_frame(data)) or b"")[HEAD.size :]
        return [json.loads(line) for line in text.splitlines()]
