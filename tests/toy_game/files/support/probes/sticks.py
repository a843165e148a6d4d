from typing import Any

from joodi.engines.sticks.rows import Board

BOUND = 14
SHORT: dict[str, dict[str, Any]] = {"standard": {}, "rows": {}}
ILLEGAL = ["take 0", "take 4", "leave 5 in 0"]


def check_pieces(state: Any) -> None:
    counts = state.rows if isinstance(state, Board) else [state.left]
    assert min(counts) >= 0


def random_action(view: Any, rng: Any) -> Any:
    return rng.choice(view.moves)
