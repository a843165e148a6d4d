"""Apart from tests/engines, which also runs inside Pyodide, where no process can start."""

import subprocess
import sys


def test_playing_to_the_end_imports_no_notation_no_judge_and_no_other_game():
    script = """
import sys
from joodi import Match
from joodi.bots import choose
match = Match.new("chess")
match.play(choose("chess", match.view(0), 1))
match.play("resign")
print(*sys.modules)
"""
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "joodi.bots.chess" in loaded
    unwanted = (".files", ".pgn", ".transcripts", ".review", ".dominoes")
    assert [name for name in loaded if name.startswith("joodi") and name.endswith(unwanted)] == []


def test_the_command_loads_no_server_until_it_runs_one():
    script = "import sys, joodi_tools.cli, joodi_tools.uci, joodi_tools.site; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"joodi_cafe", "aiohttp", "sqlalchemy"} & set(loaded) == set()
