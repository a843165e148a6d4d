"""Another name for `python -m datagen.fifty_one.levels`."""

import runpy

if __name__ == "__main__":
    runpy.run_module("datagen.fifty_one.levels", run_name="__main__", alter_sys=True)
