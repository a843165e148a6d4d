"""51 in sentences."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol

from ....engines.core import CHANCE, IllegalAction, View
from ....engines.fifty_one import has_announced, melding_in, owed_card, teams_in
from ....engines.fifty_one.notation import Action, parse
from ....engines.fifty_one.rules import STOCKS
from ....engines.fifty_one.state import DRAW, THROW, Seen, SeenMeld
from ....locales import has, listing, t
from ....locales.cards import card as card
from . import plays
from .rack import Group, Rack, card_of

LONGEST_WORD = 16  # letters: a longer word of a name is broken, as it is on the plates


class Seats(Protocol):
    """Who is at the table."""

    @property
    def here(self) -> Sequence[int]: ...
    def name(self, seat: int) -> str: ...
    def short_name(self, seat: int) -> str: ...


def is_you(seats: Seats, seat: int | None) -> bool:
    """The only person at this device is spoken to, not about."""
    return list(seats.here) == [seat]


def called(seats: Seats, seat: int) -> str:
    return t("fifty_one.you") if is_you(seats, seat) else seats.short_name(seat)


def called_in_full(seats: Seats, seat: int) -> str:
    return t("fifty_one.you") if is_you(seats, seat) else seats.name(seat)


def teams(view: View[Seen]) -> list[list[int]]:
    """The seats of each team. Who plays alone is one."""
    every = teams_in(view)
    return [[seat for seat, its in enumerate(every) if its == team] for team in sorted(set(every))]


def together(names: Iterable[str]) -> str:
    return t("common.and").join(names)


def two_lines(name: str) -> tuple[str, ...]:
    """Broken at the space nearest its middle. Each line sets its own direction."""
    parts = re.sub("[\u2066-\u2069]", "", name).split()
    ways = [(" ".join(parts[:at]), " ".join(parts[at:])) for at in range(1, len(parts))]
    # A number stays with its word, as in "Player 2".
    ways = [way for way in ways if not way[1].isdigit()]
    lines = min(ways, key=lambda way: max(map(len, way))) if ways else (" ".join(parts),)
    if max(map(len, parts), default=0) > LONGEST_WORD:
        whole = " ".join(parts)
        lines = (whole[: len(whole) // 2], whole[len(whole) // 2 :])
    return tuple(f"\u2068{line}\u2069" for line in lines)


def cards(keys: Iterable[str]) -> str:
    return listing(card(card_of(key)) for key in keys)


def refusal(error: IllegalAction) -> str | None:
    key = f"fifty_one.refusal.{error.reason}"
    facts = {
        name: cards(value.split()) if isinstance(value, str) else value
        for name, value in error.facts.items()
    }
    return t(key, **facts) if has(key) else None


# The spots.


def held(rack: Rack, key: str, fits: bool) -> str:
    marks = {
        "fresh": key == rack.fresh,
        "melded": any(key in g.keys for g in rack.groups),
        "fits": fits,
    }
    return listing([cards([key]), *(t(f"fifty_one.mark.{m}") for m, on in marks.items() if on)])


def group(held: Group) -> str:
    return t("fifty_one.group", cards=cards(held.keys), value=held.value)


def stock(seen: Seen) -> str:
    return t("fifty_one.stock", cards=t("fifty_one.cards", count=seen["stock"]))


def pile(seen: Seen) -> str:
    if not seen["discards"]:
        return t("fifty_one.no_discards")
    return t("fifty_one.pile", card=card(seen["discards"][-1]))


def meld(laid: SeenMeld, seats: Seats) -> str:
    key = "fifty_one.your_meld" if is_you(seats, laid["owner"]) else "fifty_one.meld"
    whose = t(key, name=seats.name(laid["owner"]), cards=cards(laid["cards"]))
    jokers = (t("fifty_one.stands_for", cards=cards(each)) for each in laid["jokers"])
    return " ".join([whose, *jokers])


# Arranging.


def place(rack: Rack, key: str) -> str:
    return t("fifty_one.place", card=cards([key]), place=rack.order.index(key) + 1)


def worth(view: View[Seen], rack: Rack) -> str:
    if has_announced(view):
        return t("fifty_one.worth.announced")
    if not rack.offered:
        return t("fifty_one.worth.none")
    key = "opened" if plays.opened(view) else "no_run" if rack.lacks_run else "unopened"
    return t(f"fifty_one.worth.{key}", value=rack.value, needed=melding_in(view).needed)


# The turn.


def status(view: View[Seen], rack: Rack) -> str:
    seen = view.table
    if seen["phase"] == DRAW:
        return t("fifty_one.do.draw_or_take" if "take" in view.moves else "fifty_one.do.draw")
    if seen["phase"] == THROW:
        return t("fifty_one.do.first")
    if owed := owed_card(view):
        return t("fifty_one.do.meld_taken", card=card(owed))
    if len(seen["hand"]) == 1:
        return t("fifty_one.do.go_out")
    if rack.offers_konkan:
        return t("fifty_one.do.konkan")
    if has_announced(view):
        return t("fifty_one.do.collect")
    if rack.lacks_run and rack.value >= melding_in(view).needed:
        return t("fifty_one.do.run")
    if plays.may_lay(view) and rack.ready:
        return t("fifty_one.do.lay" if plays.opened(view) else "fifty_one.do.open")
    return t("fifty_one.do.add" if plays.fits(view) else "fifty_one.do.discard")


def _facts(seen: Seen, action: Action) -> dict[str, str]:
    onto = seen["melds"][action.number]["cards"] if action.verb in ("add", "swap") else []
    top = seen["discards"][-1:] if action.verb == "take" else []
    laid = t("fifty_one.then").join(map(cards, action.groups))
    return {"cards": laid or cards(top), "meld": cards(onto)}


def hint(view: View[Seen], action: Action) -> str:
    return t(f"fifty_one.hint.{action.verb}", **_facts(view.table, action))


def step(before: View[Seen], after: View[Seen], seats: Seats) -> str:
    seat, seen = after.actor, after.table
    if seat is None or seat == CHANCE:
        return t(f"fifty_one.did.{after.action}", round=seen["round"])
    if after.action == "draw" and seat == after.seat:
        return t("fifty_one.drew", card=card(seen["hand"][-1]))
    action = parse(after.action)
    verb = "open" if seen["opened"] != before.table["opened"] else action.verb
    who = "you" if is_you(seats, seat) else "did"
    return t(f"fifty_one.{who}.{verb}", name=seats.name(seat), **_facts(before.table, action))


def progress(view: View[Seen]) -> str:
    seen, rounds = view.table, view.options["rounds"]
    key = "fifty_one.round_of" if seen["round"] <= rounds else "fifty_one.extra_round"
    emptied = t("fifty_one.emptied", emptied=seen["emptied"], most=STOCKS)
    return t(key, round=seen["round"], rounds=rounds) + f" {emptied}" * bool(seen["emptied"])


def mirror(view: View[Seen], rack: Rack, seats: Seats) -> Iterator[str]:
    seen = view.table
    yield progress(view)
    if "needed" in seen and not all(seen["opened"]):
        yield t("fifty_one.next_opening", needed=seen["needed"])
    for team in teams(view) if "teams" in seen else ():
        yield t("fifty_one.team", names=together(called_in_full(seats, seat) for seat in team))
    for seat, count in enumerate(seen["held"]):
        state = t("fifty_one.opened" if seen["opened"][seat] else "fifty_one.unopened")
        if seat in seen.get("announced", ()):
            state = t("fifty_one.announced")
        name = called_in_full(seats, seat)
        yield f"{name}: {listing([t('fifty_one.cards', count=count), state])}"
    for event in plays.news(view):
        if event["card"]:
            yield t("fifty_one.did.take", name=seats.name(event["seat"]), cards=card(event["card"]))
    if rack.order:
        yield worth(view, rack)
        yield t("fifty_one.keys")
