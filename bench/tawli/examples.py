"""Another name for `python -m datagen.tawli.examples`."""

import runpy

if __name__ == "__main__":
    runpy.run_module("datagen.tawli.examples", run_name="__main__", alter_sys=True)
