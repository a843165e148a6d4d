"""The trainer and the bot each have their own code for a round and for the net's inputs."""

from __future__ import annotations

from ctypes import byref, c_float, c_void_p

import numpy as np

from joodi import Match
from joodi.bots.dominoes.bits import INDEX, mask
from joodi.bots.dominoes.deep.net import ZERO_BYTE, weights
from joodi.bots.dominoes.deep.outlook import Outlook
from joodi.engines.dominoes.state import names

from .rules import setting
from .trainer import UNIT, library

DEALS = 40


def disagreements(variant: str, seats: int) -> int:
    """Of some deals played out with the stored net by both, how many end differently."""
    stored = np.frombuffer(weights(f"{variant}_{seats}"), np.uint8)
    net = (stored.astype(np.float32) - ZERO_BYTE) / UNIT
    table, trainers_worth = (
        setting(seats, {"variant": variant}, [0] * seats),
        library(variant).worth_of_deal,
    )
    trainers_worth.restype = c_float
    found = 0
    for number in range(DEALS):
        match = Match.new("dominoes", seats, f"agreement {number}", {"variant": variant})
        view = match.view(match.turn)
        hands, bank = [names(hand) for hand in match.state.hands], names(match.state.bank)
        tiles = bytes(INDEX[tile] for pile in (*hands, bank) for tile in pile)
        deal = [mask(hand) for hand in hands], [mask([tile]) for tile in reversed(bank)]
        outlook = Outlook(view)
        worth = outlook.value(deal, outlook.lays[view.moves[0]])
        theirs = trainers_worth(c_void_p(net.ctypes.data), byref(table), tiles, view.seat)
        found += abs(worth - theirs) > 1e-5
    return found
