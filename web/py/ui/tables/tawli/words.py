"""Tawli in sentences, and the sheet at a round's end."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from ....engines.core import CHANCE, View
from ....engines.tawli.board import BAR, OFF, Hop
from ....engines.tawli.dice import is_turn
from ....engines.tawli.state import CUBE, OPENING, Seen, SeenBoard
from ....locales import digits, has, listing, notation, number, separator, t
from ....render.tawli.scene import count
from ....render.tawli.trails import journeys
from ...widgets.controls import sheet_table
from ...widgets.markup import Child, h
from .draft import Draft


class Voice(NamedTuple):
    name: Callable[[int], str]
    reader: int  # the seat by whose count the points are numbered
    you: int | None  # the only person here, who is spoken to and not about

    def about(self, seat: int | None, key: str, **facts: object) -> str:
        """A text about one seat, in its `.you` form or, about the other, its `.them` form."""
        form = "" if self.you is None else ".you" if seat == self.you else ".them"
        key = f"tawli.{key}"
        return t(key + form if has(key + form) else key, name=self.name(seat or 0), **facts)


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


def rolled(view: View[Seen], voice: Voice) -> str:
    dice = view.table["dice"]
    return voice.about(view.turn, "rolled", roll=roll_name(dice), high=max(dice), low=min(dice))


def home(voice: Voice, seat: int) -> str:
    if voice.you is None:
        return t(f"tawli.home.{seat}")
    return t("tawli.home.you" if seat == voice.you else "tawli.home.them")


def _goal(view: View[Seen]) -> str:
    target = view.table["target"]
    if target == 1:
        return t("tawli.one_round")
    return t("tawli.goal", points=t("common.points", count=target))


def standing(view: View[Seen]) -> str:
    if view.table["target"] == 1:
        return _goal(view)
    return t("tawli.standing", round=view.table["round"], goal=_goal(view))


def moves(hops: Iterable[Hop], own: bool = True) -> str:
    def place(at: int) -> str:
        return t("tawli.bar") if at == BAR else number(at if own else BAR - at)

    alike = Counter(
        t(f"tawli.hop.{effect or ('to' if to else 'off')}", source=place(source), target=place(to))
        for source, to, _, effect in journeys(hops)
    )
    return listing(t("tawli.hop.times", hop=hop, count=times) for hop, times in alike.items())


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
    out = h("span.off", f"{separator()}{t('tawli.off', count=off)}") if off else None
    return colour, cube, t("tawli.pips", count=board["pips"][seat]), out


def step(before: View[Seen], after: View[Seen], voice: Voice) -> str:
    seen, seat = after.table, after.actor
    if seat is None:
        return ""
    if seat == CHANCE:
        if before.chance != OPENING:
            return rolled(after, voice)
        dice = listing(voice.about(s, "opening.die", die=d) for s, d in enumerate(seen["opening"]))
        tie = seen["phase"] == OPENING
        return voice.about(after.turn, "opening.tie" if tie else "opening.won", dice=dice)
    if not is_turn(after.action):
        return voice.about(seat, f"did.{after.action}") if after.action != "roll" else ""
    return played(after, voice)


def played(view: View[Seen], voice: Voice) -> str:
    last = view.table["last"]
    if last is None:
        return ""
    said = moves(last_hops(view), last["seat"] == voice.reader)
    return voice.about(last["seat"], "did.move" if said else "did.pass", moves=said)


def mirror(view: View[Seen], board: SeenBoard, voice: Voice, unthrown: bool) -> Iterator[str]:
    seen = view.table
    yield voice.about(voice.reader, "numbering", colour=t(f"tawli.seat.{voice.reader}"))
    if seen["dice"] and view.turn is not None and not unthrown:
        yield rolled(view, voice)
    for seat in (0, 1):
        pips = t("tawli.pips", count=board["pips"][seat])
        facts = {"pips": pips, "bar": board["bar"][seat], "off": board["off"][seat]}
        yield voice.about(seat, "side", colour=t(f"tawli.seat.{seat}"), **facts)
    if seen["crawford"]:
        yield t("tawli.refusal.crawford")
    elif seen["owner"] is not None:
        yield voice.about(seen["owner"], "cube_at", value=seen["cube"])
    elif view.options["variant"] == CUBE:
        yield t("tawli.cube_free", value=seen["cube"])
    if seen["last"]:
        yield played(view, voice)


def round_end(view: View[Seen], voice: Voice) -> tuple[str, Child] | None:
    seen, ending = view.table, view.table["ending"]
    if ending is None:
        return None
    winner, reason = ending["winner"], ending["reason"]
    facts = {
        "loser": voice.name(1 - (winner or 0)),
        "points": t("common.points", count=ending["worth"]),
    }
    why = [h("p", voice.about(winner, f"scored.{reason}", **facts))]
    if ending["cube"] > 1:
        points = t("common.points", count=ending["points"])
        why.append(h("p", t("tawli.times_cube", cube=ending["cube"], points=points)))
    rows = [
        (
            seat == winner,
            (
                t("tawli.you") if seat == voice.you else voice.name(seat),
                number(seen["off"][seat]),
                notation(f"+{number(ending['points'])}") if seat == winner else number(0),
                number(view.scores[seat]),
            ),
        )
        for seat in (0, 1)
    ]
    heads = ("", t("tawli.borne_off"), t("tawli.this_round"), t("common.total"))
    title = reason if reason in ("mars", "triple", "mothers") else "won"
    goal = None if view.result else h("p.faint", _goal(view))
    return voice.about(winner, f"round.{title}"), (why, sheet_table(heads, rows), goal)
