"""Level 6 of 51: a net's worths, and where the best are close, deals that are played on."""

from __future__ import annotations

from ....engines.core import View
from ....engines.fifty_one import has_announced, melding_in
from ....engines.fifty_one.cards import ORDER
from ....engines.fifty_one.state import DRAW, OPENED, THROW, Seen
from ...effort import DEEP, Effort, Scored
from .. import konkan
from ..player import score as usual_score
from ..turn import OUT
from .cards import WILD, adding
from .net import Valuer, net_for
from .packs import MOST_PACKS, Packing
from .playing_on import PlayingOn
from .scene import read
from .stakes import slopes
from .table import Spot
from .turn import Ending, Turn, worth_of

CLOSE = 0.01  # in the net's units: a choice that is further behind the best is not played on
RIVALS = 2
WORK = 400  # positions that the nets value, in playing on from one choice


def score(view: View[Seen], effort: Effort) -> list[Scored]:
    if len(view.table["hand"]) == 1 and view.table["phase"] != DRAW:
        return [Scored(f"discard {view.table['hand'][0]}", OUT)]
    if has_announced(view) or konkan.should_announce(view):
        return _usual(view, effort)
    if view.table["phase"] == DRAW and "take" not in view.moves:
        return [Scored("draw", 0.0)]
    scene, spot = read(view)
    net = net_for(scene.rules.strict)
    search = PlayingOn(scene, spot, Valuer(net, slopes(view, net.unit)), effort)
    seen, turn = view.table, Turn(search.valuer, search.sight)
    card = seen["discards"][-1] if seen["phase"] == DRAW else seen["taken"]
    taken = 1 << ORDER[card] if card else 0
    if seen["phase"] == DRAW:
        spot = spot._replace(hand=adding(spot.hand, taken))
    if seen["phase"] == THROW or (seen["phase"] == OPENED and not turn.strict):
        endings = list(turn.throws(spot, taken))
    else:
        endings = turn.endings(spot, taken)
    if _needs_solver(view, spot, endings, turn.strict):
        usual = _usual(view, effort)
        if usual[0].value >= OUT or not (endings or seen["phase"] == DRAW):
            return usual
    endings.sort(key=worth_of, reverse=True)
    return _start(search, turn, endings) if seen["phase"] == DRAW else _finish(search, endings)


def _usual(view: View[Seen], effort: Effort) -> list[Scored]:
    return usual_score(view, Effort(DEEP - 1, effort.chance))


def _needs_solver(view: View[Seen], spot: Spot, endings: list[Ending], strict: bool) -> bool:
    """Whether level 5's exact solver may know a way out, or a better one, that packs miss."""
    if not endings:
        return True
    if endings[0].way == "hand":
        return melding_in(view).has_konkan
    return bool(spot.hand[1] & WILD) or len(Packing(spot, strict).packs) == MOST_PACKS


def _start(search: PlayingOn, turn: Turn, takes: list[Ending]) -> list[Scored]:
    if takes and takes[0].way:
        return [Scored("take", OUT)]
    drawing = turn.drawing(search.spot)
    if not takes:
        return [Scored("draw", drawing)]
    if abs(drawing - takes[0].worth) < CLOSE * turn.valuer.unit:
        drawing = search.drawing()
    return _ranked({"draw": drawing, "take": takes[0].worth})


def _finish(search: PlayingOn, endings: list[Ending]) -> list[Scored]:
    if endings[0].way:
        return [Scored(endings[0].actions[0], OUT)]
    best: dict[str, Ending] = {}
    for ending in endings:
        best.setdefault(ending.actions[0], ending)
    worths = {action: ending.worth for action, ending in best.items()}
    least = endings[0].worth - CLOSE * search.valuer.unit
    rivals = [ending for ending in best.values() if ending.worth > least][:RIVALS]
    # Until the next seat has opened, its hand is too large to guess.
    if len(rivals) > 1 and search.sight.others[0].opened:
        worths.update(zip(best, search.worths(rivals, WORK)))
    return _ranked(worths)


def _ranked(worths: dict[str, float]) -> list[Scored]:
    return sorted(map(Scored._make, worths.items()), key=lambda each: -each.value)
