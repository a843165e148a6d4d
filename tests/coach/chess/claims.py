"""Each reason's claims, checked with python-chess and none of our own rules."""

import chess

POINTS = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
RANKS = {**POINTS, chess.KING: 100}


def after(board, *moves):
    board = board.copy()
    for move in moves:
        board.push_uci(str(move))  # which refuses an illegal one
    return board


def lead(board, side):
    return sum(
        points * (len(board.pieces(kind, side)) - len(board.pieces(kind, not side)))
        for kind, points in POINTS.items()
    )


def holds(board, test, moves):
    """For each move, the test of the position after it."""
    for move in list(moves):
        board.push(move)
        passed = test()
        board.pop()
        yield passed


def reaches(board, aim, plies=8):
    """Whether the side to move has that lead, or gets it by captures."""
    has = lead(board, board.turn) >= aim
    if not plies or (has and not board.is_check()):
        return has
    moves = [
        move
        for move in board.legal_moves
        if board.is_check()
        or (move.promotion == chess.QUEEN if move.promotion else board.is_capture(move))
    ]
    moves.sort(key=lambda move: -(board.piece_type_at(move.to_square) or 0))
    return any(holds(board, lambda: not reaches(board, 1 - aim, plies - 1), moves))


def wins(board, move, aim):
    then = after(board, move)
    return any(then.legal_moves) and all(holds(then, lambda: reaches(then, aim), then.legal_moves))


def doomed(board, moves):
    """Whether the side to move is mated now, or within so many more moves."""
    if not moves or not any(board.legal_moves):
        return board.is_checkmate()

    def mates():
        tried = sorted(board.legal_moves, key=board.gives_check, reverse=True)
        checks = [move for move in tried if board.gives_check(move)]
        stages = [(checks, left) for left in range(moves)] + [(tried, 1)] * (moves > 1)
        return any(
            any(holds(board, lambda left=left: doomed(board, left), each)) for each, left in stages
        )

    return all(holds(board, mates, board.legal_moves))


def can_mate(board):
    return any(holds(board, board.is_checkmate, board.legal_moves))


def takers(board, square):
    return [move for move in board.legal_moves if move.to_square == square]


def named(board, text, side):
    square = chess.parse_square(text[1:])
    assert board.piece_at(square) == chess.Piece(chess.PIECE_SYMBOLS.index(text[0]), side)
    return square


def check_capture(name, board, move, facts, floor):
    then = after(board, move)
    assert named(board, facts["by"], board.turn) == move.from_square
    if name == "promotion":
        assert move.promotion
    else:
        square = named(board, facts["targets"][0], not board.turn)
        assert board.is_capture(move) and then.color_at(square) != (not board.turn)
    if name == "free_piece":
        assert not takers(then, move.to_square) and lead(then, board.turn) > floor
    else:
        assert wins(board, move, floor + 1)


def check_pattern(name, board, move, facts):
    then, side = after(board, move), board.turn
    by = named(then, facts["by"], side)
    first, *rest = (named(then, each, not side) for each in facts["targets"])
    assert first in then.attacks(by)
    if name == "fork":
        assert by == move.to_square and rest[0] in then.attacks(by)
    elif name == "discovery":
        assert move.from_square in chess.SquareSet.between(by, first)
    elif name == "trap":
        assert all(
            takers(after(then, flight), flight.to_square)
            for flight in then.legal_moves
            if flight.from_square == first
        )
    else:
        front, back = (RANKS[then.piece_type_at(square)] for square in (first, rest[0]))
        assert (front < back) == (name == "pin")
        assert back < 100 or then.is_pinned(not side, first)
        assert rest[0] not in then.attacks(by)
        then.remove_piece_at(first)
        assert rest[0] in then.attacks(by)


def check_tactic(name, board, line, facts, floor):
    """`floor` is the mover's lead that the tactic must better."""
    move = chess.Move.from_uci(line[0])
    end = after(board, *line)
    if name == "mate":
        assert end.is_checkmate() and len(line) == 2 * facts["moves"] - 1
        assert doomed(after(board, move), facts["moves"] - 1)
    elif name in ("free_piece", "exchange", "promotion"):
        check_capture(name, board, move, facts, floor)
    else:
        assert wins(board, move, floor + 2)
        if name != "material":
            check_pattern(name, board, move, facts)


def check_quiet(code, board, move, facts):
    then = after(board, move)
    if code == "stalemate":
        assert then.is_stalemate()
    elif code == "repetition":
        assert then.is_repetition(3)
    elif code == "only_move":
        assert board.legal_moves.count() == 1
    elif code == "stops_mate":
        assert can_mate(after(board, "0000")) and not can_mate(then)
    elif code == "castles":
        assert board.is_castling(move)
    elif code == "develops":
        assert named(board, facts["by"], board.turn) == move.from_square
        assert chess.Board().piece_at(move.from_square) == board.piece_at(move.from_square)
    elif code == "saves":
        square = named(board, facts["targets"][0], board.turn)
        assert takers(after(board, "0000"), square)
        now = move.to_square if square == move.from_square else square
        for capture in takers(then, now):
            assert takers(after(then, capture), now)
    else:
        assert code == "figures" and facts["best"] > facts["played"]


def check(board, reason, played, best=None):
    """For a hint, `played` is its move. Raises AssertionError if the reason is not true."""
    code, facts = reason
    line, own = facts.get("line"), lead(board, board.turn)
    name = code.removesuffix("_allowed").removesuffix("_missed")
    if code.endswith("_allowed"):
        assert line[0] == played
        check_tactic(name, after(board, played), line[1:], facts, -own)
    elif line and code not in ("stalemate", "repetition", "figures"):
        assert line[0] == (best or played)
        check_tactic(name, board, line, facts, own)
    else:
        after(board, *line or ())
        check_quiet(code, board, chess.Move.from_uci(played), facts)
