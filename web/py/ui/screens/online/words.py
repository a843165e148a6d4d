"""What online play says: its problems, its verdicts, and what it does not protect."""

from __future__ import annotations

from .... import __version__
from ....engines.core import RecordError, Value
from ....engines.core.registry import variants
from ....locales import digits, has, notation, own_words, t
from ....online.audit import VERIFIED, AuditResult
from ....wording import phrases
from ...platform import origin
from ...widgets import sheets
from ...widgets.icons import icon
from ...widgets.markup import Child, h
from .room import Room

PROTECTED = ("sealed", "hands", "draws", "replay")
UNPROTECTED = ("host_sees", "link", "clocks", "broker", "sleep")


def problem(error: RecordError) -> str:
    key = f"online.error.{error.reason}"
    return t(key) if has(key) else phrases.problem(error)


def person(name: str) -> str:
    return own_words(name) if name else t("online.nameless")


def line_trouble(room: Room) -> str | None:
    """Why the table is out of reach: this device's network, the host, or being kept out."""
    me = room.me
    if me.denied_reason:
        return t(f"online.door.{me.denied_reason}")
    if room.other_version:
        theirs, ours = notation(room.other_version), notation(__version__)
        return t("online.other_version", theirs=theirs, ours=ours)
    guest = room.guest
    if guest and guest.outdated:
        return t("online.error.newer_version")
    if guest and guest.host_away:
        return t("online.host_gone" if guest.host_gone else "online.host_away")
    return None if room.device.online and room.host_here else t("online.connecting")


def rule_lines(game: str, options: dict[str, Value]) -> list[str]:
    """The options that were chosen, as the set-up screen words them."""
    lines = []
    for name, option in variants(game)[str(options["variant"])].choices.items():
        key, value = f"{game}.option.{name}", options[name]
        if option.offered and value is not False:
            shown = t(f"{key}.{value}") if has(f"{key}.{value}") else notation(digits(str(value)))
            lines.append(t(key) if value is True else f"{t(key)}: {shown}")
    return lines


def verdict_note(verdict: AuditResult | None) -> Child:
    if verdict is None:
        return h("p.seal", t("online.checking"), role="status", data_verdict="checking")
    finding = verdict.finding
    kind = "verified" if finding == VERIFIED else "differs" if verdict.step else "unverified"
    return h(
        f"p.seal.{kind}",
        icon({"verified": "check", "differs": "close", "unverified": "lock"}[kind]),
        h("b", t(f"online.verdict.{kind}")),
        h("span", t(f"online.finding.{finding}", step=verdict.step)),
        role="status",
        data_verdict=finding,
    )


def fair_play() -> Child:
    plain_http = () if origin.is_secure() else ("http",)
    return h(
        "div.fair",
        h("h3", t("online.protected")),
        h("ul", [h("li", t(f"online.fair.{each}")) for each in PROTECTED]),
        h("h3", t("online.unprotected")),
        h("ul", [h("li", t(f"online.fair.{each}")) for each in (*UNPROTECTED, *plain_http)]),
    )


def show_fair_play() -> None:
    sheets.show(t("online.fair_play"), fair_play(), name="fair-play")
