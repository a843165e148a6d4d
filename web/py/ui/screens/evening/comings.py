"""The sheet in which people come and go."""

from __future__ import annotations

from functools import partial

from ....evening import changes
from ....locales import t
from ....storage.person import name_key
from ...platform import device
from ...widgets import regions, sheets
from ...widgets.icons import icon
from ...widgets.markup import h
from ..score_pad.fields import person_chip
from . import newcomer
from .current import Current

NAME = "comings"
MOST_OTHERS = 8  # of this device's people, offered by a tap


def show(current: Current) -> None:
    sheets.show(
        t("evening.come_and_go"),
        h("p.label", t("evening.here_about")),
        h("div.people-chips", id="here", role="group", aria_label=t("evening.here")),
        h("p.label", t("evening.others")),
        h("div.people-chips", id="not-here", role="group", aria_label=t("evening.others")),
        newcomer.field(partial(come, current)),
        name=NAME,
    )
    draw(current)


def come(current: Current, name: str) -> None:
    current.change(changes.come, name)
    device.people.remember([name])


def draw(current: Current) -> None:
    evening = current.evening
    names, here = evening.names, evening.form.here
    leave = [
        person_chip("go", names[it], partial(current.attempt, changes.go, it), True, icon("close"))
        for it in sorted(here)
    ]
    known = set(map(name_key, map(device.people.current_name, names)))
    others = [name for name in device.people.names() if name_key(name) not in known][:MOST_OTHERS]
    away = [name for person, name in enumerate(names) if person not in here]
    admit = partial(newcomer.admit, partial(come, current))
    arrive = [
        person_chip("come", it, partial(admit, it), False, icon("plus")) for it in away + others
    ]
    regions.fill("here", leave)
    regions.fill("not-here", arrive)
