"""The result sheet's lines on what a match did for its people: rating, streak and new feats."""

from __future__ import annotations

from collections.abc import AsyncIterator

from ...career import awards
from ...career.address import route_of
from ...career.ladder import matches_of
from ...career.records import Standing, standing_after
from ...locales import listing, notation, number, own_words, separator, t
from ...storage.person import Person
from ...storage.played import WON
from ...storage.saved import Saved
from ..platform.device import people
from ..widgets.icons import icon
from ..widgets.markup import Child, h
from .career_search import search


async def lines(saved: Saved) -> AsyncIterator[Child]:
    """The rating at once, and again with the feats when the moves have been searched."""
    match = awards.id_of(saved)
    played = people.results().get(match)
    if played is None or played.at != saved.updated:  # another copy of it ended first
        return
    names = list(dict.fromkeys(it for it in played.seats if isinstance(it, str)))
    standing = standing_after(matches_of(people, names[0]), match) if names else None
    won = any(isinstance(it, str) and end == WON for it, end in zip(played.seats, played.outcomes))
    rating = _rating(standing, won) if standing else None
    yield rating

    def earned() -> list[tuple[Person, list[str]]]:
        found = filter(None, map(people.find, names))
        return [(it, feats) for it in found if (feats := awards.earned_in(it, match))]

    waiting = [each for each in awards.unsearched(people) if each.game == saved.game]
    await search([each for each in waiting if awards.id_of(each) == match])
    if earned():  # a feat is new only if no earlier match had it
        await search([each for each in waiting if awards.id_of(each) != match])
    awards.award_milestones(people, names)
    yield rating, [_feats(person, feats, len(names) > 1) for person, feats in earned()]


def _rating(standing: Standing, won: bool) -> Child:
    signed = notation(f"{'+' if standing.change > 0 else '−'}{number(abs(standing.change))}")
    change = h("b.up" if standing.change > 0 else "b.down", signed) if standing.change else None
    if won and standing.helped:
        more = t("career.result.helped")
    else:
        more = t("career.streak", count=standing.streak) if standing.streak > 1 else ""
    rating = h("span", t("career.result.rating", rating=standing.rating), " ", change)
    return h("p.standing", rating, h("span", more) if more else None)


def _feats(person: Person, feats: list[str], named: bool) -> Child:
    """Of three or more it names one, so that the sheet's buttons stay in sight."""
    names = [t(f"feats.{feat}.name") for feat in feats]
    told = t("career.result.and_more", feats=names[0]) if names[2:] else listing(names)
    words = t("career.result.feats", count=len(feats), feats=told)
    whose = f"{own_words(person.name)}{separator()}" if named else None
    route = route_of(person)
    return h("a.new-feats", icon("star"), h("span", whose, words), href=route, key=f"feats:{route}")
