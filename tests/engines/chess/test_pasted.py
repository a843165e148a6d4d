"""Positions and games inside the text that people paste."""

from urllib.parse import quote, quote_plus

import chess
import pytest

from joodi import Match, RecordError, read_pgn, write_pgn
from joodi.engines.chess import fen

FEN = "r3k2r/pp3ppp/8/8/3pP3/8/PP3PPP/R3K2R b KQq e3 0 17"
BOARD, EPD = FEN.split()[0], FEN.removesuffix(" 0 17")
ENDING = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"
MOVES, PLAYED = "1. e4 e5 2. Nf3", ["e2e4", "e7e5", "g1f3"]


def set_up(text):
    return Match.new("chess", position=text)


def actions(match):
    return [entry.action for entry in match.record.log]


def fault(open_it, text):
    with pytest.raises(RecordError) as refused:
        open_it(text)
    return refused.value.facts.get("fault", refused.value.reason)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *(
            (text, FEN)
            for text in (
                *(f"{left}{FEN}{right}" for left, right in ('""', "''", "“”", "«»", "``", "()")),
                *(f"{label}{FEN}" for label in ("FEN: ", "fen=", "FEN:", "الوضع: \u200e")),
                f'[FEN "{FEN}"]',
                f'[SetUp "1"]\r\n[FEN "{FEN}"]\r\n\r\n*',
                f"[fen]{FEN}[/fen]",
                f"*{FEN}*",
                f"```\n{FEN}\n```",
                f"Try this one: {FEN}. A hard one, is Kd7 good?",
                f"[12/03/2024, 21:15] Ali: {FEN}\nشنو رأيك؟",
                f"position fen {FEN}",
                FEN.replace(" ", "_"),
                FEN.replace(" ", "\n"),
                FEN.replace("KQq", "HAa"),
                f"https://lichess.org/analysis/standard/{FEN.replace(' ', '_')}#0",
                f"https://lichess.org/editor/{FEN.replace(' ', '_')}?color=white",
                f"https://lichess.org/editor?fen={quote_plus(FEN)}",
                f"https://www.chess.com/analysis?fen={quote(FEN, safe='')}&flip=true&tab=analysis",
                f"https://www.chess.com/analysis?fen={FEN.replace(' ', '+')}",
                f"{FEN}\nhttps://lichess.org/analysis/{FEN.replace(' ', '_')}",
                f'{EPD} bm dxe3; id "a; 1. e4"; hmvc 0; fmvn 17;',
            )
        ),
        (f'{EPD} bm O-O-O; id "WAC.001";', f"{EPD} 0 1"),
        (f"{EPD} bm Kd7", f"{EPD} 0 1"),
        (f"{EPD} thanks", f"{EPD} 0 1"),
        (BOARD, f"{BOARD} w - - 0 1"),
        (f'"{BOARD}" what now?', f"{BOARD} w - - 0 1"),
        (f"{BOARD} Black to move", f"{BOARD} b - - 0 1"),
        (f"الدور للأسود: {BOARD}", f"{BOARD} b - - 0 1"),
        *(
            (around.format(BOARD), f"{BOARD} b - - 0 1")
            for around in (
                *("{} black", "{} (b)", "{} Black’s turn", "الأسود يبدأ {}", "{} الأسود"),
                *("Black to mate in 2: {}", "Black mates the white king {}", "Black to play\n{}"),
            )
        ),
        *(
            (around.format(BOARD), f"{BOARD} w - - 0 1")
            for around in ("White mates the black king: {}", "{} white", "From Blackburne: {}")
        ),
        (FEN.replace(" ", ";"), FEN),
        (FEN.replace("KQq", "KQ\nq"), FEN),
    ],
)
def test_a_fen_is_found_in_what_surrounds_it(text, expected):
    (read,) = read_pgn(text)
    for match in (set_up(text), Match.loads(text), read):
        assert (match.position(), actions(match)) == (expected, [])
        assert Match.loads(match.dumps()).position() == expected
        assert f'[FEN "{expected}"]' in write_pgn(match)


def test_an_epd_and_castling_by_file_are_read_as_python_chess_reads_them():
    epd = f"{EPD} hmvc 0; fmvn 9; bm dxe3;"
    assert set_up(epd).position() == chess.Board.from_epd(epd)[0].fen()
    by_file = "r3k2r/8/8/8/8/8/8/R3K2R w HAha - 0 1"
    assert set_up(by_file).position() == chess.Board(by_file).fen()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{FEN}\n{ENDING}", "several"),
        (f"{BOARD} or {ENDING}", "several"),
        (f"{FEN}\n{FEN}\n{ENDING}", "several"),
        (f"{ENDING} and {ENDING.replace(' w ', ' b ')}", "several"),
        (f"FEN: 8/{FEN}", "board"),
        (f"FEN: {FEN.replace('3pP3', '3xP3')}", "board"),
        (f"FEN: {FEN.replace('R3K2R', 'R3K2X')}", "board"),
        (f"FEN: {BOARD}[Qq] w - - 0 1", "board"),
        (f"FEN: {FEN.replace(' b ', ' black ')}", "turn"),
        (f"FEN: {FEN.replace(' b ', ' ')}", "turn"),
        (f"White to move, then black to play {BOARD}", "turn"),
        (f"Can black hold this? {BOARD}", "turn"),
        (f"FEN: {FEN.replace('KQq', 'KQx')}", "castling"),
        (f"FEN: {FEN.replace('KQq', 'GBb')}", "castling"),
        (f"FEN: {FEN.replace('e3', 'e9')}", "en_passant"),
        (f"https://example.org/?fen={quote_plus(ENDING)}&moves=e4", "has_moves"),
    ],
)
def test_a_position_is_never_half_read(text, expected):
    assert fault(set_up, text) == expected
    assert fault(Match.loads, text) == expected


@pytest.mark.parametrize(
    "text",
    [
        f"{ENDING}\n1. e4 Kd7",
        f"{ENDING} 1.e4 Kd7 *",
        f"{ENDING} e4 Kd7",
        f"{ENDING.removesuffix(' 0 1')} 1. e4 Kd7",
        f"{ENDING.split()[0]} 1) e4 Kd7",
        f'FEN: "{ENDING}"\nWhite wins, 1-0, so:\n\n1. e4 Kd7',
        f"[fen]{ENDING}[/fen] [pgn]1. e4 Kd7[/pgn]",
        f"position fen {ENDING} moves e2e4 e8d7",
        f'[FEN "{ENDING}"]\n\n1. e4 Kd7',
    ],
)
def test_moves_after_a_fen_are_played_from_it_and_refused_as_a_position(text):
    (match,) = read_pgn(text)
    assert match.position() == Match.loads(text).position() == "8/3k4/8/8/4P3/8/8/4K3 w - - 1 2"
    assert fault(set_up, text) == "has_moves"


def test_each_line_of_an_epd_file_is_a_position():
    text = f'{EPD} bm dxe3; id "1";\n{ENDING}\n'
    assert [match.position() for match in read_pgn(text)] == [f"{EPD} 0 1", ENDING]


def test_each_board_of_a_list_takes_the_side_on_its_own_line():
    text = f"White to move: {ENDING.split()[0]}\nBlack to move: {BOARD}"
    assert [match.turn for match in read_pgn(text)] == [0, 1]


@pytest.mark.parametrize(
    "text",
    [
        "1. e4 e5; 2. Nf3 Nc6; 3. Bb5 a6 1-0",
        "1. e4 e5 ; 2. Nf3 Nc6 ; 3. Bb5 a6 ; 1-0",
        "e4; e5; Nf3; Nc6; Bb5; a6; 1-0",
        "1. e4 e5; 2. Nf3 Nc6;\n3. Bb5 a6; 1-0",
        "1. e4 e5; Nc3 is played too\n2. Nf3 Nc6 ; 3. Bc4\n3. Bb5 a6 1-0",
        "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 (1-0)",
        "1. e4 2. e5 3. Nf3 4. Nc6 5. Bb5 6. a6 1-0",
        "Basra 2024.\ne4 e5 Nf3 Nc6 Bb5 a6 1-0",
    ],
)
def test_no_move_or_result_is_lost_to_punctuation(text):
    (match,) = read_pgn(text)
    assert actions(match) == [*PLAYED, "b8c6", "f1b5", "a7a6", "resign"]
    assert match.result.winners == (0,)


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("23. Nf3 Nf6 24. d4", "23. Nf3"),
        ("23 Nf3 Nf6 24 d4", "24. d4"),
        ("1. e4 e5\n3. Nf3 Nc6", "3. Nf3"),
        ("1. e4 2. Nc6 2. Nf3 e5", "2. Nc6"),
        (f"{ENDING}\n40. e4 Kd7 42. e5", "42. e5"),
    ],
)
def test_a_number_that_shows_missing_moves_refuses_the_game(text, move):
    (error,) = read_pgn(text)
    assert (error.facts["cause"], error.facts["move"]) == ("move_number", move)


def test_a_fen_beside_a_game_must_be_where_the_game_ends():
    end = Match.loads(MOVES).position()
    for text in (f"{MOVES}\nFEN: {end}", f'{end}\n[Event "x"]\n{MOVES}'):
        assert actions(Match.loads(text)) == PLAYED
    assert fault(Match.loads, f"1. e4\nFEN: {ENDING}") == "several"
    assert actions(Match.loads(f"1. e4 {{like {ENDING}}} e5 2. Nf3")) == PLAYED
    assert actions(Match.loads(f"{fen.START}\n{MOVES}")) == PLAYED


@pytest.mark.parametrize("head", ["", '[White "Ali"]\n[Black "Huda"]\n\n'])
@pytest.mark.parametrize(
    "around",
    [
        "[pgn]{}[/pgn]",
        "Look at Nf3: [PGN height=300]\n{}\n[/PGN] what do you think?",
        "```pgn\n{}\n```",
        '"{}"',
        "[12/03/2024, 21:15] Ali: {}",
        "[21:15, 12/03/2024] +964 770 123 4567: {}",
        "\u200e[3/12/24, 9:15:02\u202fPM] Ali (work): {}",
        "12/03/2024, 21:15 - Ali: {}",
        "3/12/24, 9:15 p.m. - e4 fan: {}",
        "\u200f[١٢\u200f/٣\u200f/٢٠٢٤، ٩:١٥ م] علي: {}",
        "١٢\u200f/٣\u200f/٢٠٢٤ ٩:١٥ م - \u202bأبو علي\u202c: {}",
        "Ali, [12.03.2024 21:15]\n{}",
        "[12/03/2024, 21:14] Huda: send it\n[12/03/2024, 21:15] Ali: {}",
        "{}\n[12/03/2024, 21:16] Huda: nice game!\nشنو رأيك؟",
        "Opening: d4\n{}",
        "Opening: d4 1-0\n{}",
        "Opening: d4 d5 0-1\n\n{}",
        "Opening: 1. d4 ½-½\n\n{}",
        "Round 1. Ali - Huda\n{}",
        "*{}*",
        "We played {}.",
        "Opening: 1. d4\n\n{}",
        "Opening: d4 d5\n\n{}",
        "e4 games of mine\n\n{}",
        "Ali 1 - 0 Huda\n{}",
    ],
)
def test_a_game_is_found_in_what_surrounds_it(around, head):
    text = around.format(head + MOVES)
    (match,) = read_pgn(text)
    assert match.dumps() == Match.loads(text).dumps() == Match.loads(head + MOVES).dumps()
    assert actions(match) == PLAYED


@pytest.mark.parametrize(
    "text",
    [
        "1) e4 e5 2) Nf3",
        "1)e4 e5\n2)Nf3",
        "(1) e4 e5 (2) Nf3",
        "١) e4 e5 ٢) Nf3",
        "1- e4 e5 2-Nf3",
        "1) e4 e5 (1... c5 2) c3 d5) 2) Nf3",
        "1. e4 (as in game 2) e5 2. Nf3",
        "> 1. e4 e5\n> 2. Nf3",
        "Moves: e4 e5 Nf3",
        "[1/2/24, 21:15] Ali: 1. e4\n[1/2/24, 21:16] Huda: e5\n[1/2/24, 21:17] Ali: 2. Nf3",
    ],
)
def test_moves_are_read_however_they_are_numbered(text):
    (match,) = read_pgn(text)
    assert actions(match) == PLAYED


@pytest.mark.parametrize(
    ("ending", "winners"),
    [("1 - 0", (0,)), ("0 – 1", (1,)), ("1/2 - 1/2", ()), ("½ - ½", ()), ("١ - ٠", (0,))],
)
def test_a_result_may_have_spaces(ending, winners):
    for text in (f"{MOVES} {ending}\nwell played", f'[Result "{ending}"]\n{MOVES}'):
        (match,) = read_pgn(text)
        assert (actions(match)[:3], match.result.winners) == (PLAYED, winners)


@pytest.mark.parametrize(
    "text",
    ["Opening: d4", "Opening: d4 1-0", "Opening: d4 1-0\n", "I like e4 best", "d4 is my opening"],
)
def test_a_title_alone_is_no_game(text):
    assert fault(Match.loads, text) == "unreadable"


@pytest.mark.parametrize(
    ("short", "plies"), [("d4 1-0", 1), ("1. d4 1-0", 1), ("We played f3 e5 g4 Qh4# 0-1", 4)]
)
def test_a_short_game_with_a_result_is_not_taken_for_a_title(short, plies):
    first, second = read_pgn(f"{short}\n\n{MOVES}")
    assert (len(first.view(0).table["san"]), actions(second)) == (plies, PLAYED)


@pytest.mark.parametrize("last", ["Nc9", "Sc6 is next", "Nxc", "hmm Nc6"])
def test_a_last_line_with_a_bad_move_is_not_taken_for_talk(last):
    assert fault(Match.loads, f"{MOVES}\n{last}") == "bad_game"
