"""The table server by itself, as a process with no seat would run it."""

import json
import random
from dataclasses import replace

import pytest

from joodi import IllegalAction
from joodi.online import Ports
from joodi.online import messages as m
from joodi.online.audit import VERIFIED, Audit
from joodi.online.fields import digest
from joodi.online.journal import ACT, BEGIN, COMMIT, LOTS, STAND_IN, Event
from joodi.online.participant import Participant
from joodi.online.server import ServerConfig, TableServer
from joodi.online.server.chance import SharePerDraw
from joodi.online.server.state import REMATCH_WAIT_MS
from joodi.online.wire import LAYOUTS, PHONE_WIRE, Wire
from joodi_cafe.sodium import Sodium
from support.probes import probe

OWNER = "0" * 64  # never comes to the table
COMMANDS = [
    m.Lock(True),
    m.SetTimer(30),
    m.SetBot(2, 5),
    m.Swap(0, 1),
    m.Start(),
    m.StartWithoutAbsent(),
    m.Close(),
]


class Runner:
    """Keeps the server's events, and hands its messages to clients with no line between."""

    def __init__(self, game, seats=2, options=None, people=2, chance=SharePerDraw, wire=PHONE_WIRE):
        self.rng, self.now = random.Random(game), 1_000_000
        self.crypto = Sodium(self.rng.randbytes)
        self.config = ServerConfig(game, OWNER, bytes(32), self.crypto, wire, chance)
        options = probe(game).SHORT["standard"] if options is None else options
        self.server = TableServer.open(self.config, seats, options)
        self.events, self.tasks, self.clients = [], [], {}
        self.people = [self.join(f"Guest {number}") for number in range(people)]

    @property
    def table(self):
        return self.server.table

    @property
    def match(self):
        return self.table.live.referee.match

    def join(self, name):
        ports = Ports(self.crypto, lambda: self.now, None, None)
        me = Participant(ports, self.crypto.random(32), name, self.config.game)
        self.connect(me)
        return me

    def connect(self, me):
        self.clients[me.key] = me
        self.send(me.key, me.hello())

    def disconnect(self, me):
        del self.clients[me.key]
        self.send(None, m.Disconnected(me.key))
        self.send(None, m.Presence(me.key, False))

    def send(self, sender, message):
        outcome = self.last = self.server.handle(sender, message, self.now)
        self.events += outcome.events
        self.tasks += outcome.bot_jobs
        for key, reply in outcome.messages:
            if me := self.clients.get(key):
                me.handle(me.decode(json.loads(json.dumps(PHONE_WIRE.encode(reply)))))
        for me in list(self.clients.values()):
            for request in me.requests():
                self.send(me.key, request)
        return outcome

    def start(self):
        self.send(OWNER, m.Start())
        return self

    def act(self, me, action):
        me.act(action)
        [request] = me.requests()
        return self.send(me.key, request)

    def choose(self, view):
        return probe(view.game).random_action(view, self.rng)

    def step(self):
        if self.server.bot_ticket:
            ticket, job = self.tasks[-1]
            self.send(None, m.BotAnswer(ticket, self.choose(job.view)))
        else:
            me = self.clients[self.table.live.journal.terms.keys[self.match.turn]]
            self.act(me, self.choose(me.log.view))

    def restart(self):
        """Nothing is left but the events."""
        self.server = TableServer.replay(self.config, self.events)
        for me in list(self.clients.values()):
            self.connect(me)

    def finding(self, me, *seed_rule):
        audit = Audit(me.log, self.crypto, *seed_rule)
        while not audit.verdict:
            audit.advance()
        return audit.verdict.finding


@pytest.mark.parametrize("game", ["dominoes", "tawli"])
def test_a_match_is_played_without_its_owner_and_its_events_alone_rebuild_it(game):
    runner = Runner(game).start()

    while not runner.match.result:
        runner.step()
        if runner.rng.random() < 0.05 or runner.match.result:
            before = json.dumps(runner.server.snapshot())
            runner.restart()
            assert json.dumps(runner.server.snapshot()) == before

    assert sum(runner.table.lobby.wins) == 1
    assert OWNER not in runner.table.lobby.people
    assert [runner.finding(me) for me in runner.people] == [VERIFIED] * 2


def test_the_events_keep_a_share_whose_giver_has_gone_and_a_result_that_is_owed():
    runner = Runner("chess")
    early, late = runner.people
    runner.disconnect(late)
    runner.start().disconnect(early)
    runner.restart()
    runner.connect(late)
    runner.act(late, "resign")
    runner.send(OWNER, m.Reopen())

    runner.restart()
    runner.connect(early)

    assert (early.log.view.result.winners, runner.finding(early)) == ((0,), VERIFIED)
    for me in runner.people:
        assert runner.table.finished
        runner.send(None, m.Delivered(me.key))
    assert runner.table.finished == []


def test_a_message_that_changes_nothing_gives_no_event():
    runner = Runner("chess").start()
    white, black = runner.people

    assert runner.send(None, m.Tick()).events == []
    assert runner.send(white.key, m.Say("hello")).events == []
    assert runner.act(black, "e7e5").events == []
    assert len(runner.act(white, "e2e4").events) == 1


@pytest.mark.parametrize("command", [*COMMANDS, "remove", "reopen", "hand to bot"], ids=str)
def test_only_the_owner_commands(command):
    runner = Runner("dominoes", 3)
    guest, other = runner.people
    if command == "reopen":
        runner.disconnect(other)
    if command in ("reopen", "hand to bot"):
        runner.start()
    named = {"remove": m.Remove(other.key), "reopen": m.Reopen(), "hand to bot": m.HandToBot(1)}
    command = named.get(command, command)

    refused = runner.server.receive(guest.key, PHONE_WIRE.encode(command), runner.now)

    assert (refused.events, refused.messages) == ([], [(guest.key, m.CommandRefused("not_owner"))])
    assert runner.send(None, command).events == []
    assert runner.send(OWNER, command).events


@pytest.mark.parametrize("command", [m.SetBot(2, 1), m.Swap(0, 2), m.Swap(-1, 0), m.HandToBot(3)])
def test_a_command_for_a_seat_that_the_table_lacks_is_refused(command):
    outcome = Runner("chess").send(OWNER, command)

    assert (outcome.events, outcome.messages) == ([], [(OWNER, m.CommandRefused("no_such_seat"))])


def test_a_closed_table_starts_no_match():
    runner = Runner("chess")
    runner.send(OWNER, m.Close())

    assert runner.send(OWNER, m.Start()).messages == [(OWNER, m.CommandRefused("closed"))]


@pytest.mark.parametrize("sender", ["owner", "guest"])
def test_only_the_runner_pauses_answers_for_a_bot_or_reports_presence(sender):
    runner = Runner("chess", people=1).start()
    [me] = runner.people
    runner.act(me, "e2e4")
    runner.now += 5_000
    answer = m.BotAnswer(runner.server.bot_ticket, "e7e5")

    for message in (m.Pause(1_000), answer, m.Presence(me.key, False)):
        assert runner.send(OWNER if sender == "owner" else me.key, message).events == []
        assert runner.send(None, message).events


def test_a_bots_job_is_given_once_and_a_stale_answer_is_dropped():
    runner = Runner("chess", people=1).start()
    [me] = runner.people
    runner.act(me, "e2e4")
    runner.send(None, m.Tick())
    [(ticket, job)] = runner.tasks
    assert (job.view, job.level) == (runner.match.view(1), 3)
    runner.send(None, m.BotAnswer(ticket, "e7e5"))
    runner.act(me, "d2d4")

    assert runner.send(None, m.BotAnswer(ticket, "d7d5")).events == []
    assert runner.tasks[-1].ticket == runner.server.bot_ticket != ticket


def test_a_bot_is_asked_to_move_where_its_answer_to_an_offer_could_not_be_replayed():
    runner = Runner("chess", people=1).start()
    [me] = runner.people
    runner.send(me.key, replace(me.hello(), knows=()))
    runner.act(me, "offer_draw")
    runner.act(me, "e2e4")
    assert runner.tasks[-1].job.view.table["offer"] == 0

    [(ticket, job)] = runner.send(
        None, m.BotAnswer(runner.server.bot_ticket, "decline_draw")
    ).bot_jobs
    runner.send(None, m.BotAnswer(ticket, "e7e5"))

    assert job.view.table["offer"] is None
    assert [entry.action for entry in runner.match.record.log] == ["offer_draw", "e2e4", "e7e5"]


def test_a_late_players_stand_in_sees_no_offer_and_agrees_to_no_draw():
    runner = Runner("chess")
    runner.send(OWNER, m.SetTimer(30))
    runner.start().act(runner.people[0], "offer_draw")
    runner.act(runner.people[0], "e2e4")
    assert runner.last.deadlines == [runner.now + 30_000]
    runner.now += 30_000

    outcome = runner.send(None, m.Tick())
    [(ticket, job)] = outcome.bot_jobs
    runner.send(None, m.BotAnswer(ticket, "accept_draw"))

    assert (job.level, job.view.table["offer"], outcome.deadlines) == (1, None, [])
    assert (runner.match.result, runner.match.turn) == (None, 0)
    assert runner.table.live.journal.events[-1].kind == STAND_IN


def test_a_flag_falls_at_the_deadline_which_a_pause_puts_off():
    runner = Runner("chess", options={"clock": "3+2"}).start()
    assert runner.last.deadlines == []
    [deadline] = runner.act(runner.people[0], "e2e4").deadlines
    assert deadline == runner.now + 180_000
    runner.now += 60_000

    assert runner.send(None, m.Pause(20_000)).deadlines == [deadline + 20_000]
    runner.restart()
    runner.now = deadline + 19_999
    assert runner.send(None, m.Tick()).events == []
    runner.now += 1
    assert runner.send(None, m.Tick(reached=runner.now - 1)).events == []
    assert runner.send(None, m.Tick()).deadlines == []
    assert runner.match.result.reason == "flag"


def test_a_table_waits_for_a_rematch_only_while_somebody_there_wants_one():
    runner = Runner("chess").start()
    white, black = runner.people
    runner.act(black, "resign")
    for me in runner.people:
        runner.disconnect(me)
    assert runner.last.deadlines == []

    white.ask_rematch()
    runner.connect(white)

    assert runner.last.deadlines == [runner.now + REMATCH_WAIT_MS]


class ServerSecret:
    """Draws everything from one secret, which is shown at the end."""

    def receive(self, referee, seat, message):
        return False

    def next_event(self, referee):
        blank = ("",) * referee.rules.seats
        if not referee.journal.events:
            return Event(COMMIT, commitments=blank)
        if referee.match:
            return Event(LOTS, shares=blank, commitments=blank)
        referee.dealt = ("5" * 64, *blank[1:])
        return Event(BEGIN)

    def end(self, referee):
        return Event("end", shares=referee.dealt)

    def seed(self, referee, event):
        return digest(referee.dealt, referee.journal.draws)[:32]


@pytest.mark.parametrize("game", ["dominoes", "tawli"])
def test_with_another_source_of_chance_the_players_need_never_meet(game):
    runner = Runner(game, chance=ServerSecret)
    for me in runner.people:
        runner.disconnect(me)
    runner.start()

    for _ in range(8):
        me = runner.people[runner.match.turn]
        runner.connect(me)
        runner.step()
        runner.disconnect(me)
    runner.restart()
    runner.connect(me)
    runner.act(me, "resign")

    assert len(runner.match.record.log) >= 9
    assert runner.finding(runner.join("Watcher"), ServerSecret().seed) == VERIFIED


def test_the_wire_decides_the_rules_version_and_which_actions_need_every_device():
    later = Wire(LAYOUTS, rules_version=2, newer_actions=("offer_draw",))
    today, runner = Runner("chess").start(), Runner("chess", wire=later).start()

    runner.act(runner.people[0], "offer_draw")

    assert [each.match.rules.played_under for each in (today, runner)] == [1, 2]
    assert runner.people[0].news[-1] == ("older_device", {})


@pytest.mark.parametrize("action", ["return", "abandoned"])
def test_a_table_that_a_phone_hosts_has_no_return_and_no_claim(action):
    """Release 1.0.0 could not replay them."""
    runner = Runner("chess").start()
    me, live = runner.people[0], runner.table.live
    runner.send(OWNER, m.HandToBot(0))
    basis = len(live.journal.events)
    signature = runner.crypto.sign(me.seed, live.journal.signed_text(ACT, 0, action, basis)).hex()
    outcome = runner.send(me.key, m.Act(live.journal.id, action, (basis, signature)))
    assert outcome.messages == [(me.key, m.ActRefused(signature, "not_your_seat", {}))]
    with pytest.raises(IllegalAction, match="not_your_seat"):
        live.stand_in(0, action, runner.now)
