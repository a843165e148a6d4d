"""Chess's common openings. Their names are in `locales/openings.json`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from ..engines.chess import fen, san
from ..engines.chess.moves import Position, after

LINES = """\
kings_pawn e4
open_game e4 e5
ruy_lopez e4 e5 Nf3 Nc6 Bb5
berlin e4 e5 Nf3 Nc6 Bb5 Nf6
ruy_exchange e4 e5 Nf3 Nc6 Bb5 a6 Bxc6
ruy_closed e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7
italian e4 e5 Nf3 Nc6 Bc4
giuoco_piano e4 e5 Nf3 Nc6 Bc4 Bc5
evans e4 e5 Nf3 Nc6 Bc4 Bc5 b4
two_knights e4 e5 Nf3 Nc6 Bc4 Nf6
scotch e4 e5 Nf3 Nc6 d4
ponziani e4 e5 Nf3 Nc6 c3
three_knights e4 e5 Nf3 Nc6 Nc3
four_knights e4 e5 Nf3 Nc6 Nc3 Nf6
petrov e4 e5 Nf3 Nf6
philidor e4 e5 Nf3 d6
vienna e4 e5 Nc3
bishops e4 e5 Bc4
kings_gambit e4 e5 f4
kings_gambit_accepted e4 e5 f4 exf4
centre_game e4 e5 d4 exd4
danish e4 e5 d4 exd4 c3
wayward_queen e4 e5 Qh5
sicilian e4 c5
najdorf e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6
dragon e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 g6
scheveningen e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 e6
classical_sicilian e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 Nc6
sveshnikov e4 c5 Nf3 Nc6 d4 cxd4 Nxd4 Nf6 Nc3 e5
taimanov e4 c5 Nf3 e6 d4 cxd4 Nxd4 Nc6
rossolimo e4 c5 Nf3 Nc6 Bb5
alapin e4 c5 c3
closed_sicilian e4 c5 Nc3 Nc6 g3
smith_morra e4 c5 d4 cxd4 c3
french e4 e6
french_advance e4 e6 d4 d5 e5
french_exchange e4 e6 d4 d5 exd5
french_tarrasch e4 e6 d4 d5 Nd2
winawer e4 e6 d4 d5 Nc3 Bb4
caro_kann e4 c6
caro_advance e4 c6 d4 d5 e5
caro_classical e4 c6 d4 d5 Nc3 dxe4 Nxe4 Bf5
scandinavian e4 d5
alekhine e4 Nf6
pirc e4 d6 d4 Nf6
modern e4 g6
nimzowitsch e4 Nc6
owen e4 b6
st_george e4 a6
queens_pawn d4
queens_gambit d4 d5 c4
queens_gambit_accepted d4 d5 c4 dxc4
queens_gambit_declined d4 d5 c4 e6
queens_gambit_declined d4 d5 c4 e6 Nc3 Nf6
queens_gambit_declined d4 d5 c4 e6 Nf3 Nf6
queens_gambit_declined d4 d5 c4 e6 Nc3 Nf6 Nf3
slav d4 d5 c4 c6
slav d4 d5 c4 c6 Nf3 Nf6
semi_slav d4 d5 c4 c6 Nf3 Nf6 Nc3 e6
albin d4 d5 c4 e5
london d4 d5 Bf4
london d4 Nf6 Bf4
london d4 d5 Nf3 Nf6 Bf4
london d4 Nf6 Nf3 e6 Bf4
london d4 Nf6 Nf3 g6 Bf4
colle d4 d5 Nf3 Nf6 e3
indian d4 Nf6
trompowsky d4 Nf6 Bg5
torre d4 Nf6 Nf3 e6 Bg5
nimzo_indian d4 Nf6 c4 e6 Nc3 Bb4
queens_indian d4 Nf6 c4 e6 Nf3 b6
bogo_indian d4 Nf6 c4 e6 Nf3 Bb4
catalan d4 Nf6 c4 e6 g3
catalan d4 d5 c4 e6 Nf3 Nf6 g3
kings_indian d4 Nf6 c4 g6 Nc3 Bg7
kings_indian d4 Nf6 c4 g6 Nf3 Bg7
grunfeld d4 Nf6 c4 g6 Nc3 d5
grunfeld d4 Nf6 c4 g6 Nc3 Bg7 Nf3 d5
benoni d4 Nf6 c4 c5
benoni d4 c5
benko d4 Nf6 c4 c5 d5 b5
budapest d4 Nf6 c4 e5
dutch d4 f5
englund d4 e5
english c4
english_symmetrical c4 c5
zukertort Nf3
reti Nf3 d5 c4
kings_indian_attack Nf3 d5 g3
bird f4
larsen b3
polish b4
"""


@cache
def _by_position() -> dict[tuple[str, int], str]:
    found, start = {}, fen.read(fen.START)
    for name, *moves in map(str.split, LINES.splitlines()):
        position = start
        for move in moves:
            position = after(position, san.read(position, move))
        found[position.board, position.turn] = name
    return found


def opening(positions: Sequence[Position]) -> str | None:
    """That of the last position with a name, by whatever order of moves it came about."""
    names = (_by_position().get((each.board, each.turn)) for each in reversed(positions))
    return next(filter(None, names), None)
