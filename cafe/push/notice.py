"""What a push says. It is worded here, since the service worker runs without Python."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import NamedTuple

from joodi import locales
from joodi.locales import has, own_words, t


class Notice(NamedTuple):
    kind: str  # the title is `push.<kind>`; under it stands `push.<kind>.about`, else `names`
    route: str  # opened by a tap. A later notice for the same route replaces this one
    facts: Mapping[str, str]  # `game` is a game's id; the others are players' own words
    keep_seconds: int = 3 * 86_400  # for a device that is offline

    def payload(self, language: str) -> bytes:
        spoken = locales.language()
        locales.speak(language)
        try:
            facts = {
                name: t(f"{value}.name") if name == "game" else own_words(value)
                for name, value in self.facts.items()
            }
            title, about = t(f"push.{self.kind}", **facts), f"push.{self.kind}.about"
            body = t(about, **facts) if has(about) else facts.get("names", "")
        finally:
            locales.speak(spoken)
        message = {"title": title, "body": body, "route": self.route, "language": language}
        return json.dumps(message, ensure_ascii=False).encode()
