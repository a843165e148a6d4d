"""Chess in sentences, and the move list."""

from __future__ import annotations

from collections.abc import Iterator

from ....engines.chess import fen, san
from ....engines.chess.board import EMPTY, NAMES, SQUARES
from ....engines.chess.moves import read_uci
from ....engines.chess.rules import DECLINE, Chess
from ....engines.chess.state import Seen
from ....engines.core import View
from ....locales import listing, notation, number, t
from ....render.chess.pieces import SHAPES
from ...play import TableContext
from ...widgets.markup import Child, Node, h

WORTH = {"q": 9, "r": 5, "b": 3, "n": 3, "p": 1}


def piece(letter: str) -> str:
    return t(f"chess.piece.{letter.lower()}.{int(letter.islower())}")


def square(name: str, letter: str, target: bool) -> str:
    label = name if letter == EMPTY else f"{name} {piece(letter)}"
    return t("chess.legal_target", square=label) if target else label


def written(view: View[Seen], action: str) -> str:
    move = read_uci(action)
    return notation(san.write(fen.read(view.table["fen"]), move) if move else action)


def of_seat(key: str, context: TableContext, seat: int, **facts: str) -> str:
    """The only person here is spoken to, as is a review's nameless player."""
    if list(context.here) == [seat] or context.name(seat) == t("regulars.you"):
        return t(f"chess.{key}.you", **facts)
    return t(f"chess.{key}", name=context.short_name(seat), **facts)


def premove(move: str) -> str:
    return t("chess.premove", origin=notation(move[:2]), target=notation(move[2:4]))


def status(view: View[Seen], context: TableContext) -> str | None:
    seen = view.table
    if view.turn is None:
        return None
    if news := _draw_news(view, context):
        return t("chess.check_and", news=news) if seen["check"] else news
    if seen["check"]:
        return of_seat("check", context, view.turn)
    return t(f"chess.claim.{seen['claim']}") if seen["claim"] else None


def _draw_news(view: View[Seen], context: TableContext) -> str:
    if (offer := view.table["offer"]) is not None:
        return of_seat("did.offer_draw", context, offer)
    return of_seat("did.decline_draw", context, view.actor or 0) if view.action == DECLINE else ""


def step(before: View[Seen], after: View[Seen], context: TableContext) -> str:
    action, seat = after.action, after.actor or 0
    if action in Chess.any_time:
        return of_seat(f"did.{action}", context, seat)
    said, origin, target = after.table["san"][-1], action[:2], action[2:4]
    kind = "castled" if said.startswith("O-O") else "took" if "x" in said else "moved"
    moved = piece(before.table["board"][SQUARES[origin]])
    move = t(f"chess.did.{kind}", piece=moved, origin=origin, target=target)
    parts = [of_seat("did.move", context, seat, move=move)]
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


def move_list(seen: Seen, drawn: list[Child] | None = None) -> Child:
    """`drawn` has markup for each move, in place of its plain text."""
    skipped: list[Child] = [h("span", "…")] * (seen["first_ply"] % 2)
    moves = [*skipped, *(drawn or (h("span", move) for move in seen["san"]))]
    rows = [
        h(
            "li",
            h("i", f"{seen['first_ply'] // 2 + at // 2 + 1}."),
            moves[at : at + 2],
        )
        for at in range(0, len(moves), 2)
    ]
    label = t("chess.moves")
    return h("div.moves", h("ol", rows), dir="ltr", role="group", aria_label=label, tabindex=0)
