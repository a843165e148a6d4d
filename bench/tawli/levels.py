"""Another name for `python -m datagen.tawli.levels`."""

import runpy

if __name__ == "__main__":
    runpy.run_module("datagen.tawli.levels", run_name="__main__", alter_sys=True)
