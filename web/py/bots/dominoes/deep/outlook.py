"""What each of a seat's moves leads to, in one deal of the unseen tiles."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from ....engines.core import Chance, View
from ....engines.core.registry import STANDARD
from ....engines.dominoes.aznif import MOST_DRAWS
from ....engines.dominoes.state import Seen, layout_of
from ..aznif import AznifRound, share_out
from ..bits import INDEX, TILES, mask
from ..ends import Lay
from ..sampling import round_of
from ..search import NOBODY
from .history import replayed
from .net import MERIT_UNIT, Net
from .open_ends import lay_on
from .reading import Deal, likely_deals
from .round import Round
from .stakes import stake


class Outlook:
    """Values are those of the other levels. `net.work` also counts the tiles laid here."""

    def __init__(self, view: View[Seen]) -> None:
        assert view.seat is not None
        seen, self._view = view.table, view
        self._teams, self._team = seen["teams"], seen["teams"][view.seat]
        self._counter = round_of(view)
        aznif = isinstance(self._counter, AznifRound)
        self._most_draws = MOST_DRAWS if aznif else len(TILES)
        self.scores = [int(score) for score in view.scores[: max(self._teams) + 1]]
        stakes = [stake(self.scores, team, view.options["target"]) for team in self._teams]
        self.swing = stakes[view.seat].swing
        variant, early_block = (
            view.options.get("variant", STANDARD),
            view.options.get("early_block"),
        )
        self.net = Net(variant, [each.kind for each in stakes], bool(early_block))
        self.now, self._choices = replayed(view)
        self.hand, layout = mask(seen["hand"]), layout_of(seen)
        self.lays = {move: lay_on(layout, INDEX[move[:3]], move[4:], aznif) for move in view.moves}
        self._played: dict[tuple[Lay, tuple[int, ...]], float] = {}  # with no bank, deals recur

    @cached_property
    def first_sight(self) -> dict[Lay, float]:
        """The net's own opinion of each different lay, the best first. Only the gaps count."""
        lays = list(dict.fromkeys(self.lays.values()))
        merits = self.net.merits(self.now, self.hand, lays)
        ranked = sorted(zip(lays, merits), key=lambda each: -each[1])
        return {lay: merit / MERIT_UNIT * self.swing for lay, merit in ranked}

    def deals(self, chance: Chance) -> Iterator[tuple[int, Deal]]:
        return likely_deals(self._view, self.net, self._choices, chance)

    def value(self, deal: Deal, lay: Lay) -> float:
        """The round is played out by the net, each seat seeing its own hand only."""
        hands, bank = deal
        if bank:
            return self._play_out(self.now.dealt(hands, bank), lay)
        key = lay, tuple(hands)
        if key not in self._played:
            self._played[key] = self._play_out(self.now.dealt(hands, bank), lay)
        return self._played[key]

    def _play_out(self, now: Round, lay: Lay) -> float:
        scores = self.scores[:]
        while (worth := self.play(now, lay, scores)) is None:
            hand = now.hands[now.seat]
            lays = now.lays(hand)
            lay = lays[0]
            if len(lays) > 1:
                merits = self.net.merits(now, hand, lays)
                lay = lays[merits.index(max(merits))]
        return worth

    def play(self, now: Round, lay: Lay, scores: list[int]) -> float | None:
        """Lays a tile. Gives the round's value if that ends it, and else moves on to a choice."""
        self.net.work += 1
        seat, after = now.seat, lay[2]
        now.show(lay)
        now.hands[seat] -= 1 << lay[0]
        if after.points:
            team = self._teams[seat]
            scores[team] += after.points
            if scores[team] >= self._counter.target:
                return 1.0 if team == self._team else -1.0
        if now.hands[seat] and after.fits & now.off_line:
            now.move_on(self._most_draws)
            return None
        return self._counted(now, scores)

    def _counted(self, now: Round, scores: list[int]) -> float:
        counter, hands, seat = self._counter, now.hands, now.seat
        out, bank = (NOBODY, now.bank[: now.banked]) if hands[seat] else (seat, [])
        if isinstance(counter, AznifRound):
            share_out(hands, bank[::-1], seat)
            return counter.worth(hands, out, scores)
        if not counter.early_block:
            hands[(seat + 1) % len(hands)] += sum(bank)
        return counter.worth(hands, out)
