"""Tawli in sentences, and the sheet at a round's end. Points are numbered as `reader` counts."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence

from ....engines.core import CHANCE, View
from ....engines.tawli.board import BAR, CHECKERS, OFF, Hop
from ....engines.tawli.dice import is_turn
from ....engines.tawli.state import CUBE, OPENING, Seen, SeenBoard
from ....locales import digits, listing, notation, number, t
from ....render.tawli.scene import count
from ....render.tawli.trails import journeys
from ...widgets.controls import sheet_table
from ...widgets.markup import Child, h
from .draft import Draft

Namer = Callable[[int], str]


def last_hops(view: View[Seen]) -> list[Hop]:
    last = view.table["last"]
    hops = last["hops"] if last else []
    return [Hop(hop["source"], hop["target"], hop["die"], hop["effect"]) for hop in hops]


def _faces(dice: Sequence[int]) -> str:
    return f"{max(dice)}-{min(dice)}"


def roll_name(dice: Sequence[int]) -> str:
    return t(f"tawli.roll.{_faces(dice)}")


def roll(dice: Sequence[int]) -> str:
    return f"{roll_name(dice)} {notation(digits(_faces(dice)))}"


def moves(hops: Iterable[Hop], own: bool = True) -> str:
    def place(at: int) -> str:
        return t("tawli.bar") if at == BAR else number(at if own else BAR - at)

    return listing(
        t(f"tawli.hop.{effect or ('to' if to else 'off')}", source=place(source), target=place(to))
        for source, to, _, effect in journeys(hops)
    )


def reach(draft: Draft) -> str:
    """Where the chosen checker can go."""
    ways = (route[-1]._replace(source=route[0].source) for route in draft.routes.values())
    return t("tawli.can_go", moves=listing(moves([way]) for way in ways))


def _pile(board: SeenBoard, seat: int, place: int) -> str:
    if place in board["pins"][seat]:
        return t(f"tawli.pinned.{seat}")
    checkers = count(board, seat, place)
    return t(f"tawli.checkers.{seat}", count=checkers) if checkers else ""


def spot(board: SeenBoard, reader: int, place: int, draft: Draft | None) -> str:
    piles = [_pile(board, reader, place)]
    if place in (OFF, BAR):
        where = t("tawli.on_bar" if place else "tawli.tray")
    else:
        where = t("tawli.point", point=place)
        piles.append(_pile(board, 1 - reader, BAR - place))
    said = [pile for pile in piles if pile] or [t("tawli.empty")]
    if draft and place in draft.routes:
        said.append(t(f"tawli.can.{draft.routes[place][-1].effect or 'land'}"))
    elif draft and place in draft.sources:
        said.append(t("tawli.can.move"))
    return f"{where}: {listing(said)}"


def badge(view: View[Seen], board: SeenBoard, seat: int) -> Child:
    colour = h(f"span.checker.side-{seat}", role="img", aria_label=t(f"tawli.seat.{seat}"))
    owns = view.table["owner"] == seat
    cube = h("b.cube", number(view.table["cube"]), title=t("tawli.cube")) if owns else None
    off = board["off"][seat]
    out = f" · {t('tawli.off', count=off)}" if off else None
    return colour, cube, t("tawli.pips", count=board["pips"][seat]), out


def step(before: View[Seen], after: View[Seen], name: Namer, reader: int) -> str:
    seen, seat = after.table, after.actor
    if seat is None:
        return ""
    if seat == CHANCE:
        who = name(after.turn or 0)
        if before.chance != OPENING:
            return t("tawli.rolled", name=who, roll=roll(seen["dice"]))
        thrown = listing(f"{name(s)} {number(die)}" for s, die in enumerate(seen["opening"]))
        tie = seen["phase"] == OPENING
        return t("tawli.opening.tie" if tie else "tawli.opening.won", dice=thrown, name=who)
    if not is_turn(after.action):
        return t(f"tawli.did.{after.action}", name=name(seat)) if after.action != "roll" else ""
    return played(after, name, reader)


def played(view: View[Seen], name: Namer, reader: int) -> str:
    last = view.table["last"]
    if last is None:
        return ""
    said = moves(last_hops(view), last["seat"] == reader)
    return t("tawli.did.move" if said else "tawli.did.pass", name=name(last["seat"]), moves=said)


def mirror(view: View[Seen], board: SeenBoard, name: Namer, reader: int) -> Iterator[str]:
    seen = view.table
    yield t("tawli.standing", round=seen["round"], target=seen["target"])
    yield t("tawli.numbering", colour=t(f"tawli.seat.{reader}"))
    if seen["dice"] and view.turn is not None:
        yield t("tawli.rolled", name=name(view.turn), roll=roll(seen["dice"]))
    for seat in (0, 1):
        facts = {"pips": board["pips"][seat], "bar": board["bar"][seat], "off": board["off"][seat]}
        yield t("tawli.side", name=name(seat), colour=t(f"tawli.seat.{seat}"), **facts)
    if seen["crawford"]:
        yield t("tawli.refusal.crawford")
    elif view.options["variant"] == CUBE:
        owner = t("tawli.nobody") if seen["owner"] is None else name(seen["owner"])
        yield t("tawli.cube_at", value=seen["cube"], name=owner)
    if seen["last"]:
        yield played(view, name, reader)


def round_end(view: View[Seen], name: Namer) -> tuple[str, Child] | None:
    seen, ending = view.table, view.table["ending"]
    if ending is None:
        return None
    winner, reason = ending["winner"], ending["reason"]
    facts = {
        "name": name(winner or 0),
        "loser": name(1 - (winner or 0)),
        "points": t("common.points", count=ending["worth"]),
    }
    why = [h("p", t(f"tawli.scored.{reason}", **facts))]
    if ending["cube"] > 1:
        points = t("common.points", count=ending["points"])
        why.append(h("p", t("tawli.times_cube", cube=ending["cube"], points=points)))
    rows = [
        (
            seat == winner,
            (
                name(seat),
                t("tawli.out_of", count=seen["off"][seat], all=CHECKERS),
                notation(f"+{number(ending['points'])}") if seat == winner else number(0),
                t("tawli.out_of", count=view.scores[seat], all=seen["target"]),
            ),
        )
        for seat in (0, 1)
    ]
    heads = ("", t("tawli.borne_off"), t("tawli.this_round"), t("common.total"))
    title = reason if reason in ("mars", "triple", "mothers") else "won"
    return t(f"tawli.round.{title}", **facts), (why, sheet_table(heads, rows))
