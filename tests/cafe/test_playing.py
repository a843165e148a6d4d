import random

import pytest

from joodi.engines.core.registry import GAMES
from joodi.online import messages as m
from joodi.online.cafe import messages as c
from joodi.online.cafe.pace import DAY
from support.cafe import play_to_end, running_cafe, take_turn
from support.cafe_client import CafeClient, verify
from support.probes import probe


@pytest.mark.parametrize("game", GAMES)
async def test_two_people_play_to_a_verified_end(any_database, game):
    async with (
        running_cafe(any_database) as cafe,
        CafeClient(cafe.url) as a,
        CafeClient(cafe.url) as b,
    ):
        hers = await a.open("Amal", game, 2, probe(game).SHORT["standard"])
        his = await b.join(hers.invitation, "Basim")
        hers.command(m.Start())
        await play_to_end([(a, hers), (b, his)])
        assert [each.finding for table in (hers, his) for each in verify(table)] == ["verified"] * 2


async def test_the_players_need_never_be_connected_together(database):
    rng = random.Random(1)
    async with running_cafe(database) as cafe:
        a, b = CafeClient(cafe.url), CafeClient(cafe.url)
        async with a:
            tables = {a: await a.open("Amal", "tawli", 2, {"target": 1}, DAY)}
        async with b:
            tables[b] = await b.join(tables[a].invitation, "Basim")
        verdicts = []
        while len(verdicts) < 2:
            for client in (a, b):
                async with client:
                    tables[client] = await client.reload(tables[client])
                    await take_turn(client, tables[client], rng)
                    verdicts += verify(tables[client])
        assert [each.finding for each in verdicts] == ["verified"] * 2
        async with a:
            [listed] = (await a.ask(c.ListTables(), c.MyTables)).tables
        assert (listed.standing, listed.others) == ("over", ["Basim"])


async def test_a_replaced_player_takes_the_seat_back_and_an_erased_one_is_gone(database, tmp_path):
    async with running_cafe(database) as cafe, CafeClient(cafe.url) as a:
        hers = await a.open("Amal", "dominoes", 2, {})
        async with CafeClient(cafe.url) as b:
            his = await b.join(hers.invitation, "Basim")
            hers.command(m.Start())
            await b.until(lambda: his.me.log and his.me.log.view)
        await a.until(lambda: hers.away(his.me.key))
        hers.command(m.HandToBot(1))
        await a.until(lambda: hers.me.log.left == [1])
        await take_turn(a, hers, random.Random(1))
        await a.until(lambda: hers.me.log.view.actor == 1 and hers.me.log.view.action != "leave")
        async with b:
            await b.until(lambda: his.me.replaced)
            his.me.take_seat_back()
            await a.until(lambda: not hers.me.log.left)
            await b.ask(c.Erase(), c.Erased)
        await a.until(lambda: hers.me.log.journal.ended)
        assert hers.me.log.view.result.reason == "abandoned"
        assert [each.finding for each in verify(hers)] == ["verified"]
        stored = b"".join(path.read_bytes() for path in tmp_path.iterdir())
        assert b"Amal" in stored
        assert b"Basim" not in stored
        assert b.line.player.encode() not in stored
