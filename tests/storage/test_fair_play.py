import pytest

from joodi import Match
from joodi.online.cafe import messages
from joodi.playback.cafe_list import KnownTables
from joodi.storage import fair_play
from joodi.storage.entries import BY_LINK, PLAYER, TABLE, StoredSeat, TableSummary
from joodi.storage.fair_play import QUICK_MS, SLOW_MS, closed_by, remote_match
from joodi.storage.saved import CONTINUED, Saved
from joodi.storage.tables import now
from support.stores import Device

FEN = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"


def at_table(age=0, live=True, until=None):
    device = Device()
    summary = TableSummary("chess", "standard", "#/join/a", ["A"], now() - age, live, True, until)
    device.store.write(TABLE.at("a"), summary)
    return device


def by_link(key="abc", names=("A", "B"), turn=0, age=0):
    device, head = Device(), (key, "chess", "standard", list(names), 0, "5e" * 32, "code")
    device.store.write(BY_LINK.at(key), StoredSeat(*head, turn, "", "", False, now() - age))
    return device


def test_a_table_counts_only_while_its_match_is_being_played():
    assert remote_match(at_table(until=now() + QUICK_MS).store, "chess") == "#/join/a"
    assert remote_match(at_table().store, "chess") == "#/join/a"  # as an earlier release stored it
    assert remote_match(at_table().store, "tawli") is None
    lobby, silent = at_table(until=0), at_table(until=now() - 1)
    for device in (lobby, silent, at_table(live=False), at_table(age=QUICK_MS + 1)):
        assert remote_match(device.store, "chess") is None
    assert [fair_play.patience(it) for it in (0, 60, 86_400)] == [QUICK_MS, QUICK_MS, SLOW_MS]


def test_a_match_by_link_counts_from_its_first_answer_until_it_ends_or_falls_silent():
    assert remote_match(by_link(age=SLOW_MS // 2).store, "chess") == "#/link/abc"
    for device in (by_link(names=("A", "")), by_link(turn=None), by_link(age=SLOW_MS + 1)):
        assert remote_match(device.store, "chess") is None


@pytest.mark.parametrize(
    ("standing", "idle", "route"),
    [("waiting", 0, "#/online"), ("lobby", 0, None), ("over", 0, None), ("waiting", SLOW_MS, None)],
)
def test_a_cafe_table_counts_though_it_was_opened_on_another_device(standing, idle, route):
    store = Device().store
    store.write(PLAYER, "5e" * 32)
    listed = messages.Listed("a" * 32, "chess", "standard", standing, ["B"], 86_400, None, idle)
    KnownTables(store, "me").update(messages.MyTables([listed]), 60)
    assert remote_match(store, "chess") == route


def test_only_unfinished_matches_that_began_elsewhere_are_closed():
    device, over = at_table(), Match.new("chess")
    over.play("resign")
    add, receive = device.library.add, device.library.receive
    elsewhere = [
        receive(Match.new("chess"))[0],
        add(Match.new("chess", position=FEN)),
        add(Match.new("chess"), Saved("", origin=CONTINUED)),
    ]
    assert {closed_by(device.store, saved) for saved in elsewhere} == {"#/join/a"}
    assert {closed_by(Device().store, saved) for saved in elsewhere} == {None}
    others = [add(Match.new("chess")), receive(over)[0], receive(Match.new("tawli"))[0]]
    assert {closed_by(device.store, saved) for saved in others} == {None}


def test_a_copy_of_a_match_by_link_stays_closed_when_it_is_resigned():
    copy = Match.new("chess")
    copy.play("resign")
    device = by_link(copy.id)
    assert closed_by(device.store, device.library.receive(copy)[0]) == f"#/link/{copy.id}"
