import asyncio
import subprocess
from functools import partial

import pytest
from sqlalchemy import select

from joodi.online.cafe import messages as c
from joodi.online.cafe import strangers as s
from joodi_cafe.errors import CafeError
from joodi_cafe.store.schema import metadata
from joodi_cafe.strangers import moderation, operator
from support.cafe import running_cafe
from support.cafe_client import verify
from support.cafe_process import JOODI
from support.strangers import Stranger, meet, move_once


@pytest.fixture(autouse=True)
def prompt(monkeypatch):
    monkeypatch.setattr(moderation, "POLL", 0.05)


async def holders(cafe, text):
    """The database's tables that have this text in a row."""

    def read(db):
        return {
            t.name for t in metadata.tables.values() if text in str(db.execute(select(t)).all())
        }

    return await cafe.worker.database.read(read)


async def test_a_banned_key_is_told_so_and_may_erase_all_but_the_ban(any_database):
    async with running_cafe(any_database) as cafe, Stranger(cafe.url) as b:
        write = cafe.worker.database.write
        async with Stranger(cafe.url) as a:
            key, seated = a.line.player, await meet("chess", a, b)
            await move_once(seated)
            for seat, (person, table) in enumerate(seated):
                await person.ask(s.Block(table.invitation.room, 1 - seat, True), s.Company)
            await seated[0][0].act(seated[0][1], "resign")
            await a.company(seated[0][1])
            await a.seek()
            assert {"ratings", "blocks", "names", "seekers"} <= await holders(cafe, key)
            await write(partial(operator.ban, key=key[:8].upper()))
            await a.until(lambda: not a.line.welcome)
        async with a:
            assert (await a.seek()).ended == s.BANNED
            assert (await a.ask(c.ListTables(), c.Problem)).reason == s.BANNED
            await a.ask(c.Erase(), c.Erased)
            assert await holders(cafe, key) == {"bans"} and not await holders(cafe, "Stranger A")
            assert (await a.seek()).ended == s.BANNED
            await write(partial(operator.unban, key=key))
            await a.until(lambda: not a.line.welcome)
        async with a:
            assert (await a.seek()).waiting == 1


async def test_a_cleared_name_leaves_its_tables_and_cannot_be_typed_again(any_database):
    async with running_cafe(any_database) as cafe, Stranger(cafe.url) as a, Stranger(cafe.url) as b:
        friends = await a.open("stranger a", "chess", 2, {})
        innocent = await a.open("Ali", "chess", 2, {})
        seated = await meet("chess", a, b)
        await move_once(seated)
        hers, his = (dict(seated)[each] for each in (a, b))
        await b.ask(s.Block(his.invitation.room, hers.me.log.seat, True), s.Company)
        await cafe.worker.database.write(partial(operator.clear_name, key=a.line.player))
        await b.until(lambda: not his.me.lobby.people[hers.me.key].name)
        await a.until(lambda: not friends.me.lobby.people[friends.me.key].name)
        assert innocent.me.lobby.people[innocent.me.key].name == "Ali"
        assert await holders(cafe, "Stranger A") == {"names"}
        await a.act(hers, "resign")
        await b.until(lambda: his.me.log.journal.ended)
        assert [each.finding for each in verify(his)] == ["verified"]
        assert (await a.seek(name="STRANGER.a 2")).ended == s.NAME_CLEARED
        assert (await a.seek(name="Ali")).waiting == 1
        await cafe.worker.database.write(partial(operator.clear_name, key=a.line.player))
        await a.until(lambda: a.search.ended == s.NAME_CLEARED)


@pytest.mark.parametrize(
    ("command", "key", "words"),
    [
        (operator.ban, "Ali", "hexadecimal"),
        (operator.ban, "abcdef01", "no key begins"),
        (operator.unban, "a" * 64, "not banned"),
        (operator.clear_name, "a" * 64, "no name"),
    ],
)
async def test_a_wrong_key_is_explained(database, command, key, words):
    async with running_cafe(database) as cafe:
        with pytest.raises(CafeError, match=words):
            await cafe.worker.database.write(partial(command, key=key))


@pytest.mark.slow
async def test_the_commands_work_while_the_cafe_runs(any_database, tmp_path):
    async def joodi(*words, where=("--database", any_database)):
        command = [*JOODI, "cafe", *words, *where]
        done = await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True)
        return done.stdout + done.stderr

    async with running_cafe(any_database) as cafe, Stranger(cafe.url) as a:
        key, search = a.line.player, await a.seek(name="أبو الشتايم")
        assert await joodi("find", "شتايم") == f"{key}  blocked by 0  أبو الشتايم\n"
        assert "Cleared" in await joodi("clear-name", key[:8])
        await a.until(lambda: search.ended == s.NAME_CLEARED)
        assert await joodi("ban", key) == f"Banned {key}\n"
        await a.until(lambda: not a.line.welcome)
        assert "banned, name cleared" in await joodi("find")
        assert await joodi("unban", key) == f"Unbanned {key}\n"
        assert await joodi("unban", key) == f"joodi: {key} is not banned\n"
        assert "no café at" in await joodi("find", where=("--data", str(tmp_path / "none")))
