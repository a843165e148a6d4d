"""A device on which people have played."""

from itertools import count

from joodi import Match
from joodi.career import awards
from joodi.match import Player
from joodi.storage.people import People
from joodi.storage.saved import Saved
from joodi.storage.settings import Settings
from support.stores import Device
from tests.playouts import played, short_match

WHITE_MATES = ["e2e4", "f7f6", "d2d4", "g7g5", "d1h5"]
MATE_FEATS = {"chess.mate", "chess.quick_mate"}
_minutes = count(29_000_000)


def players_of(*sitters):
    """Each is a name, or a bot's level."""
    return [Player(it) if isinstance(it, str) else Player(bot=it) for it in sitters]


class Family(Device):
    def __init__(self, stored=None):
        super().__init__(stored)
        self.people, self.settings = People(self.store, self.library), Settings(self.store)

    def reopened(self):
        return Family(self.stored)

    def keep(self, match, **saved):
        """As if it had been played here from its start, after all that is here."""
        return self.library.keep(match, Saved(match.id, updated=next(_minutes) * 60_000, **saved))

    def mate(self, winner, loser, moves=WHITE_MATES, more=None, **saved):
        match = Match.new("chess", players=players_of(winner, loser), **more or {})
        for move in moves:
            match.play(move)
        return self.keep(match, **saved)

    def beat(self, winner, loser, game="chess", times=1, **saved):
        """By resignation."""
        for _ in range(times):
            match = Match.new(game, players=players_of(winner, loser))
            match.play("resign", 1)
            self.keep(match, **saved)

    def play_out(self, game, *sitters, seed="a", variant="standard"):
        return self.keep(
            played(short_match(game, variant, seed=seed, players=players_of(*sitters)))
        )

    def catch_up(self):
        list(awards.search(self.people, awards.unsearched(self.people)))
        awards.award_milestones(self.people, [person.name for person in self.people.everyone()])

    def feats(self, name):
        self.catch_up()
        return set(self.people.find(name).feats)
