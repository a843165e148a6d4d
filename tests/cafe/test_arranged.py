import pytest

from joodi.match import Match
from joodi.online.cafe import messages as c
from joodi.online.cafe.invitation import CafeInvitation
from joodi.online.cafe.pace import DAY
from joodi_cafe.referee import TableSetup
from joodi_cafe.referee.arranged import Reservation
from joodi_cafe.referee.results import MatchResult
from joodi_cafe.store import results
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


async def test_watchers_leave_room_for_the_players(database, monkeypatch):
    for module in ("joodi.online.server.state", "joodi_cafe.referee.arranged"):
        monkeypatch.setattr(f"{module}.MAX_PEOPLE", 3, raising=False)
    async with running_cafe(database) as cafe, CafeClient(cafe.url) as a, CafeClient(cafe.url) as b:
        invitation, _ = await arrange(cafe, a, b)
        async with CafeClient(cafe.url) as early, CafeClient(cafe.url) as late:
            tables = [await each.join(invitation, "Watcher") for each in (early, late)]
            tables += [await each.join(invitation) for each in (a, b)]
            assert [each.me.denied_reason or "" for each in tables] == ["", "full", "", ""]


async def test_nobody_waits_for_a_player_who_has_been_erased(database):
    async with running_cafe(database) as cafe, CafeClient(cafe.url) as a, CafeClient(cafe.url) as b:
        _, counted = await arrange(cafe, a, b)
        await b.ask(c.Erase(), c.Erased)
        await cafe.worker.venues.count_results()
        assert [(each.players, each.left) for each in counted] == [([a.line.player, ""], [1])]


async def test_a_result_that_cannot_be_counted_is_kept_and_holds_up_no_other(any_database):
    counted = []

    def count(db, taken):
        if taken.room == "faulty":
            raise KeyError(taken.room)
        counted.append(taken.room)

    def add(db):
        for room in ("faulty", "sound"):
            setup = TableSetup(room, "chess", 1, b"", c.Venue("cup", "a"))
            results.add(db, setup, MatchResult([], "", [], []), 0)

    async with running_cafe(any_database) as cafe:
        cafe.worker.venues.kinds["cup"] = VenueKind(None, count)
        await cafe.worker.database.write(add)
        await cafe.worker.venues.count_results()
        assert counted == ["sound"]
    async with running_cafe(any_database) as cafe:
        cafe.worker.venues.kinds["cup"] = VenueKind(None, lambda _, e: counted.append(e.room))
        await cafe.worker.venues.count_results()
        assert counted == ["sound", "faulty"]
