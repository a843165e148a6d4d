from joodi.online.cafe import messages as c
from support.groups import begin, friends
from tests.cafe.company import faultless


async def test_a_watcher_who_has_gone_makes_room_at_a_full_table(database, monkeypatch):
    for module in ("joodi.online.server.state", "joodi_cafe.referee.group_table"):
        monkeypatch.setattr(f"{module}.MAX_PEOPLE", 3, raising=False)
    async with faultless(database) as cafe, friends(cafe.url, 4) as (one, other, early, late):
        table, _ = await begin("chess", one, other)
        watched = await early.go_to(table.invitation, watching=True)
        assert await late.refusal(late.group.go_to(table.invitation.room, True)) == "table_full"
        watched.unfollow()
        await one.until(lambda: not table.me.lobby.people[watched.me.key].here)
        assert (await late.go_to(table.invitation, watching=True)).me.lobby
        assert not (await early.ask(c.ListTables(), c.MyTables)).tables
