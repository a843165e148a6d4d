"""Runs pytest inside Pyodide, from pure-Python packages that the host installed."""

import os
import sys
from importlib import import_module

sys.path.append("/host-packages")
os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
os.chdir("/repo")

# The arguments are pytest's own.
sys.exit(
    import_module("pytest").main(
        ["-q", "--capture=sys", "-pno:cacheprovider", "-pno:faulthandler", *sys.argv[1:]]
    )
)
