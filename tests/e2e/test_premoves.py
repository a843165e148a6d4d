"""Moves that are set while the other side thinks."""

import pytest

from joodi.match import Player
from joodi_tools.site import built
from support import brokers
from support.browser import DESKTOP
from support.legibility import Reader
from support.players import Friend

from .positions import chess, link_to, saved_log

ENGLISH = {"language": "en"}
LONE = (Player(), Player(bot=1))


def moves(person):
    return person.page.locator(".moves span").all_inner_texts()


def reaches(step, *people):
    for person in people:
        person.page.wait_for_selector(f"#play[data-step='{step}']:not([data-state=moving])")


def has_premove(person):
    return person.text("#status").startswith("Next you play")


@pytest.fixture
def table(arrive):
    with brokers.embedded(built("relay")) as broker:
        url = f"http://127.0.0.1:{broker.port}/"
        white = arrive(Friend, url, settings=ENGLISH).open()
        black = arrive(Friend, url, settings=ENGLISH, device=DESKTOP)
        black.join(white.open_table("chess"), "Sara")
        white.begin_with(black)
        yield white, black


@pytest.mark.slow
def test_online_a_premove_is_played_dropped_cancelled_and_forgotten(table):
    white, black = table
    black.drag("d7", "d5")
    assert black.text("#status") == "Next you play d7 to d5. Tap the board to cancel"
    white.tap("e2", "e4")
    reaches(2, white, black)

    white.tap("g1", "f3")
    reaches(3, white, black)
    white.tap("e4", "d5", "a4")
    assert not has_premove(white)
    white.tap("f1", "b5")
    black.tap("d5", "e4")
    reaches(5, white, black)
    assert moves(white) == moves(black) == ["e4", "d5", "Nf3", "dxe4", "Bb5+"]

    white.tap("b5", "c6")  # onto a square that is still empty
    black.tap("c7", "c6")
    reaches(7, white, black)
    white.tap("c6", "b7")
    black.tap("b8", "c6")  # takes the bishop that was to move
    reaches(8, white, black)
    assert (white.settle(), white.text("#status"), white.text("#toast")) == (
        *("acting", "Your turn", ""),
    )

    black.tap("e4", "f3")
    assert has_premove(black)
    black.reload().settle()
    black.tap("a7")  # a piece that is only chosen stays chosen
    white.tap("a2", "a3")
    black.page.wait_for_selector("[data-state=acting]")
    assert (moves(black)[-1], black.spots(live=True)) == ("a3", ["a5", "a6"])

    white.tap("f3", "e5")
    black.press("match-menu", "resign", "confirm")
    white.page.wait_for_selector("[data-sheet=result]")
    assert (moves(white)[-1], has_premove(white)) == ("a3", False)


class Thinking:
    """Keeps the computer from answering, by holding back the download of its code."""

    def __init__(self, person):
        self._person, self._held = person, []
        person.context.route("**/chess-bot*", lambda route: self._held.append(route))

    def answer(self):
        while not self._held:
            self._person.page.wait_for_timeout(30)
        self._person.context.unroute("**/chess-bot*")


def waiting(arrive, match, **settings):
    person = arrive(Reader, settings={**ENGLISH, **settings})
    computer = Thinking(person)
    person.open(link_to(match)).page.wait_for_selector("[data-state=waiting]")
    return person, computer


def test_against_the_computer_a_premove_promotes_and_outlasts_a_double_tap(arrive):
    match = chess(fen="7k/1P6/8/8/8/8/7P/K7 b - - 0 1", players=LONE)
    person, computer = waiting(arrive, match, large_text=True)
    person.tap("b7", "b8")
    person.page.wait_for_function("!document.querySelector('[data-guarded]')")
    person.page.mouse.dblclick(*person.centre("promote:r"))
    assert has_premove(person)
    assert person.illegible_at([(320, 568)]) == []

    computer.answer()
    person.page.wait_for_selector(".moves span:has-text('b8=R')")


@pytest.mark.slow
def test_undo_takes_the_premove_with_it(arrive):
    person, computer = waiting(arrive, chess("e2e4", players=LONE))
    person.tap("g1", "f3")
    assert has_premove(person)
    person.press("undo")
    person.settle()
    person.tap("d2", "d4")
    computer.answer()
    reaches(2, person)

    assert (person.settle(), len(saved_log(person))) == ("acting", 2)


@pytest.mark.slow
def test_premoves_can_be_turned_off(arrive):
    person, _ = waiting(arrive, chess("e2e4", players=LONE))
    person.tap("g1", "f3")
    person.press("match-menu", "settings", "chess.premoves", "close")
    assert not has_premove(person)
    person.tap("b1", "c3")
    assert not has_premove(person)
