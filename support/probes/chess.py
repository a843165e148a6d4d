BOUND = 12_000
SHORT = {"standard": {}}
ILLEGAL = ["e2e5", "e1g1", "e8c8", "e7e8k", "a2a4q", "e4", "accept_draw", "0000"]


def check_pieces(state):
    board = state.position.board
    assert len(board) == 64
    assert board.count("K") == board.count("k") == 1
    assert "p" not in (board[:8] + board[56:]).lower()
    if state.before:
        mover = str.islower if state.before.position.turn else str.isupper
        earlier = state.before.position.board
        assert sum(map(mover, board)) == sum(map(mover, earlier))
        assert board.count(".") - earlier.count(".") == ("x" in state.san)


def random_action(view, rng):
    return rng.choice(view.moves)
