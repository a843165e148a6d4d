"""Draw dominoes for two, three or four."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from ..core import Chance, IllegalAction, Option, Result, Rules
from . import position
from .state import Ending, Event, Seen, State, seen_by
from .tiles import BY_NAME, SET, SIDES, Tile, name, opening_rank, pips, upright

ONE_ROUND = 0


class Dominoes(Rules[State]):
    seat_counts: ClassVar[tuple[int, ...]] = (2, 3, 4)
    hidden = True
    choices: ClassVar[Mapping[str, Option]] = {
        "target": Option(101, (ONE_ROUND, 51, 101, 151)),
        "early_block": Option(False, (False, True)),
    }
    sides: ClassVar[tuple[str, ...]] = SIDES
    spins: ClassVar[bool] = False  # whether the first double is a spinner

    # The rules that a variant may replace.

    def hand_size(self) -> int:
        return {2: 7, 3: 6, 4: 5}[self.seats]

    def team(self, seat: int) -> int:
        return seat

    def opener_after_block(self, state: State, winners: tuple[int, ...], blocker: int) -> int:
        return winners[0]

    def may_draw(self, state: State) -> bool:
        return bool(state.bank)

    def round_points(self, out: bool, own: int, others: Sequence[int]) -> int:
        """Given the pips that the winners and each other side still hold."""
        return sum(others)

    def ending_in_play(self, state: State, seat: int) -> Ending | None:
        """The ending that an action brings, before its points are added."""
        return self.ending(state, seat)

    def blocked(self, state: State) -> bool:
        if state.bank and not self.options.get("early_block"):
            return False
        off_line = (tile for tiles in (*state.hands, state.bank) for tile in tiles)
        ends = state.ends
        return not any(end in tile for tile in off_line for end in ends)

    # Dealing.

    def start(self) -> State:
        return State(scores=(0,) * self.seats)

    def chance(self, state: State) -> str | None:
        return "deal" if state.ending or not state.hands else None

    def draw_lots(self, state: State, chance: Chance) -> str:
        return " ".join(name(tile) for tile in chance.shuffled(SET))

    def resolve(self, state: State, outcome: str) -> State:
        tiles = tuple(BY_NAME.get(word, (-1, -1)) for word in outcome.split())
        if sorted(tiles) != list(SET):
            raise IllegalAction("unreadable")
        size = self.hand_size()
        hands = tuple(tiles[seat * size : (seat + 1) * size] for seat in range(self.seats))
        dealt = State(state.scores, state.round + 1, hands, bank=tiles[self.seats * size :])
        if state.ending and state.ending.opener is not None:
            return replace(dealt, turn=state.ending.opener)
        lead = max(tiles[: self.seats * size], key=opening_rank)
        return replace(dealt, turn=tiles.index(lead) // size, lead=lead)

    # Playing.

    def turn(self, state: State) -> int:
        return state.turn

    def moves(self, state: State) -> list[str]:
        hand = state.hands[state.turn]
        if not state.line:
            return sorted(f"{name(tile)} left" for tile in ([state.lead] if state.lead else hand))
        fits = [
            f"{name(tile)} {side}"
            for side, end in zip(self.sides, state.ends)
            for tile in hand
            if end in tile
        ]
        return sorted(fits) or ["draw" if self.may_draw(state) else "pass"]

    def spell(self, state: State, seat: int, action: str) -> str:
        """Either end of a tile may come first, and the side may go unsaid where only one fits."""
        word, _, side = action.partition(" ")
        if word not in BY_NAME or side not in ("", *self.sides):
            return action
        tile = upright(BY_NAME[word])
        fitting = [each for each, end in zip(self.sides, state.ends) if end in tile]
        if not side and len(fitting) > 1 and tile in state.hands[seat]:
            raise IllegalAction("choose_end")
        if not state.line and side in SIDES:
            side = ""
        return f"{name(tile)} {side or (fitting or SIDES)[0]}"

    def reveals(self, action: str) -> bool:
        return action == "draw"

    def apply(self, state: State, seat: int, action: str) -> State:
        word, _, side = action.partition(" ")
        if action in ("draw", "pass"):
            after = self._stuck(state, action)
        elif BY_NAME.get(word) in SET and side in self.sides:
            after = self.lay(state, BY_NAME[word], side)
        else:
            raise IllegalAction("unreadable")
        after = replace(after, events=(*state.events, Event(seat, action, state.ends)))
        ending = self.ending_in_play(after, seat)
        if ending is None:
            return after if action == "draw" else replace(after, turn=(seat + 1) % self.seats)
        scores = tuple(
            score + ending.points * (each in ending.winners)
            for each, score in enumerate(after.scores)
        )
        return replace(after, scores=scores, ending=ending)

    def _stuck(self, state: State, action: str) -> State:
        """Draw or pass."""
        forced = self.moves(state)[0]
        if forced not in ("draw", "pass"):
            raise IllegalAction("must_play", tile=forced.split()[0])
        if action != forced:
            if forced == "draw":
                raise IllegalAction("must_draw")
            raise IllegalAction("drawn_enough" if state.bank else "bank_empty")
        if action == "pass":
            return state
        # The bank was shuffled at the deal, so undo cannot change this tile.
        drawn = _holding(state, (*state.hands[state.turn], state.bank[0]))
        return replace(drawn, bank=state.bank[1:])

    def lay(self, state: State, tile: Tile, side: str) -> State:
        hand = state.hands[state.turn]
        if tile not in hand:
            raise IllegalAction("not_in_hand", tile=name(tile))
        laid = _holding(state, tuple(other for other in hand if other != tile))
        if state.lead and tile != state.lead:
            raise IllegalAction("must_lead", tile=name(state.lead))
        if state.line and (end := state.ends[self.sides.index(side)]) not in tile:
            raise IllegalAction("no_match", tile=name(tile), end=end)
        origin = state.origin + (side == "left" and bool(state.line))
        layout = state.layout.with_tile(tile, side, self.spins)
        return replace(laid, **layout._asdict(), origin=origin, lead=None)

    # Scoring.

    def ending(self, state: State, last: int) -> Ending | None:
        """How the round ends after an action of seat `last`, if it does."""
        out = not state.hands[last]
        if not out and not (state.line and self.blocked(state)):
            return None
        totals: dict[int, int] = {}
        for seat, hand in enumerate(state.hands):
            totals[self.team(seat)] = totals.get(self.team(seat), 0) + pips(hand)
        lowest = [team for team, total in totals.items() if total == min(totals.values())]
        if not out and len(lowest) > 1:
            return Ending("tie", (), 0, None)
        team = self.team(last) if out else lowest[0]
        winners = tuple(seat for seat in range(self.seats) if self.team(seat) == team)
        own = totals.pop(team)
        points = self.round_points(out, own, list(totals.values()))
        if out:
            return Ending("out", winners, points, last)
        return Ending("blocked", winners, points, self.opener_after_block(state, winners, last))

    def scores(self, state: State) -> tuple[int, ...]:
        return state.scores

    def result(self, state: State) -> Result | None:
        target = int(self.options["target"])
        if state.ending is None or max(state.scores) < target:
            return None
        reason = state.ending.reason if target == ONE_ROUND else "target"
        return Result(state.ending.winners, state.scores, reason)

    # Showing.

    def table(self, state: State, seat: int | None) -> Seen:
        return seen_by(state, seat, [self.team(each) for each in range(self.seats)])

    def write_position(self, state: State) -> str:
        return position.write(state, self)

    def read_position(self, text: str) -> State:
        return position.read(text, self)


def _holding(state: State, hand: tuple[Tile, ...]) -> State:
    hands = state.hands
    return replace(state, hands=(*hands[: state.turn], hand, *hands[state.turn + 1 :]))
