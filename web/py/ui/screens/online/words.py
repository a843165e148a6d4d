"""What online play says: its problems, its verdicts, and what it does not protect."""

from __future__ import annotations

from functools import partial

from ....engines.core import RecordError, Value
from ....engines.core.registry import variants
from ....locales import digits, has, notation, own_words, t
from ....online.audit import VERIFIED, AuditResult
from ....wording import phrases
from ....wording.clock import clock_words
from ...platform import origin
from ...widgets import sheets
from ...widgets.controls import button
from ...widgets.icons import icon
from ...widgets.markup import Child, h
from .room import Room


def problem(error: RecordError) -> str:
    key = f"online.error.{error.reason}"
    return t(key) if has(key) else phrases.problem(error)


def person(name: str) -> str:
    return own_words(name) if name else t("online.nameless")


def rule_lines(game: str, options: dict[str, Value]) -> list[str]:
    """The options that were chosen, as the set-up screen words them."""
    lines = []
    for name, option in variants(game)[str(options["variant"])].choices.items():
        key, value = f"{game}.option.{name}", options.get(name, option.default)
        if name == "clock":
            lines.append(clock_words(value))
        elif option.offered and value is not False:
            shown = t(f"{key}.{value}") if has(f"{key}.{value}") else notation(digits(str(value)))
            lines.append(t(key) if value is True else f"{t(key)}: {shown}")
    return lines


def verdict_note(room: Room, verdict: AuditResult | None) -> Child:
    if verdict is None:
        return h("p.seal", t("online.checking"), role="status", data_verdict="checking")
    finding = verdict.finding
    kind = "verified" if finding == VERIFIED else "differs" if verdict.step else "unverified"
    return h(
        f"p.seal.{kind}",
        icon({"verified": "check", "differs": "close", "unverified": "lock"}[kind]),
        h("b", t(f"online.verdict.{kind}")),
        h("span", room.words(f"finding.{finding}", step=verdict.step)),
        role="status",
        data_verdict=finding,
    )


def fair_play(room: Room | type[Room]) -> Child:
    plain_http = () if origin.is_secure() else ("http",)
    return h(
        "div.fair",
        h("h3", t("online.protected")),
        h("ul", [h("li", room.words(f"fair.{each}")) for each in room.protected]),
        h("h3", t("online.unprotected")),
        h("ul", [h("li", room.words(f"fair.{each}")) for each in (*room.unprotected, *plain_http)]),
    )


def fair_play_button(room: Room | type[Room], symbol: str = "rules") -> Child:
    label = t("online.fair_play")
    show = partial(sheets.show, label, fair_play(room), name="fair-play")
    return button("fair-play", label, show, symbol)
