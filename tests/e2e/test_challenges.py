import json
from datetime import UTC, datetime

import pytest

from joodi.challenges import levels, reply, start
from joodi.challenges.daily import daily_level
from joodi.engines.core.registry import GAMES
from joodi.storage.attempts import Attempt, AttemptSlot
from support.person import driver
from support.stores import Device


def test_a_level_teaches_is_lost_explained_won_and_unlocks_the_next(arrive):
    person = arrive(settings={"language": "en"}).open()
    person.press("challenges", "chess")
    person.find("level:1").wait_for()
    assert person.find("level:2").count() == 0
    person.press("level:1", "begin")
    [best] = levels("chess")[0].solution
    moves = start(levels("chess")[0]).view(0).moves
    worse = next(move for move in moves if move[2:4] != best[2:4])
    person.settle()
    person.tap(worse[:2], worse[2:4])
    assert (person.settle(), person.text("#sheet-title")) == ("result", "Not this time")
    person.press("solution")
    person.settle()
    assert person.text("#status").startswith("Try ")
    person.press("retry")
    for move in levels("chess")[0].solution:
        person.settle()
        person.tap(move[:2], move[2:4])
    assert person.settle() == "result"
    assert person.page.locator("#sheet .stars").get_attribute("aria-label") == "3 stars"
    person.press("next-level")
    person.page.wait_for_selector("h1:has-text('Level 2')")
    person.reload().open("#/challenges/chess").find("level:1").wait_for()
    assert person.find("level:1").locator(".stars .won").count() == 3


@pytest.mark.slow
def test_each_games_first_level_and_the_daily_one_open_with_their_goals(person):
    for route in [*(f"{game}/1" for game in GAMES), "daily"]:
        person.open().page.wait_for_selector("#games")
        person.open(f"#/challenges/{route}").settle()
        assert person.text("#banner b")


def in_level(arrive, game, number):
    """With the level before it won, so that it is open."""
    person = arrive(settings={"language": "en"})
    won = json.dumps({"format": 1, "stars": {f"{game}.{levels(game)[number - 2].id}": 1}})
    person.context.add_init_script(f"localStorage['joodi.progress'] ??= {json.dumps(won)}")
    person.open(f"#/challenges/{game}/{number}")
    if levels(game)[number - 1].lesson:
        person.press("begin")
    assert person.settle() == "acting"
    return person


@pytest.mark.slow
def test_a_win_with_the_solution_shown_earns_one_star_after_a_reload_too(arrive):
    person, level = in_level(arrive, "chess", 1), levels("chess")[0]
    [best] = level.solution
    person.press("match-menu")
    assert person.find("offer_draw").count() == 0
    person.press("close")
    worse = next(move for move in start(level).view(0).moves if move[2:4] != best[2:4])
    person.tap(worse[:2], worse[2:4])
    person.settle()
    person.press("solution")
    person.settle()
    assert person.reload().settle() == "acting"
    assert person.text("#status").startswith("Try ")
    person.tap(best[:2], best[2:4])
    assert person.settle() == "result"
    assert person.page.locator("#sheet .stars").get_attribute("aria-label") == "1 star"
    assert "solution shown" in person.text("#sheet")


@pytest.mark.slow
def test_a_bear_off_ends_with_its_own_sheet_on_its_own_board(arrive):
    person = in_level(arrive, "tawli", 7)
    person.drag("point:1", "off")
    person.settle()
    for _ in range(20):
        if (state := person.settle()) != "acting":
            break
        driver("tawli").act(person)
    assert (state, person.text("#sheet-title")) == ("result", "Well played!")
    match = start(levels("tawli")[6])
    for action in levels("tawli")[6].solution:
        while match.turn != 0:
            match.play(reply(levels("tawli")[6], match))
        match.play(action)
    assert person.step == max(at for at, step in enumerate(match.steps) if step.seat == 0)


@pytest.mark.slow
def test_a_daily_attempt_from_before_the_puzzles_goes_on_that_day(arrive):
    days = range(20_000, 21_000)
    day = next(
        it for it in days if (level := daily_level(it)).game == "chess" and level.solution[1:]
    )
    level, device = daily_level(day), Device()
    match = start(level)
    match.play(level.solution[0])
    AttemptSlot(device.store, f"chess.{level.id}", day).keep(Attempt(match))
    person = arrive(settings={"language": "en"}).open()
    person.page.evaluate("entries => Object.assign(localStorage, entries)", device.stored)
    person.page.clock.set_system_time(datetime.fromtimestamp((day + 0.5) * 86_400, UTC))
    person.press("daily")
    person.page.wait_for_selector("#play[data-step='2'][data-state=acting] h1:has-text('Today')")
