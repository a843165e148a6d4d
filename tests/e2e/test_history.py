import io
import re

import chess.pgn
import pytest

from joodi import Match
from joodi.match import Player
from support.browser import DESKTOP
from support.legibility import LONG_NAMES, Reader
from support.stores import Device
from tests.playouts import played, short_match

from .positions import link_to, saved_log

ENGLISH = {"language": "en"}
PGN = """[White "علي"]
[Black "Sara"]

1. e4 e5 2. Bc4 Nc6 3. Qh5 {aiming at f7} Nf6?? 4. Qxf7# 1-0

[White "Slip"]

1. e4 e5 2. Ke3 *
"""


def test_a_file_is_imported_reviewed_exported_and_played_on(arrive, tmp_path):
    (tmp_path / "games.pgn").write_bytes(PGN.replace("\n", "\r\n").encode("cp1256"))
    person = arrive(settings=ENGLISH).open()
    person.press("history", "import")
    person.find("file").set_input_files(tmp_path / "games.pgn")
    person.find("open").wait_for()
    assert "1 game was read" in person.text("#report")
    assert "Game 2, Slip, 2. Ke3: The piece cannot move there." in person.text("#report")

    person.press("open", "analyse", "stop", "analyse")
    person.page.wait_for_selector("[data-sheet=findings]")
    person.press("finding:6")
    person.page.wait_for_selector("[data-step='5']")
    assert person.text("#status").startswith("Nf6 is a blunder")

    with person.page.expect_download() as download:
        person.press("match-menu", "export")
    game = chess.pgn.read_game(io.StringIO(download.value.path().read_text("utf-8")))
    assert (game.headers["White"], game.end().board().is_checkmate()) == ("علي", True)

    person.press("play-on")
    person.page.wait_for_url("**/chess/play")
    person.settle()
    person.tap("g7", "g6")
    person.settle()
    assert saved_log(person)[-2:] == ["d1h5", "g7g6"]
    person.open("#/history").find("imports").wait_for()
    assert person.page.locator(".row, .rivals").count() == 0
    person.press("imports")
    assert "علي – Sara" in person.text("#imports .row")


@pytest.mark.slow
def test_a_double_tap_imports_once_and_the_review_says_why_the_game_ended(arrive):
    person = arrive(settings=ENGLISH).open("#/history/import")
    person.page.locator("#pasted").fill('[White "Sara"]\n[Termination "abandoned"]\n\n1. e4 1-0')
    person.press("read")
    person.find("open").wait_for()
    person.press("read")
    assert "1 game was read" in person.text("#report")
    assert "already" not in person.text("#report").lower()

    person.press("open")
    person.page.wait_for_selector("#play[data-state=waiting]")
    assert person.text("#status") == "Sara won · The game was abandoned."
    person.press("first")
    person.page.wait_for_selector("[data-step='0']")
    assert "abandoned" not in person.text("#status")


@pytest.mark.slow
def test_back_and_a_reload_keep_the_place_and_imports_go_together(arrive):
    device = Device()
    for number in range(70):
        match = Match.new("chess" if number % 7 else "tawli", seed=str(number))
        match.play("resign")
        device.library.add(match)
    person = arrive(settings=ENGLISH).open()
    page = person.page
    page.evaluate("entries => Object.assign(localStorage, entries)", device.stored)
    person.press("history", "game:chess", "more")
    page.locator(".row a").nth(45).scroll_into_view_if_needed()
    scroll = page.evaluate("scrollY")
    assert scroll > 2000
    page.locator(".row a").nth(45).tap()
    page.wait_for_selector("#play")
    for come_back in (lambda: person.press("back"), person.reload):
        come_back()
        page.wait_for_selector("[data-key='game:chess'][aria-pressed=true]")
        assert (page.locator(".row").count(), page.evaluate("scrollY")) == (60, scroll)

    person.press("import")
    page.locator("#pasted").fill("".join(f'[Event "Cup {n}"]\n\n1. e4 1-0\n\n' for n in (2, 3, 1)))
    person.press("read", "open")
    page.wait_for_selector("#imports .row")
    assert re.findall(r"Cup (\d)", person.text("#imports")) == ["2", "3", "1"]
    page.locator("[data-key^=delete-batch]").tap()
    person.press("confirm")
    assert "no imported games" in person.text("#imports")
    kept = page.evaluate("Object.keys(localStorage).filter(key => key.includes('.done.'))")
    assert set(kept) == set(device.stored)


def test_every_game_is_stepped_through_and_tawli_shows_its_dice(arrive):
    person = arrive(device=DESKTOP, settings=ENGLISH)
    for game in ("dominoes", "billiards", "fifty_one", "tawli"):
        match = played(short_match(game))
        person.open(link_to(match)).settle()
        person.press("review", "previous")
        person.page.wait_for_selector(f"[data-step='{len(match.steps) - 2}']")
        person.press("first", "next", "next", "next")
        person.page.wait_for_selector("[data-step='3'][data-state=waiting]")
    person.press("dice")
    rolls = sum(entry.seat == 0 for entry in match.record.log)
    faces = person.page.locator("#sheet tbody td:nth-child(2)").all_inner_texts()[:6]
    assert sum(map(int, faces)) == 2 * rolls


def in_review(arrive, match, **settings):
    reader = arrive(Reader, settings={**ENGLISH, **settings}).open(link_to(match))
    reader.page.wait_for_selector("[data-sheet=result]")
    reader.press("review")
    reader.page.wait_for_selector("#play[data-state=waiting] .stepper")
    return reader


def analyse(reader):
    reader.press("analyse")
    reader.page.wait_for_selector("[data-sheet=findings]")
    assert reader.illegible() == []
    reader.press("close")


@pytest.mark.slow
@pytest.mark.parametrize("large", [False, True])
def test_on_a_small_phone_the_plot_leaves_the_moves_and_runs_on_to_a_resignation(arrive, large):
    match = Match.new("chess", players=[Player(name) for name in LONG_NAMES[:2]])
    for action in ("e2e4", "e7e5", "g1f3", "d8h4", "f3h4", "resign"):
        match.play(action)
    reader = in_review(arrive, match, large_text=large)
    reader.page.set_viewport_size({"width": 320, "height": 568})
    analyse(reader)

    assert reader.illegible_at() == []
    moves, row = (reader.page.locator(each).last.bounding_box() for each in (".moves", ".moves li"))
    assert moves["height"] >= row["height"] > 0
    white_leads = "path => path.isPointInFill(new DOMPoint(299, 25))"
    assert reader.page.locator(".stepper .lead").evaluate(white_leads)
    track = reader.find("cursor").bounding_box()
    reader.tap_at(track["x"] + track["width"] / 2, track["y"] + 20)
    reader.page.wait_for_selector("#status:has-text('is a blunder')")
    assert reader.illegible_at() == []


@pytest.mark.slow
def test_a_review_speaks_to_the_player_who_gave_no_name(arrive):
    match = Match.new("chess", players=[Player(bot=1), Player()])
    for action in ("e2e4", "f7f5", "d1h5", "resign"):
        match.play(action)
    reader = in_review(arrive, match)
    reader.press("previous")
    reader.page.wait_for_selector("[data-step='3']")

    assert reader.text("#status") == "Check! Your turn"


@pytest.mark.slow
def test_the_plots_caption_speaks_to_the_lone_player(arrive):
    match = Match.new("chess", players=[Player(), Player(bot=1)])
    for action in ("e2e4", "e7e5", "resign"):
        match.play(action)
    reader = in_review(arrive, match)
    reader.press("analyse")
    reader.page.wait_for_selector("[data-sheet=findings]")

    assert "the further you are ahead" in reader.text("#sheet")


@pytest.mark.slow
def test_the_plot_takes_no_room_from_the_tawli_board(arrive):
    match = played(short_match("tawli"), 8)
    match.play("resign", seat=1)
    reader = in_review(arrive, match)
    before = reader.page.locator("#table").bounding_box()
    analyse(reader)

    assert reader.page.locator(".stepper .plot").is_visible()
    assert reader.page.locator("#table").bounding_box() == before


def test_a_match_whose_rolls_were_handed_in_online_plays_on_here(person):
    match = Match.new("tawli", seed="a", handed=True)
    person.open(link_to(match))
    assert not person.play("tawli", turns=2)


def test_a_match_starts_from_a_fen_or_says_what_is_wrong_with_it(arrive):
    person = arrive(settings=ENGLISH).open()
    person.set_up("chess")
    person.press("from-position")
    person.find("position").fill("8/8/8/8/8/8/8/4K3 w - - 0 1")
    person.press("start")
    person.page.wait_for_selector("#toast p")
    assert person.text("#toast") == "Each side needs exactly one king."
    person.find("position").fill("\u200f4k3/٨/8/8/8/8/8/R3K3 w - - ٠ ١\n")
    person.press("start")
    person.settle()
    assert Match.loads(person.shared_link()).position() == "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"
