"""Which character sits at a computer's seat. Its name is the text `regulars.<character>.name`."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from ..match import Player

REGULARS = {
    1: "hammoudi",
    2: "abu_samir",
    3: "sitt_nawal",
    4: "usta_jabbar",
    5: "hajji_nouri",
    6: "dr_layla",
}
# They take the further seats of a level whose regular is already at the table.
VISITORS = ("salam", "widad", "fadhil")


def character(players: Sequence[Player], seat: int, left: Collection[int] = ()) -> str | None:
    """None for a person, and for a bot that only took a person's seat over."""
    people = [each for each, player in enumerate(players) if not player.bot or each in left]
    if seat in people:
        return None
    # Counted from the seat after a person's, so that the regular is an opponent, not a partner.
    first = people[0] + 1 if people else 0
    order = [(first + step) % len(players) for step in range(len(players))]
    cast: dict[int, str] = {}
    visitors = iter(VISITORS)
    for each in order:
        if each not in people:
            regular = REGULARS[players[each].bot]
            cast[each] = next(visitors) if regular in cast.values() else regular
    return cast[seat]
