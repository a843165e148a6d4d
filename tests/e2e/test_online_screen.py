import os

import pytest
from playwright.sync_api import expect

from support.browser import DESKTOP
from support.cafe_friend import chess_between, listed, move, run, seed_of

ENGLISH = {"language": "en"}
WAIT = 20_000


def at_home(arrive, cafe, name="", **options):
    person = arrive(url=cafe.site, settings=ENGLISH, **options).open("#/online")
    person.page.locator("#online-name").fill(name)
    return person


def standings(person):
    return person.page.locator("#home-tables li").evaluate_all(
        "rows => rows.map(row => row.dataset.standing)"
    )


def see(person, selector, text):
    expect(person.page.locator(selector)).to_contain_text(text, timeout=WAIT)


def forgive_lost_sockets(person):
    person.errors[:] = [each for each in person.errors if "WebSocket" not in each]


@pytest.mark.slow
def test_my_tables_come_from_the_menu_and_stay_when_the_cafe_is_down(arrive, cafe):
    person, fetched = arrive(url=cafe.site, settings=ENGLISH), []
    person.page.on("request", lambda request: fetched.append(request.url))
    person.open().find("online").wait_for()
    assert not [url for url in fetched if "/cafe" in url or "/online" in url]
    person.press("online")
    person.page.locator("#online-name").fill("Amal")
    see(person, "#home-tables", "No tables yet")

    me, friend = seed_of(person), os.urandom(32)
    run(chess_between(cafe.url, me, friend, "Amal", "<b>Basim</b>"))
    later = run(chess_between(cafe.url, friend, me, "Huda", "Amal"))
    see(person, "#home-tables", "Huda")
    assert standings(person) == ["turn", "waiting"]
    first = person.text("#home-tables li")
    assert all(part in first for part in ("With <b>Basim</b>", "Your turn", "23 hours left"))
    see(person, "#home-tables", "after 60 days")
    run(move(cafe.url, friend, later, "e2e4"))
    expect(person.page.locator('[data-standing="turn"]')).to_have_count(2, timeout=WAIT)

    person.page.route_web_socket("**/cafe", lambda socket: socket.close())
    person.reload()
    assert person.page.locator("#online-name").input_value() == "Amal"
    assert standings(person) == ["turn", "turn"]
    assert person.find(f"match:{later.room}").get_attribute("href") == f"#/join/{later.code()}"


@pytest.mark.slow
def test_a_site_with_no_cafe_says_what_it_offers(arrive):
    person = arrive(settings=ENGLISH).open()
    assert person.find("online").count() == 0
    person.open("#/online")
    see(person, "#screen", "You can play by link")
    assert "live table" not in person.text("#screen")


@pytest.mark.slow
def test_a_new_table_is_listed_until_the_player_is_erased(arrive, cafe):
    person = at_home(arrive, cafe, "Amal")
    person.press("new:tawli")
    person.find("online").wait_for()
    assert person.find("start").count() == 0
    person.press("online", "open-table")
    person.page.wait_for_selector("#link")
    person.page.go_back()
    see(person, "#home-tables", "Not started")
    assert person.page.locator("#home-tables li").count() == 1

    person.press("erase", "confirm")
    person.find("chess").wait_for()
    assert person.page.evaluate("Object.keys(localStorage)") == ["joodi.settings"]


@pytest.mark.slow
def test_the_key_moves_by_link_and_the_one_that_it_replaces_is_kept(arrive, cafe):
    old, new = at_home(arrive, cafe, "أمل"), at_home(arrive, cafe, "Basim", device=DESKTOP)
    hers, his = seed_of(old), seed_of(new)
    run(chess_between(cafe.url, hers, his, "أمل", "Basim"))
    old.press("move-key")
    assert old.page.locator("#link, .qr").count() == 0
    old.press("show-key")
    link = old.page.locator("#link").input_value()
    assert link.startswith(f"{cafe.site}#/online/key/")

    new.open(link[:-3])
    see(new, "#key-problem", "part of it is missing")
    new.page.locator("#pasted").fill(f"> {link[:70]}\r\n> {link[70:]} thanks")
    new.press("open")
    see(new, "#key-tables", "another key, with one table")
    new.press("cancel")
    assert seed_of(new) == his

    new.open(link).find("use-key").wait_for()
    history = new.context.new_cdp_session(new.page).send("Page.getNavigationHistory")["entries"]
    assert not [each["url"] for each in history if link[-30:-10] in each["url"]]
    new.press("use-key")
    see(new, "#home-tables", "Your turn")
    assert new.page.locator("#online-name").input_value() == "أمل"
    new.page.locator('[data-key^="use-key:"]').click()
    see(new, "#home-tables", "Their turn")
    assert (seed_of(new), new.page.locator("#online-name").input_value()) == (his, "Basim")

    old.open("#/m").page.locator("#pasted").fill(link)
    old.press("open")
    see(old, "#toast", "already has that key")


@pytest.mark.slow
def test_a_backup_with_another_key_says_so_and_both_stay(arrive, cafe):
    old, new = at_home(arrive, cafe, "Amal"), at_home(arrive, cafe, "Basim")
    old.open("#/settings")
    see(old, "#screen", "holds your key")
    with old.page.expect_download() as saved:
        old.press("backup")
    new.open("#/settings").find("restore").set_input_files(saved.value.path())
    see(new, "#restored", "another key")
    new.open("#/online")
    see(new, "#home-key .people", "Amal")
    assert seed_of(new) != seed_of(old)
    new.page.locator('[data-key^="use-key:"]').tap()
    see(new, "#home-key .people", "Basim")
    assert seed_of(new) == seed_of(old)


@pytest.mark.slow
def test_erasing_needs_the_cafe_and_then_leaves_nothing(arrive, cafe):
    person = at_home(arrive, cafe, "Amal")
    me, friend = seed_of(person), os.urandom(32)
    run(chess_between(cafe.url, me, friend, "Amal", "Basim"))
    see(person, "#home-tables", "Basim")
    cafe.kill()
    see(person, "#home-tables", "last list")
    person.press("erase", "confirm")
    see(person, "#sheet", "your key is still here")
    assert seed_of(person) == me
    person.press("cancel")

    cafe.start()
    expect(person.page.locator(".trouble")).to_have_count(0, timeout=WAIT)
    person.press("erase", "confirm")
    see(person, "#toast", "have been erased")
    person.find("chess").wait_for()
    assert person.page.evaluate("Object.keys(localStorage)") == ["joodi.settings"]
    assert run(listed(cafe.url, me)) == []
    assert [(each.standing, each.others) for each in run(listed(cafe.url, friend))] == [
        ("result", [])
    ]
    forgive_lost_sockets(person)
