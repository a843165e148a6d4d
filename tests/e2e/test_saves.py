"""Links, saves and backups, and storage that fails."""

import json

import pytest

from joodi import Match
from joodi.match import Player
from joodi.storage.backup import write_backup
from support.browser import DESKTOP
from support.stores import Device

from .positions import chess, link_to, saved_log

ENGLISH = {"language": "en"}
EMPTY_FILE = {"name": "empty.json", "mimeType": "text/plain", "buffer": b""}
FORBID = """for (const name of ["localStorage", "indexedDB"]) Object.defineProperty(window, name,
    { configurable: true, get() { throw new DOMException("denied", "SecurityError") } })"""
FILL = """for (let size = 1 << 20, n = 0; size; ) {
    try { localStorage["filler" + n++] = "x".repeat(size) } catch { size >>= 1 } }
    try { for (;;) localStorage.filler0 += "x" } catch {}"""


def stored(person):
    return person.page.evaluate("({...localStorage})")


def finished(count):
    device = Device()
    for number in range(count):
        match = Match.new("chess", seed=str(number))
        match.play("resign")
        device.library.add(match)
    return device


def paste(person, text):
    person.open().press("open-link")
    person.page.locator("#pasted").fill(text)
    person.press("open")


def moved(person, *squares):
    person.settle()
    person.tap(*squares)
    person.settle()


def test_a_link_that_comes_back_moves_on_never_rewinds_and_forks_into_a_copy(arrive):
    person = arrive(settings=ENGLISH).open(link_to(chess("e2e4")))
    for sent, shown in [("e2e4 e7e5", "e2e4 e7e5"), ("e2e4", "e2e4 e7e5"), ("d2d4", "d2d4")]:
        paste(person, f"your move: {person.url}{link_to(chess(*sent.split()))}.")
        person.settle()
        assert saved_log(person) == shown.split()
    before = stored(person)

    person.open(link_to(chess("e2e4", "e7e5", "g1f3"))[:-9])
    assert "cut short or damaged" in person.text("[role=alert]")
    assert stored(person) == before
    person.press("menu")
    person.page.wait_for_selector("#under-way li")
    assert person.page.locator("#under-way li").count() == 2


def test_another_match_overwrites_nothing_two_taps_start_it_and_back_goes_back(person):
    person.start("chess")
    moved(person, "e2", "e4")
    person.press("match-menu", "rules")
    person.page.wait_for_selector("[data-sheet=rules]")
    person.page.evaluate("history.back()")
    person.page.wait_for_function("!sheet.open && location.hash == '#/chess/play'")
    assert (person.settle(), person.step) == ("acting", 1)
    person.page.go_back()
    person.press("chess", "start")
    moved(person, "d2", "d4")
    person.press("back")
    person.page.locator("#under-way a").nth(1).tap()
    person.settle()
    assert saved_log(person) == ["e2e4"]
    assert person.page.url.endswith("#/chess/play")


@pytest.mark.slow
def test_two_tabs_on_one_match_lose_nothing(arrive):
    first = arrive(device=DESKTOP).open(link_to(chess()))
    first.settle()
    second = arrive(device=DESKTOP, context=first.context).open("#/chess/play")
    moved(second, "e2", "e4")
    first.page.wait_for_selector("[data-step='1']")

    # A tab that is frozen in the background hears nothing of the other.
    second.page.add_init_script(
        "addEventListener('storage', e => e.stopImmediatePropagation(), true)"
    )
    second.reload().settle()
    moved(first, "e7", "e5")
    moved(first, "g1", "f3")
    moved(second, "e7", "e5")
    assert second.step == 3
    moved(first, "b8", "c6")
    moved(second, "d7", "d6")

    assert saved_log(first.reload()) == ["e2e4", "e7e5", "g1f3", "b8c6"]
    assert saved_log(second.reload()) == ["e2e4", "e7e5", "g1f3", "d7d6"]


@pytest.mark.slow
def test_a_killed_tab_keeps_the_move_that_was_still_being_animated(arrive):
    slow = {"pace": "slow"}
    person = arrive(settings=slow, reduced_motion="no-preference").open(link_to(chess()))
    person.settle()
    again = arrive(context=person.context)
    person.tap("e2", "e4")
    person.page.close()
    again.open("#/chess/play").settle()
    assert saved_log(again) == ["e2e4"]


@pytest.mark.parametrize("fault", [FORBID, FILL], ids=["forbidden", "full"])
def test_without_storage_play_goes_on_with_a_warning(fault, arrive):
    person = arrive()
    person.page.add_init_script(fault)
    person.open().start("chess")
    assert person.play("chess")
    person.press("menu")
    assert "ما ينحفظ" in person.text("#notices .problem")
    assert ("مانع" if fault == FORBID else "امسح") in person.text("#unsaved")


@pytest.mark.slow
def test_a_match_finished_in_full_storage_is_marked_until_deleting_another_saves_it(arrive):
    person = arrive(settings=ENGLISH).open(link_to(chess("f2f3", "e7e5")))
    page = person.page
    person.settle()
    page.evaluate("entries => Object.assign(localStorage, entries)", finished(1).stored)
    page.evaluate(FILL)
    moved(person, "g2", "g4")
    strip = page.locator("#unsaved").bounding_box()
    assert strip["y"] + strip["height"] <= page.locator("#play").bounding_box()["y"]
    moved(person, "d8", "h4")
    person.press("menu", "history")
    page.wait_for_selector(".row")
    assert "Not saved" in person.text("#unsaved")
    page.locator(".row button").nth(1).tap()
    person.press("confirm")
    assert page.locator("#unsaved").count() == 0
    person.reload().page.wait_for_selector(".row")
    assert page.locator(".row").count() == 1
    page.locator(".row a").tap()
    page.wait_for_selector("[data-step='4']")


@pytest.mark.slow
def test_a_restore_into_full_storage_says_so_in_sight_and_is_stored_once_there_is_room(arrive):
    person = arrive(settings=ENGLISH).open("#/settings")
    page = person.page
    page.evaluate(FILL)
    backup = write_backup(finished(20).store).encode()
    person.find("restore").set_input_files({**EMPTY_FILE, "buffer": backup})
    box = page.wait_for_selector("#restored .problem").bounding_box()
    assert 0 < box["y"] < box["y"] + box["height"] <= page.viewport_size["height"]
    assert "New: 0;" in person.text("#restored")
    assert "Not saved: 20." in person.text("#restored")

    other_tab = person.context.new_page()
    other_tab.goto(person.url + "notices.txt")
    other_tab.evaluate("localStorage.removeItem('filler0')")
    page.wait_for_selector("#unsaved", state="detached")
    assert sum(key.startswith("joodi.done.") for key in stored(person)) == 20


def test_damaged_and_newer_entries_are_kept_and_the_rest_opens(arrive):
    person = arrive(settings=ENGLISH).open(link_to(chess("e2e4")))
    person.settle()
    odd = {"joodi.open.bad": '{"format":1,"ga', "joodi.open.next": '{"format":2}'}
    person.page.evaluate("odd => Object.assign(localStorage, odd)", odd)
    person.open().page.wait_for_selector("#under-way li")
    assert "is damaged" in person.text("#notices")
    assert "newer version" in person.text("#notices")
    assert set(odd.values()) <= set(stored(person).values())
    assert person.page.locator("#under-way li").count() == 1


def test_a_backup_goes_to_another_device_and_names_stay_text(arrive, tmp_path):
    name = '<img src=x onerror="alert(1)">\u202e\''
    old = arrive().open(link_to(chess("e2e4", players=(Player(name), Player("علي")))))
    old.settle()
    assert old.text("#seat-0 .name") == "<img src=x"  # a plate shows a long name's first words
    assert old.page.locator("img").count() == 0
    old.open("#/settings").find("restore").set_input_files(EMPTY_FILE)
    assert "مو ملف" in old.text("#restored .problem")
    with old.page.expect_download() as download:
        old.press("backup")
    download.value.save_as(tmp_path / "backup.json")
    assert json.loads((tmp_path / "backup.json").read_text())["format"] == 1

    new = arrive(settings=ENGLISH).open(link_to(chess("d2d4", clock="5+0")))
    new.settle()
    new.open("#/settings").find("restore").set_input_files(tmp_path / "backup.json")
    new.page.wait_for_selector("#restored p")
    new.open().page.wait_for_selector("#under-way li")
    assert new.page.locator("#under-way li").count() == 2
    assert name.replace("\u202e", "") in new.text("#under-way")
    assert new.page.locator("img").count() == 0
