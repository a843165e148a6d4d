"""The review, hints, drills and the daily puzzle, by taps."""

from datetime import UTC, datetime

import pytest

from joodi.challenges.daily import daily_puzzle
from joodi.coach import review
from joodi.coach.puzzle import puzzles
from joodi.drills.stream import START, next_puzzle
from joodi.engines.core.registry import game_of_day
from joodi.match import Player
from joodi.storage.coaching import PuzzleRating
from joodi.storage.entries import BY_LINK, StoredSeat
from joodi.storage.tables import now
from support.legibility import LONG_NAMES, Reader
from support.players import Friend
from support.stores import Device
from tests.playouts import played, short_match

from .positions import chess, link_to

pytestmark = pytest.mark.slow
ENGLISH = {"language": "en"}
ALONE = [Player(), Player(bot=1)]
FOOLS_MATE = ("f2f3", "e7e5", "g2g4", "d8h4")


def store(person, device):
    person.page.evaluate("entries => Object.assign(localStorage, entries)", device.stored)


def analyse(person):
    person.press("analyse")
    person.page.wait_for_selector("[data-sheet=findings]")


def answer(person, move):
    assert person.settle() == "acting"
    person.tap(move[:2], move[2:4])
    return person.page.wait_for_selector("[data-answer]").get_attribute("data-answer")


def test_a_blunder_is_explained_kept_drilled_and_counted(arrive):
    person, device, faults = arrive(Reader, settings=ENGLISH).open(), Device(), []
    key = device.library.add(chess(*FOOLS_MATE, players=ALONE)).key
    store(person, device)
    person.open(f"#/history/{key}")
    analyse(person)
    assert "Blunders" in person.text(".report")
    person.press("finding:3")
    person.page.wait_for_selector("#status:has-text('is a blunder')")
    assert "Qh4#" in person.text("#status")
    faults += person.illegible_at()
    person.press("line")
    person.page.wait_for_selector("[data-step='4'] .line")
    person.press("leave-line")
    person.page.wait_for_selector("[data-step='2']")
    person.page.locator(".moves span", has_text="Qh4#").tap()
    person.page.wait_for_selector("[data-step='4'] #move-4[aria-current]")
    person.page.locator(".moves .blunder", has_text="g4").tap()
    person.page.wait_for_selector("[data-step='2'] .comment.blunder")
    dot = person.page.locator(".stepper .worst").last.get_attribute("d")
    assert dot.startswith("M150.0 ")  # under the handle, at step 2 of 4
    person.page.set_viewport_size({"width": 1280, "height": 800})
    again, back = (person.find(key).bounding_box() for key in ("try-again", "previous"))
    assert again["y"] >= back["y"] + back["height"] - 1  # on a row of its own
    person.page.set_viewport_size({"width": 360, "height": 740})

    person.reload().page.wait_for_selector("[data-key=analyse]:has-text('Summary')")
    assert person.page.workers == []
    person.press("previous-mistake")
    person.page.wait_for_selector("#status:has-text('is a blunder')")
    person.press("try-again")
    person.page.wait_for_url("**/chess/play")
    assert (person.settle(), person.step) == ("acting", 2)
    person.press("hint")
    person.page.wait_for_selector("#toast p:has-text('Try')")

    person.open("#/drills").press("mistakes")
    assert answer(person, "g2g4") == "wrong"
    assert "Qh4#" in person.text("#feedback") and "tomorrow" in person.text("#banner")
    faults += person.illegible_at()
    person.press("retry")
    assert answer(person, "e2e4") == "right"
    person.open("#/people").page.locator("#everyone a").first.tap()
    person.press("progress")
    assert "Mate" in person.text(".kinds") and person.page.locator(".chart").count() == 1
    assert faults + person.illegible_at() == []


def test_a_hint_gives_its_reason_but_not_while_a_match_by_link_is_under_way(arrive):
    position = chess("g1h1", "h8g8", fen="7k/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1")
    person, device = arrive(settings=ENGLISH).open(link_to(position)), Device()
    person.settle()
    person.press("hint")
    person.page.wait_for_selector("#toast p")
    move, why = person.text("#toast").splitlines()
    assert "Ra8" in move and "mate" in why.lower()

    head = "abc", "chess", "standard", ["A", "B"], 0, "5e" * 32, "code"
    device.store.write(BY_LINK.at("abc"), StoredSeat(*head, 0, "", "", False, now()))
    store(person, device)
    for asked in (["hint"], ["close", "match-menu", "review", "analyse"]):
        person.press(*asked)
        assert person.find("to-match").get_attribute("href") == "#/link/abc"


def test_a_cafe_table_closes_the_board_once_its_match_has_begun(arrive, cafe):
    def board_of(person):
        tab = arrive(url=cafe.site, context=person.context).open("#/board/chess")
        found = tab.page.wait_for_selector("#play, [data-key=to-match]").get_attribute("href")
        tab.page.close()
        return found

    host, guest = (arrive(Friend, cafe.site, seed=seed) for seed in (1, 2))
    link = host.open().open_table("chess")
    assert board_of(host) is None
    guest.join(link, "Sara")
    host.begin_with(guest)
    assert link.endswith(board_of(guest))


def test_the_days_puzzle_costs_a_star_for_a_miss_and_the_menu_has_the_streak(arrive):
    day = next(
        day
        for day in range(20_000, 21_000)
        if game_of_day(day) == "chess" and len(daily_puzzle(day).answers[0]) == 4
    )
    puzzle, person = daily_puzzle(day), arrive(settings=ENGLISH)
    match = puzzle.match()
    wrong = next(
        it for it in match.view(match.turn).moves if len(it) == 4 and it not in puzzle.answers
    )
    person.page.clock.set_system_time(datetime.fromtimestamp((day + 0.5) * 86_400, UTC))
    won = f'{{"format":1,"stars":{{"daily.{day - 1}":1}}}}'
    person.context.add_init_script(f"localStorage['joodi.progress'] ??= '{won}'")
    person.open().press("daily")
    assert answer(person, wrong) == "wrong"
    assert answer(person.reload(), puzzle.answers[0]) == "right"
    assert person.page.locator("#banner .stars").get_attribute("aria-label") == "2 stars"
    person.press("back")
    person.page.wait_for_selector("#daily-mark .solved")
    assert person.text("#streak") == "2 days in a row"


def test_only_the_first_answer_to_a_rated_puzzle_counts(arrive):
    person = arrive(settings=ENGLISH).open("#/drills")
    puzzle = next_puzzle(PuzzleRating("", "chess", START, 0, 0, [], 0), puzzles("chess"))
    person.press("chess", "solution", "retry")
    assert answer(person, puzzle.answers[0]) == "right"
    assert "(−" in person.text("#banner")
    person.press("next")
    person.page.wait_for_selector("#play[data-state=acting]")
    person.press("back")
    person.page.wait_for_selector("[data-key=chess]:has-text('0 of 1 solved')")


@pytest.mark.parametrize(("game", "seats"), [("dominoes", 4), ("fifty_one", 2)])
def test_a_match_under_way_is_reviewed_without_the_computers_hands(arrive, game, seats):
    players = [Player(LONG_NAMES[0]), *[Player(bot=1)] * (seats - 1)]
    match = played(short_match(game, seats=seats, players=players), 10)
    while match.turn != 0:
        played(match, 1)
    reader, device = arrive(Reader, settings={"large_text": True}).open(), Device()
    key = device.library.add(match).key
    store(reader, device)
    reader.open(f"#/history/{key}")
    analyse(reader)
    assert reader.page.locator(".report > li").count() == 1
    faults = reader.illegible_at()
    reader.press("close")
    reader.find("cursor").fill(str(next(it.step for it in review(match) if it.seat == 0) - 1))
    reader.page.wait_for_selector("#play[data-state=waiting][data-viewer='0'] .comment")
    assert '"helped":true' in reader.page.evaluate(f"localStorage['joodi.open.{key}']")
    assert faults + reader.illegible_at() == []
