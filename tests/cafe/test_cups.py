import asyncio
from contextlib import AsyncExitStack, asynccontextmanager

import pytest

from joodi.competition import Cup
from joodi.competition import cup as rules
from joodi.online.cafe import cups as r
from joodi.online.cafe import groups as g
from joodi.online.cafe import messages as c
from joodi.online.cafe.invitation import CafeInvitation
from support.cafe import to_act
from support.groups import Friend
from support.push_service import push_service
from tests.cafe.company import faultless, stored_text


def cup_of(person):
    found = person.seen.parts["cups"]
    return Cup.read(found[0]) if found else None


@asynccontextmanager
async def entered(database, size, game="chess", form="knockout", slow=False, options=None, **more):
    """On PostgreSQL there are two workers, and neighbours are on different ones."""
    async with AsyncExitStack() as stack:
        workers = range(1 + database.startswith("postgres"))
        cafes = [await stack.enter_async_context(faultless(database, **more)) for _ in workers]
        people = [
            await stack.enter_async_context(Friend(cafes[at % len(cafes)].url, f"Friend{at}"))
            for at in range(size)
        ]
        await people[0].create()
        assert await people[0].do(r.NewCup, game, options or {}, form, slow) == ""
        for each in people[1:]:
            await each.come_in(people[0].seen.link)
            assert await each.do(r.EnterCup, 1, True, 0) == ""
        yield cafes[0], people


async def drawn(people):
    assert await people[0].do(r.DrawCup, 1) == ""
    return await people[0].until(lambda: (cup := cup_of(people[0])).tables and cup)


def seated(cup, table, people):
    by_number = {each.number: each for each in people}
    sides = (cup.entrants[side] for side in table.sides)
    return [by_number[member] for pair in zip(*sides) for member in pair]


async def sit(cup, table, people):
    """Each player, with their device at the table, in seat order."""
    players = seated(cup, table, people)
    at = [(each, await each.join(CafeInvitation(table.room, cup.game))) for each in players]
    for person, own in at:
        await person.until(lambda own=own: own.me.log and own.me.log.view)
    assert [own.me.log.seat for _, own in at] == list(range(len(at)))
    return at


async def decided(person, fixture):
    return await person.until(lambda: cup_of(person).outcomes.get(fixture))


@pytest.mark.parametrize(
    ("form", "matches"), [("knockout", 4), pytest.param("round_robin", 10, marks=pytest.mark.slow)]
)
async def test_five_friends_play_a_cup_to_its_champion(any_database, form, matches):
    async with entered(any_database, 5, form=form) as (_, people):
        owner, best = people[0], people[3]
        await drawn(people)
        while (cup := cup_of(owner)).under_way:
            fixture, table = next(iter(cup.tables.items()))
            at = await sit(cup, table, people)
            loser, own = next(each for each in at if each[0] is not best)
            await loser.act(own, "resign")
            await decided(owner, fixture)
            for _, own in at:
                own.unfollow()
        assert [cup.entrants[each] for each in cup.schedule.champions] == [[best.number]]
        assert len(owner.seen.matches) == matches
        standings = await owner.answer(g.AskStandings(0, owner.group.id, 0))
        assert sum(each.won for each in standings.ever) == matches


async def test_only_its_organiser_or_the_owner_draws_and_one_cup_runs_at_a_time(database):
    async with entered(database, 3) as (cafe, (owner, other, _)):
        assert await other.do(r.DrawCup, 1) == "not_organiser"
        assert await other.do(r.CancelCup, 1) == "not_organiser"
        assert await other.do(r.NewCup, "tawli", {}, "knockout", False) == "cup_under_way"
        assert await owner.do(r.NewCup, "chess", {}, "knockout", False) == ""  # sent twice
        assert await owner.do(r.NewCup, "chess", {}, "round_robin", False) == "cup_under_way"
        cup = await drawn([owner])
        assert await owner.do(r.DrawCup, 1) == ""
        assert await other.do(r.EnterCup, 1, False, 0) == "cup_drawn"
        assert (cup_of(owner), len(cup.entrants)) == (cup, 3)
        async with Friend(cafe.url) as outsider:
            assert await outsider.refusal(r.EnterCup(0, owner.group.id, 1, True, 0)) == g.NOT_MEMBER
        assert await owner.do(r.CancelCup, 1) == ""
        for each in (owner, other):
            assert not (await each.ask(c.ListTables(), c.MyTables)).tables
        for bad in (
            ("go", {}, "knockout"),
            ("chess", {}, "swiss"),
            ("billiards", {"variant": "practice"}, "knockout"),
        ):
            assert await other.do(r.NewCup, *bad, False) == "bad_setup"
        assert await other.do(r.NewCup, "tawli", {}, "knockout", False) == ""


@pytest.mark.parametrize("slow", [False, True])
async def test_who_comes_goes_on_and_a_cup_that_nobody_plays_ends(database, slow):
    wait = rules.SLOW_WAIT if slow else rules.LIVE_WAIT
    async with entered(database, 4, slow=slow) as (cafe, people):
        cup = await drawn(people)
        await seated(cup, cup.tables[0], people)[1].join(
            CafeInvitation(cup.tables[0].room, "chess")
        )
        await cafe.pass_time(wait - 30)
        await cafe.worker.hosting.run_due()
        await cafe.worker.venues.count_results()
        assert not cup_of(people[0]).outcomes
        await cafe.pass_time(31)
        cup = await people[0].until(lambda: not (cup := cup_of(people[0])).under_way and cup)
        assert cup.outcomes == {0: (3, False), 1: (None, False)}
        assert cup.schedule.champions == [3]


async def test_a_slow_match_that_both_forget_is_lost_by_the_one_to_move(database):
    async with entered(database, 3, slow=True) as (cafe, people):
        cup = await drawn(people)
        (white, own), _ = await sit(cup, cup.tables[1], people)
        await white.act(own, "e2e4")
        await cafe.pass_time(rules.SLOW_TIMER + rules.SLOW_GRACE + 1)
        assert await decided(people[0], 1) == (cup.tables[1].sides[0], True)


async def test_one_who_goes_from_a_live_match_loses_it_and_gets_no_bot(database):
    async with entered(database, 3) as (cafe, people):
        cup = await drawn(people)
        (white, own), (_, gone) = await sit(cup, cup.tables[1], people)
        gone.unfollow()
        await white.until(lambda: own.away(gone.me.key))
        assert own.me.status.replace_at == (None, None)
        await cafe.pass_time(rules.LIVE_AWAY + 1)
        assert await decided(people[0], 1) == (cup.tables[1].sides[0], True)


async def test_a_drawn_knockout_match_gets_a_new_table(database):
    async with entered(database, 3) as (_, people):
        cup = await drawn(people)
        first = cup.tables[1]
        (white, own), (black, other) = await sit(cup, first, people)
        await white.act(own, "offer_draw")
        await black.act(other, "accept_draw")
        again = await people[0].until(lambda: (t := cup_of(people[0]).tables[1]) != first and t)
        assert again.sides == first.sides[::-1]


@pytest.mark.slow
async def test_partners_sit_opposite_and_a_pair_that_gives_up_loses(database):
    options = {"variant": "partners", "target": 101}
    async with entered(database, 6, "dominoes", options=options) as (_, people):
        assert await people[1].do(r.EnterCup, 1, True, people[4].number) == ""
        cup = await drawn(people)
        assert [people[4].number, people[1].number] in cup.entrants
        at = await sit(cup, cup.tables[1], people)
        for person, own in at[::2]:
            await person.act(own, "resign")
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("joodi_cafe.hosting.BOT_PAUSE", 0)
            while 1 not in cup_of(people[0]).outcomes:
                for person, own in at[1::2]:
                    if to_act(own):
                        await person.act(own, own.me.log.view.moves[0])
                await people[0].ask(c.Ping(), c.Pong)
        assert cup_of(people[0]).outcomes[1] == (cup.tables[1].sides[1], True)


@pytest.mark.parametrize("how", ["leaves", "erases"])
async def test_the_cup_goes_on_without_someone_who_goes(database, how):
    async with entered(database, 3) as (_, people):
        cup = await drawn(people)
        waiting = next(each for each in people if [each.number] == cup.entrants[0])
        await (waiting.do(g.LeaveGroup) if how == "leaves" else waiting.ask(c.Erase(), c.Erased))
        (white, own), (black, _) = await sit(
            cup, cup.tables[1], [p for p in people if p is not waiting]
        )
        await white.act(own, "resign")
        cup = await black.until(lambda: not (cup := cup_of(black)).under_way and cup)
        assert [cup.entrants[each] for each in cup.schedule.champions] == [[black.number]]


async def test_those_whose_match_is_ready_get_a_push(database):
    with push_service() as service:
        async with entered(database, 3, push_services=(service.url,)) as (cafe, people):
            for each in people:
                await each.ask(service.subscription(each.name), c.Subscribed)
            cup = await drawn(people)
            await people[0].until(lambda: not cafe.worker.push.waiting)
            route = "#/join/" + CafeInvitation(cup.tables[1].room, "chess").code()
            called = sorted((device, message["route"]) for device, _, message in service.received)
            assert called == sorted((e.name, route) for e in seated(cup, cup.tables[1], people))


async def test_a_watcher_does_not_cost_the_only_player_who_came_the_match(database):
    async with entered(database, 3) as (cafe, people):
        cup = await drawn(people)
        table = cup.tables[1]
        came, absent = seated(cup, table, people)
        [watcher] = set(people) - {came, absent}
        own = await came.join(invitation := CafeInvitation(table.room, "chess"))
        watched = await watcher.join(invitation, watcher.name)
        own.unfollow()
        await watcher.until(lambda: not watched.me.lobby.people[own.me.key].here)
        await cafe.pass_time(rules.LIVE_WAIT + 1)
        assert await decided(watcher, 1) == (table.sides[0], False)


async def test_the_owner_takes_over_from_an_organiser_who_leaves(database):
    async with entered(database, 3) as (_, (organiser, heir, other)):
        assert await organiser.do(g.HandOver, heir.number) == ""
        assert await organiser.do(g.LeaveGroup) == ""
        await other.until(lambda: other.seen.owner == heir.number and len(other.seen.members) == 2)
        assert cup_of(other).organiser == heir.number


async def test_no_table_opens_for_someone_who_is_being_erased(database):
    async with entered(database, 3, form="round_robin") as (cafe, people):
        cup = await drawn(people)
        [(fixture, table)] = cup.tables.items()
        following = cup.schedule.fixtures[fixture + 1].sides
        at = await sit(cup, table, people)
        gone = next(person for (person, _), side in zip(at, table.sides) if side in following)

        async def count(_):  # as the worker may, at any moment
            await cafe.worker.venues.count_results()

        erasers = cafe.worker.erasers
        erasers[:] = [step for each in erasers for step in (each, count)]
        await gone.ask(c.Erase(), c.Erased)
        assert gone.line.player not in stored_text(database)
        assert gone.name not in stored_text(database)


@pytest.mark.slow
async def test_a_pair_that_is_left_with_two_bots_need_not_play_on(database, monkeypatch):
    monkeypatch.setattr("joodi_cafe.hosting.BOT_PAUSE", 0)
    options = {"variant": "partners", "target": 101}
    async with entered(database, 6, "dominoes", options=options) as (_, people):
        cup = await drawn(people)
        at = await sit(cup, cup.tables[1], people)
        for person, own in (*at[::2], *at[1::2]):
            own.leave()
            await person.ask(c.ListTables(), c.MyTables)
        async with asyncio.timeout(120):
            while 1 not in cup_of(people[0]).outcomes:
                await people[0].ask(c.Ping(), c.Pong)
                await asyncio.sleep(0.2)
        assert cup_of(people[0]).outcomes[1] == (cup.tables[1].sides[1], True)
