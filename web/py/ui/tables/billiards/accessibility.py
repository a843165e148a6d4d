"""The table for a keyboard and a screen reader: its keys and its spots."""

from __future__ import annotations

from collections.abc import Iterator

from ....engines.billiards.state import Seen
from ....engines.billiards.table import CUE, POCKETS
from ....locales import listing, t
from ....render.billiards.layout import RAIL, Bed, Layout
from ....render.billiards.table import hole
from ....render.canvas import Box
from ...play import Spot
from . import words
from .stroke import Stroke, power_of, pull_for

TURNS = {"ArrowLeft": 10, "ArrowRight": -10, "PageUp": 200, "PageDown": -200}
PULLS = {"ArrowDown": 0.05, "ArrowUp": -0.05}


def adjust(bed: Bed, stroke: Stroke, key: str) -> str | None:
    """Change the aim or the power by a key. Gives the words to announce; None for another key."""
    if key in TURNS:
        stroke.turn_to(stroke.angle + TURNS[key])
        return words.aiming(bed, stroke.seen, stroke.line)
    if key in PULLS:
        pull = min(max(pull_for(stroke.power) + PULLS[key], 0.05), 1.0)
        stroke.power, stroke.hinted = power_of(pull), False
        return t("billiards.power", power=round(100 * pull))
    return None


def spots(layout: Layout, seen: Seen, stroke: Stroke | None) -> Iterator[Spot]:
    """Without a `stroke` they only tell where things lie."""
    bed, call = layout.bed, stroke.call if stroke else None
    side = 2 * round(bed.radius + 4)
    for ball, spot in enumerate(seen["balls"]):
        if spot is None:
            continue
        said, live = [words.ball(ball)], False
        if ball != CUE:
            said.append(words.whereabouts(bed, seen, spot))
            live = stroke is not None and ball in (*seen["targets"], *seen["callable"])
        elif seen["hand"]:
            said.append(t("billiards.movable"))
        if live:
            said.append(words.sighting(bed, seen, ball))
        yield Spot(f"ball:{ball}", Box.around(*bed.point(*spot), side, side), listing(said), live)
    for pocket, each in enumerate(POCKETS):
        at, radius = hole(bed, pocket)
        said = [words.pocket(bed, pocket), words.whereabouts(bed, seen, each.mouth)]
        # Scripts measure the table by its corner pockets, so those keep their true middles.
        at = bed.point(each.x, each.y) if each.inward[0] else at
        side = 2 * round(min(radius, RAIL / 2 * bed.scale))
        box = Box.around(*at, side, side)
        chosen = call.pocket == pocket if call else None
        yield Spot(f"pocket:{pocket}", box, listing(said), call is not None, chosen)
    if stroke:
        power = t("billiards.power", power=round(100 * pull_for(stroke.power)))
        spin = listing(words.spins(stroke.side, stroke.top))
        yield Spot("wheel", layout.wheel, t("billiards.slider.fine"))
        yield Spot("spin", layout.spin, t("billiards.spin", what=spin))
        yield Spot("power", layout.power, listing([t("billiards.shoot"), power]))
