"""Every name that a release's docs show, or that its `__all__` lists outside ui and render."""

from pkgutil import resolve_name

import pytest

RELEASED = {
    "joodi": """IllegalAction Match RecordError read_pgn write_pgn __version__
        Match.new Match.loads Match.dumps Match.turn Match.view Match.play Match.chance Match.hand
        Match.position Match.result""",
    "joodi.bots": "Effort Scored choose score",
    "joodi.bots.billiards": "score",
    "joodi.bots.chess": "score",
    "joodi.bots.dominoes": "score",
    "joodi.bots.fifty_one": "score",
    "joodi.bots.tawli": "score",
    "joodi.challenges": "LOST PLAYING WON Level Standing judge levels reply start",
    "joodi.engines.billiards": "VARIANTS",
    "joodi.engines.billiards.aim": "aim placement_fault proposed_call",
    "joodi.engines.billiards.simulation": "simulate Run.advance Run.at",
    "joodi.engines.billiards.table": "CUSHIONS POCKETS",
    "joodi.engines.chess": "VARIANTS",
    "joodi.engines.core": """CHANCE Chance IllegalAction Option Options RecordError Result Rules
        Value View""",
    "joodi.engines.core.registry": "GAMES",
    "joodi.engines.dominoes": "VARIANTS",
    "joodi.engines.fifty_one": "VARIANTS melding_for",
    "joodi.engines.fifty_one.solver": "arrange",
    "joodi.engines.tawli": "VARIANTS",
    "joodi.engines.tawli.dice": "tally",
    "joodi.engines.tawli.turn": """Turn.of Turn.next_hops Turn.routes Turn.then Turn.undone
        Turn.refusal Turn.table Turn.action Turn.complete""",
    "joodi.match": "Entry Match Player Record Step new_seed",
    "joodi.match.files": "read_file write_file",
    "joodi.online": "Crypto Device Guest Host Invitation Ports read_invitation read_relay resume",
    "joodi_tools.site": "build built",
}


@pytest.mark.parametrize("module", RELEASED)
def test_a_released_name_still_imports(module):
    for name in RELEASED[module].split():
        assert resolve_name(f"{module}:{name}") is not None
