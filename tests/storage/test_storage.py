import json
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from joodi import Match, RecordError
from joodi.engines.core.registry import GAMES, variants
from joodi.match import Player
from joodi.match.link import read_link, write_link
from joodi.storage import progress
from joodi.storage.backup import merge, read_backup, write_backup
from joodi.storage.entries import ATTEMPT, StoredSetup
from joodi.storage.saved import Saved
from joodi.storage.settings import Settings
from support.stores import Device
from tests.mutations import changed

FOOLS_MATE = ("f2f3", "e7e5", "g2g4", "d8h4")


def chess(*moves, seed="a"):
    match = Match.new("chess", seed=seed)
    for move in moves:
        match.play(move)
    return match


def logs(device):
    every = device.library.under_way() + device.library.history()
    matches = filter(None, map(device.library.open, every))
    return sorted(" ".join(entry.action for entry in match.record.log) for match in matches)


def lived_in():
    device = Device()
    device.library.add(chess("e2e4"))
    device.library.add(chess(*FOOLS_MATE, seed="b"))
    progress.award(device.store, {"chess.1": 2, "chess.2": 3})
    Settings(device.store).set("theme", "dark")
    return device


def restore(device, data):
    return list(merge(read_backup(data), device.store))


def test_a_link_moves_its_match_on_never_back_and_a_fork_is_a_copy():
    device = Device()
    arrivals = ["e2e4", "e2e4", "e2e4 e7e5", "e2e4", "e2e4 c7c5", "e2e4 c7c5 g1f3", "e2e4 c7c5"]
    standings = [device.library.receive(chess(*moves.split()))[1] for moves in arrivals]
    assert standings == ["new", "same", "ahead", "behind", "forked", "ahead", "behind"]
    assert logs(device.reopened()) == ["e2e4 c7c5 g1f3", "e2e4 e7e5"]


def test_a_link_that_moves_a_match_on_keeps_the_evenings_tally():
    device = Device()
    device.library.add(chess("e2e4"), Saved("", tally=[2, 1]))
    device.library.receive(chess("e2e4", "e7e5"))
    assert [saved.tally for saved in device.reopened().library.under_way()] == [[2, 1]]


def test_a_copy_is_still_found_once_the_first_is_deleted():
    library = Device().library
    first, _ = library.receive(chess("e2e4"))
    copy, _ = library.receive(chess("d2d4"))
    library.remove(first.key)
    assert library.receive(chess("d2d4", "d7d5"))[0].key == copy.key


@pytest.mark.parametrize("writes", [0, 1, 2])
def test_a_tab_killed_as_a_match_ends_keeps_it_once(writes):
    device = Device()
    saved = device.library.add(chess(*FOOLS_MATE[:3]))
    device.writes_left = writes
    device.library.keep(chess(*FOOLS_MATE), saved)
    assert logs(device.reopened()) == [" ".join(FOOLS_MATE[: 4 if writes else 3])]


def test_when_storage_is_full_play_goes_on_and_is_saved_once_there_is_room():
    device = Device()
    saved = device.library.add(chess())
    device.writes_left = 0
    device.library.keep(chess("e2e4"), saved)
    assert (logs(device), device.warnings) == (["e2e4"], ["unsaved"])
    device.writes_left = 1
    device.library.keep(chess("e2e4", "e7e5"), saved)
    assert logs(device.reopened()) == ["e2e4 e7e5"]


def test_a_match_that_ends_in_full_storage_is_saved_when_an_old_one_is_deleted():
    device = lived_in()
    [saved], [old] = device.library.under_way(), device.library.history()
    device.fill()
    moves = "e2e4 e7e5 f1c4 b8c6 d1h5 g8f6 h5f7"
    device.library.keep(chess(*moves.split()), saved)
    assert (device.store.trouble(), logs(device.reopened())[0]) == ("full", "e2e4")
    device.library.remove(old.key)
    assert (device.store.trouble(), logs(device.reopened())) == ("", [moves])
    assert device.keys("joodi.open.") == []


def test_a_match_that_ends_needs_no_room_for_two():
    device = Device()
    saved = device.library.add(chess(*FOOLS_MATE[:3]))
    device.fill(spare=40)
    device.library.keep(chess(*FOOLS_MATE), saved)
    assert (device.warnings, list(device.stored)) == ([], [f"joodi.done.{saved.key}"])


def test_an_unsaved_match_that_is_deleted_stays_deleted():
    device = Device()
    saved = device.library.add(chess(*FOOLS_MATE[:3]))
    device.fill()
    device.library.keep(chess(*FOOLS_MATE), saved)
    device.library.remove(saved.key)
    assert (device.stored, logs(device), device.store.trouble()) == ({}, [], "")


@pytest.mark.parametrize("ours", [FOOLS_MATE[:3], FOOLS_MATE], ids=["under way", "finished"])
@pytest.mark.parametrize("later", ["retry", "write"])
def test_a_retry_keeps_what_another_tab_played_meanwhile(ours, later):
    device = Device()
    saved = device.library.add(chess("f2f3"))
    device.fill()
    device.library.keep(chess(*ours), saved)
    device.other_tab().library.keep(chess("f2f3", "a7a6"), saved)
    device.fill(spare=9999)
    if later == "retry":
        device.store.retry()
    else:
        device.library.keep(chess(*ours), saved)
    assert logs(device.reopened()) == ["f2f3 a7a6", " ".join(ours)]
    assert device.store.trouble() == ""


def test_a_retry_merges_stars_and_settings_with_those_of_another_tab():
    device = lived_in()
    device.fill()
    progress.award(device.store, {"tawli.1": 2})
    Settings(device.store).set("theme", "light")
    tab = device.other_tab()
    progress.award(tab.store, {"chess.1": 3})
    Settings(tab.store).set("pace", "slow")
    device.fill(spare=999)
    device.store.retry()
    assert progress.stars(tab.store) == {"chess.1": 3, "chess.2": 3, "tawli.1": 2}
    assert Settings(tab.store).values == {"theme": "light", "pace": "slow"}


def test_a_damaged_entry_that_cannot_be_moved_is_not_overwritten_and_moves_later():
    device = Device({"joodi.progress": '{"format":1,"stars":{"chess.1":3,"chess.2":3,"ch'})
    before = dict(device.stored)
    device.fill()
    progress.award(device.store, {"chess.1": 1})
    assert (device.stored, device.store.trouble()) == (before, "full")
    device.fill(spare=999)
    device.store.retry()
    assert before["joodi.progress"] in device.stored.values()
    assert (progress.stars(device.reopened().store), device.store.trouble()) == ({"chess.1": 1}, "")


def test_a_damaged_entry_that_cannot_be_moved_outlives_a_removal_of_its_key():
    device = Device({"joodi.attempt.1": "{"})
    device.fill()
    assert device.store.read(ATTEMPT.at("1")) is None
    device.store.remove("attempt.1")
    assert list(device.stored.values()) == ["{"]


def test_a_delete_that_fails_says_so():
    device = lived_in()
    device.writes_left = 0
    device.library.remove(device.library.history()[0].key)
    assert (len(device.library.history()), device.warnings) == (1, ["undeleted"])


def test_a_restore_into_full_storage_calls_nothing_new_and_is_stored_once_there_is_room():
    old, new = lived_in(), Device()
    backup = write_backup(old.store).encode()
    new.fill()
    assert restore(new, backup) == restore(new, backup) == ["unsaved"] * 4
    new.fill(spare=9999)
    new.store.retry()
    assert new.stored == old.stored


def recorded(**changes):
    def change(fields):
        fields["code"] = write_link(replace(read_link(fields["code"]), **changes))

    return change


LATER = {
    "game": lambda fields: fields.update(game="hearts"),
    "variant": lambda fields: fields.update(variant="chess960"),
    "level": lambda fields: fields.update(players=[["", 0], ["", 7]]),
    "option": recorded(options={"variant": "standard", "odds": "knight"}),
    "choice": recorded(options={"variant": "standard", "clock": "40/90+30"}),
    "rules": recorded(rules=99),
}


@pytest.mark.parametrize("addition", LATER)
def test_what_a_later_release_adds_is_newer_in_a_save_and_in_a_backup(addition):
    first = Device()
    first.library.add(chess("e2e4"))
    [(key, text)] = first.stored.items()
    LATER[addition](fields := json.loads(text))
    device, empty = Device({key: json.dumps(fields)}), Device()
    assert (logs(device), device.warnings) == ([], ["newer"])
    assert device.stored == {key: json.dumps(fields)}
    assert (restore(empty, write_backup(device.store).encode()), empty.stored) == (["newer"], {})


@pytest.mark.parametrize(
    ("options", "level", "kept"),
    [({}, 7, True), ({"variant": "960"}, 1, True), ({"odds": 1}, 1, True), ({}, 6, False)],
)
def test_a_set_up_from_a_later_release_is_not_overwritten(options, level, kept):
    theirs = {"options": options, "players": [["", 0], ["", level]]}
    device = Device({"joodi.settings": json.dumps({"format": 1, "chess.setup": theirs})})
    Settings(device.store).remember_setup("chess", StoredSetup({}, [Player(), Player(bot=2)]))
    assert (Settings(device.store).values["chess.setup"] == theirs) == kept
    assert device.warnings == ["newer"] * kept


def test_a_match_with_very_long_names_opens_again():
    device = Device()
    device.library.add(Match.new("chess", players=[Player("ع" * 5000), Player("\ud83d" * 300)]))
    assert logs(again := device.reopened()) == [""]
    assert again.warnings == []


def test_a_save_is_solo_exactly_when_its_rules_are():
    for game in GAMES:
        for variant, rules in variants(game).items():
            assert Saved("", game, variant).solo == rules.solo


@pytest.mark.parametrize(
    "damage", [lambda text: text[:40], lambda text: text.replace('e":"1', 'e":"1x')]
)
def test_a_damaged_entry_is_set_aside_and_the_rest_opens(damage):
    device = lived_in()
    [key] = device.keys("joodi.open.")
    damaged = device.stored[key] = damage(device.stored[key])
    assert logs(device) == [" ".join(FOOLS_MATE)]
    assert device.warnings == ["damaged"]
    assert [device.stored[key] for key in device.keys("joodi.damaged.")] == [damaged]


def test_data_from_a_newer_version_is_left_untouched():
    newer = {k: v.replace('"format":1', '"format":2') for k, v in lived_in().stored.items()}
    device = Device(newer)
    Settings(device.store).set("theme", "light")
    progress.award(device.store, {"chess.1": 3})
    assert logs(device) == []
    device.library.receive(chess("e2e4", "e7e5"))
    assert newer.items() <= device.stored.items()
    assert set(device.warnings) == {"newer"}


def test_a_setting_of_the_wrong_kind_reads_as_its_default():
    device = Device({"joodi.settings": '{"format":1,"pace":[1],"theme":"dark"}'})
    assert [Settings(device.store).get(name) for name in ("pace", "theme")] == ["normal", "dark"]


def test_a_backup_brings_everything_to_an_empty_device():
    old, new = lived_in(), Device()
    restore(new, write_backup(old.store).encode())
    assert new.stored == old.stored


def test_a_backup_merges_and_wipes_nothing():
    device = Device()
    device.library.add(chess("e2e4", "e7e5"))
    device.library.add(chess("d2d4", seed="c"))
    progress.award(device.store, {"chess.1": 3, "chess.2": 1, "tawli.1": 1})
    Settings(device.store).set("theme", "light")
    backup = write_backup(lived_in().store).encode()

    restore(device, backup)

    assert logs(device) == ["d2d4", "e2e4 e7e5", " ".join(FOOLS_MATE)]
    assert progress.stars(device.store) == {"chess.1": 3, "chess.2": 3, "tawli.1": 1}
    assert Settings(device.store).get("theme") == "light"
    assert set(restore(device, backup)) == {"known"}


def test_a_backup_carries_a_damaged_entry_to_another_device():
    old, new = Device({"joodi.progress": "{"}), Device()
    progress.stars(old.store)
    assert restore(new, write_backup(old.store).encode()) == ["added"]
    assert (new.stored, list(new.stored.values())) == (old.stored, ["{"])


def test_a_match_whose_summary_names_another_game_is_not_restored():
    old, new = Device(), Device()
    old.library.add(chess("e2e4"))
    backup = write_backup(old.store).replace("chess", "tawli")
    assert (restore(new, backup.encode()), new.stored) == (["skipped"], {})


def test_a_backup_holds_no_online_keys():
    device = Device({f"joodi.{kind}.room": '{"format":1}' for kind in ("online", "leaving")})
    assert read_backup(write_backup(device.store).encode()) == {}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1256"])
def test_a_backup_reads_the_same_however_an_editor_saved_it(encoding):
    text = write_backup(lived_in().store)
    assert read_backup(text.replace("\n", "\r\n").encode(encoding)) == read_backup(text.encode())


@pytest.mark.parametrize("around", ["```json\n{}\n```", "// from Sara's phone\n{}\nthanks"])
def test_a_backup_is_found_among_other_lines(around):
    text = write_backup(lived_in().store)
    assert read_backup(around.format(text).encode()) == read_backup(text.encode())


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "not_a_backup"),
        (b"1. e4 e5", "not_a_backup"),
        (b'{"format": 1}', "not_a_backup"),
        (b'{"kind": "joodi-backup", "format": 1, "entr', "damaged_backup"),
        (b'{"kind": "joodi-backup", "format": 2}', "newer_version"),
    ],
)
def test_a_file_that_is_no_backup_is_named(data, reason):
    with pytest.raises(RecordError, match=reason):
        read_backup(data)


LIVED_IN = lived_in().stored


@given(st.sampled_from(sorted(LIVED_IN)), st.data())
def test_a_damaged_backup_loses_nothing_that_is_here(key, data):
    damaged = Device({**LIVED_IN, key: data.draw(changed(LIVED_IN[key]))})
    text = write_backup(damaged.store)
    text = data.draw(st.just(text) | changed(text))
    device = Device(LIVED_IN)
    with suppress(RecordError):
        restore(device, text.encode("utf-8", "replace"))
    assert set(logs(Device(LIVED_IN))) <= set(logs(device))
    assert progress.stars(device.store)["chess.2"] == 3
    assert all(json.loads(entry)["format"] == 1 for entry in device.stored.values())
    assert len(logs(damaged)) >= 1
