"""The guided rounds, played by a newcomer who follows the arrow."""

import pytest

from joodi.engines.core.registry import GAMES, variants
from joodi.guide.script import script_of
from support.browser import DESKTOP
from support.drivers.billiards import Sight, trace
from support.guided import follow, play_through, step_up
from support.legibility import Reader
from support.person import MOVE_AWAY, KeyboardPerson

ENGLISH = {"language": "en"}
STORED = "Object.keys(localStorage).sort()"


def names(game):
    return [step.name for step in script_of(game).steps]


def box(person, selector):
    return person.page.locator(selector).bounding_box()


def resume(arrive, game, step, **options):
    person = arrive(settings={**ENGLISH, f"guide.{game}": step}, **options).open(f"#/guide/{game}")
    assert step_up(person) == step
    return person


def wait_for_words(person, words):
    person.page.wait_for_selector(f'#guide-words:has-text("{words}")')


def test_a_newcomer_is_guided_to_a_win_that_counts_for_nothing(person):
    person.press("dominoes")
    assert person.page.locator(".guide-offer").bounding_box()["y"] < 100
    assert box(person, '[data-key="start"]')["y"] < 700
    person.press("guide")
    assert play_through(person, drags=True) == names("dominoes")
    assert person.text("#sheet-title") == "فزت!"
    person.press("real-match")
    person.find("start").wait_for()
    assert person.find("guide").count() == 1
    assert person.page.locator(".guide-offer").count() == 0
    assert person.page.evaluate(STORED) == ["joodi.settings"]


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_each_is_played_to_its_end_on_the_smallest_phone_with_large_text(arrive, game):
    person = arrive(Reader, settings={**ENGLISH, "large_text": True})
    person.page.set_viewport_size({"width": 320, "height": 568})
    person.open(f"#/rules/{game}").press("guide")
    stages = []

    def look(step):
        stages.append(stage := box(person, "#stage"))
        strip = box(person, "#guide")
        assert stage["y"] + stage["height"] <= strip["y"] + 0.5 <= 569 - strip["height"], step
        assert person.illegible() == [], step
        assert person.page.locator("#guide button, [data-pointed]").count(), step

    assert play_through(person, drags=True, at_each=look) == names(game)
    assert all(stage == stages[0] for stage in stages)
    assert person.find("real-match").count() == 1


@pytest.mark.slow
def test_by_keyboard_each_sentence_is_announced_and_the_focus_is_ready(arrive):
    person = arrive(KeyboardPerson, device=DESKTOP, settings=ENGLISH).open("#/guide/fifty_one")

    def listen(step):
        assert person.text("#guide-words") in person.page.locator("#spoken").text_content()
        assert person.page.locator(':is(#guide button, [data-pointed="now"]):focus').count(), step

    assert play_through(person, at_each=listen) == names("fifty_one")
    person.reload()
    assert step_up(person) == "result"
    person.press("guide-again")
    assert step_up(person) == "aim"
    assert person.spots("card:")[:2] == ["card:2S", "card:KS"]


@pytest.mark.slow
def test_a_wrong_move_a_double_tap_a_reload_and_back_lose_nothing(arrive):
    person = arrive(settings=ENGLISH).open("#/fifty_one")
    person.press("guide")
    step_up(person)
    person.tap("stock")
    wait_for_words(person, "Tap Next first")
    onward = person.find("next:aim").bounding_box()
    for _ in range(2):
        person.tap_blindly(onward["x"] + 20, onward["y"] + 20)
    assert step_up(person) == "run"
    play_through(person, until="discard")
    hand = person.spots("card:")
    person.drag("card:3D", "pile:")
    wait_for_words(person, "That is allowed too")
    wait_for_words(person, "Every turn ends")
    assert (step_up(person.reload()), person.spots("card:")) == ("discard", hand)
    person.page.go_back()
    assert person.find("guide").inner_text() == "Go on with the guided round"
    person.press("guide")
    assert step_up(person) == "discard"
    person.press("skip")
    assert person.find("guide").inner_text() == "Play a guided round"


@pytest.mark.slow
def test_in_tawli_a_wrong_turn_is_taken_back(arrive):
    person = resume(arrive, "tawli", "move")
    person.tap("point:24", "point:20")
    assert person.find("take-back").get_attribute("data-pointed") == "now"
    person.press("done")
    wait_for_words(person, "That is allowed too")
    assert play_through(person, until="closed") == ["move"]


@pytest.mark.slow
def test_in_billiards_a_miss_is_tried_again_and_then_set_up(arrive):
    person = resume(arrive, "billiards", "aim")

    def pull(share):
        person.page.evaluate(MOVE_AWAY)  # the bar has just come back under the finger
        trace(person, *Sight(person).bar(share))

    for misses, then in enumerate(("A pot earns", "Pull the bar to the mark")):
        pull(0.1)
        person.page.locator('#spoken p:has-text("Try again")').nth(misses).wait_for(
            state="attached"
        )
        wait_for_words(person, then)
    pull(0.43)
    wait_for_words(person, "a foul")


@pytest.mark.slow
def test_it_works_offline(arrive):
    person = arrive(service_workers="allow").open()
    person.page.evaluate("navigator.serviceWorker.ready")
    person.reload().context.set_offline(True)
    person.press("chess", "guide")
    follow(person)
    assert play_through(person, until="knight") == ["pawn"]


@pytest.mark.slow
def test_a_variant_leads_to_its_own_rules_from_its_set_up_and_its_table(person):
    def section_is_at_the_top():
        person.page.wait_for_selector('[data-variants="mahbousa"] h2:focus')
        return 0 <= box(person, '[data-variants="mahbousa"]')["y"] < 150

    person.press("tawli", "variant:mahbousa", "its-rules")
    assert section_is_at_the_top()
    person.page.go_back()
    assert person.find("variant:mahbousa").get_attribute("aria-pressed") == "true"
    person.press("start")
    person.settle()
    person.press("match-menu", "rules")
    assert section_is_at_the_top()
    assert not person.find("guide").is_visible()


@pytest.mark.slow
@pytest.mark.parametrize("settings", [{}, {**ENGLISH, "large_text": True}])
def test_the_set_up_offers_each_variant_in_one_tap_and_keeps_start_in_reach(arrive, settings):
    person = arrive(Reader, settings=settings)
    for game in ("dominoes", "fifty_one"):
        person.open(f"#/{game}")
        for variant in variants(game):
            person.press(f"variant:{variant}")
            assert person.find(f"variant:{variant}").get_attribute("aria-pressed") == "true"
        tops = [box(person, f'[data-key="variant:{each}"]')["y"] for each in variants(game)]
        assert len({tops.count(top) for top in tops}) == 1  # its rows are even
        assert box(person, '[data-key="start"]')["y"] < 700
        assert person.illegible_at([(320, 568), (360, 740)]) == []
