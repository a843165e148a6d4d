import contextlib
import random

import chess
import pytest
from hypothesis import given
from hypothesis import strategies as st

from joodi import IllegalAction, Match, RecordError
from joodi.engines.chess import fen
from joodi.match import Player
from joodi.match.link import ROUTE, write_link
from joodi.match.undo import undo_point
from tests.cases import case

SHUFFLE = "g1f3 g8f6 f3g1 f6g8 "
CASTLES = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"


def after(actions="", position=None, **options):
    match = Match.new("chess", position=position, options=options)
    for action in actions.split():
        match.play(action)
    return match


def table(match):
    return match.view(None).table


def refusal(match, action, **more):
    with pytest.raises(IllegalAction) as caught:
        match.play(action, **more)
    return caught.value.reason


def ending(match):
    return match.result.winners, match.result.scores, match.result.reason


@pytest.mark.parametrize(
    ("position", "action", "reason"),
    [
        (fen.START, "e3e4", "no_piece"),
        (fen.START, "e7e5", "not_your_piece"),
        (fen.START, "f1c4", "cannot_move_there"),
        (fen.START, "e2e4q", "no_promotion"),
        (fen.START, "e1g1", "castling_blocked"),
        ("4r2k/8/8/8/8/8/4B3/4K3 w - - 0 1", "e2d3", "exposes_king"),
        ("4r2k/8/8/8/8/8/P7/4K3 w - - 0 1", "a2a3", "must_answer_check"),
        ("3r3k/8/8/8/8/8/8/4K3 w - - 0 1", "e1d1", "into_check"),
        ("7k/P7/8/8/8/8/8/4K3 w - - 0 1", "a7a8", "promotion_needed"),
        ("7k/8/8/8/8/8/8/4K2R b - - 0 1", "h8h7", "into_check"),
        ("k7/8/8/8/8/8/8/4K2R w - - 0 1", "e1g1", "castling_lost"),
        ("k3r3/8/8/8/8/8/8/4K2R w K - 0 1", "e1g1", "castling_in_check"),
        ("k4r2/8/8/8/8/8/8/4K2R w K - 0 1", "e1g1", "castling_through_check"),
        ("k5r1/8/8/8/8/8/8/4K2R w K - 0 1", "e1g1", "into_check"),
    ],
)
def test_an_illegal_move_says_why(position, action, reason):
    assert refusal(after(position=position), action) == reason


def test_in_castling_only_the_kings_squares_must_be_safe():
    match = after("e1c1", "rr2k3/8/8/8/8/8/8/R3K3 w Q - 0 1")
    assert match.position() == "rr2k3/8/8/8/8/8/8/2KR4 b - - 1 1"


def test_a_rook_that_moves_or_is_taken_loses_its_castling():
    assert after("h1h8", CASTLES).position().split()[2] == "Qq"


def test_en_passant_is_open_for_one_move_only():
    opening = "e2e4 a7a6 e4e5 d7d5 "
    assert table(after(opening + "e5d6"))["board"][35] == "."
    assert refusal(after(opening + "a2a3 a6a5"), "e5d6") == "cannot_move_there"


def test_the_table_shows_check_the_last_move_and_the_move_list():
    seen = table(after("e8d8 a7a8q", "4k3/P7/8/8/8/8/8/4K3 b - - 3 12"))
    assert (seen["check"], seen["last"]) == ("d8", "a7a8q")
    assert (seen["san"], seen["first_ply"]) == (["Kd8", "a8=Q+"], 23)
    assert seen["board"] == "....K" + "." * 51 + "Q..k...."


def test_mate_wins_and_stalemate_draws():
    assert ending(after("f2f3 e7e5 g2g4 d8h4")) == ((1,), (0, 1), "checkmate")
    stalemate = after("b5b6", "k7/8/8/1Q6/8/8/8/7K w - - 0 1")
    assert ending(stalemate) == ((), (0.5, 0.5), "stalemate")


@pytest.mark.parametrize(
    ("rank", "over"),
    [("8", True), ("N7", True), ("B1b5", True), ("Bb6", False), ("NN6", False), ("Nn6", False)],
)
def test_insufficient_material_ends_the_game(rank, over):
    result = after(position=f"7k/8/8/8/{rank}/8/8/7K w - - 0 1").result
    assert (result and result.reason) == ("insufficient_material" if over else None)


def test_threefold_is_claimed_on_the_position_as_it_stands_and_fivefold_ends_the_game():
    match = after(SHUFFLE + "g1f3 g8f6 f3g1")
    assert refusal(match, "claim_draw") == "no_claim"
    match.play("f6g8")
    assert (match.result, table(match)["claim"]) == (None, "threefold_repetition")
    match.play("claim_draw")
    assert ending(match) == ((), (0.5, 0.5), "threefold_repetition")
    assert after(SHUFFLE * 4).result.reason == "fivefold_repetition"


def test_a_repeated_position_has_the_same_castling_rights():
    there_and_back = "h1g1 h8g8 g1h1 g8h8 "
    assert table(after(there_and_back * 2, CASTLES))["claim"] is None
    assert table(after(there_and_back * 3, CASTLES))["claim"] == "threefold_repetition"


@pytest.mark.parametrize(("rank", "claim"), [("k7", None), ("k3r3", "threefold_repetition")])
def test_only_a_legal_en_passant_capture_makes_a_position_differ(rank, claim):
    # The rook pins the pawn that could capture.
    match = after("d7d5 " + "h1h2 a8b8 h2h1 b8a8 " * 2, f"{rank}/3p4/8/4P3/8/8/8/4K2R b - - 0 1")
    assert table(match)["claim"] == claim


def test_fifty_moves_may_be_claimed_and_seventy_five_end_the_game_unless_by_mate():
    position = "7k/8/6K1/8/8/8/8/R7 w - - {} 90"
    assert refusal(after("", position.format(99)), "claim_draw") == "no_claim"
    assert after("a1a2 claim_draw", position.format(99)).result.reason == "fifty_moves"
    assert after("a1a2", position.format(149)).result.reason == "seventy_five_moves"
    assert after("a1a8", position.format(149)).result.reason == "checkmate"


def test_an_offer_is_accepted_by_the_other_seat_only():
    match = after("offer_draw")
    assert refusal(match, "accept_draw", seat=0) == "no_offer"
    assert refusal(match, "offer_draw") == "already_offered"
    match.play("accept_draw")
    assert ending(match) == ((), (0.5, 0.5), "agreement")
    assert match.record.log[-1].seat == 1


def test_an_offer_stands_until_the_other_seat_moves():
    assert table(after("offer_draw e2e4"))["offer"] == 0
    assert refusal(after("offer_draw e2e4 e7e5"), "accept_draw") == "no_offer"
    assert after("offer_draw e2e4 offer_draw").result.reason == "agreement"


@pytest.mark.parametrize("version", [1, 2])
def test_a_declined_offer_is_gone_and_cannot_be_made_again_before_a_move(version):
    match = Match.new("chess", options={"clock": "3+2"}, rules_version=version)
    assert refusal(match, "decline_draw") == "no_offer"
    match.play("offer_draw")
    assert match.rules.asked(match.state) == 1
    assert refusal(match, "decline_draw", seat=0) == "no_offer"
    match.play("decline_draw", ms=2_000)
    assert (match.record.log[-1].seat, match.turn, match.view(0).clocks) == (
        1,
        0,
        [178_000, 180_000],
    )
    assert (match.rules.asked(match.state), table(match)["offer"]) == (None, None)
    assert refusal(match, "accept_draw", seat=1) == "no_offer"
    assert refusal(match, "offer_draw") == "offer_declined"
    match.play("offer_draw", seat=1)
    match.play("decline_draw")
    assert table(match)["declined"] == [0, 1]
    match.play("e2e4")
    match.play("offer_draw", seat=0)
    again = Match.loads(ROUTE + write_link(match.record))
    assert (again.record.rules, table(again)) == (version, table(match))


def test_nobody_owes_an_answer_once_the_game_is_over():
    for actions in (
        "offer_draw accept_draw",
        "offer_draw resign",
        "f2f3 e7e5 g2g4 offer_draw d8h4",
    ):
        match = after(actions)
        assert (match.rules.asked(match.state), table(match)["offer"]) == (None, None)


def test_under_the_first_rules_a_resignation_loses_and_the_view_has_no_new_field():
    match = Match.new("chess", position="4k3/8/8/8/8/8/8/3QK3 w - - 0 1", rules_version=1)
    assert " ".join(table(match)) == "board fen check last san first_ply offer claim anchor since"
    match.play("resign")
    assert ending(Match.loads(match.dumps())) == ((1,), (0, 1), "resign")


def test_resigning_loses_even_out_of_turn():
    match = after()
    match.play("resign", seat=1)
    assert ending(match) == ((0,), (1, 0), "resign")


@pytest.mark.parametrize(
    ("position", "winners"),
    [
        ("4k3/8/8/8/8/8/8/3QK3 w - - 0 1", ()),
        ("4k3/7p/8/8/8/8/8/2B1K3 b - - 0 1", (0,)),
        ("4k3/7r/8/8/8/8/8/2B1K3 b - - 0 1", ()),
        ("4k3/7r/8/8/8/8/8/2N1K3 b - - 0 1", (0,)),
        ("4k3/7q/8/8/8/8/8/2N1K3 b - - 0 1", ()),
    ],
)
def test_a_flag_or_resignation_loses_unless_the_other_side_could_never_mate(position, winners):
    match = after("", position)
    seat = match.turn
    assert chess.Board(position).has_insufficient_material(seat == 1) == (not winners)
    assert (seat in table(match).get("cannot_lose", ())) == (not winners)
    match.play("resign")
    assert (match.result.winners, match.result.reason) == (winners, "resign")
    match = after("", position, clock="5+0")
    match.play("flag", ms=300_000)
    assert (match.result.winners, match.result.reason) == (winners, "flag")


def test_a_move_earns_the_increment_an_offer_does_not_and_undo_turns_the_clocks_back():
    match = after(clock="3+2")
    match.play("offer_draw", ms=1_000)
    match.play("e2e4", ms=4_000)
    match.play("e7e5", ms=9_000)
    assert match.view(0).clocks == [177_000, 173_000]
    match.rewind(undo_point(match, [0, 1]))
    assert match.view(0).clocks == [177_000, 180_000]


def test_a_forty_move_link_with_arabic_names_stays_under_500_characters():
    site = "https://joodi-games.example.org/baghdad/"
    assert len(site) == 40
    for seed in range(20):
        rng, players = random.Random(seed), [Player("عبد الرحمن"), Player("فاطمة الزهراء")]
        match = Match.new("chess", seed=f"{rng.getrandbits(128):032x}", players=players)
        while len(match.record.log) < 80 and not match.result:
            match.play(rng.choice(match.view(match.turn).moves))
        link = site + ROUTE + write_link(match.record)
        assert len(link) < 500
        assert Match.loads(link).steps == match.steps


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "fields"),
        (fen.START + " 7", "fields"),
        ("4k3/8/8/8/8/8/4K3 w - - 0 1", "board"),
        ("4k4/8/8/8/8/8/8/4K3 w - - 0 1", "board"),
        ("4k3/44/8/8/8/8/8/4K3 w - - 0 1", "board"),
        ("4k3/8/8/8/8/8/8/4K3 x - - 0 1", "turn"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1 1", "counters"),
        ("8/8/8/8/8/8/8/4K3 w - - 0 1", "kings"),
        ("4k3/8/8/8/8/8/8/3KK3 w - - 0 1", "kings"),
        ("P3k3/8/8/8/8/8/8/4K3 w - - 0 1", "pawns"),
        ("4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - - 0 1", "material"),
        ("4k3/8/8/8/8/8/PPPPPPPP/QQ2K3 w - - 0 1", "material"),
        ("4k3/8/8/8/8/8/PPPPPPPP/B1B1K3 w - - 0 1", "material"),
        ("4k3/8/8/8/8/8/8/K3R3 w - - 0 1", "opponent_in_check"),
        ("8/8/8/8/8/8/4k3/4K3 w - - 0 1", "opponent_in_check"),
        ("4k3/8/3N1N2/8/8/8/8/K7 b - - 0 1", "impossible_check"),
        ("R3k2R/8/8/8/8/8/8/K7 b - - 0 1", "impossible_check"),
        ("R3k3/8/5N2/1B6/8/8/8/K7 b - - 0 1", "impossible_check"),
        ("4k3/8/5N2/8/P7/8/8/K7 b - a3 0 1", "impossible_check"),
        ("4k3/8/8/8/8/8/8/4K3 w K - 0 1", "castling"),
        (CASTLES.replace("KQkq", "KK"), "castling"),
        (CASTLES.replace("KQkq", "GBgb"), "castling"),
        (fen.START.replace(" - ", " e6 "), "en_passant"),
        ("4k3/8/8/8/4P3/8/8/4K3 w - e3 0 1", "en_passant"),
    ],
)
def test_an_impossible_position_is_refused_with_its_fault(text, fault):
    with pytest.raises(RecordError) as caught:
        Match.new("chess", position=text)
    assert (caught.value.reason, caught.value.facts) == ("bad_position", {"fault": fault})


def test_a_pasted_fen_may_lack_its_counters_and_carry_marks():
    pasted = "\u200e rnbqkbnr/pppppppp/٨/8/8/8/PPPPPPPP/RNBQKBNR\u00a0w  KQkq –\r\n"
    assert after(position=pasted).position() == fen.START


def test_positions_from_real_games_are_accepted():
    for line in case("chess/tactics.epd").read_text().splitlines():
        text = line.partition(" bm ")[0]
        assert after(position=text).position() == chess.Board(text).fen()


@st.composite
def fens(draw):
    board = chess.Board(None)
    men = ["K", "k", *draw(st.lists(st.sampled_from("PPNBRQppnbrq"), max_size=9))]
    for letter, square in zip(men, draw(st.permutations(range(64)))):
        board.set_piece_at(square, chess.Piece.from_symbol(letter))
    rest = [["w", "b"], ["-", "-", "-", "K", "q"], ["-", "-", "-", "d6", "e3"], ["0", "99"], ["1"]]
    return " ".join([board.board_fen(), *(draw(st.sampled_from(each)) for each in rest)])


@given(fens() | st.text() | st.text("rnbqkpKQRP12345678/ w-", max_size=70))
def test_any_fen_is_refused_or_is_one_that_python_chess_finds_valid(text):
    try:
        match = Match.new("chess", position=text)
    except RecordError:
        return
    board = chess.Board(match.position())
    assert board.is_valid()
    assert match.rules.moves(match.state) == sorted(move.uci() for move in board.legal_moves)


@given(st.text() | st.text("abcdefgh12345678qn", min_size=4, max_size=5))
def test_any_action_is_legal_or_refused(action):
    match = after(position=CASTLES)
    allowed = [*match.view(0).moves, "resign", "leave", "offer_draw"]
    with contextlib.suppress(IllegalAction):
        match.play(action)
    assert bool(match.record.log) == (action.strip() in allowed)
