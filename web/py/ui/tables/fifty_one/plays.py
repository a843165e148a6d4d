"""What a view lets its seat do, as the table needs to ask it."""

from __future__ import annotations

from ....engines.core import View
from ....engines.fifty_one import has_announced, is_hand, melding_for
from ....engines.fifty_one.cards import JOKER
from ....engines.fifty_one.notation import parse
from ....engines.fifty_one.state import OPENED, PLAY, Seen, SeenEvent


def opened(view: View[Seen]) -> bool:
    return view.seat is not None and view.table["opened"][view.seat]


def konkan_is_open(view: View[Seen]) -> bool:
    """Whether the seat may announce one, now or at the start of its next turn."""
    last = "announced" in view.table and view.table["round"] >= view.options["rounds"]
    return last and not opened(view) and not has_announced(view)


def may_lay(view: View[Seen]) -> bool:
    return view.table["phase"] in ((PLAY, OPENED) if is_hand(view) else (PLAY,))


def fits(view: View[Seen]) -> dict[tuple[str, int], list[str]]:
    """For a card and the number of a meld, the additions and swaps that bring them together."""
    found: dict[tuple[str, int], list[str]] = {}
    for move in view.moves:
        if move.startswith(("add", "swap")):
            action = parse(move)
            for card in action.cards:
                found.setdefault((card, action.number), []).append(move)
    return found


def warning(view: View[Seen], card: str) -> str | None:
    """Why a legal discard deserves a second thought."""
    if f"discard {card}" not in view.moves or len(view.table["hand"]) == 1:
        return None
    if card == JOKER:
        return "joker"
    if has_announced(view):
        return None
    melding = melding_for(view.options)
    for seen in view.table["melds"]:
        meld = melding.read(seen["cards"])
        if melding.additions(meld, card) or (card,) in melding.ransoms(meld):
            return "fits"
    return None


def news(view: View[Seen]) -> list[SeenEvent]:
    """What the others did since the viewer's last turn; for a watcher, the latest turn."""
    events = view.table["events"]
    if view.seat is None:
        marks = [at for at, event in enumerate(events) if event["seat"] != events[-1]["seat"]]
    else:
        own = (view.seat, "discard")
        marks = [at for at, e in enumerate(events) if (e["seat"], e["action"][:7]) == own]
    since = events[marks[-1] + 1 :] if marks else events
    return [event for event in since if event["seat"] != view.seat]


def touched(view: View[Seen]) -> set[int]:
    """The melds that were made or changed by the events in `news`."""
    return _melds_of(view, news(view))


def changed(view: View[Seen]) -> set[int]:
    """The melds that were made or changed by the latest step."""
    return _melds_of(view, view.table["events"][-1:])


def _melds_of(view: View[Seen], events: list[SeenEvent]) -> set[int]:
    numbers: set[int] = set()
    for event in events:
        if event["action"].startswith(("add", "swap")):
            numbers.add(parse(event["action"]).number)
        elif event["action"].startswith("meld"):
            laid = [sorted(group) for group in parse(event["action"]).groups]
            melds = enumerate(view.table["melds"])
            numbers |= {
                n for n, m in melds if m["owner"] == event["seat"] and sorted(m["cards"]) in laid
            }
    return numbers
