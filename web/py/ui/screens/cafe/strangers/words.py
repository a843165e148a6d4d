"""What the strangers' screens say in common."""

from __future__ import annotations

from .....engines.core.registry import STANDARD
from .....locales import digits, has, t
from .....online.cafe.search import Search
from .....online.cafe.strangers import POOLS, Rating
from .....wording.phrases import title_of
from ....widgets.markup import Child, h
from .. import connection


def route(pool: str) -> str:
    return f"#/quick/{pool}"


def title(pool: str) -> str:
    return title_of(POOLS[pool].game, POOLS[pool].options.get("variant", STANDARD))


def points(rating: Rating) -> str:
    plain = digits(str(rating.points))
    return t("strangers.provisional_points", points=plain) if rating.provisional else plain


def rating_mark(rating: Rating) -> Child:
    about = t("strangers.provisional" if rating.provisional else "strangers.rating")
    return h("span.rating", points(rating), title=about, data_rating=rating.points)


def progress(search: Search) -> str:
    """How a search stands, in one sentence."""
    if search.ended:
        own = f"strangers.ended.{search.ended}"
        return t(own) if has(own) else connection.refusal(search.ended)
    if trouble := connection.trouble():
        return trouble
    if search.problem:
        return connection.refusal(search.problem)
    if search.found:
        return t("strangers.joining")
    if search.waiting is None:
        return t("online.connecting")
    if search.waiting <= 1:
        return t("strangers.alone")
    return t("strangers.with_you", count=search.waiting - 1)
