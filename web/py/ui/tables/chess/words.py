"""Chess in sentences, and the move list."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ....engines.chess import fen, san
from ....engines.chess.board import EMPTY, NAMES, SQUARES
from ....engines.chess.moves import read_uci
from ....engines.chess.rules import DECLINE, Chess
from ....engines.chess.state import Seen
from ....engines.core import View
from ....locales import listing, notation, number, t
from ....render.chess.pieces import SHAPES
from ...widgets.markup import Child, Node, h

Namer = Callable[[int], str]
WORTH = {"q": 9, "r": 5, "b": 3, "n": 3, "p": 1}


def piece(letter: str) -> str:
    return t(f"chess.piece.{letter.lower()}.{int(letter.islower())}")


def square(name: str, letter: str, target: bool) -> str:
    label = name if letter == EMPTY else f"{name} {piece(letter)}"
    return t("chess.legal_target", square=label) if target else label


def written(view: View[Seen], action: str) -> str:
    move = read_uci(action)
    return notation(san.write(fen.read(view.table["fen"]), move) if move else action)


def status(view: View[Seen], name: Namer, yours: bool = False) -> str | None:
    seen = view.table
    if view.turn is None:
        return None
    if news := _draw_news(view, name):
        return t("chess.check_and", news=news) if seen["check"] else news
    if seen["check"]:
        return t("chess.your_check") if yours else t("chess.check", name=name(view.turn))
    return t(f"chess.claim.{seen['claim']}") if seen["claim"] else None


def _draw_news(view: View[Seen], name: Namer) -> str:
    if (offer := view.table["offer"]) is not None:
        return t("chess.did.offer_draw", name=name(offer))
    return t("chess.did.decline_draw", name=name(view.actor or 0)) if view.action == DECLINE else ""


def step(before: View[Seen], after: View[Seen], name: Namer) -> str:
    action, who = after.action, name(after.actor or 0)
    if action in Chess.any_time:
        return t(f"chess.did.{action}", name=who)
    said, origin, target = after.table["san"][-1], action[:2], action[2:4]
    kind = "castled" if said.startswith("O-O") else "took" if "x" in said else "moved"
    moved = piece(before.table["board"][SQUARES[origin]])
    parts = [t(f"chess.did.{kind}", name=who, piece=moved, origin=origin, target=target)]
    if action[4:]:
        parts.append(t("chess.did.promoted", piece=piece(after.table["board"][SQUARES[target]])))
    return " ".join(parts)


def mirror(board: str) -> Iterator[str]:
    for seat in (0, 1):
        own = (
            square(name, letter, False)
            for name, letter in zip(NAMES, board)
            if letter != EMPTY and letter.islower() == seat
        )
        yield f"{t(f'chess.seat.{seat}')}: {listing(own)}"


def badge(board: str, seat: int) -> Child:
    """The side, and the material by which it leads."""
    sign = -1 if seat else 1
    more = {kind: sign * (board.count(kind.upper()) - board.count(kind)) for kind in WORTH}
    lead = sum(WORTH[kind] * count for kind, count in more.items())
    extra = [_figure(kind) for kind, count in more.items() for _ in range(count)]
    return t(f"chess.seat.{seat}"), extra, notation(f"+{number(lead)}") if lead > 0 else None


def _figure(kind: str) -> Node:
    shape = h("path", d=SHAPES[kind][0])
    return h("svg.figure", shape, viewBox="10 6 80 86", role="img", aria_label=kind.upper())


def move_list(seen: Seen) -> Child:
    moves = ["…"] * (seen["first_ply"] % 2) + seen["san"]
    rows = [
        h(
            "li",
            h("i", f"{seen['first_ply'] // 2 + at // 2 + 1}."),
            [h("span", move) for move in moves[at : at + 2]],
        )
        for at in range(0, len(moves), 2)
    ]
    label = t("chess.moves")
    return h("div.moves", h("ol", rows), dir="ltr", role="group", aria_label=label, tabindex=0)
