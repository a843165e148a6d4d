"""A group's cups. Each next match gets its table in the commit that decides who plays it."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from secrets import SystemRandom

from sqlalchemy import Connection as Db

from joodi.competition import FORMS, Cup
from joodi.competition import cup as rules
from joodi.engines.core import IllegalAction, RecordError
from joodi.engines.core.registry import variants
from joodi.match.clock import wind
from joodi.online.cafe import cups as requests
from joodi.online.cafe.invitation import CafeInvitation
from joodi.online.cafe.messages import Venue
from joodi.online.journal import online_rules
from joodi.online.server import Outcome

from .connection import Connection
from .groups import Groups, members, records
from .groups.members import Member
from .limits import Refusal
from .push import Notice
from .referee import CafeServer
from .referee.arranged import ArrangedState, Reservation
from .referee.results import MatchResult
from .store import cups
from .store.results import Uncounted
from .venues import Afterwards, Arrangement, VenueKind

Calls = list[tuple[str, Notice]]  # to send once the commit is made, each with its player
shuffle = SystemRandom().shuffle


class Cups:
    def __init__(self, groups: Groups) -> None:
        self._groups, self._worker = groups, groups.worker
        groups.worker.venues.kinds["cup"] = VenueKind(groups.check_access, self._count_result)
        groups.parts["cups"] = lambda db, group: [each.plain() for each in cups.of_group(db, group)]
        groups.on_departure.append(self._depart)
        groups.worker.erasers.insert(0, self._erase)
        groups.handle(
            {
                requests.NewCup: self.new,
                requests.EnterCup: self.enter,
                requests.DrawCup: self.draw,
                requests.CancelCup: self.cancel,
            }
        )

    async def new(self, connection: Connection, request: requests.NewCup) -> None:
        def create(db: Db) -> None:
            me = members.member(db, request.group, connection.player)
            last = next(iter(cups.of_group(db, request.group)), None)
            cup = _checked_cup(request, last.number + 1 if last else 1, me.number)
            if not (last and last.under_way):
                cups.save(db, request.group, cup)
            elif replace(last, number=cup.number, entrants=cup.entrants) != cup:
                raise Refusal("cup_under_way")  # else this request was sent twice

        await self._groups.change(request.group, create)

    async def enter(self, connection: Connection, request: requests.EnterCup) -> None:
        def enter(cup: Cup, me: Member) -> None:
            if request.on:
                cup.enter(me.number, request.partner)
            else:
                cup.withdraw(me.number)

        await self._change(connection, request, enter)

    async def draw(self, connection: Connection, request: requests.DrawCup) -> None:
        def draw(cup: Cup, me: Member) -> None:
            _check_runs(cup, me)
            if cup.stage == rules.ENTERING:
                cup.draw(shuffle)

        await self._change(connection, request, draw)

    async def cancel(self, connection: Connection, request: requests.CancelCup) -> None:
        """A match that has begun is played on, and counts in the group's standings alone."""
        rooms: list[str] = []

        def cancel(cup: Cup, me: Member) -> None:
            _check_runs(cup, me)
            if cup.under_way:
                rooms[:] = [each.room for each in cup.tables.values()]
                cup.stage, cup.tables = rules.CANCELLED, {}

        await self._change(connection, request, cancel)
        for room in rooms:
            with suppress(Refusal):  # it closes by itself when its time is up
                await self._worker.hosting.run(room, _call_off)

    async def _change(
        self,
        connection: Connection,
        request: requests.CupRequest,
        change: Callable[[Cup, Member], None],
    ) -> None:
        group, now = request.group, await self._worker.clock.now()

        def write(db: Db) -> Calls:
            me = members.member(db, group, connection.player)
            if not (
                cup := next((e for e in cups.of_group(db, group) if e.number == request.cup), None)
            ):
                raise Refusal("no_cup")
            try:
                change(cup, me)
            except IllegalAction as refusal:
                raise Refusal(refusal.reason) from None
            return self._go_on(db, group, cup, now)

        self._send(await self._groups.change(group, write))

    def _count_result(self, db: Db, taken: Uncounted) -> Afterwards:
        group, calls = taken.venue.id, []
        records.record_match(db, taken)
        for cup in cups.of_group(db, group)[:1]:
            for fixture in [at for at, each in cup.tables.items() if each.room == taken.room]:
                _note_result(cup, fixture, taken.result)
                calls = self._go_on(db, group, cup, max(taken.ended, taken.counted))
        announced = self._groups.announce(db, group)

        async def afterwards() -> None:
            await announced()
            self._send(calls)

        return afterwards

    def _depart(self, db: Db, group: str, member: Member, now: int) -> None:
        for cup in cups.of_group(db, group)[:1]:
            if cup.under_way:
                cup.drop(member.number)
                if cup.organiser == member.number and (found := members.read_group(db, group)):
                    cup.organiser = found.owner
                cups.save(db, group, cup)

    async def _erase(self, player: str) -> None:
        """Before their tables end, or the results would open new ones with their name."""
        now = await self._worker.clock.now()

        def drop(group: str, db: Db) -> None:
            for member in members.active(db, group):
                if member.player == player:
                    self._depart(db, group, member, now)

        for group in await self._worker.database.read(partial(members.groups_of, player=player)):
            await self._groups.change(group, partial(drop, group))

    def _go_on(self, db: Db, group: str, cup: Cup, now: int) -> Calls:
        """Open the tables that are due, and store the cup."""
        known, calls = {each.number: each for each in members.everyone(db, group)}, []
        timer = rules.SLOW_TIMER if cup.slow else rules.LIVE_TIMER
        wait = rules.SLOW_WAIT if cup.slow else rules.LIVE_WAIT
        while due := cup.next_match():
            fixture, sides = due
            # Partners sit opposite each other.
            seated = [
                known[each] for pair in zip(*(cup.entrants[s] for s in sides)) for each in pair
            ]
            seats = [Reservation(each.player, each.name) for each in seated]
            plan = Arrangement(
                Venue("cup", group), cup.game, cup.options, timer, seats, now + 1_000 * wait
            )
            room = self._worker.venues.arrange(db, plan, now)
            cup.tables[fixture] = rules.CupTable(room, sides)
            route = f"#/join/{CafeInvitation(room, cup.game).code()}"
            for member in seated:
                names = " · ".join(each.name for each in seated if each is not member)
                calls.append(
                    (member.player, Notice("cup", route, {"game": cup.game, "names": names}, wait))
                )
        cups.save(db, group, cup)
        return calls

    def _send(self, calls: Calls) -> None:
        for player, notice in calls:
            self._worker.push.notify(player, notice)


def _checked_cup(request: requests.NewCup, number: int, organiser: int) -> Cup:
    """Whoever makes a cup is in it. A variant for four only is played in pairs."""
    try:
        variant = variants(request.game).get(str(request.options.get("variant", "standard")))
        pairs = bool(variant and 2 not in variant.seat_counts)
        played = online_rules(request.game, 4 if pairs else 2, request.options)
    except RecordError:
        raise Refusal("bad_setup") from None
    if request.form not in FORMS or wind(played.options, played.seats):
        raise Refusal("bad_setup")
    cup = Cup(
        number, organiser, request.game, dict(played.options), request.form, request.slow, pairs
    )
    cup.enter(organiser)
    return cup


def _check_runs(cup: Cup, member: Member) -> None:
    if not (member.owner or member.number == cup.organiser):
        raise Refusal("not_organiser")


def _note_result(cup: Cup, fixture: int, result: MatchResult) -> None:
    sides = cup.tables[fixture].sides
    gone = {sides[seat % 2] for seat in result.left}
    if not result.record:
        cup.note_missed(fixture, gone)
        return
    # A side that has left both its seats to bots gains nothing by their play.
    stayed = {sides[seat % 2] for seat in range(len(result.players)) if seat not in result.left}
    stayed = stayed or {sides[result.left[-1] % 2]}  # the last to go had only bots to play
    winners = stayed if len(stayed) == 1 else {sides[seat % 2] for seat in result.winners}
    cup.note_played(fixture, winners.pop() if len(winners) == 1 else None, shuffle)


def _call_off(server: CafeServer, now: int) -> Outcome:
    table = server.table
    if isinstance(table, ArrangedState) and not (table.number or table.closed):
        table.call_off()
    return server.settle(now)
