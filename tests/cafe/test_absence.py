"""Timers, clocks, and what those who remain may do about someone who is away."""

import pytest

from joodi import Match
from joodi.online import messages as m
from joodi.online.cafe import messages as c
from joodi.online.cafe.pace import CLAIM_AFTER, DAY, NO_LIMIT, NO_LIMIT_AFTER, REPLACE_AFTER
from joodi.online.journal import ACT, STAND_IN
from tests.cafe.company import Person, at_cafe, audited, faultless, on_turn, outcome, resign, wait

MARGIN = 10  # s


@pytest.mark.usefixtures("quick_bots")
async def test_the_computer_moves_for_one_who_lets_the_turn_timer_run_out(database):
    async with at_cafe(database, "chess", timer=60) as (cafe, amal, basim):
        await wait(cafe, 60 - MARGIN, basim)
        assert len(basim.actions) == 2
        await wait(cafe, MARGIN)
        await basim.until(lambda: basim.log.view.turn == 1)
        assert (basim.log.journal.events[-1].kind, basim.log.left) == (STAND_IN, [])
        await resign(amal, basim)


async def test_a_flag_falls_with_nobody_at_the_table(any_database):
    async with at_cafe(any_database, "chess", {"clock": "5+0"}) as (cafe, amal, basim):
        await amal.play("e2e4")
        for each in (amal, basim):
            await each.go()
        async with Person(cafe.url, seed=amal.line.seed) as lister:  # which enters no table

            async def standing():
                return (await lister.ask(c.ListTables(), c.MyTables)).tables[0].standing

            await wait(cafe, 300 - MARGIN)
            assert await standing() == "waiting"
            await wait(cafe, MARGIN)
            assert "result" in [await standing() for _ in range(50)]
        await amal.come()
        assert outcome(amal) == ((0,), "flag")


async def test_a_timed_match_does_not_start_against_someone_who_is_away(database):
    async with at_cafe(database, "chess", timer=30, start=False) as (_, amal, basim):
        await basim.go()
        assert await amal.command(m.Start()) == "someone_absent"


@pytest.mark.parametrize(
    ("timer", "allowed"),
    [(0, CLAIM_AFTER), (DAY, DAY), (3 * DAY, 3 * DAY), (NO_LIMIT, NO_LIMIT_AFTER)],
)
async def test_the_win_can_be_claimed_only_once_the_time_is_up(database, timer, allowed):
    async with at_cafe(database, "chess", timer=timer, people=3, seats=2) as (cafe, *people):
        amal, basim, watcher = people
        await amal.go()
        await wait(cafe, allowed - MARGIN)
        assert await basim.command(c.Claim(0)) == "not_absent"
        await wait(cafe, MARGIN)
        assert await watcher.command(c.Claim(0)) == "not_absent"
        assert await basim.command(c.Claim(1)) == "not_absent"
        assert await basim.command(c.Claim(0)) == ""
        await amal.come()
        for each in (amal, basim):
            assert outcome(each) == ((1,), "abandoned")


async def hours_left(*people):
    """By each one's table, and by their list of tables."""
    lists = [(await each.ask(c.ListTables(), c.MyTables)).tables[0] for each in people]
    shown = [1_000 * DAY - each.table.elapsed for each in people]
    return {round(ms / 3_600_000) for ms in (*shown, *(each.left_ms for each in lists))}


async def test_an_offer_gains_no_time_at_a_slow_table_and_a_move_does(database):
    async with at_cafe(database, "chess", timer=DAY) as (cafe, amal, basim):
        await wait(cafe, DAY // 4)
        assert await amal.play("e2e4") == ""
        assert await hours_left(amal, basim) == {24}
        await wait(cafe, DAY // 2)
        assert (await basim.play("offer_draw"), await amal.play("decline_draw")) == ("", "")
        assert await hours_left(amal, basim) == {12}
        for each in (amal, basim):
            await each.go()
        await wait(cafe, DAY // 2 - MARGIN)
        await amal.come()
        assert await amal.command(c.Claim(1)) == "not_absent"
        await wait(cafe, MARGIN)
        assert await amal.command(c.Claim(1)) == ""


async def test_a_slow_turn_of_several_steps_has_one_limit_which_outlasts_a_restart(database):
    async with at_cafe(database, "fifty_one", timer=DAY) as (cafe, *people):
        first, second = await on_turn(*people)
        while first.log.view.turn == first.log.seat:
            await first.play()
        await wait(cafe, DAY // 2)
        assert await second.play("draw") == ""
        assert await hours_left(first, second) == {12}
    async with faultless(database) as cafe, Person(cafe.url, seed=first.line.seed) as back:
        await back.join(first.table.invitation)
        assert await hours_left(await back.synced()) == {12}


@pytest.mark.parametrize("timer", [0, DAY, NO_LIMIT])
async def test_nothing_is_claimed_from_one_who_waits_for_the_other(database, timer):
    async with at_cafe(database, "chess", timer=timer) as (cafe, amal, basim):
        await basim.go()
        await wait(cafe, 20 * DAY)
        assert await amal.command(c.Claim(1)) == "not_absent"


async def test_coming_back_ends_an_absence(database):
    async with at_cafe(database, "chess") as (cafe, amal, basim):
        await amal.go()
        await wait(cafe, CLAIM_AFTER)
        await amal.come()
        for command in (c.Claim(0), m.HandToBot(0)):
            assert await basim.command(command) == "not_absent"


@pytest.mark.usefixtures("quick_bots")
async def test_a_replaced_player_sees_no_hand_until_they_take_the_seat_back(any_database):
    async with at_cafe(any_database, "fifty_one", people=3) as (cafe, *people):
        absent, *rest = await on_turn(*people)
        guest, seat = rest[-1], absent.log.seat
        await absent.go()
        await wait(cafe, REPLACE_AFTER - MARGIN)
        assert await guest.command(m.HandToBot(seat)) == "not_absent"
        await wait(cafe, CLAIM_AFTER)
        assert await guest.command(c.Claim(seat)) == "not_absent"  # only one of two can be
        assert await guest.command(m.HandToBot(seat)) == ""
        await guest.until(lambda: guest.log.view.turn != seat)
        await absent.come()
        assert (absent.me.replaced, absent.log.view.seat) == (True, None)
        assert await absent.standing() == "replaced"
        absent.me.take_seat_back()
        await absent.reload(absent.table)  # before it was sent, or after
        absent.me.take_seat_back()
        await absent.synced()
        assert (absent.log.view.seat, absent.actions.count("return")) == (seat, 1)
        while (first := (await on_turn(*people))[0]) is not absent:
            await first.play()
        assert await absent.play() == ""
        assert absent.log.journal.events[-1].kind == ACT


async def test_a_match_with_a_return_and_a_claim_verifies_and_is_a_record(database):
    async with at_cafe(database, "chess") as (cafe, amal, basim):
        await basim.go()
        assert await amal.command(m.HandToBot(1)) == ""  # the owner need not wait
        await basim.come()
        basim.me.take_seat_back()
        await basim.go()
        await amal.play("e2e4")
        await wait(cafe, CLAIM_AFTER)
        assert await amal.command(c.Claim(1)) == ""
        log = Match.loads(audited(amal).dumps()).record.log
        assert [each.action for each in log] == ["leave", "return", "e2e4", "abandoned"]


@pytest.mark.parametrize("how", ["resigned", "left", "removed", "never replaced"])
async def test_only_one_who_was_replaced_takes_a_seat_back(database, how):
    async with at_cafe(database, "fifty_one", people=3) as (_, amal, basim, _):
        if how == "resigned":
            await basim.play("resign")
        elif how == "left":
            await basim.send(m.Bye())
            basim.table.join("Basim")
        elif how == "removed":
            await amal.command(m.Remove(basim.me.key))
        await basim.synced()
        assert not basim.me.replaced
        await basim.send(basim.signed("return"))
        assert "return" not in (await amal.synced()).actions


async def test_a_result_that_the_device_could_not_store_is_kept_for_its_next_visit(database):
    async with at_cafe(database, "chess") as (cafe, amal, basim):
        await amal.play("resign")
        await basim.until(lambda: basim.ended)
        basim.me.mark_filed(basim.log, stored=False)
        assert await amal.command(m.Reopen()) == ""
        await basim.go()
        async with Person(cafe.url, seed=basim.line.seed) as back:
            await back.join(amal.table.invitation)
            assert await back.verdicts() == ["verified"]


async def test_a_move_made_offline_is_not_played_once_another_device_has_taken_that_turn(database):
    async with at_cafe(database, "chess", timer=DAY) as (cafe, amal, basim):
        await amal.go()
        amal.me.act("h2h4")
        amal.table.settle()
        async with Person(cafe.url, seed=amal.line.seed) as laptop:
            await laptop.join(amal.table.invitation)
            assert (await laptop.play("e2e4"), await basim.play("e7e5")) == ("", "")
        await amal.come()
        assert (amal.actions[2:], amal.refusal()) == (["e2e4", "e7e5"], "stale")
