import json
from pathlib import Path

import pytest

from joodi import RecordError
from joodi.online.cafe import messages as c
from joodi.online.cafe.invitation import CafeInvitation
from joodi.online.cafe.key_code import ROUTE, KeyCode, read_key_code
from joodi.playback import cafe_list
from joodi.storage import player_keys
from joodi.storage.backup import OTHER_KEY, merge, read_backup, write_backup
from joodi.storage.entries import ONLINE_STATE, PLAYER, PUSH, SETTINGS, SpareKey
from support.stores import Device

HERS, HIS = "a1" * 32, "b2" * 32
KEY = KeyCode(bytes.fromhex(HERS), "أمل")
LINK = f"https://joodi.example/{ROUTE}{KEY.code()}"
SAMPLE = json.loads((Path(__file__).parents[1] / "samples/player.json").read_text("utf-8"))


def device_of(seed, name):
    device = Device()
    device.store.write(PLAYER, seed)
    device.store.write(SETTINGS, {"online.name": name})
    return device


def restore(source, target):
    return list(merge(read_backup(write_backup(source.store).encode()), target.store))


@pytest.mark.parametrize(
    "text",
    [
        LINK,
        f" {KEY.code()}\n",
        f"\ufeffمفتاحي: \u200f{LINK}. لا تنسه",
        f"> {LINK[:50]}\r\n> {LINK[50:]}\r\nSent from my phone",
        LINK.replace("#", "%23") + "?utm_source=chat",
    ],
)
def test_a_key_is_read_as_people_paste_it(text):
    assert read_key_code(text) == KEY


def test_no_cut_or_changed_code_gives_a_key():
    code = KEY.code()
    cut = [code[:length] for length in range(len(code))]
    changed = [f"{code[:at]}{'xy'[code[at] == 'x']}{code[at + 1 :]}" for at in range(len(code))]
    for text in [*cut, *changed, CafeInvitation("c3" * 16, "a long name for a game").code()]:
        with pytest.raises(RecordError, match="damaged_key"):
            read_key_code(text)
    with pytest.raises(RecordError, match="newer_version"):
        read_key_code(f"2{code[1:]}")


def test_a_backup_gives_its_key_to_a_device_with_none_and_a_spare_to_one_with_another():
    hers, his, empty = device_of(HERS, "Amal"), device_of(HIS, "Basim"), Device()
    assert OTHER_KEY not in restore(hers, empty) and empty.store.read(PLAYER) == HERS
    assert OTHER_KEY in restore(hers, his) and his.store.read(PLAYER) == HIS
    assert player_keys.spare_keys(his.store) == [SpareKey(HERS, "Amal")]
    restore(his, third := Device())
    assert player_keys.spare_keys(third.store) == [SpareKey(HERS, "Amal")]


def test_a_replaced_key_is_kept_and_only_its_tables_are_forgotten():
    store = device_of(HIS, "Basim").store
    store.write(ONLINE_STATE.at("at-cafe"), '{"cafe": "2a"}')
    store.write(ONLINE_STATE.at("on-a-phone"), '{"name": "cafe"}')
    assert player_keys.switch_key(store, HERS, "Basim")
    assert (store.read(PLAYER), player_keys.spare_keys(store)) == (HERS, [SpareKey(HIS, "Basim")])
    assert store.keys("online.") == ["online.on-a-phone"]
    player_keys.forget_key(store)
    assert (store.read(PLAYER), player_keys.spare_keys(store)) == (None, [SpareKey(HIS, "Basim")])


@pytest.mark.parametrize("writes", [0, 1])
def test_with_storage_full_the_key_in_use_stays(writes):
    device = device_of(HIS, "Basim")
    device.writes_left = writes
    assert not player_keys.switch_key(device.store, HERS, "Basim")
    assert device.store.read(PLAYER) == device.reopened().store.read(PLAYER) == HIS


def test_the_last_list_is_one_players_and_its_time_runs_on(monkeypatch):
    device, table = Device(), c.Listed("c3" * 16, "chess", "standard", "turn", [], 86_400, 9_000, 0)
    monkeypatch.setattr(cafe_list, "now", lambda: 1_000)
    cafe_list.KnownTables(device.store, HERS).update(c.MyTables([table]), 60)
    monkeypatch.setattr(cafe_list, "now", lambda: 5_000)
    store = device.reopened().store
    assert cafe_list.KnownTables(store, HERS).tables() == [table._replace(left_ms=5_000)]
    assert cafe_list.KnownTables(store, HIS).tables() == []


def test_the_first_format_still_opens():
    store = Device(SAMPLE["stored"]).store
    assert read_key_code(SAMPLE["link"]) == KEY
    assert player_keys.spare_keys(store) == [SpareKey(HIS, "Basim")]
    assert [each.others for each in cafe_list.KnownTables(store, HERS).tables()] == [["Huda"]]
    assert (store.read(PLAYER), store.read(PUSH).language) == (HERS, "ar")
