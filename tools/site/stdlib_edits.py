"""What the site changes in Pyodide's standard library, so that Python starts sooner.

The page installs no package, and has no process, thread or socket.
"""

from __future__ import annotations

from pathlib import Path

# Whole files, with only the names that other modules read.
STAND_INS = {
    "sitecustomize.py": Path(__file__).with_name("importer.py").read_text("utf-8"),
    "pyodide/_package_loader.py": """
import site
class Folder:
    def __init__(self, path): self.path = path
    def __str__(self): return self.path
SITE_PACKAGES, DSO_DIR = Folder(site.getsitepackages()[0]), Folder("/usr/lib")
def init_loaded_packages(): pass
""",
    # It would work out a signature for each of Pyodide's C functions, which only `help` shows.
    "_pyodide/docstring.py": "def get_cmeth_docstring(func): return func.__name__",
    "asyncio/__init__.py": """
from .coroutines import *
from .events import *
from .exceptions import *
from .futures import *
from .locks import *
from .queues import *
from .taskgroups import *
from .tasks import *
from .timeouts import *
DefaultEventLoopPolicy = events._BaseDefaultEventLoopPolicy
def run(main, **options): raise RuntimeError("the page's event loop is running already")
""",
    "concurrent/futures/__init__.py": """
FIRST_COMPLETED, FIRST_EXCEPTION = "FIRST_COMPLETED", "FIRST_EXCEPTION"
ALL_COMPLETED = "ALL_COMPLETED"
class Future: pass
class CancelledError(Exception): pass
class InvalidStateError(Exception): pass
""",
    "signal.py": "from _signal import set_wakeup_fd",
    "socket.py": "AF_UNSPEC, AI_PASSIVE = 0, 1",
    "subprocess.py": "PIPE, STDOUT, DEVNULL = -1, -2, -3",
}

# In each file, a text that must occur once, and what takes its place.
PATCHES = {
    # All that is made at the start stays, so looking for garbage in it is wasted.
    "_pyodide/__init__.py": {"from . import _base": "import gc; gc.disable()\nfrom . import _base"},
    "pyodide/__init__.py": {"del _initialize_event_loop": "import gc; gc.freeze(); gc.enable()"},
    # It would tokenize every script, to see whether it ends in a semicolon. None of ours does.
    "_pyodide/_base.py": {"and should_quiet(source)": "and False"},
    "asyncio/events.py": {
        "import threading\n": "import _thread\n",
        "threading.RLock()": "_thread.RLock()",
        "class _Local(threading.local)": "class _Local(_thread._local)",
        "class _RunningLoop(threading.local)": "class _RunningLoop(_thread._local)",
        "_lock = threading.Lock()": "_lock = _thread.allocate_lock()",
    },
    "asyncio/futures.py": {"import logging\n": "", "logging.DEBUG - 1": "9"},
    "asyncio/mixins.py": {
        "import threading\n": "import _thread\n",
        "threading.Lock": "_thread.lock",
    },
    # PyScript uses only `escape`.
    "html/__init__.py": {"from html.entities import html5 as _html5": ""},
    # It would compile the type of each field of each NamedTuple, only to check its syntax.
    "typing.py": {"    forward_ref.__forward_code__\n": ""},
}

# Imported at the start, but used later or never. Each loads when a name other than these is read.
DEFERRED = {
    "_colorize": [],
    "base64": [],
    "codeop": [],
    "dis": ["COMPILER_FLAG_NAMES"],
    "tokenize": [],
}

# Our own code may not import these, since too little is left of them.
PARTIAL = ("concurrent", "concurrent.futures", "html", "signal", "socket", "subprocess")

# What only the replaced code and the build's own script import, and ssl.
NOT_KEPT = [
    *("bz2", "compression", "locale", "lzma", "pkgutil", "random", "runpy", "shutil", "tempfile"),
    *("argparse", "gettext", "zipfile", "ssl", "_ssl", "fnmatch", "glob", "pathlib", "selectors"),
    *("concurrent.futures._base", "html.entities"),
    *(f"asyncio.{name}" for name in ("base_events", "base_subprocess", "graph", "log", "runners")),
    *(f"asyncio.{name}" for name in ("protocols", "selector_events", "sslproto", "staggered")),
    *(f"asyncio.{name}" for name in ("streams", "subprocess", "threads", "transports", "trsock")),
    "asyncio.unix_events",
]
