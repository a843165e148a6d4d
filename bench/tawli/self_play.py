"""Another name for `python -m datagen.tawli.self_play`."""

import runpy

if __name__ == "__main__":
    runpy.run_module("datagen.tawli.self_play", run_name="__main__", alter_sys=True)
