"""The benchmarks write the café's tables and speak its wire, so they must keep up with it."""

import subprocess
import sys
from pathlib import Path

import pytest

from support import postgres

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")]


def output(*command):
    """Whether or not it met its target, which is no matter for a test."""
    root = Path(__file__).parents[2]
    done = subprocess.run(
        [sys.executable, "-m", *command], cwd=root, capture_output=True, text=True
    )
    assert done.stderr == ""
    return done.stdout


@pytest.mark.parametrize("options", [[], ["--postgres"]])
def test_every_move_of_a_small_load_is_acknowledged_and_stored(options):
    if options and not postgres.programs():
        pytest.skip(postgres.MISSING)
    said = output("bench.cafe.load", "--tables=10", "--seconds=1", "--pause=0.25", *options)
    assert "café: 40 of 40 moves" in said
    assert "echo: 40 of 40 moves" in said
    assert "were told: 0\n  refusals: none" in said


def test_sleeping_tables_wake_and_play_on():
    said = output("bench.cafe.sleeping", "--tables=30", "--rounds=1")
    assert said.startswith("30 tables")
    assert "waking one of 25 tables" in said


def test_a_small_crowd_of_strangers_is_seated():
    said = output("bench.cafe.strangers", "--people=48")
    assert "at exactly one full table: 48 of 48\nrefusals: none" in said
    assert "inf" not in said
