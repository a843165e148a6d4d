"""What a link holds: the match so far, who sent it, and each seat's seal and chain."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ..engines.core import CHANCE, Chance, RecordError, Rules
from ..match import Match
from ..match.link import read_link, seats_part, write_link
from ..match.match import LEAVE
from ..match.names import read_name
from .chain import SIZE, Revealed

SEAL_SIZE = 8  # bytes


def uses_chains(rules: Rules[Any]) -> bool:
    """Whether the game has chance that all may see. Hidden hands come from the record's seed."""
    return not rules.hidden and type(rules).chance is not Rules.chance


@dataclass
class SharedMatch:
    """A *draw* is all the chance between two actions: a roll, or an opening with its ties.

    Draw `n`, from 1, mixes value `n` of each seat's chain.
    """

    match: Match
    sender: int  # the seat whose device last added to it
    # Both are by seat, for the seats that are taken.
    seals: dict[int, bytes] = field(default_factory=dict)
    chains: dict[int, Revealed] = field(default_factory=dict)

    @property
    def free(self) -> list[int]:
        """The seats that nobody has taken yet."""
        return [seat for seat, each in enumerate(self.match.record.players) if not each.name]

    @property
    def awaited(self) -> int | None:
        """The seat whose device must have the link for play to go on. None once it is over."""
        match = self.match
        if match.chance:
            return 1 - self.sender
        return self.sender if match.turn in match.steps[-1].left else match.turn

    @property
    def draws(self) -> int:
        """How many have been made."""
        return sum(self._starts_draw(at) for at in range(1, len(self.match.steps)))

    def draw(self) -> None:
        """Make the draw that is due. Every seat's value for it must be here."""
        match, seed = self.match, _mix([self.chains[seat].value for seat in sorted(self.chains)])
        while match.chance:
            match.hand(match.rules.draw_lots(match.state, Chance(seed, match.steps[-1].lots)))

    def _starts_draw(self, at: int) -> bool:
        steps = self.match.steps
        return steps[at].seat == CHANCE and steps[at - 1].seat != CHANCE

    # As a link.

    def code(self) -> str:
        part = bytearray([self.sender])
        for seat in sorted(self.seals):
            part += self.seals[seat]
            if chain := self.chains.get(seat):
                part += chain.number.to_bytes(2, "big") + chain.value
        return write_link(self.match.record, bytes(part))

    @classmethod
    def read(cls, code: str) -> SharedMatch:
        """Raises RecordError unless the log is legal, and every roll is what the chains give."""
        part = seats_part(code)
        if not part:
            raise RecordError("damaged_link")
        shared = cls(Match(read_link(code)), part[0])
        taken = [seat for seat in range(shared.match.seats) if seat not in shared.free]
        chained = uses_chains(shared.match.rules)
        width = SEAL_SIZE + (2 + SIZE) * chained
        if len(part) != 1 + width * len(taken) or shared.sender not in taken:
            raise RecordError("altered")
        for seat, start in zip(taken, range(1, len(part), width)):
            shared.seals[seat], chain = part[start : start + SEAL_SIZE], start + SEAL_SIZE
            if chained:
                number = int.from_bytes(part[chain : chain + 2], "big")
                shared.chains[seat] = Revealed(number, part[chain + 2 : start + width])
        if not shared._well_formed() or (chained and not shared._fair()):
            raise RecordError("altered")
        return shared

    def _well_formed(self) -> bool:
        match, record, free = self.match, self.match.record, self.free
        rules = match.rules
        return (
            not (rules.solo or rules.typed_in() or match.steps[0].clocks)
            and record.handed == uses_chains(rules)
            and all(not bot and name == read_name(name[:255]) for name, bot in record.players)
            and all(seat not in free and action != LEAVE for seat, action, _ in record.log)
        )

    def _fair(self) -> bool:
        match, draws = self.match, self.draws
        numbers = {seat: chain.number for seat, chain in self.chains.items()}
        if self.free:  # with a value in the invitation, the joiner could choose the first draw
            return not draws and not any(numbers.values())
        if match.result:  # a resignation may follow a value that was never used
            expected = set(numbers.values()) <= {draws, draws + 1}
        else:
            due = bool(match.chance)
            expected = numbers == {self.sender: draws + due, 1 - self.sender: draws}
        if not expected or (match.chance and match.steps[-1].seat == CHANCE):
            return False
        values, draw = [self.chains[seat].values() for seat in sorted(self.chains)], 0
        for at, step in enumerate(match.steps):
            if step.seat == CHANCE:
                draw += self._starts_draw(at)
                before = match.steps[at - 1]
                chance = Chance(_mix([each[draw] for each in values]), before.lots)
                if step.action != match.rules.draw_lots(before.state, chance):
                    return False
        return True


def _mix(values: Sequence[bytes]) -> str:
    return "".join(value.hex() for value in values)
