"""Another name for `python -m datagen.dominoes.levels`."""

import runpy

if __name__ == "__main__":
    runpy.run_module("datagen.dominoes.levels", run_name="__main__", alter_sys=True)
