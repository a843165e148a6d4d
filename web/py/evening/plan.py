"""An evening while it is being set up."""

from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import dataclass, field

from ..engines.core import Chance, RecordError
from ..engines.core.reading import check_list, check_text, read_json
from . import changes
from .evening import FEWEST, MOST, Evening
from .games import VARIANTS, Game
from .stored import check_games


@dataclass
class Plan:
    names: list[str] = field(default_factory=list)  # in the order of their turns
    form: str = "stays_on"
    games: list[Game] = field(default_factory=lambda: [Game.usual(next(iter(VARIANTS)))])

    def dumps(self) -> str:
        return json.dumps([self.names, self.form, self.games])

    @classmethod
    def loads(cls, text: str) -> Plan:
        """A blank plan, if the text is not one."""
        with suppress(RecordError):
            names, form, games = check_list(read_json(text, 10_000), 3, 3, "plan")
            plan = cls([], form, list(check_games(games, form)))
            for name in check_list(names, 0, MOST, "plan"):
                plan.add(check_text(name, 255, "plan"))
            return plan
        return cls()

    @property
    def fewest(self) -> int:
        return max(FEWEST, *(2 * game.size for game in self.games))

    def add(self, typed: str) -> None:
        """Raises RecordError for someone who cannot come."""
        self.names.append(changes.new_name(typed, self.names))

    def draw_lots(self, seed: str) -> None:
        self.names = Chance(seed).shuffled(self.names)

    def choose_form(self, form: str) -> None:
        self.form, self.games = form, self.games if form == "league" else self.games[:1]

    def choose_game(self, game: str) -> None:
        """In a league it is added or taken away, but the last one stays."""
        others = [each for each in self.games if each.game != game]
        if others == self.games:
            self.games = [*(others if self.form == "league" else []), Game.usual(game)]
        elif others:
            self.games = others

    def change_game(self, to: Game) -> None:
        self.games = [to if each.game == to.game else each for each in self.games]

    def evening(self, key: str) -> Evening:
        return changes.begin(key, self.form, self.games, self.names)
