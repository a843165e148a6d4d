"""Moves that the waiting side may choose ahead of its turn."""

from __future__ import annotations

from .moves import Position, after, legal_moves


def premoves(position: Position) -> list[str]:
    """In UCI, each that is legal after at least one move of the side whose turn it is."""
    replies = (after(position, move) for move in legal_moves(position))
    return sorted(move.uci for move in {each for reply in replies for each in legal_moves(reply)})
