"""Setting a match up: the three ways, the regulars, remembered people and partners."""

import pytest
from playwright.sync_api import expect

from joodi import Match
from joodi.engines.core.registry import GAMES
from joodi.match import Player
from support.legibility import LONG_NAMES, Reader
from support.stores import Device

ENGLISH = {"language": "en"}


def pressed(person, selector):
    found = person.page.locator(f'{selector} [aria-pressed="true"]')
    return found.evaluate_all("found => found.map((each) => each.dataset.key)")


def record_of(person):
    person.settle()
    return Match.loads(person.shared_link()).record


def teams(person):
    return [
        team.locator("li > span:last-child").evaluate_all(
            "names => names.map((each) => each.textContent.replace(/[\\u2068\\u2069]/g, ''))"
        )
        for team in person.page.locator("#teams ul").all()
    ]


def test_the_ways_the_regulars_and_the_seats_keep_in_step(arrive):
    person = arrive(settings=ENGLISH).open()
    person.press("chess", "regular:usta_jabbar")
    assert pressed(person, "#ways") == ["way:computer"]
    assert person.find("level:1").input_value() == "4"
    person.find("level:1").select_option("0")
    assert (pressed(person, "#ways"), pressed(person, "#opponents")) == (["way:here"], [])
    person.find("name:0").fill("Ali")
    person.press("way:computer", "swap")
    assert pressed(person, "#opponents") == ["regular:usta_jabbar"]
    person.press("regular:hammoudi", "start")
    assert record_of(person).players == [("", 1), ("Ali", 0)]

    person.open().press("dominoes", "way:here", "variant:partners")  # Ali came along
    person.find("name:1").fill("Sara")
    assert teams(person) == [["Ali", "Player 3"], ["Sara", "Player 4"]]
    person.press("partners")
    assert teams(person) == [["Ali", "Sara"], ["Player 2", "Player 4"]]


@pytest.mark.slow
def test_a_name_that_is_typed_lights_its_person_and_a_tap_on_them_clears_it(person):
    person.start("chess", names=["زينب", "Omar"])
    person.open().press("tawli", "way:here")
    person.find("name:1").fill("omar")
    assert pressed(person, "#known-people") == ["person:Omar"]
    person.press("person:Omar")
    assert (pressed(person, "#known-people"), person.find("name:1").input_value()) == ([], "")
    person.press("person:Omar", "person:زينب", "start")
    assert [each.name for each in record_of(person).players] == ["Omar", "زينب"]


@pytest.mark.slow
def test_a_card_shows_the_named_players_record_and_the_next_to_beat(arrive):
    person = arrive(settings=ENGLISH).open()
    person.press("chess")
    expect(person.find("regular:abu_samir")).to_contain_text("Beat next")
    device, players = Device(), [Player("Ali"), Player(bot=3)]
    for pawn in ("d2d4", "d2d3"):
        match = Match.new("chess", seed=pawn, players=players)
        for move in ("e2e4", "f7f6", pawn, "g7g5", "d1h5"):
            match.play(move)
        device.library.add(match)
    person.page.evaluate("stored => Object.assign(localStorage, stored)", device.stored)
    person.reload().press("person:Ali")
    expect(person.find("regular:sitt_nawal")).to_contain_text("Won 2")
    expect(person.page.locator("#rating")).to_have_text("Your rating 1059 · 2 wins in a row")
    expect(person.find("regular:usta_jabbar")).to_contain_text("Beat next")
    person.find("name:0").fill("Sara")
    expect(person.find("regular:sitt_nawal")).not_to_contain_text("Won")
    expect(person.page.locator("#rating")).to_have_text("Your rating 1000")


@pytest.mark.slow
def test_far_away_asks_at_once_and_leads_back_to_the_rules(arrive):
    person = arrive(settings=ENGLISH).open()
    person.press("tawli", "online")
    assert "Play to: 3" in person.text("#sheet .chosen-rules")
    person.press("change-rules", "variant:mahbousa")
    assert pressed(person, "#ways") == ["online"]
    for key in ("start", "swap", "name:0", "level:1", "from-position"):
        assert person.find(key).is_visible()
    person.press("invite")
    assert "Mahbousa" in person.text("#sheet .chosen-rules")
    person.page.locator("#online-name").fill("Ali")
    person.page.press("#online-name", "Enter")  # by link, since this site has no broker
    person.page.wait_for_selector("#play")
    assert "Mahbousa" in person.open().text("#under-way .row")


@pytest.mark.slow
def test_the_player_keeps_their_name_far_away_after_changing_sides(person):
    person.press("chess")
    person.find("name:0").fill("Ali")
    person.press("swap", "online")
    expect(person.page.locator("#online-name")).to_have_value("Ali")


@pytest.mark.slow
def test_options_leads_to_what_is_below_the_first_screen(person):
    person.press("tawli")
    expect(person.find("name:0")).not_to_be_in_viewport()
    person.press("options")
    for key in ("target:3", "name:0"):
        expect(person.find(key)).to_be_in_viewport(ratio=1)


@pytest.mark.slow
def test_a_control_stays_in_view_when_the_regulars_appear_above_it(person):
    person.press("dominoes", "way:here", "seats:4")
    level = person.find("level:3")
    level.focus()
    level.select_option("3")
    person.find("regular:sitt_nawal").wait_for()
    expect(level).to_be_in_viewport(ratio=1)


@pytest.mark.slow
@pytest.mark.parametrize("language", ["ar", "en"])
@pytest.mark.parametrize("large", [False, True])
def test_every_way_of_every_game_is_legible_with_long_names(arrive, language, large):
    person = arrive(Reader, settings={"language": language, "large_text": large}).open()
    person.start("dominoes", "variant:partners", levels=(0, 0, 0, 0), names=LONG_NAMES)
    for game in GAMES:
        person.open().press(game)
        for way in ("way:here", "way:computer", "online"):
            person.press(way)
            if way == "online":
                person.find("change-rules").wait_for()
            assert person.illegible_at() == [], (game, way)
        person.press("change-rules")
        assert person.illegible_at() == [], game


@pytest.mark.slow
def test_far_away_says_that_it_is_coming_on_a_slow_network(arrive):
    person, held = arrive(settings=ENGLISH), []
    person.page.route("**/online-*.bin", lambda route: held.append(route))
    person.open().press("chess", "online")
    expect(person.page.locator("#toast")).to_contain_text("One moment")
    held.pop().continue_()
    person.find("by-link").wait_for()
    assert not person.text("#toast")
