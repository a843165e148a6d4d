"""A new match's set-up, as it is remembered from one match to the next."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ..engines.core import RecordError, Rules, Value
from ..engines.core.registry import STANDARD, rules_for, variants
from ..match import Match, Player
from .entries import StoredSetup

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
        self.options[name] = value
        self._chosen.append((name, value))

    def choose_variant(self, variant: str) -> None:
        """An option takes the latest choice that this variant allows, else its default there."""
        if self.options:
            self._note_remembered()
        self.options = dict(rules_for(self.game, None, {"variant": variant}).options)
        for name, value in self._chosen:
            option = self.rules.choices.get(name)
            if option and option.offered and value in option.choices:
                self.options[name] = value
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

    def match(self) -> Match:
        """Raises RecordError if the position cannot be played."""
        players = [Player("" if each.bot else each.name.strip(), each.bot) for each in self.players]
        if self.rules.solo:
            players = [Player(players[0].name), Player()]
        position = self.position.strip() or None
        return Match.new(self.game, options=self.options, position=position, players=players)
