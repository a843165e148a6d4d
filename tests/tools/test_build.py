import asyncio
import json
import re
import shutil

import pytest

from joodi_tools.site import build, built
from joodi_tools.site.addresses import check_addresses
from joodi_tools.site.bytecode import check_imports
from joodi_tools.site.runtime import guard_wasm_gc, without_sources
from joodi_tools.site.stdlib_edits import STAND_INS
from joodi_tools.workspace import PACKAGE, TOOLS, ToolError, node, run
from support.cafe_process import joodi
from tests import user_agents


@pytest.fixture(scope="module")
def site():
    return built()


def test_the_build_fails_where_our_code_imports_a_module_that_was_cut(site):
    stdlib = next(site.glob("static/stdlib-*.bin")).read_bytes()
    check_imports({"a.py": b"import json, zlib\nfrom collections.abc import Sized"}, stdlib)
    cut = (
        b"import csv",
        b"import json.tool",
        b"import random",
        b"import subprocess",
        b"import socket",
    )
    for source in (*cut, b"def f():\n  from xml.dom import minidom"):
        with pytest.raises(ToolError, match="cut from the standard library"):
            check_imports({"a.py": source}, stdlib)


def test_the_menu_paints_from_under_100_kb(site):
    page = (site / "index.html").read_text()
    css = next(site.glob("static/shell-*.css"))
    files = [site / "index.html", css, *site.glob("static/shell-*.js")]
    files += [css.parent / name for name in set(re.findall(r'url\("?([^)"]+)', css.read_text()))]
    assert page.count('class="game"') == 10  # five games in each language
    assert sum(path.stat().st_size for path in files) < 100_000


def test_the_notices_name_all_that_ships_and_none_is_under_the_gpl(site):
    named = dict(re.findall(r"^(\S+) \d\S*: (.+)$", (site / "notices.txt").read_text(), re.M))
    shipped = {"pyodide", "@pyscript/core", "mqtt", "@noble/curves", "workbox-precaching", "uqr"}
    assert shipped | {"@fontsource-variable/baloo-bhaijaan-2", "charset-normalizer"} <= set(named)
    assert not [licence for licence in named.values() if "GPL" in licence]


def test_a_build_replaces_its_own_files_and_no_others(site, tmp_path):
    shutil.copytree(site, tmp_path, dirs_exist_ok=True)
    (tmp_path / "CNAME").write_text("example.org")
    (tmp_path / "static" / "photo.jpg").touch()
    build(tmp_path, relay="wss://relay.example.org/mqtt")
    assert (tmp_path / "CNAME").exists()
    assert (tmp_path / "static" / "photo.jpg").exists()
    assert '"relay":"wss://relay.example.org/mqtt"' in (tmp_path / "index.html").read_text()
    [core] = tmp_path.glob("static/core-*.bin")
    assert core.with_suffix(".bin.br").stat().st_size < core.stat().st_size / 3
    assert ".br" not in re.findall(r'"url":"[^"]*(\.\w+)"', (tmp_path / "sw.js").read_text())


def test_a_build_refuses_another_site_and_a_bad_relay(tmp_path):
    with pytest.raises(ToolError, match="WebSocket address"):
        build(tmp_path, relay="https://relay.example.org")
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(ToolError, match="another site"):
        build(tmp_path)
    assert (tmp_path / "index.html").read_text() == "mine"


@pytest.mark.parametrize(
    "relay",
    [
        *("wss://:9001", "wss:///mqtt", "wss://?a", "//", "wss://wss://example.org", "wss://a..b"),
        *("wss://example.org:0", "wss://example.org:65536", "wss://example.org:port"),
        *("wss://[::1", "wss://300.1.1.1", "wss://…"),
    ],
)
def test_a_relay_with_no_host_or_a_bad_port_is_refused(relay):
    with pytest.raises(ToolError, match="needs a valid host"):
        check_addresses(relay, "")


@pytest.mark.parametrize("relay", ["wss://example.org/mqtt#room", "wss://example.org#"])
def test_a_relay_with_a_fragment_is_refused(relay):
    with pytest.raises(ToolError, match="WebSocket address"):
        check_addresses(relay, "")


def test_a_relay_without_tls_is_refused_for_an_https_site_alone():
    check_addresses("ws://192.168.1.5:9001", "")
    check_addresses("ws://192.168.1.5:9001", "http://192.168.1.5/")
    with pytest.raises(ToolError, match="https site cannot connect"):
        check_addresses("ws://192.168.1.5:9001", "https://example.org/")


@pytest.mark.parametrize(
    "relay",
    [
        *("relay", "/games/relay", "wss://example.org", "wss://[::1]:65535/mqtt"),
        *("wss://my_relay.:443/?to=ws://inner", "wss://user:word@example.org", "wss://جودي.test"),
    ],
)
def test_a_relay_that_can_work_is_taken(relay):
    check_addresses(relay, "https://example.org/joodi/")


def test_the_build_fails_where_it_cannot_keep_wasm_gc_off():
    with pytest.raises(ToolError, match="wasm-gc"):
        guard_wasm_gc(b"function getTrampoline(){return 1}")


def test_the_build_fails_where_it_cannot_take_pyscript_s_sources_out():
    with pytest.raises(ToolError, match="without_sources"):
        without_sources(b"export const stdlib = [];")


def test_the_site_has_every_name_of_asyncio_that_our_code_uses():
    sources = "".join(path.read_text() for path in PACKAGE.rglob("*.py"))
    shipped = re.findall(r"from \.(\w+) import \*", STAND_INS["asyncio/__init__.py"])
    names = {name for module in shipped for name in getattr(asyncio, module).__all__}
    assert {"sleep"} <= set(re.findall(r"\basyncio\.(\w+)", sources)) <= names


def test_wasm_gc_is_off_on_every_webkit_but_chrome(site):
    module = next(site.glob("static/pyodide-*/pyodide.asm.js")).read_text()
    function = re.search(r"function getPyEMTrampolinePtr\(.*?trampoline_call\)}", module)[0]
    agents = {**user_agents.WEBKIT, **user_agents.OTHERS}
    script = f"""for (const [name, userAgent] of Object.entries({json.dumps(agents)})) {{
        const navigator = {{ userAgent }};
        const getWasmTrampolineModule = () => {{ console.log(name); throw "far enough" }};
        ({function})();
    }}"""
    assert run([node(), "--eval", script], TOOLS).splitlines() == list(user_agents.OTHERS)


def test_no_large_file_has_a_type_that_hosts_leave_uncompressed(site):
    large = [path for path in site.rglob("*") if path.stat().st_size > 150_000]
    assert {path.suffix for path in large} <= {".bin", ".js", ".wasm", ".txt"}


@pytest.mark.parametrize(
    "cafe", ["https://example.org/cafe", "wss://", "wss://example.org:0/cafe", "ws://example.org"]
)
def test_a_cafe_that_cannot_work_is_refused(cafe):
    with pytest.raises(ToolError, match="--cafe"):
        check_addresses("", "https://example.org/", cafe)


@pytest.mark.slow
def test_a_build_names_its_cafe_and_imports_none_of_it(tmp_path):
    address = "wss://cafe.example.org/cafe"
    done = joodi("build", tmp_path, "--cafe", address, PYTHONPROFILEIMPORTTIME="1")
    assert f'"relay":"","cafe":"{address}"' in (tmp_path / "index.html").read_text()
    assert "joodi_tools.site" in done.stderr
    assert "joodi_cafe" not in done.stderr
