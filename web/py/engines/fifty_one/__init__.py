"""Fifty-one, ورقة الحادي والخمسين."""

from __future__ import annotations

from ..core import Options, View
from ..core.plugin import GameRules
from .hand import Hand
from .konkan import ANNOUNCED, Konkan
from .melds import OPENING, Melding
from .partners import HandPartners
from .rules import FiftyOne
from .state import Seen

VARIANTS = {"standard": FiftyOne, "hand": Hand, "konkan": Konkan, "hand_partners": HandPartners}
PLUGIN = GameRules(VARIANTS)


def melding_for(options: Options) -> Melding:
    """How melds, and a round's first opening, are judged in the match that has these options."""
    return VARIANTS[str(options["variant"])].melding.needing(int(options.get("opening", OPENING)))


def melding_in(view: View[Seen]) -> Melding:
    """How the melds of the view's seat are judged now: openings may have risen."""
    if has_announced(view):
        return ANNOUNCED
    return melding_for(view.options).needing(view.table.get("needed", OPENING))


def is_hand(view: View[Seen]) -> bool:
    """Whether the variant is Hand, or built on it."""
    return issubclass(VARIANTS[view.options["variant"]], Hand)


def has_announced(view: View[Seen]) -> bool:
    return view.seat in view.table.get("announced", ())


def owed_card(view: View[Seen]) -> str | None:
    """The taken card that the view's seat has yet to put in a new meld."""
    owes = view.turn == view.seat and is_hand(view) and not has_announced(view)
    return view.table["taken"] if owes else None


def teams_in(view: View[Seen]) -> list[int]:
    """Each seat's team. Who plays alone has one of their own."""
    return view.table.get("teams") or list(range(view.seats))
