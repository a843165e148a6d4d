"""What the table screen says and keeps, whatever the game."""

import json

import pytest

from joodi import Match
from joodi.engines.dominoes.state import lacking
from joodi.match import Player
from support.browser import DESKTOP, PHONE
from tests.playouts import played

from .positions import chess, link_to, saved_log

ENGLISH = {"language": "en"}
LINE = ["6-0", "0-1", "1-1", "1-3", "3-2", "2-2", "2-0", "0-5", "5-1", "1-4"]
SMALL_PHONE = {**PHONE, "viewport": {"width": 320, "height": 568}}
# How far the first letter of each element's text, and its last, lie outside what clips it.
CUT = """(elements) => elements.map((element) => {
    const text = document.createTreeWalker(element, NodeFilter.SHOW_TEXT).nextNode();
    const box = (element.closest(".badge") ?? element).getBoundingClientRect();
    return [0, text.length - 1].map((at) => {
        const range = new Range();
        range.setStart(text, at);
        range.setEnd(text, at + 1);
        const letter = range.getBoundingClientRect();
        const middle = (letter.top + letter.bottom) / 2;
        return letter.left < box.left - 1 || letter.right > box.right + 1 || middle > box.bottom;
    });
})"""


def dominoes(*hands, players=(), **options):
    position = json.dumps({"hands": [hand.split() for hand in hands], "line": LINE})
    return Match.new("dominoes", len(hands), "a", options, position, players=players)


def play_on(match, until):
    while not until():
        played(match, 1)
    return match


def test_the_loser_by_link_reads_the_round_once_and_finds_it_in_the_score_sheet(arrive):
    match = dominoes("6-3", "5-5 5-2 3-3")
    match.play("6-3 left")
    match.play(match.view(0).moves[0])
    loser = arrive(settings=ENGLISH).open(link_to(match))
    assert loser.settle() == "round"
    assert "The losers' tiles make 23 points" in loser.text("#sheet")
    assert loser.reload().settle() == "round"
    loser.press("next-round")
    assert loser.settle() == "covered"
    assert loser.reload().settle() == "covered"
    loser.press("match-menu", "scores")
    assert loser.text("#sheet thead th") == "Round"
    rows = loser.page.locator("#sheet table").first.locator("tbody tr").all_inner_texts()
    assert [row.split("\t") for row in rows] == [["1", "23", "–"], ["Total", "23", "0"]]


@pytest.mark.slow
@pytest.mark.parametrize("game", ["dominoes", "tawli", "fifty_one"])
@pytest.mark.parametrize("level", [0, 1])
def test_an_unread_round_outlives_a_reload(arrive, game, level):
    match = Match.new(game, seed="a", players=[Player(), Player("", level)])
    play_on(match, lambda: any(match.view(None).scores))
    person = arrive().open(link_to(match))
    assert (person.settle(), person.reload().settle()) == ("round", "round")


def test_a_slip_can_be_undone_until_the_next_cover_is_lifted(arrive):
    person = arrive(settings=ENGLISH).open(link_to(dominoes("6-3 4-3 2-1", "5-5 6-2 4-2")))
    assert (person.settle(), person.find("undo").is_enabled()) == ("covered", False)
    person.press("lift")
    person.settle()
    person.tap("tile:6-3")
    assert person.settle() == "covered"
    person.press("undo")
    person.page.wait_for_selector('#cover:has-text("Player 1")')
    assert (person.spots(), saved_log(person)) == ([], [])

    person.press("lift")
    person.settle()
    person.tap("tile:4-3")
    person.page.wait_for_selector('#cover:has-text("Player 2")')
    person.press("lift")
    assert (person.settle(), person.find("undo").is_enabled()) == ("acting", False)
    assert (person.reload().settle(), person.find("undo").is_enabled()) == ("covered", False)


@pytest.mark.slow
def test_face_to_face_and_a_flipped_board_outlive_a_reload(arrive):
    person = arrive(device=DESKTOP).open(link_to(chess("e2e4")))
    person.settle()
    person.press("match-menu", "face-to-face", "flip")
    corner = person.centre("a1")
    person.reload().settle()
    assert person.page.locator("#play.face-to-face").count() == 1
    assert person.centre("a1") == corner


@pytest.mark.slow
def test_an_address_from_another_device_says_that_it_carries_no_match(arrive):
    person = arrive(settings=ENGLISH).open("#/fifty_one/play")
    person.settle()
    assert "This is a new match" in person.text("#toast")
    assert "Share" in person.text("#toast")
    person.reload().settle()
    assert person.text("#toast") == ""
    person.open("#/chess/play/0123456789ab")
    person.page.wait_for_selector('h1:has-text("not on this device")')


@pytest.mark.slow
def test_who_resigned_is_not_named_the_winner_and_the_bots_keep_their_names(arrive):
    players = [Player("Ali"), Player("", 1), Player("", 1)]
    match = dominoes("6-3", "5-5 5-2 6-2 6-1", "3-3 4-4 6-6", players=players, target=0)
    person = arrive(settings=ENGLISH).open(link_to(match))
    person.settle()
    person.press("match-menu", "resign", "confirm")
    assert person.settle() == "result"
    assert person.text("#sheet h2") == "Bot for Ali won"
    names = [person.text(f"#seat-{seat} .name") for seat in range(3)]
    assert names == ["Bot for Ali", "Hammoudi", "Salam"]

    match = Match.new("dominoes", players=[Player("Ali"), Player("Sara"), Player("Huda")])
    match.play("resign", seat=0)
    person.open(link_to(match))
    person.page.wait_for_selector("#cover button")
    person.open("#/")
    assert "Bot for Ali, Sara, Huda" in person.text("#under-way .row")


@pytest.mark.parametrize("language", ["ar", pytest.param("en", marks=pytest.mark.slow)])
def test_long_names_keep_their_start_and_lacking_numbers_are_whole(arrive, language):
    names = ["Abdulrahman Al-Baghdadi", "عبد الرحمن محمد البغدادي"] * 2
    players = [Player(name) for name in names]
    match = Match.new("dominoes", 4, "1448", {"variant": "partners"}, players=players)
    play_on(match, lambda: any(len(lacking(match.view(None).table, s)) > 4 for s in (1, 2, 3)))
    assert match.view(None).table["round"] == 1
    person = arrive(device=SMALL_PHONE, settings={"language": language}).open(link_to(match))
    person.settle()
    starts_cut = [start for start, _ in person.page.locator(".plate .name").evaluate_all(CUT)]
    assert starts_cut == [False] * 4
    numbers = person.page.locator("#others .lacks").evaluate_all(CUT)
    assert numbers
    assert not any(map(any, numbers))
