"""A device of another release is asked to update, and never reports cheating."""

import json
from pathlib import Path

import pytest
from sqlalchemy import update

from joodi import Match, RecordError
from joodi.engines.chess import PLUGIN as CHESS
from joodi.online.cafe import messages as c
from joodi.online.cafe.table import CafeTable
from joodi.online.cafe.wire import VIEWS_VERSION
from joodi.online.client_log import mark
from joodi.online.fields import compact, digest
from joodi_cafe.store import schema
from support.cafe_client import verify
from tests.cafe.company import Person, at_cafe, audited, begin, resign
from tests.playouts import tables

VIEWS = Path(__file__).parents[1] / "samples" / "cafe" / "views.json"


def views_hash(match):
    seats = (None, *range(match.seats))
    return digest([mark(match.view(seat, at)) for at in range(len(match.steps)) for seat in seats])


@pytest.mark.parametrize("game", sorted({game for game, *_ in tables()}))
def test_no_view_changes_without_a_new_version(game):
    """If one must change, raise VIEWS_VERSION and put it in the sample with the new hashes."""
    sample = json.loads(VIEWS.read_text())
    matches = [each for each in sample["matches"] if each["game"] == game]
    assert matches
    found = [views_hash(Match.loads(each["link"]))[:16] for each in matches]
    assert (VIEWS_VERSION, found) == (sample["version"], [each["views"] for each in matches])


async def test_a_device_with_other_views_is_asked_to_update(database, monkeypatch):
    async with at_cafe(database, "dominoes") as (_, amal, basim):
        monkeypatch.setattr("joodi_cafe.table_requests.VIEWS_VERSION", VIEWS_VERSION + 1)
        await basim.go()
        await resign(amal)
        await basim.come()
        assert (basim.table.outdated, verify(basim.table)) == (True, [])


async def test_after_the_update_the_match_is_fetched_anew_and_verifies(database):
    async with at_cafe(database, "dominoes") as (_, amal, basim):
        stored = json.loads(basim.stored[basim.room])
        stored["me"]["versions"][1] = VIEWS_VERSION - 1
        stored["me"]["witness"][2][1] = ["0" * 32]  # the deal, as that release saw it
        basim.stored[basim.room] = compact(stored)
        await basim.reload(basim.table)
        await resign(amal, basim)


async def test_a_table_under_later_rules_asks_the_device_to_update(database, monkeypatch):
    rules = CHESS.variants["standard"]
    with monkeypatch.context() as later:
        later.setattr(rules, "version", rules.version + 1)
        async with at_cafe(database, "chess") as (_, amal, basim):
            await basim.go()
            await resign(amal)
    older = Person("", seed=basim.line.seed)
    frames = [each for each in amal.frames if '"from_table"' in each or '"entered"' in each]
    table = CafeTable.visit(older.line, lambda _: None, amal.table.invitation)
    older.line.welcome = next(each for each in amal.replies if isinstance(each, c.Welcome))
    table.follow()
    for frame in frames:
        older.line.receive(frame)
    assert (table.outdated, table.me.log, verify(table)) == (True, None, [])


async def test_a_table_keeps_the_rules_that_it_was_opened_under(database):
    async with at_cafe(database, "chess", start=False) as (cafe, amal, basim):
        for each in (amal, basim):
            await each.go()
        await cafe.worker.database.write(
            lambda db: db.execute(update(schema.tables).values(rules=1))
        )
        for each in (amal, basim):
            await each.come()
        await begin(amal, basim)
        await resign(amal, basim)
        assert audited(basim).record.rules == 1 < CHESS.variants["standard"].version


async def test_a_table_stored_by_a_later_release_is_left_alone(database):
    async with at_cafe(database, "chess") as (_, amal, _):
        later = compact({**json.loads(amal.stored[amal.room]), "format": 2})
        with pytest.raises(RecordError, match="newer_version"):
            CafeTable.resume(amal.line, print, later)
