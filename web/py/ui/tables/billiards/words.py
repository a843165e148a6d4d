"""Billiards in sentences, and the balls beside a player's name."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ....engines.billiards.aim import Aim, too_early
from ....engines.billiards.practice import RACK
from ....engines.billiards.shot import Shot
from ....engines.billiards.state import SAFETY, Call, Seen, SeenLast
from ....engines.billiards.table import CUE, EIGHT, GROUPS, POCKETS, group_of
from ....engines.core import CHANCE, View
from ....locales import listing, number, t
from ....render.billiards.colours import colour
from ....render.billiards.layout import Bed
from ...widgets.controls import sheet_table
from ...widgets.markup import Child, Node, h
from .aim_assist import aim_at, hidden
from .stroke import Stroke, pull_for

# Pockets are named as they lie on the screen.
UPRIGHT = ("bottom_right", "right", "top_right", "bottom_left", "left", "top_left")
LYING = ("bottom_left", "bottom", "bottom_right", "top_left", "top", "top_right")


class Names(NamedTuple):
    name: Callable[[int], str]
    here: Sequence[int]

    def say(self, key: str, seat: int, **values: str) -> str:
        """The only person at this device is spoken to, and anyone else is named."""
        if list(self.here) == [seat]:
            return t(f"billiards.yours.{key}", **values)
        return t(f"billiards.{key}", name=self.name(seat), **values)


def is_practice(view: View[Seen]) -> bool:
    return bool(view.options["variant"] == "practice")


def ball(which: int) -> str:
    return t(f"billiards.ball.{group_of(which) or which}", number=which)


def pocket(bed: Bed, which: int) -> str:
    return t(f"billiards.pocket.{(UPRIGHT if bed.upright else LYING)[which]}")


def call(bed: Bed, called: Call) -> str:
    return t("billiards.call", ball=ball(called.ball), pocket=pocket(bed, called.pocket))


def spins(side: int, top: int) -> list[str]:
    named = [("top", top), ("back", -top), ("right", side), ("left", -side)]
    return [t(f"billiards.spin.{n}") for n in [n for n, amount in named if amount > 0] or ["none"]]


def whereabouts(bed: Bed, seen: Seen, spot: Sequence[float]) -> str:
    """Where a ball lies from the cue ball, with its direction as an hour on a clock face."""
    cue = seen["balls"][CUE] or spot
    across, down = bed.turned(spot[0] - cue[0], spot[1] - cue[1])
    hour = round(math.atan2(across, -down) / math.tau * 12) % 12 or 12
    return t("billiards.whereabouts", cm=round(math.hypot(across, down) / 100), hour=hour)


def sighting(bed: Bed, seen: Seen, which: int) -> str:
    goal = aim_at(seen, which).pocket
    if goal is not None:
        return t("billiards.lines_up", pocket=pocket(bed, goal))
    x, y = seen["balls"][which] or (0, 0)
    if too_early(seen, (x, y)):
        return t("billiards.behind_string")
    return t("billiards.hidden" if hidden(seen, which) else "billiards.no_line")


def aiming(bed: Bed, seen: Seen, aim: Aim) -> str:
    """What the aim line shows."""
    spot = seen["balls"][aim.ball] if aim.ball else None
    if aim.ball is None or spot is None:
        return t("billiards.aim.cushion" if aim.legal else "billiards.aim.pocket")
    if aim.early:
        return t("billiards.aim.early")
    if not aim.legal:
        return t("billiards.aim.wrong", ball=ball(aim.ball))
    heading = complex(*aim.ball_onward)
    for which, hole in enumerate(POCKETS):
        mouth = (complex(*hole.mouth) - complex(*spot)) * heading.conjugate() / (abs(heading) or 1)
        if mouth.real > 0 and abs(mouth.imag) < hole.width / 3:
            return t("billiards.aim.pot", ball=ball(aim.ball), pocket=pocket(bed, which))
    return t("billiards.aim.ball", ball=ball(aim.ball))


def suggestion(shot: Shot) -> str:
    return t("billiards.hint.shoot", power=round(100 * pull_for(shot.power)))


def foul(last: SeenLast) -> str:
    return t(f"billiards.foul.{last['foul']}", ball=ball(last["first"]))


def passed(view: View[Seen]) -> str:
    """Why the last shot gave up the table, if it did so without a foul."""
    last = view.table["last"]
    if not last or last["foul"] or view.turn in (None, last["seat"]) or view.chance:
        return ""
    if not last["pots"]:
        return t("billiards.passed.no_pot")
    called = view.options["variant"] == "tournament"
    return t("billiards.passed.not_called" if called else "billiards.passed.not_own")


def step(bed: Bed, before: View[Seen], after: View[Seen], names: Names) -> str:
    seen, (verb, _, rest) = after.table, after.action.partition(" ")
    if after.actor is None or after.actor == CHANCE:
        return names.say("racked", seen["breaker"])
    who, last = after.actor, seen["last"]
    if verb == "call":
        what = call(bed, Call(**seen["call"])) if seen["call"] else t(f"billiards.{SAFETY}")
        return names.say("did.call", who, what=what)
    if verb == "choose":
        return names.say("did.choose", who, what=t(f"billiards.choice.{rest}"))
    if verb == RACK:
        return t("billiards.rack_again")
    if verb == "place" or last is None:
        return names.say("did.place", who)
    potted = listing(ball(which) for which, _ in last["pots"])
    said = [names.say("did.pot", who, balls=potted) if potted else names.say("did.miss", who)]
    if last["foul"]:
        said.append(foul(last))
    elif potted and (why := passed(after)):
        said.append(why)
    if seen["groups"] and not before.table["groups"]:
        said += _groups(seen, names)
    return " ".join(said)


def status(bed: Bed, view: View[Seen], stroke: Stroke | None, names: Names) -> str | None:
    """`stroke` is the one being made ready here, if any."""
    seen, last = view.table, view.table["last"]
    if view.turn is None or view.chance:
        return None
    who, fouled = view.turn, foul(last) if last and last["foul"] else ""
    if seen["choices"]:
        eight = "" if seen["balls"][EIGHT] else t("billiards.eight_on_break")
        why = f"{eight} {fouled}".strip() or t("billiards.weak_break")
        return f"{why} {names.say('to_choose', who)}"
    if stroke and stroke.aimed and not stroke.line.legal:
        return aiming(bed, stroke.seen, stroke.line)
    called = stroke.call if stroke else Call(**seen["call"]) if seen["call"] else None
    if fouled and not (called and (stroke is None or stroke.aimed)):
        return f"{fouled} {names.say('in_hand', who)}" if seen["hand"] else fouled
    if stroke.safety if stroke else seen["safety"]:
        return t("billiards.safety_about")
    why, tournament = passed(view), view.options["variant"] == "tournament"
    # A tournament's buttons leave no room for both, so its call waits until the player aims.
    if called and not (why and tournament and stroke and not stroke.aimed):
        key = "called_here" if stroke and not (tournament or why) else "called"
        said = names.say(key, who, what=call(bed, called))
        return f"{why} {said}" if why and not tournament else said
    if stroke is None and not why:
        return None
    if is_practice(view):
        return t("billiards.how.practice" if seen["hand"] else "billiards.how.aim")
    if seen["breaking"]:
        return names.say("to_break", who)
    group = seen["groups"][view.turn] if seen["groups"] else "any"
    group = "eight" if seen["targets"] == [EIGHT] else group
    turn = names.say(f"to_play.{group}", who)
    return f"{why} {turn}".strip()


def _groups(seen: Seen, names: Names) -> list[str]:
    return [names.say(f"has.{group}", n) for n, group in enumerate(seen["groups"])]


def _left(seen: Seen, seat: int) -> list[int]:
    return [which for which in GROUPS[seen["groups"][seat]] if seen["balls"][which]] or [EIGHT]


def mirror(bed: Bed, view: View[Seen], names: Names) -> Iterator[str]:
    seen = view.table
    if cue := seen["balls"][CUE]:
        (x, y), box = bed.point(*cue), bed.box()
        across, down = (x - box.x) / box.width, (y - box.y) / box.height
        yield t("billiards.cue_at", across=round(100 * across), down=round(100 * down))
    yield from _groups(seen, names)
    if seen["call"]:
        yield call(bed, Call(**seen["call"]))
    yield t("billiards.keys")


def small_ball(which: int) -> Node:
    kind = ".striped" if which > EIGHT else ".eight" if which == EIGHT else ""
    selector = f"span.small-ball{kind}"
    style = f"--colour:{colour(which)}"
    return h(selector, h("b", number(which)), style=style, role="img", aria_label=ball(which))


def badge(view: View[Seen], seat: int) -> Child:
    seen = view.table
    if is_practice(view):
        return t("billiards.balls_left", count=sum(map(bool, seen["balls"][1:])))
    if not seen["groups"]:
        return t("billiards.open_table")
    return h("span.small-balls", map(small_ball, _left(seen, seat)))


def round_end(view: View[Seen], names: Names) -> tuple[str, Child] | None:
    ending = view.table["ending"]
    # A rack that was chosen needs no explaining, and a one-rack match has only its result.
    if ending is None or ending["reason"] in ("rerack", view.result and view.result.reason):
        return None
    winner, why = ending["winner"], h("p", t(f"billiards.result.{ending['reason']}"))
    if winner is None:
        return t("billiards.rack_again"), why
    rows = [
        (seat == winner, (names.name(seat), number(won))) for seat, won in enumerate(view.scores)
    ]
    scores = sheet_table(("", t("billiards.racks_won")), rows)
    return names.say("rack_won", winner), (why, scores)
