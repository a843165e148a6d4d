"""Another name for `python -m datagen.billiards.levels`."""

import runpy

if __name__ == "__main__":
    runpy.run_module("datagen.billiards.levels", run_name="__main__", alter_sys=True)
