import pytest

from joodi.engines.core.registry import GAMES, variants
from joodi.online import messages as m
from joodi.online.cafe import messages as c
from joodi.online.cafe.pace import DAY
from joodi.online.server.state import REMATCH_WAIT_MS
from support.cafe import take_turn
from support.probes import probe
from tests.cafe.company import Person, at_cafe, begin, faultless, finish, on_turn, resign, wait

TABLES = [
    pytest.param(game, name, seats, marks=() if name == "partners" else pytest.mark.slow)
    for game in GAMES
    for name, rules in variants(game).items()
    for seats in rules.seat_counts
    if not rules.solo
]


@pytest.mark.parametrize("game", GAMES)
async def test_two_people_play_each_game_and_verify_it(any_database, game):
    async with at_cafe(any_database, game) as (_, *people):
        for _ in range(1 if game == "billiards" else 6):  # where any shot may end the match
            assert await (await on_turn(*people))[0].play() == ""
        await resign(*people)


@pytest.mark.parametrize(("game", "variant", "seats"), TABLES)
@pytest.mark.usefixtures("quick_bots")
async def test_every_table_is_played_to_its_end_with_bots(database, game, variant, seats):
    options, people = {**probe(game).SHORT[variant], "variant": variant}, min(2, seats - 1)
    table = {"people": people, "seats": seats, "start": False}
    async with at_cafe(database, game, options, **table) as (_, *people):
        for seat in range(len(people), seats):
            assert await people[0].command(m.SetBot(seat, 2)) == ""
        await begin(*people)
        await finish(*people)
        assert people[0].log.view.result.reason not in ("resign", "flag", "abandoned")


@pytest.mark.parametrize(
    ("game", "seats", "options", "timer"),
    [
        ("billiards", 2, {"variant": "practice"}, 0),
        ("chess", 3, {}, 0),
        ("chess", 2, {"clock": "5+0"}, DAY),
        ("chess", 2, {"colour": "red"}, 0),
        ("cricket", 2, {}, 0),
    ],
)
async def test_a_table_that_cannot_be_played_is_not_opened(database, game, seats, options, timer):
    async with faultless(database) as cafe, Person(cafe.url) as amal:
        assert (await amal.open("Amal", game, seats, options, timer)).problem == "bad_setup"
        assert await amal.standing() == ""


async def test_the_players_need_never_be_connected_together(any_database):
    async with faultless(any_database) as cafe:
        people = amal, basim = Person(cafe.url, "Amal"), Person(cafe.url, "Basim")
        async with amal:
            await amal.open("Amal", "tawli", 2, {}, DAY)
            await amal.go()
        async with basim:
            await basim.join(amal.table.invitation, "Basim")
        turns = 0
        for each in people * 3:
            async with each:
                await each.reload(each.table)
                turns += bool(await take_turn(each, each.table, each.rng))
        assert turns >= 5
        async with amal:
            await resign(amal)
        async with basim:
            assert await basim.standing() == "result"
            assert await basim.verdicts() == ["verified"]
            [listed] = (await basim.ask(c.ListTables(), c.MyTables)).tables
        assert (listed.standing, listed.others, listed.timer) == ("over", ["Amal"], DAY)


async def test_the_owner_leaves_and_the_next_player_has_the_table(database):
    async with at_cafe(database, "chess", people=3, seats=2, start=False) as (_, amal, *rest):
        basim, dalia = rest
        amal.table.leave()
        await amal.until(lambda: amal.table.has_left)
        await basim.until(lambda: basim.table.owner == basim.me.key)
        assert await amal.command(m.Lock(True)) == "not_owner"
        await begin(basim, dalia)
        await resign(dalia, basim)
        assert await amal.standing() == ""


async def test_a_match_goes_on_while_its_owner_is_away(database):
    async with at_cafe(database, "chess", people=3, seats=2, start=False) as (_, amal, *rest):
        amal.table.leave()
        await amal.until(lambda: amal.table.has_left)
        black, white = rest
        await black.go()
        await white.until(lambda: white.me.status.may_start)
        await begin(white)
        assert await white.play("e2e4") == ""
        await black.come()
        assert black.actions[-1] == "e2e4"


async def test_a_rematch_has_fresh_shares_and_other_dice(database):
    async with at_cafe(database, "tawli") as (_, amal, basim):
        ends = []
        for _ in range(2):
            await resign(amal, basim)
            ends.append(amal.log.journal.events[-1])
            for each in (amal, basim):
                each.me.ask_rematch()
                await each.synced()
            await amal.until(lambda: not amal.ended)
        shares = [share for end in ends for share in (end.action, *end.shares)]
        assert len(set(shares)) == 6
        assert sorted(amal.me.lobby.wins) == [0, 2]


async def test_no_rematch_starts_against_a_player_who_went_without_asking_for_one(database):
    async with at_cafe(database, "chess") as (cafe, amal, basim):
        await resign(basim, amal)
        await basim.go()
        amal.me.ask_rematch()
        await amal.synced()
        await wait(cafe, REMATCH_WAIT_MS / 1_000 + 1)
        await amal.until(lambda: amal.me.lobby.match != amal.log.journal.id or not amal.ended)
        assert (amal.me.lobby.match, amal.me.status.absent) == ("", (basim.me.key,))
        assert await amal.command(m.Start()) == "someone_absent"


async def test_at_a_slow_table_each_asks_for_the_rematch_in_their_own_time(database):
    async with at_cafe(database, "chess", timer=DAY) as (cafe, amal, basim):
        await resign(basim, amal)
        await basim.go()
        amal.me.ask_rematch()
        await amal.go()
        await wait(cafe, 2 * DAY)
        await basim.come()
        assert await basim.standing() == "rematch"
        basim.me.ask_rematch()
        await basim.synced()
        assert await basim.standing() == "turn"


async def test_a_result_that_was_missed_arrives_even_after_the_next_match_began(any_database):
    async with at_cafe(any_database, "chess", timer=DAY) as (_, amal, basim):
        assert await amal.play("e2e4") == ""
        await basim.go()
        await resign(amal)
        assert await amal.command(m.Reopen()) == ""
        await begin(amal)
        await amal.go()
        await basim.come()
        await basim.reload(basim.table)
        assert (basim.me.previous.view.result.winners, basim.ended) == ((1,), False)
        assert await basim.verdicts() == ["verified"]
        await basim.reload(basim.table)
        assert await basim.verdicts() == []


async def test_talk_the_result_and_the_closing_all_wait_for_one_who_is_away(any_database):
    async with at_cafe(any_database, "chess") as (cafe, amal, basim):
        await basim.go()
        await resign(amal)
        amal.me.say("good_game")
        await amal.synced()
        assert await amal.command(m.Close()) == ""
        await amal.go()
        await wait(cafe, 10 * DAY)
        await basim.come()
        assert [(each.text, each.missed) for each in basim.me.talk] == [("good_game", True)]
        assert (basim.me.denied_reason, await basim.verdicts()) == ("closed", ["verified"])
        assert await basim.standing() == ""


async def test_talk_is_heard_once_across_reloads(database):
    async with at_cafe(database, "chess") as (cafe, amal, basim):
        for phrase in ("hello", "oops"):
            amal.me.say(phrase)
            await wait(cafe, 0, amal)
            await basim.reload(basim.table)
            await wait(cafe, 2)
        assert [each.text for each in basim.me.talk] == ["hello", "oops"]


async def test_two_devices_of_one_player_share_the_seat(database):
    async with (
        at_cafe(database, "chess") as (cafe, phone, basim),
        Person(cafe.url, seed=phone.line.seed) as laptop,
    ):
        await laptop.join(phone.table.invitation)
        assert (laptop.log.seat, len(laptop.me.lobby.people)) == (0, 2)
        for each, action in ((phone, "f2f3"), (laptop, "e2e4")):
            each.me.act(action)  # both before either has heard
            each.table.settle()
        await phone.synced()
        assert sorted([phone.refusal(), (await laptop.synced()).refusal()]) == ["", "stale"]
        await phone.go()
        assert not (await basim.synced()).table.away(laptop.me.key)
        await resign(laptop, basim)
        await phone.come()
        assert await phone.verdicts() == ["verified"]


async def test_a_long_match_arrives_in_parts_and_a_cut_loses_none_of_them(database, monkeypatch):
    monkeypatch.setattr("joodi_cafe.hosted.PER_FRAME", 5)
    async with at_cafe(database, "tawli") as (cafe, amal, basim):
        for _ in range(10):
            await (await on_turn(amal, basim))[0].play()
        await amal.synced()
        laptop, whole = Person(cafe.url, seed=amal.line.seed), len(amal.actions)
        receive = laptop.line.receive

        def until_cut(text):
            cut = laptop.tables and laptop.log and laptop.actions
            return None if cut and "from_table" in text else receive(text)

        laptop.line.receive = until_cut
        async with laptop:
            await laptop.join(amal.table.invitation)
            assert 0 < len(laptop.actions) < whole
            laptop.line.receive = receive
            await laptop.reload(laptop.table)
            await resign(laptop, basim)


async def test_the_list_has_first_the_tables_that_wait_for_the_player(database):
    async with at_cafe(database, "chess", timer=DAY) as (cafe, amal, _):
        await wait(cafe, 3_600)
        await amal.open("Amal", "tawli", 2, {})
        first, second = (await amal.ask(c.ListTables(), c.MyTables)).tables
        assert [(each.game, each.standing) for each in (first, second)] == [
            ("chess", "turn"),
            ("tawli", "lobby"),
        ]
        assert (round(first.left_ms / 3_600_000), second.left_ms) == (23, None)
