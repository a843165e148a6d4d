"""A new match's set-up, as it is remembered from one match to the next."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ..engines.core import RecordError, Rules, Value
from ..engines.core.registry import GAMES, STANDARD, in_pairs, rules_for, variants
from ..match import Match, Player
from ..match.names import MAX_NAME
from .entries import StoredSetup
from .people import People
from .person import name_key
from .settings import Settings

FIRST_BOT = 2  # the level that a first match is offered with


@dataclass
class Setup:
    game: str
    options: dict[str, Value]
    players: list[Player]
    position: str = ""
    # What the player chose, kept through variants and seat counts that have no place for it.
    _chosen: list[tuple[str, Value]] = field(default_factory=list, init=False, compare=False)
    _unseated: list[Player] = field(default_factory=list, init=False, compare=False)
    _seats_wanted: int = field(default=0, init=False, compare=False)
    _last_level: int = field(default=FIRST_BOT, init=False, compare=False)

    @classmethod
    def remembered(cls, game: str, stored: StoredSetup | None) -> Setup:
        """The default set-up, if there is none or the rules refuse it."""
        if stored:
            with suppress(RecordError):
                options = rules_for(game, len(stored.players), stored.options).options
                return cls(game, dict(options), list(stored.players))
        setup = cls(game, {}, [Player()])
        setup.choose_variant(STANDARD)
        return setup

    def stored(self) -> StoredSetup:
        return StoredSetup(self.options, self.players)

    @property
    def rules(self) -> type[Rules[Any]]:
        return variants(self.game)[str(self.options["variant"])]

    def choose_option(self, name: str, value: Value) -> None:
        self._set_option(name, value)
        self._chosen.append((name, value))

    def option(self, name: str) -> Value:
        return self.options.get(name, self.rules.choices[name].default)

    def _set_option(self, name: str, value: Value) -> None:
        self.options[name] = value
        option = self.rules.choices.get(name)
        if option and not option.filled_in and value == option.default:
            del self.options[name]

    def choose_variant(self, variant: str) -> None:
        """An option takes the latest choice that this variant allows, else its default there."""
        if self.options:
            self._note_remembered()
        self.options = dict(rules_for(self.game, None, {"variant": variant}).options)
        for name, value in self._chosen:
            option = self.rules.choices.get(name)
            if option and option.offered and option.allows(value):
                self._set_option(name, value)
        counts = self.rules.seat_counts
        allowed = [count for count in (self._seats_wanted, len(self.players)) if count in counts]
        self._seat((allowed or counts)[0])

    def _note_remembered(self) -> None:
        """Count each remembered option that differs from its default as a choice."""
        self._seats_wanted = self._seats_wanted or len(self.players)
        for name, option in self.rules.choices.items():
            choice = (name, self.options.get(name, option.default))
            if choice[1] != option.default and choice not in self._chosen:
                self._chosen.append(choice)

    def choose_seats(self, count: int) -> None:
        self._seats_wanted = count
        self._seat(count)

    def _seat(self, count: int) -> None:
        level = self.players[-1].bot if self.players[1:] else FIRST_BOT
        everyone = [*self.players, *self._unseated]
        self.players = [*everyone, *[Player(bot=level)] * count][:count]
        self._unseated = everyone[count:]

    @property
    def in_pairs(self) -> bool:
        return in_pairs(self.options["variant"])

    @property
    def has_computer(self) -> bool:
        return any(player.bot for player in self.players)

    @property
    def is_alone(self) -> bool:
        """Whether one person plays, and the computer has every other seat."""
        return len(self._people_seats()) == 1

    @property
    def own_seat(self) -> int:
        """The first person's."""
        return (self._people_seats() or [0])[0]

    @property
    def opponent_level(self) -> int:
        """That of the first computer after the player's seat, else of the last one that sat."""
        after = self.own_seat + 1
        levels = (player.bot for player in [*self.players[after:], *self.players[:after]])
        return next(filter(None, levels), self._last_level)

    def _people_seats(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if not player.bot]

    def seat_computer(self) -> None:
        """The first person stays, and the computer takes the seats of any others."""
        own, level = self.own_seat, self.opponent_level
        self._set_levels(lambda seat, bot: 0 if seat == own else bot or level)

    def seat_people(self) -> None:
        self._last_level = self.opponent_level
        self._set_levels(lambda _seat, _bot: 0)

    def choose_level(self, level: int) -> None:
        """For every seat that the computer has."""
        self._set_levels(lambda _, bot: bot and level)

    def _set_levels(self, level_for: Callable[[int, int], int]) -> None:
        """Seats that are out of use change too, in case they come back."""
        everyone = enumerate([*self.players, *self._unseated])
        changed = [each._replace(bot=level_for(seat, each.bot)) for seat, each in everyone]
        self.players, self._unseated = changed[: len(self.players)], changed[len(self.players) :]

    def choose_sitter(self, seat: int, level: int) -> None:
        """Level 0 is a person."""
        self._last_level = self.opponent_level
        self.players[seat] = self.players[seat]._replace(bot=level)

    def rename(self, seat: int, name: str) -> None:
        self.players[seat] = self.players[seat]._replace(name=name[:MAX_NAME])

    def seat_of(self, name: str) -> int | None:
        key = name_key(name[:MAX_NAME])
        seats = self._people_seats()
        return next((seat for seat in seats if name_key(self.players[seat].name) == key), None)

    def toggle_person(self, name: str) -> None:
        """One who sits gets up. Another takes the first free seat, else the last person's."""
        if (seat := self.seat_of(name)) is not None:
            self.rename(seat, "")
            return
        # A seat that the computer holds, or that is out of use, may have kept the name.
        for kept in (self.players, self._unseated):
            kept[:] = [each._replace(name="") if each.name == name else each for each in kept]
        seats = self._people_seats() or [0]
        seat = next((each for each in seats if not self.players[each].name.strip()), seats[-1])
        self.players[seat] = Player(name[:MAX_NAME])

    def change_partners(self) -> None:
        """The player stays, and the others each move one seat on."""
        seats = [seat for seat in range(len(self.players)) if seat != self.own_seat]
        moved = [self.players[seat] for seat in seats]
        for seat, player in zip([*seats[1:], seats[0]], moved):
            self.players[seat] = player

    def match(self) -> Match:
        """Raises RecordError if the position cannot be played."""
        players = [Player("" if each.bot else each.name.strip(), each.bot) for each in self.players]
        if self.rules.solo:
            players = [Player(players[0].name), Player()]
        position = self.position.strip() or None
        return Match.new(self.game, options=self.options, position=position, players=players)


def offered_setup(game: str, settings: Settings, people: People) -> Setup:
    """The last one, with today's names. A game's first takes the name used alone in the others."""
    stored = settings.setup(game)
    setup = Setup.remembered(game, stored)
    for seat, player in enumerate(setup.players):
        # The lone player who had no name may have taken one.
        if not player.bot and (player.name or setup.is_alone):
            setup.rename(seat, people.current_name(player.name))
    if not stored:
        others = filter(None, map(settings.setup, GAMES))
        seated = ([each.name for each in other.players if not each.bot] for other in others)
        lone = {name_key(people.current_name(names[0])) for names in seated if len(names) == 1}
        if name := next((name for name in people.names() if name_key(name) in lone), None):
            setup.rename(setup.own_seat, name)
    return setup
