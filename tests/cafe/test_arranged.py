import pytest

from joodi.match import Match
from joodi.online.cafe import messages as c
from joodi.online.cafe.invitation import CafeInvitation
from joodi.online.cafe.pace import DAY
from joodi_cafe.referee.arranged import Reservation
from joodi_cafe.venues import Arrangement, VenueKind
from support.cafe import running_cafe
from support.cafe_client import CafeClient, verify


async def arrange(cafe, *clients):
    """The table's invitation, and the list that its results are counted into."""
    counted, worker = [], cafe.worker

    async def anybody(player, venue):
        pass

    worker.venues.kinds["cup"] = VenueKind(anybody, lambda _, taken: counted.append(taken.result))
    now = await worker.clock.now()
    seats = [Reservation(each.line.player, f"Player {at}") for at, each in enumerate(clients)]
    plan = Arrangement(c.Venue("cup", "a"), "chess", {}, DAY, seats, now + 60_000)
    room = await worker.database.write(lambda db: worker.venues.arrange(db, plan, now))
    return CafeInvitation(room, "chess"), counted


async def test_an_arranged_table_seats_its_own_players_starts_and_counts_once(database):
    async with running_cafe(database) as cafe, CafeClient(cafe.url) as a, CafeClient(cafe.url) as b:
        invitation, counted = await arrange(cafe, a, b)
        [listed] = (await b.ask(c.ListTables(), c.MyTables)).tables
        assert (listed.standing, listed.others) == ("start", ["Player 0"])
        async with CafeClient(cafe.url) as other:
            watched = await other.join(invitation, "Watcher")
            assert watched.me.lobby.seats == [0, 0]
        his, hers = await b.join(invitation), await a.join(invitation)
        await a.until(lambda: hers.me.log and hers.me.log.view)
        assert hers.me.log.terms.keys == [hers.me.key, his.me.key]
        assert (hers.venue, hers.owner) == (("cup", "a"), "")
        await a.act(hers, "resign")
        assert [each.finding for each in verify(hers)] == ["verified"]
        await cafe.worker.venues.count_results()
        [result] = counted
        assert (result.players, result.winners) == ([a.line.player, b.line.player], [1])
        assert [each.name for each in Match.loads(result.record).players] == ["", ""]


@pytest.mark.parametrize("comes", [True, False])
async def test_an_arranged_table_closes_when_somebody_never_comes(database, comes):
    async with running_cafe(database) as cafe, CafeClient(cafe.url) as a, CafeClient(cafe.url) as b:
        invitation, counted = await arrange(cafe, a, b)
        if comes:
            await a.join(invitation)
        await cafe.pass_time(61)
        await a.until(lambda: counted)
        assert [(each.record, each.left) for each in counted] == [("", [1] if comes else [0, 1])]
        assert not (await b.ask(c.ListTables(), c.MyTables)).tables
