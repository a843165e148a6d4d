"""The stars that a challenge has earned."""

from __future__ import annotations

from ...locales import t
from ...storage.entries import MOST_STARS
from .icons import icon
from .markup import Node, h


def star_row(count: int) -> Node:
    stars = [h("span.won" if n < count else "span", icon("star")) for n in range(MOST_STARS)]
    return h("span.stars", stars, role="img", aria_label=t("coach.stars", count=count))
