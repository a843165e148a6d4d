"""Billiards verdicts as sentences.

The table turns with the screen, so a pocket is named by how it lies from the ball that goes there.
"""

from __future__ import annotations

from typing import Any

from ...engines.billiards.aim import aim
from ...engines.billiards.intent import lined_up, meant_pot
from ...engines.billiards.pots import toward
from ...engines.billiards.shot import Shot, numbers, shot_of
from ...engines.billiards.state import SAFETY, Seen, call_of, spots
from ...engines.billiards.table import CUE, DIAMETER, EIGHT, POCKETS
from ...engines.core import View
from ...locales import listing, t
from ..verdict import FIGURES, Reason
from ..words import GameWords, Namer

SIDE_POCKETS = (1, 4)
STRENGTHS = ((65, "touch"), (125, "soft"), (230, ""), (420, "firm"))  # each up to this power
NOTICED_SPIN = 15
# The fact that picks one of a reason's sentences.
FORMS = ("sure", "drops", "none", "ending", "foul")


def written(view: View[Seen], action: str) -> str:
    seen, (verb, _, rest) = view.table, action.partition(" ")
    if verb == "shoot":
        shot = shot_of(action)
        stroke = listing(_stroke(shot))
        what = t("coach_billiards.shot.break") if seen["breaking"] else _aimed_at(seen, shot)
        return t("coach_billiards.shot.with", what=what, stroke=stroke) if stroke else what
    if verb == "call" and rest != SAFETY:
        return _pot(seen, *call_of(rest))
    if verb == "place" and not seen["breaking"]:
        x, y = numbers(rest, 2)
        if line := lined_up(seen, (x, y)):
            return t("coach_billiards.shot.placed", pot=_pot(seen, line.ball, line.pocket))
    if verb == "choose":
        return t(f"coach_billiards.choice.{rest}")
    return t(f"coach_billiards.action.{verb}")


def occasion(view: View[Seen]) -> str:
    seen = view.table
    if seen["breaking"] or seen["choices"]:
        when = t(f"coach_billiards.occasion.{'break' if seen['breaking'] else 'choice'}")
    elif view.options["variant"] != "practice" and seen["targets"] == [EIGHT]:
        when = t("coach_billiards.occasion.eight")
    elif view.options["variant"] != "practice" and not seen["groups"]:
        when = t("billiards.open_table")
    else:
        when = t("billiards.balls_left", count=len(seen["targets"]))
    if seen["rack"] > 1:
        return t("coach_billiards.occasion.in_rack", rack=seen["rack"], when=when)
    return _capital(when)


def reason(view: View[Seen], found: Reason, _name: Namer) -> str:
    facts, key = found.facts, f"coach_billiards.reason.{found.code}"
    if found.code == FIGURES:
        return t(key, best=round(100 * facts["best"]), played=round(100 * facts["played"]))
    said: dict[str, Any] = {
        name: _ball(facts[name]) for name in ("ball", "by", "next") if name in facts
    }
    if "ball" in facts and "pocket" in facts:
        said["pot"] = _pot(view.table, facts["ball"], facts["pocket"])
    forms = (name if facts[name] is True else facts[name] for name in FORMS if facts.get(name))
    form = next(forms, "")
    return _capital(t(f"{key}.{form}" if form else key, **said))


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _ball(ball: int) -> str:
    return t("billiards.ball.8") if ball == EIGHT else t("coach_billiards.ball", number=ball)


def _pot(seen: Seen, ball: int, pocket: int) -> str:
    """A near pocket is the nearest of its kind."""
    spot, side = spots(seen["balls"])[ball], pocket in SIDE_POCKETS
    if spot is None:  # the 8, before it is spotted
        return _ball(ball)
    alike = (each for each in range(len(POCKETS)) if (each in SIDE_POCKETS) == side)
    near = pocket == min(alike, key=lambda each: toward(spot, POCKETS[each].mouth)[1])
    name = f"{'near' if near else 'far'}_{'side' if side else 'corner'}"
    return t(f"coach_billiards.pot.{name}", ball=_ball(ball))


def _aimed_at(seen: Seen, shot: Shot) -> str:
    if line := meant_pot(seen, shot):
        pot = _pot(seen, line.ball, line.pocket)
        return t("coach_billiards.shot.bank", pot=pot) if line.bank else pot
    balls, first = spots(seen["balls"]), aim(seen, shot.angle)
    cue, spot = balls[CUE], balls[first.ball] if first.ball else None
    if not (first.ball and cue and spot):
        return t(f"coach_billiards.shot.{first.kind}")
    x, y = toward(cue, first.ghost)[0]
    passed = (x * (spot[1] - cue[1]) - y * (spot[0] - cue[0])) / DIAMETER  # the ball, to the left
    part = "right" if passed > 0.25 else "left" if passed < -0.25 else "full"
    return t(f"coach_billiards.shot.{part}", ball=_ball(first.ball))


def _stroke(shot: Shot) -> list[str]:
    strength = next((name for most, name in STRENGTHS if shot.power <= most), "hard")
    spins = (("top", shot.top), ("back", -shot.top), ("right", shot.side), ("left", -shot.side))
    names = [strength, *(name for name, amount in spins if amount >= NOTICED_SPIN)]
    return [t(f"coach_billiards.stroke.{name}") for name in names if name]


PLUGIN = GameWords(written, occasion, reason, lambda action: action.startswith(("place", "call")))
