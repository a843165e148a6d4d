"""Devices that play a match by link, with no browser."""

from collections.abc import Callable
from typing import Any

from joodi import Match
from joodi.bots import choose
from joodi.by_link import Arrival, Seat, SharedMatch, judge
from joodi.engines.core import View

NAMES = ("Ali", "سارة", "Omar", "Zahra")


def copy_of(seat: Seat) -> Seat:
    """The same seat in another browser, as a backup would put it there."""
    return Seat(seat.number, seat.secret, SharedMatch.read(seat.shared.code()))


def arrival(seat: Seat, code: str) -> Arrival:
    return judge(seat, SharedMatch.read(code))


def deliver(seat: Seat, code: str) -> None:
    assert arrival(seat, code) is Arrival.NEWS
    seat.accept(SharedMatch.read(code))


def weakest_bot(view: View[Any]) -> str:
    return choose(view.game, view, 1, str(view.table))


class Circle:
    """Everybody in one match. Whoever an invitation is for takes the seat."""

    def __init__(
        self,
        game: str,
        seats: int | None = None,
        policy: Callable[[View[Any]], str] = weakest_bot,
        **set_up: Any,
    ) -> None:
        self.holder = Seat.invite(NAMES[0], game, seats, **set_up)
        self.seats, self.policy = {self.holder.number: self.holder}, policy
        self.links: list[str] = []

    def take_turn(self) -> str:
        """Play at the device that has the link, for as long as it may. Gives the next link."""
        seat = self.holder
        while seat.holds_turn:
            turn = seat.match.turn
            seat.play(self.policy(seat.match.view(turn)), turn)
        assert seat.must_send
        self.links.append(seat.shared.code())
        return self.links[-1]

    def exchange(self, times: int = 1) -> bool:
        """False once the match is over, and everybody has its last link."""
        for _ in range(times):
            code, to = self.take_turn(), self.holder.shared.awaited
            if to is None:
                for other in self.seats.values():
                    if other is not self.holder:
                        deliver(other, code)
                return False
            if to in self.seats:
                deliver(self.seats[to], code)
            else:
                self.seats[to] = Seat.join(NAMES[len(self.seats)], SharedMatch.read(code))
            self.holder = self.seats[to]
        return True

    def finish(self) -> Match:
        assert not self.exchange(5000)
        return self.holder.match
