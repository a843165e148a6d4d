"""What the menu knows of online tables, and how long they are kept."""

import pytest

from joodi.online.lobby import MAX_PEOPLE
from joodi.storage import tables
from support.stores import Device

TABLE = tables.OnlineTable("room", "dominoes", "#/join/1abc", ["Ali", "Sara"])
CROWDED = TABLE._replace(names=[f"Guest {number}" for number in range(MAX_PEOPLE)])


def seated_at(table, live=True, company=True):
    device = Device()
    device.store.put("online.room", "keys")
    tables.list_table(device.store, table, "standard", live, company)
    return device


@pytest.fixture
def wait(monkeypatch):
    start = tables.now()
    monkeypatch.setattr(tables, "now", lambda: start)
    return lambda hours: monkeypatch.setattr(tables, "now", lambda: start + hours * 3_600_000)


def test_a_full_table_is_in_the_menu():
    device = seated_at(CROWDED)

    assert (tables.live_tables(device.store), device.warnings) == ([CROWDED], [])


def test_a_crowded_table_that_was_set_aside_as_damaged_comes_back():
    stored = seated_at(CROWDED).stored
    stored["joodi.damaged.table.room.0badf00d"] = stored.pop("joodi.table.room")
    stored["joodi.damaged.table.other.0badf00d"] = "{"
    device = Device(stored)

    assert tables.live_tables(device.store) == [CROWDED]
    assert device.store.keys("damaged.") == ["damaged.table.other.0badf00d"]


def test_a_table_of_a_later_game_is_left_as_it_is():
    device = seated_at(TABLE._replace(game="later"))
    before = dict(device.stored)

    assert tables.live_tables(device.store) == []
    assert (device.warnings, device.stored) == (["newer"], before)


def test_a_finished_table_stays_in_the_menu_for_the_evening_if_others_sit_at_it(wait):
    shared, deserted = seated_at(TABLE, live=False), seated_at(TABLE, False, False)

    wait(11)
    assert (tables.live_tables(shared.store), tables.live_tables(deserted.store)) == ([TABLE], [])
    wait(12)
    assert tables.live_tables(shared.store) == []


def test_a_table_that_was_left_is_out_of_the_menu_and_kept_for_three_days(wait):
    device = seated_at(TABLE)

    tables.begin_leaving(device.store, TABLE.room, TABLE.game)
    wait(71)
    [pending] = tables.pending_leaves(device.reopened().store)
    assert device.store.text(f"online.{pending.slot}") == "keys"
    assert (tables.live_tables(device.store), device.store.text("online.room")) == ([], None)

    wait(72)
    assert (tables.pending_leaves(device.store), device.stored) == ([], {})
