"""The invitation, as a QR code and as a link."""

from __future__ import annotations

from ....locales import t
from ....online.invitation import ROUTE
from ...platform import address, origin
from ...widgets.markup import Child, h
from ...widgets.qr_code import qr_code
from ...widgets.sharing import link_box
from .room import Room


def invitation(room: Room) -> Child:
    url = address.site_address() + ROUTE + room.device.invitation.code()
    code = qr_code(room.script, url, t("online.qr"))
    local = h("p.faint", t("online.loopback")) if origin.is_loopback() else None
    about = h("p.faint", t("online.invite_about"))
    return h("div.invite", code, about, link_box(url)), local
