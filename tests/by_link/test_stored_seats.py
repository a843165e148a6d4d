"""A seat in storage: reloads, two tabs, full storage, backups and the history."""

import json
from pathlib import Path

import pytest

from joodi import Match, RecordError
from joodi.by_link import Seat
from joodi.match.link import ROUTE
from joodi.playback import by_link as playback
from joodi.playback.by_link import MatchByLink, open_seat, save_new_seat, save_seat
from joodi.storage.backup import merge, read_backup, write_backup
from joodi.storage.by_link import stored_seats, under_way
from support.by_link import Circle, copy_of, deliver
from support.stores import Device

SAMPLE = Path(__file__).parents[1] / "samples/by-link.json"


def holding(seat):
    device = Device()
    save_new_seat(device.store, seat)
    return device


def table(device):
    [stored] = stored_seats(device.store)
    return MatchByLink(*open_seat(device.store, stored.key), device.store, bots=None)


def log(device):
    return [entry.action for entry in table(device.reopened()).match.record.log]


def restore(device, backup):
    return list(merge(read_backup(backup.encode()), device.store))


def test_the_link_shows_once_the_table_rests_and_the_menu_knows_whether_it_was_sent():
    device = holding(Seat.invite("Ali", "chess"))
    source = table(device)

    def listed():
        return [(each.turn, each.link) for each in under_way(device.reopened().store)]

    source.idle()
    assert (source.link, listed()) == (None, [(0, "")])
    source.play("e2e4", 0)
    assert source.link is None
    source.idle()
    assert listed() == [(1, "unsent")]
    source.mark_sent(source.link)
    assert listed() == [(1, "sent")]


def test_a_finished_match_is_in_the_history_and_listed_until_its_last_link_is_sent(monkeypatch):
    circle = Circle("chess")
    circle.exchange(2)
    device = holding(circle.holder)
    source = table(device)
    source.play("resign", 0)
    [done] = device.library.history()
    assert done.seated
    assert (done.winners, len(under_way(device.store))) == ([1], 1)
    source.mark_sent(source.stored.code)
    assert under_way(device.store) == []

    monkeypatch.setattr(playback, "KEPT_AFTER_END", -1000)
    save_new_seat(device.store, Seat.invite("Ali", "tawli"))
    assert [each.game for each in stored_seats(device.store)] == ["tawli"]
    assert device.library.history() == [done]


def test_a_tab_that_is_behind_follows_and_cannot_play_the_turn_again():
    device = holding(Seat.invite("Ali", "chess"))
    first, second = table(device), table(device.other_tab())
    first.play("e2e4", 0)
    second.play("d2d4", 0)
    assert (log(device), second.stored.code) == (["e2e4"], first.stored.code)


@pytest.mark.parametrize("where", ["after a reload", "in another tab"])
def test_a_shot_that_has_begun_cannot_be_taken_again(where):
    circle = Circle("billiards")
    while not circle.holder.holds_turn:
        circle.exchange()
    device = holding(circle.holder)
    first, second = table(device), table(device.other_tab())
    first.begin("shoot 9000 1 0 0")
    if where == "in another tab":
        second.follow()
        second.begin("shoot 0 500 0 0")

    assert [each.split(" = ")[0] for each in log(device) if "shoot" in each] == ["shoot 9000 1 0 0"]


def test_a_seat_is_not_taken_where_its_secret_cannot_be_stored():
    device = Device()
    device.fill()
    with pytest.raises(RecordError, match="no_room"):
        save_new_seat(device.store, Seat.invite("Ali", "tawli"))
    assert (stored_seats(device.store), device.trouble) == ([], "")


def test_a_turn_that_full_storage_lost_comes_back_with_the_answer():
    circle = Circle("chess")
    circle.exchange(2)
    device, black = holding(circle.holder), circle.seats[1]
    device.writes_left = 0
    source = table(device)
    source.play("a2a3" if "a2a3" in source.view(0, -1).moves else "h2h3", 0)
    deliver(black, source.stored.code)
    black.play(black.match.view(1).moves[0])
    white = table(device.reopened()).seat
    assert len(white.match.record.log) == 2
    deliver(white, black.shared.code())


def test_a_backup_carries_the_seat_and_marks_it_until_it_is_played():
    device, other = holding(Seat.invite("Ali", "chess")), Device()
    assert restore(other, write_backup(device.store)) == ["added"]
    source = table(other)
    assert (source.seat.secret, source.stored.restored) == (table(device).seat.secret, True)
    source.play("e2e4", 0)
    assert not source.stored.restored


def test_a_backup_moves_a_match_on_but_never_back_or_onto_a_fork():
    circle = Circle("chess")
    circle.exchange(2)
    white = circle.holder
    early, device, forked = write_backup(holding(white).store), holding(white), copy_of(white)
    first, second = white.match.view(0).moves[:2]
    white.play(first)
    assert restore(device, write_backup(holding(white).store)) == ["added"]
    forked.play(second)
    forked.play("offer_draw")
    for backup in (early, write_backup(holding(forked).store)):
        assert (restore(device, backup), log(device)[2:]) == (["known"], [first])


def test_a_seat_that_does_not_replay_is_set_aside():
    seat = Seat.invite("Ali", "chess")
    device = Device()
    code = save_seat(device.store, seat).code
    device = Device({key: text.replace(code, code[:-2]) for key, text in device.stored.items()})
    assert (open_seat(device.store, seat.match.id), device.warnings) == (None, ["damaged"])


@pytest.mark.parametrize("game", ["tawli", "dominoes"])
def test_the_stored_sample_opens_and_takes_its_next_link(game):
    sample = json.loads(SAMPLE.read_text())[game]
    seat = table(Device(sample["stored"])).seat
    assert Match.loads(ROUTE + sample["link"]).position() == sample["position"]
    deliver(seat, sample["link"])
    assert seat.match.position() == sample["accepted"]
