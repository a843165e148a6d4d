"""A real browser and a dumb file server, for the tests and the benchmarks."""

import shutil
import subprocess
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory

SUB_PATH = "/family/games/"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
# A name for loopback that is not a secure origin, as a laptop's address on Wi-Fi is not.
PLAIN_HOST = "joodi-lan.test"
ARGUMENTS = [
    f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-background-networking",
    "--no-proxy-server",
    # Each of these would cost a process for every profile.
    "--disable-gpu",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,Translate",
]


def launch_options(playwright):
    """Playwright's own Chromium, else the system's."""
    own = Path(playwright.chromium.executable_path).exists()
    system = shutil.which("chromium") or shutil.which("chromium-browser")
    return {"args": ARGUMENTS, "executable_path": None if own else system}


class DumbHandler(SimpleHTTPRequestHandler):
    """Serves `server.folder` under SUB_PATH. `server.meddle(handler)` may answer in its place."""

    def do_GET(self):
        self.server.asked.append(self.path)
        if not self.path.startswith(SUB_PATH):
            self.send_error(404)
        elif not self.server.meddle(self):
            self.directory, self.path = str(self.server.folder), self.path[len(SUB_PATH) - 1 :]
            super().do_GET()

    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder):
    server = ThreadingHTTPServer(("127.0.0.1", 0), DumbHandler)
    server.folder, server.asked, server.meddle = folder, [], lambda handler: False
    server.url = f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
    server.handle_error = lambda *_: None  # a browser that leaves mid-download is no fault
    threading.Thread(target=partial(server.serve_forever, 0.05), daemon=True).start()
    try:
        yield server
    finally:
        server.shutdown()
        server.server_close()


@contextmanager
def served(joodi, **options):
    """`joodi serve` on a free port. Gives the address that it prints."""
    with TemporaryDirectory() as data:
        command = [*joodi, "serve", "--port", "0", "--data", data]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as server:
            try:
                yield server.stdout.readline().split()[-1]
            finally:
                server.terminate()
