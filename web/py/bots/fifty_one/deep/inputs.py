"""The net's inputs. Each is a whole number, and each of its levels has a row of weights.

An input comes in several copies where its meaning depends on something else.
"""

from __future__ import annotations

ROLES = 3  # of another seat: the next, the one before, the one opposite
OPENED = 2  # whether the seat itself has opened
STAGES = 4  # of the next seat: unopened, or holding one, two or more cards

# Name: levels, copies. A higher number counts as the last level.
INPUTS = {
    # The match and the round.
    "eager": (2, 1),
    "seats": (3, 1),
    "partners": (2, 1),
    "needs_run": (2, 1),
    "rising": (2, 1),
    "pile": (21, 1),
    "emptied": (3, 1),
    # Each other seat.
    "takes": (7, ROLES),
    "holds": (14, ROLES),
    "open_for": (5, ROLES),
    "quiet_for": (6, ROLES),
    "known": (6, ROLES),
    "known_cost": (12, ROLES),
    "known_jokers": (3, ROLES),
    "known_fits": (4, ROLES),
    "last_cost": (12, ROLES),
    # The table.
    "needed": (10, 1),
    "fits": (25, STAGES),
    "fresh_fits": (17, STAGES),
    "unseen_jokers": (3, 1),
    "ransoms": (7, OPENED),
    # What the seat is about to do, unless it throws a card and plays on.
    "draws": (1, 1),
    "out": (2, 1),
    # The hand that it keeps.
    "held": (15, 1),
    "short": (36, 1),
    "cost": (46, OPENED),
    "jokers": (3, OPENED),
    "loose": (15, OPENED),
    "loose_cost": (50, OPENED),
    # The unseen cards that would help it.
    "melding": (25, 4 * OPENED),
    "finishing": (25, OPENED),
    "raising": (25, 3),
    # Each loose card.
    "pairs": (7, 13 * OPENED),
    "promise": (7, 2 * OPENED),
    "twin": (1, OPENED),
    "place": (3, OPENED),
    # The card that it throws.
    "rank": (14, 1),
    "feeds_table": (3, STAGES),
    "feeds_unseen": (13, STAGES),
    "feeds_half_known": (7, 1),
    "feeds_known": (2, 1),
    "same": (2, 2),
    "same_rank": (3, 2),
    "same_suit": (3, 2),
}
FIRST, SECOND = 64, 32  # neurons in the hidden layers
RAMPS = 7  # outputs after the first, which is the round's margin: each is a stretch of that margin
UNITS = {"standard": 24, "hand": 96}  # points, for each net: an output of 1, and a ramp's width
FIRST_SCALE, SCALE = 2048, 1024  # a stored weight of 1, in the first layer and in the others
