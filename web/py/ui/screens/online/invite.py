"""The invitation, as a QR code and as a link."""

from __future__ import annotations

import re

from ....locales import t
from ....online.invitation import ROUTE
from ...platform import address, origin
from ...widgets.markup import Child, h
from ...widgets.sharing import link_box
from .room import Room

QUIET_ZONE = 4  # modules


def _outline(rows: list[str]) -> str:
    runs = ((y, run) for y, row in enumerate(rows) for run in re.finditer("1+", row))
    return "".join(f"M{run.start()} {y}.5h{len(run[0])}" for y, run in runs)


def invitation(room: Room) -> Child:
    url = address.site_address() + ROUTE + room.device.invitation.code()
    rows = room.script.qr(url).split()
    side = len(rows) + 2 * QUIET_ZONE
    code = h(
        "svg.qr",
        h("path", d=_outline(rows)),
        viewBox=f"{-QUIET_ZONE} {-QUIET_ZONE} {side} {side}",
        role="img",
        aria_label=t("online.qr"),
    )
    local = h("p.faint", t("online.loopback")) if origin.is_loopback() else None
    about = h("p.faint", t("online.invite_about"))
    return h("div.invite", code, about, link_box(url)), local
