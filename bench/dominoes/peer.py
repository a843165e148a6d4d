"""A player from the PyPI package `dominoes`, for partnership rounds."""

from __future__ import annotations

import random

import dominoes

from joodi.engines.core import View
from joodi.engines.dominoes.state import Seen, layout_of
from joodi.engines.dominoes.tiles import BY_NAME, SET, name, upright

_PLAYER = dominoes.players.probabilistic_alphabeta(
    start_move=10, sample_size=20, player=dominoes.players.bota_gorda
)


def alphabeta(view: View[Seen], seed: str) -> str:
    if len(view.moves) == 1:
        return view.moves[0]
    game = _game(view)
    random.seed(seed)
    _PLAYER(game)
    tile, left = game.valid_moves[0]
    return f"{name(upright(tile))} {'left' if left else 'right'}"


def _game(view: View[Seen]) -> dominoes.Game:
    """The unseen tiles are shared out in any order, since the player deals them anew."""
    seen, board = view.table, dominoes.SkinnyBoard()
    moves = [_move(event["action"]) for event in seen["events"]]
    for move in filter(None, moves):
        board.add(*move)
    own = [BY_NAME[tile] for tile in seen["hand"]]
    unseen = (tile for tile in SET if tile not in (*own, *layout_of(seen).tiles))
    piles = [
        own if seat == view.seat else [next(unseen) for _ in range(held)]
        for seat, held in enumerate(seen["held"])
    ]
    hands = [dominoes.Hand(dominoes.Domino(*tile) for tile in pile) for pile in piles]
    # In the package's own order: tile by tile, and two equal ends as one.
    sides = ("left",) if board.left_end() == board.right_end() else ("left", "right")
    actions = (f"{tile} {side}" for tile in seen["hand"] for side in sides)
    valid = tuple(_move(action) for action in actions if action in view.moves)
    return dominoes.Game(board, hands, moves, view.seat, valid, seen["events"][0]["seat"], None)


def _move(action: str) -> tuple[dominoes.Domino, bool] | None:
    if action == "pass":
        return None
    return dominoes.Domino(*BY_NAME[action[:3]]), action.endswith("left")
