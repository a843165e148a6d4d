"""People's pages, and what the result's sheet says of a rating and feats."""

import json

import pytest
from playwright.sync_api import expect

from joodi import Match
from joodi.career.address import route_of
from support.browser import DESKTOP, PHONE
from support.legibility import LONG_NAMES, Reader
from tests.career.family import WHITE_MATES, Family, players_of

from .test_every_screen import serious_faults
from .test_saves import FILL

ENGLISH = {"language": "en"}


def bring(person, family):
    """The family's storage is the browser's, until a test changes it."""
    person.context.add_init_script(
        "if (location.host && !localStorage.brought) "
        f"Object.assign(localStorage, {json.dumps(family.stored)}, {{ brought: 1 }})"
    )
    return person


def about_to_mate(family, *sitters):
    match = Match.new("chess", players=players_of(*sitters))
    for move in WHITE_MATES[:-1]:
        match.play(move)
    return f"#/chess/play/{family.keep(match).key}"


def mate(person):
    assert person.settle() == "acting"
    person.tap("d1", "h5")
    person.page.wait_for_selector("[data-sheet=result]")


def shows(person, selector):
    return expect(person.page.locator(selector))


def words(person, selector):
    return " ".join(person.text(selector).split())


def rename(person, name):
    person.press("rename")
    person.page.fill("#new-name", name)
    person.page.keyboard.press("Enter")


def test_a_win_tells_its_rating_and_feats_and_the_lone_player_takes_a_name(arrive):
    family = Family()
    family.beat("", 2)
    route = about_to_mate(family, "", 2)
    person = bring(arrive(settings=ENGLISH), family).open(route)
    mate(person)
    shows(person, ".new-feats").to_have_text("2 new feats: Checkmate, Before the tea cools")
    assert words(person, ".standing") == "Your rating: 1039 +19 2 wins in a row"
    person.page.locator(".new-feats").tap()
    shows(person, "#earned li").to_have_count(3)
    rename(person, "<i>Ali")
    person.press("picture", "picture:palm")
    person.reload()
    shows(person, "#person .who [data-picture=palm]").to_be_visible()
    assert person.text("#person .who h2") == "<i>Ali"
    assert person.text("[data-ladder=chess] .rating b") == "1039"
    assert words(person, "[data-ladder=chess] tbody") == "Abu Samir 2 0"
    shows(person, "[data-ladder=chess] .regular").to_have_accessible_name("Computer")


@pytest.mark.slow
def test_a_hint_leaves_the_rating_as_it_was_and_earns_nothing(arrive):
    family = Family()
    route = about_to_mate(family, "Ali", 2)
    person = bring(arrive(settings=ENGLISH), family).open(route)
    person.settle()
    person.press("hint")
    person.page.wait_for_selector("#toast p")
    mate(person.reload())
    shows(person, ".standing").to_contain_text("Your rating: 1000")
    shows(person, ".standing").to_contain_text("does not raise it")
    person.press("menu", "people")
    shows(person, "#searching").to_be_hidden()
    shows(person, "#everyone .faint").to_have_text("1 match · 1 win")


@pytest.mark.slow
def test_a_feat_that_an_earlier_match_had_is_not_new(arrive):
    family = Family()
    family.mate("Ali", "Sara")
    route = about_to_mate(family, "Ali", 2)
    person = bring(arrive(settings=ENGLISH), family).open(route)
    mate(person)
    shows(person, ".new-feats").to_have_text("New feat: First of many")


@pytest.mark.slow
def test_playing_a_match_again_from_its_first_step_is_not_rated(arrive):
    family = Family()
    saved = family.mate("Ali", 2)
    person = bring(arrive(settings=ENGLISH), family).open(f"#/history/{saved.key}")
    person.find("first").wait_for()
    if person.find("first").is_enabled():
        person.press("first")
    person.press("match-menu", "play-on")
    assert person.settle() == "acting"
    person.press("match-menu", "resign", "confirm")
    person.page.wait_for_selector("[data-sheet=result]")
    person.press("menu", "people")
    shows(person, "#everyone .faint").to_have_text("1 match · 1 win · 3 feats")


@pytest.mark.slow
@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_taken_name_is_refused_or_joined_and_forgetting_is_asked_first(device, arrive):
    family = Family()
    family.beat("Aly", "Sara")
    family.beat("Ali", 2)
    person = bring(arrive(device=device, settings=ENGLISH), family).open()
    person.press("people", "person:aly")
    rename(person, " ")
    assert "Type a name" in person.text("#name-problem")
    person.press("close")
    rename(person, "sara")
    assert person.text("#name-problem").startswith("Sara is already here, and you have played")
    person.press("close")
    rename(person, "ALI")
    assert person.text("#sheet-title") == "Ali is already here"
    person.press("cancel", "save-name", "confirm")
    assert words(person, "#person .who") == "A Ali 2 matches · 2 wins · 1 feat"
    assert words(person, "#rivals tbody") == "S Sara 1 0"
    page = person.page.url
    person.press("forget", "cancel", "forget", "confirm")
    shows(person, "#everyone li").to_have_count(1)
    person.press("back")
    person.find("chess").wait_for()
    person.open(page).reload()
    shows(person, "h1").to_have_text("This person is not on this device")


@pytest.mark.slow
def test_feats_wait_for_a_game_that_cannot_be_fetched_and_full_storage_is_marked(arrive):
    family = Family()
    family.mate("Ali", "Sara")
    person = bring(arrive(settings=ENGLISH), family).open()
    person.page.route("**/static/chess-*", lambda request: request.abort())
    person.press("people")
    shows(person, "#searching .problem").to_contain_text("download failed", timeout=60_000)
    assert all("ERR_FAILED" in error for error in person.errors)
    person.errors.clear()
    person.page.unroute_all()
    person.page.evaluate(FILL)
    person.press("person:ali")
    shows(person, "#earned li").to_have_count(2)
    assert "Not saved" in person.text("#unsaved")
    person.page.evaluate("localStorage.removeItem('filler0')")
    person.reload()
    shows(person, "#earned li").to_have_count(2)
    shows(person, "#unsaved").to_have_count(0)


@pytest.mark.slow
def test_a_match_that_is_deleted_from_the_history_still_counts(arrive):
    family = Family()
    saved = family.mate("Ali", 2)
    person = bring(arrive(settings=ENGLISH), family).open("#/history")
    person.press(f"delete:{saved.key}", "confirm")
    person.open("#/people").press("person:ali")
    assert person.text("[data-ladder=chess] .rating b") == "1020"


@pytest.mark.slow
def test_people_and_feats_reach_another_device_in_a_backup(arrive, tmp_path):
    family = Family()
    saved = family.mate("Ali", 2)
    family.catch_up()
    family.library.remove(saved.key)
    old = bring(arrive(), family).open("#/settings")
    with old.page.expect_download() as download:
        old.press("backup")
    download.value.save_as(tmp_path / "backup.json")
    new = arrive(settings=ENGLISH).open("#/people")
    shows(new, "#everyone").to_contain_text("Nobody is here yet")
    new.open("#/settings").find("restore").set_input_files(tmp_path / "backup.json")
    new.page.wait_for_selector("#restored p")
    new.open("#/people").press("person:ali")
    shows(new, "#earned li").to_have_count(3)
    assert new.text("[data-ladder=chess] .rating b") == "1020"


@pytest.mark.slow
@pytest.mark.parametrize("large_text", [False, True])
@pytest.mark.parametrize("language", ["ar", "en"])
def test_every_page_and_sheet_can_be_read_and_axe_finds_nothing(language, large_text, arrive):
    family, (own, *others) = Family(), LONG_NAMES[::-1]
    family.beat(own, 2, times=3)
    family.beat(2, own)
    family.play_out("tawli", own, 4)
    family.beat("Ali", 1)
    for other in others:
        family.beat(other, own, times=2)
    family.mate(own, others[0], ["offer_draw", "accept_draw"])
    route = about_to_mate(family, own, others[0])
    family.people.results()
    settings = {"language": language, "large_text": large_text}
    person, faults = bring(arrive(Reader, settings=settings), family), []

    def check(selector):
        person.page.wait_for_selector(selector)
        faults.extend([*person.illegible_at(), *serious_faults(person)])

    mate(person.open(route))
    check(".new-feats")
    person.open("#/people")
    check("#everyone li")
    person.open(route_of(family.people.find(own)))
    shows(person, "[data-feat='chess.mate']").to_be_visible()
    shows(person, "#searching").to_be_hidden()
    person.press("general", "dominoes", "chess", "tawli", "billiards", "fifty_one")
    check("details[open]")
    person.press("picture")
    check(".portraits")
    person.press("close")
    rename(person, others[0])
    check("#name-problem:not(:empty)")
    person.press("close")
    rename(person, "Ali")
    check("[data-sheet=join]")
    person.press("close", "forget")
    check("[data-sheet=confirm]")
    assert faults == []
