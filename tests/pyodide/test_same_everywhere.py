import json
import subprocess
import sys
from pathlib import Path

import pytest

from joodi_tools.workspace import node, workspace
from tests.cases import CASES
from tests.playouts import played, short_match, tables

HERE = Path(__file__).parent


def in_pyodide(mounts, *arguments):
    options = [f"--mount={folder}={inside}" for inside, folder in mounts.items() if folder.exists()]
    return output([node(), workspace() / "tools/in_pyodide.mjs", *options, *arguments])


def output(command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr[-2000:]
    return done.stdout.splitlines()


@pytest.mark.parametrize("more", [[], pytest.param(["--deep"], marks=pytest.mark.slow)], ids=str)
def test_records_bots_and_every_bit_of_every_shot_agree_with_cpython(tmp_path, more):
    records = [played(short_match(*table), 150).dumps() for table in tables()]
    (tmp_path / "records.json").write_text(json.dumps(records))

    here = output([sys.executable, HERE / "fingerprint.py", tmp_path / "records.json", *more])
    there = in_pyodide({"/given": tmp_path}, HERE / "fingerprint.py", "/given/records.json", *more)

    assert len(here) == (3 + len(more)) * len(records)
    assert there == here


@pytest.mark.slow
def test_the_engines_tests_pass_inside_pyodide(tmp_path):
    # Later releases of Hypothesis have a compiled part.
    packages = ["pytest", "chess", "hypothesis==6.140.*", "charset-normalizer"]
    output([sys.executable, "-m", "pip", "install", "--target", tmp_path, *packages])
    mounts = {"/host-packages": tmp_path, "/shared/cases": CASES}
    assert " passed" in in_pyodide(mounts, HERE / "run_pytest.py", "tests/engines")[-1]
