import subprocess
import sys

# In a process of its own, since it changes how the whole of one collects.
SCRIPT = """
import gc, sys, weakref
from joodi_cafe.garbage import ShortPauses

class Cycle:
    def __init__(self):
        self.own = self

gc.disable()
gc.callbacks.append(ShortPauses())
old = Cycle()
gc.collect()
old, new = weakref.ref(old), weakref.ref(Cycle())
gc.collect()
gc.collect()
assert old() and not new()
held = [[] for _ in range(2 * sys.getallocatedblocks())]
gc.collect()
gc.collect()
assert not old()
assert gc.get_freeze_count() > len(held)
"""


def test_a_cycle_that_died_old_is_freed_only_once_memory_has_doubled():
    subprocess.run([sys.executable, "-c", SCRIPT], check=True)
