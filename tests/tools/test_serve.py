import json
import os
import re
import socket
import subprocess
import venv
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from joodi_tools.serve import addresses
from joodi_tools.workspace import node, run
from support.browser import launch_options, served
from support.cafe_process import JOODI, fails_in_one_line
from support.person import Person

ROOT = Path(__file__).parents[2]


def test_a_busy_port_gets_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        line = fails_in_one_line("serve", "--port", str(taken.getsockname()[1]))
    assert "already in use" in line


def test_a_missing_node_gets_one_line():
    assert "Node 20 or newer is needed" in fails_in_one_line("serve", "--port", "0", PATH="")


def test_the_server_gives_the_site_and_nothing_beside_it():
    fetch = build_opener(ProxyHandler({})).open
    with served(JOODI) as url:
        assert url.startswith("http://127.0.0.1:")
        assert "جودي" in fetch(url).read().decode()
        assert fetch(url).headers["Cache-Control"] == "no-cache"
        files = json.loads(re.search(r'"files":({.*?})', fetch(url).read().decode())[1])
        wasm = fetch(url + files["pyodide"] + "pyodide.asm.wasm").headers
        assert wasm["Content-Type"] == "application/wasm"
        assert wasm["Cache-Control"] == "max-age=31536000, immutable"
        above = "../../../package.json"
        for missing in (above, above.replace("/", "%2f"), "static", "%00", "x" * 300, "relay"):
            with pytest.raises(HTTPError, match="404"):
                fetch(url + missing)


def test_brotli_goes_only_to_those_who_take_it_and_is_the_same_file(tmp_path):
    def fetch(address, accepted):
        request = Request(url + address, headers={"Accept-Encoding": accepted})
        return build_opener(ProxyHandler({})).open(request)

    with served(JOODI) as url:
        files = json.loads(re.search(r'"files":({.*?})', fetch("", "br").read().decode())[1])
        wasm = files["pyodide"] + "pyodide.asm.wasm"
        packed = fetch(wasm, "gzip, deflate, br;q=0.9")
        assert packed.headers["Content-Encoding"] == "br"
        assert packed.headers["Content-Type"] == "application/wasm"
        assert packed.headers["Vary"] == "Accept-Encoding"
        (tmp_path / "packed").write_bytes(packed.read())
        for accepted in ("", "gzip", "gzip, br;q=0", "br; q=0.0, gzip"):
            plain = fetch(wasm, accepted)
            assert "Content-Encoding" not in plain.headers
            assert plain.headers["Vary"] == "Accept-Encoding"
            whole = plain.read()
    assert (tmp_path / "packed").stat().st_size < 0.3 * len(whole)
    unpack = 'fs.writeFileSync("whole", zlib.brotliDecompressSync(fs.readFileSync("packed")))'
    run([node(), "--eval", unpack], tmp_path)
    assert (tmp_path / "whole").read_bytes() == whole


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_the_whole_site(source, tmp_path, playwright):
    def pip(*arguments):
        command = [tmp_path / "venv/bin/python", "-m", "pip", "--quiet", *arguments]
        subprocess.run(command, check=True, cwd=tmp_path)

    venv.create(tmp_path / "venv", with_pip=True)
    if source == "wheel":
        subprocess.run(["git", "clone", "--quiet", ROOT, tmp_path / "clone"], check=True)
        pip("wheel", tmp_path / "clone")
        pip("install", *tmp_path.glob("*.whl"))
    else:
        pip("install", f"git+{ROOT.as_uri()}")
    environment = {**os.environ, "XDG_CACHE_HOME": str(tmp_path / "cache")}
    with (
        served([tmp_path / "venv/bin/joodi"], cwd=tmp_path, env=environment) as url,
        playwright.chromium.launch(**launch_options(playwright)) as browser,
    ):
        person = Person(browser, url).open()
        person.start("tawli", levels=(0, 2))
        assert not person.play("tawli", turns=3)
        assert build_opener(ProxyHandler({})).open(url + "healthz").read() == b"ok\n"


def test_every_address_is_listed_for_phones_on_the_same_wifi():
    assert "127.0.0.1" in addresses("0.0.0.0", ROOT)
    assert addresses("::1", ROOT) == ["[::1]"]
