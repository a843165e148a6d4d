"""Another name for `python -m datagen.chess.positions`."""

import runpy

if __name__ == "__main__":
    runpy.run_module("datagen.chess.positions", run_name="__main__", alter_sys=True)
