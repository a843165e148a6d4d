"""Devices that play a match by link, with no browser."""

from joodi.bots import choose
from joodi.by_link import Arrival, Seat, SharedMatch, judge

NAMES = ("Ali", "سارة", "Omar", "Zahra")


def copy_of(seat):
    """The same seat in another browser, as a backup would put it there."""
    return Seat(seat.number, seat.secret, SharedMatch.read(seat.shared.code()))


def arrival(seat, code):
    return judge(seat, SharedMatch.read(code))


def deliver(seat, code):
    assert arrival(seat, code) is Arrival.NEWS
    seat.accept(SharedMatch.read(code))


def weakest_bot(view):
    return choose(view.game, view, 1, str(view.table))


class Circle:
    """Everybody in one match. Whoever an invitation is for takes the seat."""

    def __init__(self, game, seats=None, policy=weakest_bot, **set_up):
        self.holder = Seat.invite(NAMES[0], game, seats, **set_up)
        self.seats, self.links, self.policy = {self.holder.number: self.holder}, [], policy

    def take_turn(self):
        """Play at the device that has the link, for as long as it may. Gives the next link."""
        seat = self.holder
        while seat.holds_turn:
            turn = seat.match.turn
            seat.play(self.policy(seat.match.view(turn)), turn)
        assert seat.must_send
        self.links.append(seat.shared.code())
        return self.links[-1]

    def exchange(self, times=1):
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

    def finish(self):
        assert not self.exchange(5000)
        return self.holder.match
