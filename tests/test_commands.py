"""Each `python -m …` command that the docs show, or that a release showed, starts."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
OPTIONAL = ("numpy", "pooltool")
RELEASED = [
    "bench.billiards.levels",
    "bench.billiards.physics",
    "bench.billiards.speed",
    "bench.chess.levels",
    "bench.chess.positions --seconds 5",
    "bench.chess.tune",
    "bench.dominoes.levels --keep 0",
    "bench.fifty_one.levels --keep 0",
    "bench.online.delay",
    "bench.online.load",
    "bench.speed.frames",
    "bench.speed.memory",
    "bench.speed.scaling",
    "bench.speed.start",
    "bench.speed.thinking",
    "bench.strength chess tactics level2 --seconds 5 --fresh --part 1 2",
    "bench.tawli.examples 0 105",
    "bench.tawli.levels",
    "bench.tawli.self_play thirty_one 5",
    "bench.tawli.train 5",
]
DOCUMENTED = {
    module
    for page in [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]
    for module in re.findall(r"python -m ((?:bench|datagen)[\w.]*\w)", page.read_text())
}


def run(*command):
    done = subprocess.run(
        [sys.executable, "-m", *command], cwd=ROOT, capture_output=True, text=True, timeout=60
    )
    for library in OPTIONAL:
        if f"No module named '{library}'" in done.stderr:
            pytest.skip(f"{library} is not installed")
    return done


def test_the_docs_show_every_command_of_datagen():
    scripts = [path for path in ROOT.glob("datagen/*/*.py") if "__main__" in path.read_text()]
    assert len(scripts) >= 10
    assert {f"datagen.{path.parent.name}.{path.stem}" for path in scripts} <= DOCUMENTED


@pytest.mark.parametrize("module", sorted(DOCUMENTED | {line.split()[0] for line in RELEASED}))
def test_a_command_gives_its_help(module):
    done = run(module, "--help")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("usage:")


@pytest.mark.parametrize("line", [line for line in RELEASED if " " in line])
def test_a_released_command_takes_its_arguments(line):
    # One unknown option stops it before any work, and it names all that it did not understand.
    assert run(*line.split(), "--unknown").stderr.endswith("unrecognized arguments: --unknown\n")
