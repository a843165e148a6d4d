import subprocess
import sys

# In a process of its own, since it changes how the whole of one collects.
SCRIPT = """
import gc, sys, weakref
from joodi_cafe import garbage

class Cycle:
    def __init__(self):
        self.own = self

def survives(seconds, growth):
    garbage.GAP = seconds
    gc.unfreeze()
    gc.callbacks[:] = [garbage.ShortPauses()]
    old = Cycle()
    gc.collect()
    old, new = weakref.ref(old), weakref.ref(Cycle())
    held = [[] for _ in range(growth * sys.getallocatedblocks())]
    gc.collect()
    gc.collect()
    assert not new() and gc.get_freeze_count() > len(held)
    return bool(old())

gc.disable()
assert survives(0, 0) and survives(300, 2) and not survives(0, 2)
"""


def test_a_cycle_that_died_old_is_freed_once_memory_has_doubled_and_time_has_passed():
    subprocess.run([sys.executable, "-c", SCRIPT], check=True)
