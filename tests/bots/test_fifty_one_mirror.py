import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("gcc"), reason="needs gcc")
def test_level_6_describes_a_position_to_its_net_as_the_trainer_does():
    pytest.importorskip("numpy")
    command = [sys.executable, "-m", "datagen.fifty_one.mirror"]
    printed = subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True)
    agree, differ = map(int, re.findall(r"\d+", printed))
    assert agree > 2000 and differ == 0
