from joodi.engines.tawli.board import BAR

BOUND = 3000
SHORT = {
    "standard": {"target": 1},
    "mahbousa": {"target": 1},
    "thirty_one": {"target": 1},
    "cube": {"target": 3},
}
ILLEGAL = ["pass", "double", "take", "roll", "1/24", "24/1", "13/8(5)", "bar/off"]


def check_pieces(state):
    board = state.board
    for side in (board.mine, board.theirs):
        assert len(side) == 26 and sum(side) == 15 and min(side) >= 0
    for point in range(1, BAR):
        under, over = board.my_pinned >> point & 1, board.their_pinned >> (BAR - point) & 1
        assert under + over == bool(board.mine[point] and board.theirs[BAR - point])
        assert not under or board.mine[point] == 1
        assert not over or board.theirs[BAR - point] == 1


def random_action(view, rng):
    return rng.choice(view.moves)
