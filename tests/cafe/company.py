"""People at one of the café's tables, each with a device of their own."""

import asyncio
import random
from contextlib import AsyncExitStack, asynccontextmanager

import aiohttp
from prometheus_client import REGISTRY

from joodi.online import messages as m
from joodi.online.cafe import messages as c
from joodi.online.journal import ACT
from joodi.online.participant import Refused
from joodi_cafe.store.database import Database
from joodi_cafe.store.schema import metadata
from support.cafe import play_to_end, running_cafe, to_act
from support.cafe_client import CafeClient, verify
from support.probes import probe

NAMES = ("Amal", "Basim", "Dalia", "Faris", "Huda")
UNHURRIED_OPTIONS = ("--limit=messages_per_key=100000", "--limit=messages_per_address=100000")


class Person(CafeClient):
    """A client at one table. Its methods return once the café has answered."""

    def __init__(self, url, name="", seed=None):
        super().__init__(url, seed)
        self.name, self.rng, self.connected = name, random.Random(name), False

    async def __aenter__(self):
        await super().__aenter__()
        self.connected = True
        return await self.synced() if self.line.welcome else self

    async def __aexit__(self, *_):
        if self.connected:
            self.connected = False
            await super().__aexit__()

    async def go(self):
        await self.synced()
        for table in self.tables:  # so that the café has seen it when this returns
            self.line.request(c.Exit(table.invitation.room))
        await self.synced()
        await self.__aexit__()

    async def come(self, url=None):
        await self.__aexit__()
        self.url = url or self.url
        await self.__aenter__()

    @property
    def table(self):
        return self.tables[0]

    @property
    def me(self):
        return self.table.me

    @property
    def log(self):
        return self.me.log

    @property
    def room(self):
        return self.table.invitation.room

    @property
    def actions(self):
        return [each.action for each in self.log.journal.events]

    @property
    def ended(self):
        return bool(self.log and self.log.journal.ended)

    async def synced(self):
        """Twice, since what the first brings may have to be answered."""
        for _ in range(2):
            for table in self.tables:
                table.settle()
            await self.ask(c.ListTables(), c.MyTables)  # a ping may have an earlier one's answer
        return self

    def refusal(self):
        """The latest since this was last asked, or blank."""
        reasons = [each.reason for each in self.me.news if isinstance(each, Refused)]
        self.me.news.clear()
        return reasons[-1] if reasons else ""

    async def command(self, command):
        self.table.command(command)
        await self.synced()
        return self.refusal()

    async def send(self, message):
        """One that Joodi's own client would not send. Returns the reason of its refusal."""
        start = len(self.replies)
        self.line.request(c.ToTable(self.room, self.me.wire.encode(message)))
        await self.synced()
        for reply in self.replies[start:]:
            for plain in reply.messages if isinstance(reply, c.FromTable) else ():
                if plain["t"] in ("refused", "command_refused"):
                    return plain["reason"]
        return ""

    def signed(self, action, seat=None):
        """The message for an action, signed with this person's key whatever the seat."""
        journal = self.log.journal
        basis = len(journal.events)
        text = journal.signed_text(ACT, self.log.seat if seat is None else seat, action, basis)
        return m.Act(journal.id, action, (basis, self.line.crypto.sign(self.me.seed, text).hex()))

    async def play(self, action=None):
        await self.synced()
        action = action or probe(self.me.game).random_action(self.log.view, self.rng)
        await self.act(self.table, action)
        return self.refusal()

    async def standing(self):
        listed = (await self.ask(c.ListTables(), c.MyTables)).tables
        return next((each.standing for each in listed if each.table == self.room), "")

    async def verdicts(self):
        found = [each.finding for each in verify(self.table)]
        await self.synced()
        return found


@asynccontextmanager
async def faultless(database, **settings):
    """A café that must log no fault."""
    before = REGISTRY.get_sample_value("joodi_faults_total")
    async with running_cafe(database, **settings) as cafe:
        yield cafe
    assert REGISTRY.get_sample_value("joodi_faults_total") == before


@asynccontextmanager
async def company(urls, game, options=None, *, people=2, seats=None, timer=0, start=True):
    """With several `urls`, each person takes the next. The first person owns the table."""
    urls = [urls] if isinstance(urls, str) else urls
    async with AsyncExitStack() as stack:
        found = [
            await stack.enter_async_context(Person(urls[at % len(urls)], name))
            for at, name in enumerate(NAMES[:people])
        ]
        owner = found[0]
        await owner.open(owner.name, game, seats or people, options or {}, timer)
        for guest in found[1:]:
            await guest.join(owner.table.invitation, guest.name)
        await owner.until(lambda: len(owner.me.lobby.people) == people)
        if start:
            await begin(*found)
        yield found


@asynccontextmanager
async def at_cafe(database, game, options=None, **table):
    async with faultless(database) as cafe, company(cafe.url, game, options, **table) as people:
        yield cafe, *people


async def begin(owner, *others):
    await owner.until(lambda: not owner.me.status.absent)
    assert await owner.command(m.Start()) == ""
    for each in (owner, *others):
        await each.until(lambda each=each: each.log and each.log.view)


async def on_turn(*people):
    """Those people, the one to act first."""
    await asyncio.gather(*(each.synced() for each in people))
    return sorted(people, key=lambda each: not to_act(each.table))


async def finish(*people):
    """Play to the end, which every device must verify."""
    await play_to_end([(each, each.table) for each in people])
    assert [await each.verdicts() for each in people] == [["verified"]] * len(people)


async def resign(loser, *others):
    assert await loser.play("resign") == ""
    for each in (loser, *others):
        await each.until(lambda each=each: each.ended)
        assert await each.verdicts() == ["verified"]


def audited(person):
    audit = person.me.audit(person.log)
    while not audit.verdict:
        audit.advance()
    assert audit.verdict.finding == "verified"
    return audit.match


def outcome(person):
    result = audited(person).result
    return result.winners, result.reason


async def wait(cafe, seconds, *people):
    """So much of the café's time passes, and those people hear what follows from it."""
    await cafe.pass_time(seconds)
    await cafe.worker.hosting.run_due()
    for each in people:
        await each.synced()


async def eventually(done, seconds=20):
    async with asyncio.timeout(seconds):
        while not done():
            await asyncio.sleep(0.01)


@asynccontextmanager
async def raw_socket(url, **options):
    async with aiohttp.ClientSession() as session, session.ws_connect(url, **options) as socket:
        yield socket


def stored_text(database):
    """Every row of every table."""
    engine = Database(database).engine
    with engine.connect() as connection:
        rows = [connection.execute(each.select()).all() for each in metadata.sorted_tables]
    engine.dispose()
    return repr([tuple(row) for found in rows for row in found])
