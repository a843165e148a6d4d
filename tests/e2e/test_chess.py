import pytest

from joodi.match import Player
from support.browser import DESKTOP
from support.legibility import Reader
from support.person import KeyboardPerson

from .positions import chess, link_to, saved_log

QUEEN_AHEAD = "4k3/8/8/8/8/8/8/3QK3 w - - 0 1"


def at_board(arrive, match, **options):
    person = arrive(settings={"language": "en"}, **options).open(link_to(match))
    person.settle()
    return person


def move(person, *squares):
    person.tap(*squares)
    return person.settle()


def test_targets_refusals_dragging_castling_promotion_check_and_undo(arrive):
    person = at_board(arrive, chess(fen="k7/6P1/8/8/8/2b5/3N4/4K2R w K - 0 1"))
    person.tap("d2", "f3")
    assert person.text("#toast") == "That move would expose your king."
    person.tap("e1")
    assert person.spots(live=True) == ["d1", "f1", "g1", "e2", "f2"]
    move(person, "h1")
    person.drag("c3", "d2")
    person.settle()
    person.tap("g7", "g8")
    assert person.spots() == ["promote:q", "promote:n", "promote:r", "promote:b"]
    move(person, "promote:r")
    assert person.text("#status") == "Check! Player 2 to move"
    assert person.text(".moves").split() == ["1.", "O-O", "Bxd2", "2.", "g8=R+"]
    person.press("undo")
    person.settle()
    assert saved_log(person) == ["e1g1", "c3d2"]


@pytest.mark.slow
def test_a_player_alone_is_told_of_a_check_as_their_own_turn(arrive):
    match = chess("e2e4", "f7f5", "d1h5", players=(Player(bot=1), Player()))

    assert at_board(arrive, match).text("#status") == "Check! Your turn"


def colour_at(person, square):
    """Near the square's corner, where no piece stands."""
    return person.page.evaluate(
        """key => {
            const spot = document.querySelector(`[data-spot=${key}]`);
            const canvas = document.querySelector("#table");
            const at = [spot.offsetLeft, spot.offsetTop].map((px) => (px + 6) * devicePixelRatio);
            return [...canvas.getContext("2d").getImageData(...at, 1, 1).data].join();
        }""",
        square,
    )


@pytest.mark.slow
def test_each_board_has_its_own_colours_and_coordinates_that_can_be_read(arrive):
    person = arrive(Reader, settings={"large_text": True}).open(link_to(chess("e2e4")))
    person.settle()
    colours = []
    for choice in ("chess.board:walnut", "chess.board:tiles", "chess.board:green"):
        person.press("match-menu", "settings", choice, "close")
        assert person.illegible_at() == []
        person.illegible()  # waits for the frame at the size that was put back
        colours.append(colour_at(person, "d4"))
    person.reload().settle()
    person.illegible()
    assert colour_at(person, "d4") == colours[-1]
    person.press("match-menu", "settings", "theme:contrast", "close")
    assert person.illegible() == []
    assert len({*colours, colour_at(person, "d4")}) == 4


@pytest.mark.slow
def test_the_list_has_one_pair_of_moves_to_a_row(arrive):
    person = at_board(arrive, chess("e2e4", "e7e5", "g1f3", "b8c6", "f1b5"))
    tops = [row.bounding_box()["y"] for row in person.page.locator(".moves li").all()]
    assert len(set(tops)) == 3


def test_a_near_miss_picks_the_legal_square_and_a_flip_turns_the_board(arrive):
    person = at_board(arrive, chess())
    (x, y), a1 = person.centre("e4"), person.centre("a1")
    person.tap("e2")
    person.tap_at(x + 27, y)
    person.settle()
    assert saved_log(person) == ["e2e4"]
    person.press("match-menu", "flip")
    assert person.centre("h8") == a1


@pytest.mark.slow
def test_a_draw_is_offered_accepted_and_claimed_and_a_rematch_swaps_seats(arrive):
    person = at_board(arrive, chess(*["g1f3", "g8f6", "f3g1", "f6g8"] * 2))
    person.press("claim_draw")
    assert person.settle() == "result"
    assert "three times" in person.text("#sheet")
    person.press("rematch")
    person.page.wait_for_selector("#seat-0:has-text('Player 2')")
    person.settle()
    person.press("match-menu", "resign", "confirm")
    person.settle()
    person.press("rematch")
    person.page.wait_for_selector("#seat-0:has-text('Player 1')")
    person.settle()
    person.press("match-menu", "offer_draw")
    person.settle()
    person.press("accept_draw")
    assert person.settle() == "result"
    assert "Player 1 – Player 2: 1 – 0" in person.text("#sheet")


def test_a_clock_is_typed_checked_played_and_remembered(arrive):
    person = arrive(Reader, settings={"language": "en", "large_text": True}).open()
    person.press("chess", "clock:other")
    person.find("clock-minutes").fill("0")
    person.press("set-clock")
    assert person.text("#clock-problem") == "Type the minutes as a whole number, from 1 to 180."
    assert person.illegible_at([(320, 568)]) == []
    person.find("clock-minutes").fill("٢٥")
    person.find("clock-seconds").fill("7")
    person.find("clock-seconds").press("Enter")
    assert person.text("#clock-words") == "25 minutes each, plus 7 seconds a move"

    person.press("start")
    person.settle()
    assert person.text("#clock-0") == "25:00"
    person.open("#/chess").press("clock:other")
    assert person.find("clock-minutes").input_value() == "25"


@pytest.mark.slow
def test_a_flag_falls_by_itself(arrive):
    match = chess("e2e4", clock="3+2")
    match.play("e7e5", ms=179_500)
    person = at_board(arrive, match)
    person.tap("g1", "f3")
    person.page.wait_for_selector("[data-sheet=result]")
    assert person.text("#sheet-title") == "Player 1 won"
    assert person.text("#clock-1") == "0:00"


@pytest.mark.slow
def test_the_arrows_walk_the_board_and_each_move_is_spoken(arrive):
    person = at_board(arrive, chess(), kind=KeyboardPerson, device=DESKTOP)
    for key in ("ArrowUp", "Enter", "ArrowUp", "ArrowUp", "ArrowRight", "Enter"):
        person.page.keyboard.press(key)
    person.settle()
    assert "Player 1: white knight from b1 to c3." in person.text("#spoken")
    assert "c3 white knight" in person.text("#mirror")


@pytest.mark.slow
def test_a_dead_worker_is_restarted_and_leaving_stops_it(arrive):
    person = at_board(arrive, chess(players=(Player(), Player(bot=5))), device=DESKTOP)
    assert person.page.workers == []
    with person.page.expect_worker() as started:
        person.tap("a2", "a3")
    with person.page.expect_worker():
        started.value.evaluate("setTimeout(() => { throw new Error('struck dead') })")
    person.settle()
    assert len(saved_log(person)) == 2
    person.errors[:] = [error for error in person.errors if "struck dead" not in error]

    [worker] = person.page.workers
    with worker.expect_event("close"):
        person.tap("h2", "h3")
        person.page.wait_for_selector("[data-state=waiting]")
        person.press("back")


@pytest.mark.slow
def test_a_bot_answers_an_offer_at_once_and_undo_passes_over_the_answer(arrive):
    players = (Player(), Player(bot=1))
    person = at_board(arrive, chess("e2e4", "e7e5", players=players, clock="5+0"))
    person.press("match-menu", "offer_draw")
    person.page.wait_for_selector("#status:has-text('declines the draw')")
    person.settle()
    person.press("match-menu")
    assert person.find("offer_draw").count() == 0
    person.press("close", "undo")
    person.settle()
    assert saved_log(person) == []
    person.open(link_to(chess(fen=QUEEN_AHEAD, players=players)))
    person.page.wait_for_selector('[data-spot=a1][aria-label="a1"]', state="attached")
    person.settle()
    person.press("match-menu", "offer_draw")
    person.page.wait_for_selector("[data-sheet=result]:has-text('By agreement')")


@pytest.mark.slow
def test_on_one_phone_either_side_offers_the_other_declines_and_no_offer_outlives_the_game(arrive):
    person = at_board(arrive, chess(fen=QUEEN_AHEAD, clock="5+0"))
    person.press("match-menu", "offer_draw:waiting")
    person.settle()
    assert person.text("#status") == "Player 2 offers a draw"
    person.press("decline_draw")
    person.settle()
    assert person.text("#status") == "Player 1 declines the draw"
    assert person.text("#clock-0") == "5:00"
    person.press("match-menu", "offer_draw")
    person.settle()
    person.press("match-menu", "resign")
    assert "ends in a draw" in person.text("#sheet")
    person.press("confirm")
    assert person.settle() == "result"
    assert "too little to mate" in person.text("#sheet")
    person.press("close")
    assert (person.text("#controls"), person.text("#status")) == ("", "A draw")
