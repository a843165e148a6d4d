"""Another name for `python -m datagen.chess.tune`."""

import runpy

if __name__ == "__main__":
    runpy.run_module("datagen.chess.tune", run_name="__main__", alter_sys=True)
