import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace

import pytest
from prometheus_client import REGISTRY
from sqlalchemy import func, select

from joodi.match import Match
from joodi.online import messages as m
from joodi.online.cafe import groups as g
from joodi.online.cafe import messages as c
from joodi.online.cafe.group_client import CafeGroup
from joodi.online.cafe.invitation import CafeInvitation
from joodi.online.cafe.pace import DAY
from joodi_cafe.groups import company, departures, records
from joodi_cafe.referee.arranged import Reservation
from joodi_cafe.referee.results import MatchResult
from joodi_cafe.store import schema
from joodi_cafe.venues import Arrangement, VenueKind
from support.cafe import UNHURRIED, running_cafe
from support.cafe_process import CafeProcess
from support.groups import Friend, begin, friends
from support.push_service import push_service


@asynccontextmanager
async def gathered(database, size=2, **settings):
    """On PostgreSQL there are two workers, and neighbours are on different ones."""
    faults = REGISTRY.get_sample_value("joodi_faults_total")
    async with AsyncExitStack() as stack:
        cafes = [
            await stack.enter_async_context(running_cafe(database, **settings))
            for _ in range(1 + database.startswith("postgres"))
        ]
        yield cafes[0], *await stack.enter_async_context(friends([e.url for e in cafes], size))
    assert REGISTRY.get_sample_value("joodi_faults_total") == faults


def here(person):
    return [each.name for each in person.seen.members if each.here]


def said(person):
    return [(person.group.member(each.member).name, each.text) for each in person.group.lines]


async def say(person, text):
    person.group.say(text)
    await person.until(lambda: not person.group.unsent)


async def resign(loser, table, *others):
    before = len(loser.seen.matches)
    await loser.act(table, "resign")
    for each in (loser, *others):
        await each.until(lambda each=each: len(each.seen.matches) > before)


async def rows(cafe, *names):
    counts = [select(func.count()).select_from(schema.metadata.tables[each]) for each in names]
    return await cafe.worker.database.read(lambda db: [db.scalar(each) for each in counts])


async def test_members_see_who_is_here_and_never_a_key(any_database):
    async with gathered(any_database, 3) as (_, amal, basim, dalia):
        await amal.until(lambda: here(amal) == ["Amal", "Basim", "Dalia"])
        basim.group.unfollow()
        await dalia.socket.close()
        await amal.until(lambda: here(amal) == ["Amal"])
        listed = (await basim.answer(g.ListGroups(0))).groups
        assert listed == (g.ListedGroup(amal.group.id, "Family", 3, 1, 0),)
        tables = await begin("chess", amal, basim)
        await amal.act(tables[0], "resign")
        await amal.until(lambda: amal.seen.matches)
        await amal.answer(g.AskRecord(0, amal.group.id, 1))
        assert not any(each.line.player in "".join(amal.frames) for each in (basim, dalia))


async def test_names_are_told_apart_and_asking_twice_changes_nothing(database):
    async with gathered(database, 1) as (cafe, amal), Friend(cafe.url, "amal") as other:
        linked = await other.answer(g.ReadLink(0, amal.seen.link))
        assert (linked.title, linked.members, linked.joined) == ("Family", 1, False)
        assert await other.refusal(g.JoinGroup(0, amal.seen.link, " \u202e")) == "no_name"
        assert [await other.come_in(amal.seen.link) for _ in range(2)] == ["", ""]
        assert [each.name for each in other.seen.members] == ["Amal", "amal 2"]
        twice = [await other.refusal(g.CreateGroup(0, "ab" * 16, "T", "N", 0)) for _ in range(2)]
        assert (twice, await rows(cafe, "groups")) == (["", ""], [2])


async def test_outsiders_and_mere_members_are_refused(database):
    async with gathered(database) as (cafe, amal, basim), Friend(cafe.url, "Other") as other:
        owners = [(g.SetTitle, "Mine"), (g.ChangeLink, amal.seen.link), (g.RemoveMember, 1)]
        owners.append((g.HandOver, 2))
        assert {await basim.do(*each) for each in owners} == {"not_group_owner"}
        table = await amal.open_here("chess")
        await other.look_in(amal.group.id)
        members = [(g.SendLine, "ab" * 16, "Hi"), (g.AskStandings, 1), (g.AskRecord, 1)]
        members += [(g.CallMembers,), (g.SetName, "X"), (g.SetCalls, False), (g.MarkRead, 1)]
        assert {await other.do(*each) for each in owners + members} == {g.NOT_MEMBER}
        assert await other.refusal(other.group.go_to(table.invitation.room, True)) == g.NOT_MEMBER
        assert (await other.join(table.invitation, "Other")).problem == g.NOT_MEMBER
        assert (await other.open_here("chess")).problem == g.NOT_MEMBER
        await other.create("Their own")
        assert await other.refusal(other.group.go_to(table.invitation.room, True)) == g.NOT_MEMBER
        assert "Amal" not in "".join(other.frames)


async def test_limits(database, monkeypatch):
    monkeypatch.setattr(g, "MAX_MEMBERS", 2)
    limits = replace(UNHURRIED, groups_per_key=1, groups_per_address=3, lines_per_key=2)
    async with gathered(database, limits=limits) as (cafe, amal, _), Friend(cafe.url, "D") as late:
        assert await late.come_in(amal.seen.link) == "group_full"
        assert await amal.create() == "too_many_groups"
        assert [await late.create(), await late.create()] == ["", "too_many_new_groups"]
        assert await rows(cafe, "groups") == [2]
        sent = [await amal.do(g.SendLine, token * 32, "Hi") for token in "abca"]
        assert sent == ["", "", "talking_too_fast", ""]


async def test_talk_is_kept_counted_and_appears_once(any_database, monkeypatch):
    monkeypatch.setattr(g, "KEPT_LINES", 3)
    async with gathered(any_database) as (_, amal, basim):
        basim.group.unfollow()
        await say(amal, "هلا \u202ehello 👨‍👩‍👧")
        amal.group.say("Again")
        unsent = list(amal.group.unsent)
        await amal.until(lambda: not amal.group.unsent)
        amal.group.close()
        amal.group = CafeGroup(amal.line, amal.group.id, unsent=unsent)  # as after a reload
        amal.group.listen()
        amal.group.follow()
        await amal.until(lambda: not amal.group.unsent)
        assert (await basim.answer(g.ListGroups(0))).groups[0].unread == 2
        basim.group.follow()
        await basim.until(lambda: basim.group.unread == 2)
        assert said(basim) == said(amal) == [("Amal", "هلا hello 👨‍👩‍👧"), ("Amal", "Again")]
        basim.group.mark_read()
        assert (await basim.answer(g.ListGroups(0))).groups[0].unread == amal.group.unread == 0
        for text in "123":
            basim.group.say(text)
        await basim.until(lambda: not basim.group.unsent)
        await amal.look_in(amal.group.id)
        await amal.until(lambda: amal.group.lines)
        assert said(amal) == [("Basim", text) for text in "123"]


async def test_a_burst_of_changes_makes_few_snapshots(database):
    async with gathered(database) as (_, amal, basim):
        before = len(basim.replies)
        await asyncio.gather(*(amal.do(g.SetTitle, f"Title {at}") for at in range(40)))
        await basim.until(lambda: basim.seen.title == "Title 39")
        assert len(basim.replies) - before < 40


async def test_watchers_are_not_seated_until_they_choose(any_database):
    async with gathered(any_database, 3) as (_, amal, basim, dalia):
        table = await amal.open_here("dominoes", 4)
        watched = await basim.go_to(table.invitation, watching=True)
        await dalia.go_to(table.invitation)
        table.command(m.SetBot(3, 2))
        seats = ((1, 0), (3, 0), (0, 0), (0, 2))
        await basim.until(lambda: [each.seats for each in basim.seen.tables] == [seats])
        assert (basim.seen.tables[0].watchers, basim.seen.tables[0].stage) == ((2,), "lobby")
        assert watched.me.lobby.people[watched.me.key].name == "Basim"
        assert await basim.refusal(basim.group.go_to(table.invitation.room, False)) == ""
        await amal.until(lambda: amal.seen.tables[0].seats[2] == (2, 0))
        table.command(m.Close())
        await dalia.until(lambda: not dalia.seen.tables)


async def test_starting_without_the_absent_seats_no_watcher(database):
    async with gathered(database, 3) as (_, amal, basim, dalia):
        table = await amal.open_here("chess", timer=30)
        (await basim.go_to(table.invitation)).unfollow()
        await dalia.go_to(table.invitation, watching=True)
        await amal.until(lambda: table.me.status.absent)
        table.command(m.StartWithoutAbsent())
        await amal.until(lambda: [each.stage for each in amal.seen.tables] == ["playing"])
        assert [each.member for each in amal.seen.tables[0].seats] == [1, 0]


async def test_a_match_counts_and_the_next_game_is_offered(any_database, monkeypatch):
    async with gathered(any_database) as (_, amal, basim):
        hers, _ = await begin("chess", amal, basim)
        await resign(amal, hers, basim)
        [played] = basim.seen.matches
        assert (played.game, played.seats, played.winners) == ("chess", ((1, 0), (2, 0)), (1,))
        match = Match.loads((await basim.answer(g.AskRecord(0, basim.group.id, 1))).record)
        assert ([each.name for each in match.players], match.result.winners) == (
            ["Amal", "Basim"],
            (1,),
        )
        ask, tallies = (
            g.AskStandings(0, amal.group.id, 2),
            (("chess", 1, 0, 0, 1), ("chess", 2, 1, 0, 0)),
        )
        found = await amal.answer(ask)
        assert (found.month, found.ever, found.rivals) == (
            tallies,
            tallies,
            (("chess", 1, 1, 0, 0),),
        )
        next_month = company.wall() + 31 * DAY * 1_000
        monkeypatch.setattr(company, "wall", lambda: next_month)
        found = await amal.answer(ask)
        assert (found.month, found.ever) == ((), tallies)
        old, new = hers.invitation.room, (await basim.open_here("tawli")).invitation.room
        assert await amal.do(g.OfferTable, new, old) == "not_owner"
        assert await basim.do(g.OfferTable, new, old) == ""
        await amal.until(lambda: (new, old) in [(e.table, e.after) for e in amal.seen.tables])


@pytest.mark.parametrize(
    ("seated", "winners", "left", "expected"),
    [
        ([1, 0], [0], [], ""),
        ([1, 0, 2, 0], [0, 2], [], ""),
        ([1, 2, 0], [2], [], ""),
        ([1, 2], [], [], "12d 21d 10d 20d"),
        ([1, 2, 3, 0], [0, 2], [], "12w 21l 23l 32w 10w 20l 30w"),
        ([1, 2, 3, 0], [0, 2], [2], "12w 21l 10w 20l 30l"),
    ],
)
def test_only_matches_between_members_count(seated, winners, left, expected):
    found = records.outcomes(seated, MatchResult([], "", winners, left))
    assert " ".join(f"{one}{other}{outcome[0]}" for one, other, outcome in found) == expected


def test_a_month_begins_at_the_groups_own_midnight():
    new_year_in_baghdad = 1_798_750_800_000
    assert records.month_of(new_year_in_baghdad - 1, 180) == 202612
    assert [records.month_of(new_year_in_baghdad, each) for each in (180, 0)] == [202701, 202612]


async def test_a_call_reaches_those_who_are_away_and_want_it(database, monkeypatch):
    with push_service() as service:
        async with gathered(database, 5, push_services=(service.url,)) as (cafe, amal, *others):
            basim, dalia, _, huda = others
            for each in (amal, *others):
                await each.ask(service.subscription(each.name), c.Subscribed)
            assert await dalia.do(g.SetCalls, False) == await amal.do(g.RemoveMember, 4) == ""
            basim.group.unfollow()
            dalia.group.unfollow()
            await amal.until(lambda: here(amal) == ["Amal", "Huda"])
            assert (await amal.answer(g.CallMembers(0, amal.group.id))).members == 2
            await huda.until(lambda: huda.seen.caller == 1 and not cafe.worker.push.waiting)
            [(device, _, message)] = service.received
            assert (device, message["route"]) == ("Basim", f"#/group/{amal.group.id}")
            assert "Amal" in message["title"] and "Family" in message["body"]
            assert await huda.do(g.CallMembers) == "called_just_now"
            later = company.wall() + company.GROUP_CALL_PAUSE_MS
            monkeypatch.setattr(company, "wall", lambda: later)
            assert [await e.do(g.CallMembers) for e in (amal, huda)] == ["called_just_now", ""]


async def test_who_is_removed_sees_nothing_further(any_database):
    async with gathered(any_database, 3) as (_, amal, basim, dalia):
        hers, _ = await begin("chess", amal, basim)
        locked = await dalia.open_here("tawli")
        locked.command(m.Lock(True))
        await dalia.until(lambda: locked.me.lobby.locked)
        assert (await basim.join(locked.invitation, "Basim")).me.denied_reason == "locked"
        link = amal.seen.link
        assert await amal.do(g.RemoveMember, 2) == ""
        await basim.until(lambda: basim.group.out and all(e.problem for e in basim.tables))
        await amal.until(lambda: amal.seen.matches)
        assert amal.seen.matches[0].winners == (0,)
        await basim.ask(c.Ping(), c.Pong)
        heard = len(basim.replies)
        locked.command(m.Lock(False))
        hers.me.say("hello")
        await say(amal, "He is gone")
        await dalia.until(lambda: dalia.group.lines and not locked.me.lobby.locked)
        assert await basim.come_in(link) == "removed_from_group"
        assert not (await basim.ask(c.ListTables(), c.MyTables)).tables
        assert not (await basim.answer(g.ListGroups(0))).groups
        kinds = {type(each) for each in basim.replies[heard:]}
        assert kinds <= {g.Declined, c.Problem, c.Pong, c.MyTables, g.MyGroups}
        assert len(locked.me.lobby.people) == 1
        await basim.ask(c.Erase(), c.Erased)
        assert await basim.come_in(link) == "removed_from_group"
        assert [await amal.do(g.ChangeLink, link) for _ in range(2)] == ["", ""]
        await amal.until(lambda: amal.seen.link != link)
        assert [await basim.come_in(each) for each in (link, amal.seen.link)] == ["old_link", ""]


async def test_a_removal_that_a_crash_cut_short_is_finished(database, monkeypatch):
    async def crash(*_):
        pass

    async with gathered(database) as (cafe, amal, basim):
        hers, _ = await begin("chess", amal, basim)
        monkeypatch.setattr(departures.Departures, "run", crash)
        await amal.do(g.RemoveMember, 2)
        assert not hers.me.log.journal.ended
        await cafe.pass_time(departures.AGAIN_MS / 1_000)
        await amal.until(lambda: hers.me.log.journal.ended)


async def test_leaving_calls_off_a_cups_table(database):
    async with gathered(database) as (cafe, amal, basim):
        worker, counted = cafe.worker, []
        access = worker.venues.kinds["group"].check_access
        worker.venues.kinds["cup"] = VenueKind(access, lambda _, each: counted.append(each.result))
        now, seats = (
            await worker.clock.now(),
            [Reservation(e.line.player, e.name) for e in (amal, basim)],
        )
        plan = Arrangement(c.Venue("cup", amal.group.id), "chess", {}, DAY, seats, now + 60_000)
        room = await worker.database.write(lambda db: worker.venues.arrange(db, plan, now))
        table = await amal.go_to(CafeInvitation(room, "chess"))
        assert table.me.lobby.seats[0] == table.me.key
        await basim.do(g.LeaveGroup)
        await amal.until(lambda: counted)
        assert [(each.record, each.left) for each in counted] == [("", [1])]


async def test_ownership_passes_on_and_the_last_to_leave_ends_the_group(any_database):
    async with gathered(any_database, 3) as (cafe, amal, basim, dalia):
        link = amal.seen.link
        await amal.open_here("chess")
        assert [await amal.do(g.HandOver, each) for each in (9, 3, 3)] == ["member_gone", "", ""]
        assert await amal.do(g.SetTitle, "Mine") == "not_group_owner"
        assert await dalia.do(g.LeaveGroup) == await amal.do(g.LeaveGroup) == ""
        await basim.until(lambda: basim.seen.owner == 2 and len(basim.seen.members) == 1)
        assert (await dalia.come_in(link), dalia.number) == ("", 3)
        assert await dalia.do(g.LeaveGroup) == await basim.do(g.LeaveGroup) == ""
        assert await rows(cafe, "groups", "group_members", "tables") == [0, 0, 0]
        assert await amal.come_in(link) == "old_link"


async def test_erasing_leaves_no_name_talk_or_key(any_database):
    async with gathered(any_database) as (cafe, amal, basim):
        hers, _ = await begin("chess", amal, basim)
        await resign(amal, hers, basim)
        await say(amal, "A secret")
        await say(basim, "Hello")
        await amal.ask(c.Erase(), c.Erased)
        await basim.until(lambda: len(basim.group.lines) == len(basim.seen.members) == 1)
        assert (said(basim), basim.seen.owner) == ([("Basim", "Hello")], 2)
        found = await basim.answer(g.AskStandings(0, basim.group.id, 2))
        assert (found.ever, found.rivals) == ((("chess", 2, 1, 0, 0),), ())
        record = (await basim.answer(g.AskRecord(0, basim.group.id, 1))).record
        assert [each.name for each in Match.loads(record).players] == ["", "Basim"]
        kept = await cafe.worker.database.read(
            lambda db: str([db.execute(select(e)).all() for e in schema.metadata.sorted_tables])
        )
        assert not any(each in kept for each in ("Amal", "A secret", amal.line.player))


async def test_an_idle_group_expires(database, monkeypatch):
    monkeypatch.setattr("joodi_cafe.groups.service.EXPIRE_EVERY", 0.05)
    async with gathered(database, 1) as (cafe, amal):
        idle = amal.group
        await amal.create("Visited")
        for group in (idle, amal.group):
            group.unfollow()
        while await rows(cafe, "group_presence") != [0]:
            await asyncio.sleep(0.02)
        await cafe.pass_time((g.IDLE_DAYS - 1) * DAY)
        await amal.look_in(amal.group.id)
        assert await rows(cafe, "groups") == [2]
        await cafe.pass_time(2 * DAY)
        async with asyncio.timeout(20):
            while len(listed := (await amal.answer(g.ListGroups(0))).groups) > 1:
                await asyncio.sleep(0.02)
        assert [each.title for each in listed] == ["Visited"]


@pytest.mark.slow
async def test_who_is_here_stays_true_when_a_worker_is_killed(shared_database):
    with CafeProcess(database=shared_database) as doomed:
        async with (
            running_cafe(shared_database) as cafe,
            friends([cafe.url, doomed.url]) as (amal, _),
        ):
            await amal.until(lambda: here(amal) == ["Amal", "Basim"])
            doomed.process.kill()
            await amal.until(lambda: here(amal) == ["Amal"])


@pytest.mark.slow
async def test_the_last_places_go_to_no_more_than_fit_across_workers(shared_database):
    async with (
        running_cafe(shared_database) as one,
        running_cafe(shared_database) as other,
        friends(one.url, 1) as (amal,),
        AsyncExitStack() as stack,
    ):
        urls = [one.url, other.url] * 30
        crowd = [await stack.enter_async_context(Friend(url)) for url in urls]
        join = g.JoinGroup(0, amal.seen.link, "Ali")
        reasons = await asyncio.gather(*(each.refusal(join) for each in crowd))
        assert sorted(reasons) == [""] * 49 + ["group_full"] * 11
        await amal.until(lambda: len({each.name for each in amal.seen.members}) == 50)


async def test_odd_text_and_numbers_are_no_fault(any_database):
    odd = "هدى\0\ud800\u202e'; --"
    async with gathered(any_database, 1) as (_, amal):
        for request in [(g.SetName, odd), (g.SetTitle, odd), (g.SendLine, "ab" * 16, odd)]:
            assert await amal.do(*request) == ""
        await amal.until(lambda: amal.group.lines)
        assert {amal.seen.title, *said(amal)[0]} == {"هدى'; --"}
        for kind in (g.AskRecord, g.AskStandings, g.MarkRead, g.HandOver, g.RemoveMember):
            assert await amal.do(kind, 2**31 - 1) in ("", "match_gone", "member_gone")
            assert await amal.do(kind, 2**53) == "unreadable"
