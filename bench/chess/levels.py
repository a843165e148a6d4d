"""Another name for `python -m datagen.chess.levels`."""

import runpy

if __name__ == "__main__":
    runpy.run_module("datagen.chess.levels", run_name="__main__", alter_sys=True)
