"""A rating for each player in each pool, by openskill's Plackett-Luce model."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce
from sqlalchemy import Connection, delete, insert, select

from joodi.match.record import read_record
from joodi.online.cafe.strangers import Rating

from ..store.results import Uncounted
from .schema import ratings

MODEL = PlackettLuce()
FIRST_POINTS, POINTS_PER_MU = 1_500, 40


class Skill(NamedTuple):
    mu: float = MODEL.mu
    sigma: float = MODEL.sigma
    matches: int = 0
    last_table: str = ""
    last_change: int = 0

    @property
    def points(self) -> int:
        return round(FIRST_POINTS + POINTS_PER_MU * (self.mu - MODEL.mu))

    @property
    def rating(self) -> Rating:
        return Rating(self.points, self.matches)


def rate(skills: Sequence[Skill], winners: Collection[int], left: Collection[int]) -> list[Skill]:
    """By seat; even seats play odd ones. Who `left` has lost, whatever the bot then did."""

    def after(seat: int, won: Collection[int]) -> Skill:
        sides = [[MODEL.rating(each.mu, each.sigma) for each in skills[at::2]] for at in (0, 1)]
        ranks = [float(not any(each % 2 == side for each in won)) for side in (0, 1)]
        new = MODEL.rate(sides, ranks)[seat % 2][seat // 2]
        return Skill(new.mu, new.sigma, skills[seat].matches + 1)

    return [after(seat, [seat + 1] if seat in left else winners) for seat in range(len(skills))]


def of_players(connection: Connection, players: Collection[str]) -> dict[tuple[str, str], Skill]:
    """By player and pool."""
    columns = ratings.c[("player", "pool", *Skill._fields)]
    found = connection.execute(select(*columns).where(ratings.c.player.in_(players)))
    return {(row.player, row.pool): Skill(*row[2:]) for row in found}


def count_result(connection: Connection, taken: Uncounted) -> None:
    """Somebody who has been erased counts as a newcomer, and nothing is kept of them."""
    result, pool = taken.result, taken.venue.id
    if not result.record or any(each.bot for each in read_record(result.record).players):
        return
    known = of_players(connection, result.players)
    before = [known.get((player, pool), Skill()) for player in result.players]
    for player, old, new in zip(result.players, before, rate(before, result.winners, result.left)):
        if player:
            row = new._replace(last_table=taken.room, last_change=new.points - old.points)._asdict()
            connection.execute(delete(ratings).filter_by(player=player, pool=pool))
            connection.execute(insert(ratings).values(player=player, pool=pool, **row))
