"""Another name for `python -m datagen.tawli.train`."""

import runpy

if __name__ == "__main__":
    runpy.run_module("datagen.tawli.train", run_name="__main__", alter_sys=True)
