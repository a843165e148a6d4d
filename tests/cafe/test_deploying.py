"""The documented deployment, inside a temporary folder and on loopback."""

import asyncio
import os
import re
import shlex
import shutil
import ssl
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from string import Template

import aiohttp
import pytest

from joodi_tools.operating import deploy
from joodi_tools.site import built
from joodi_tools.workspace import ToolError
from support.brokers import Broker, free_ports
from support.cafe import running_cafe
from support.cafe_client import CafeClient
from support.cafe_match import ChessTable
from support.cafe_process import fails_in_one_line, joodi

ROOT = Path(__file__).parents[2]
DEBIANS_CADDYFILE = """# The Caddyfile is an easy way to configure your Caddy web server.
:80 {
\t# Set this path to your site's directory.
\troot * /usr/share/caddy

\tfile_server
}
"""


def documented_commands():
    text = (ROOT / "docs" / "running-a-cafe.md").read_text()
    block = re.search(r"## On a Debian machine.*?```sh\n(.*?)```", text, re.S)[1]
    return [shlex.split(line, comments=True) for line in block.splitlines()]


@contextmanager
def caddy_in(root, port):
    """The written Caddyfile, with only what keeps Caddy to this folder and to loopback added."""
    caddyfile = root / "etc/caddy/Caddyfile"
    own = "admin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\n"
    own += f"default_bind 127.0.0.1\nhttps_port {port}\n"
    caddyfile.write_text(caddyfile.read_text().replace("{\n", "{\n" + own, 1))
    home = {name: str(root / "caddy") for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME")}
    subprocess.run(["caddy", "validate", "--config", caddyfile], env=os.environ | home, check=True)
    script = 'exec caddy run --config "$0" 2>"$1"'
    with Broker(["sh", "-c", script, caddyfile, root / "caddy.log"], port, "", home):
        yield


@contextmanager
def service_in(root, options):
    """The unit's ExecStart, with the variables that systemd would give it."""
    unit = (root / "etc/systemd/system/joodi.service").read_text()
    line = Template(re.search(r"^ExecStart=(.*)", unit, re.M)[1])
    command = shlex.split(line.substitute(STATE_DIRECTORY=root / "state", JOODI_OPTIONS=options))
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd="/", env={}) as service:
        try:
            assert service.stdout.readline()
            yield
        finally:
            service.terminate()
    assert service.returncode == 0


@pytest.mark.slow
async def test_the_docs_commands_give_a_cafe_over_https(tmp_path, monkeypatch):
    for program in ("caddy", "systemd-analyze"):
        if not shutil.which(program):
            pytest.skip(f"needs {program}")
    port, https = free_ports(2)
    update, install, *rest = documented_commands()
    assert (update[0], install[0]) == ("apt-get", "apt-get")  # these two are not run
    assert len(rest) <= 3
    ours = {"/opt": f"{tmp_path}/opt", "REPOSITORY": ROOT.as_uri(), "cafe.example.org": "localhost"}
    rest[-1] += ["--root", str(tmp_path), "--port", str(port)]
    for command in rest:
        command = [re.sub("|".join(ours), lambda at: ours[at[0]], word) for word in command]
        cache = {"XDG_CACHE_HOME": str(tmp_path / "cache")}
        subprocess.run(command, check=True, cwd=tmp_path, env=os.environ | cache)

    unit = tmp_path / "etc/systemd/system/joodi.service"
    verified = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert (verified.returncode, verified.stderr) == (0, "")
    # It fails above an exposure of 2 in 10.
    subprocess.run(
        ["systemd-analyze", "security", "--offline=1", "--threshold=20", unit], check=True
    )

    site, cafe = f"https://localhost:{https}/", f"wss://localhost:{https}/cafe"
    with caddy_in(tmp_path, https):
        async with asyncio.timeout(30):
            while "certificate obtained" not in (tmp_path / "caddy.log").read_text():
                await asyncio.sleep(0.1)
        await asyncio.sleep(0.5)  # it logs that before it serves the certificate
        trust = ssl.create_default_context(cafile=next(tmp_path.glob("caddy/**/root.crt")))

        def session_from(address, make=aiohttp.ClientSession, headers=None):
            connector = aiohttp.TCPConnector(ssl=trust, local_addr=(address, 0), family=2)
            return make(connector=connector, headers={"X-Forwarded-For": "127.0.0.9"})

        def come_from(address):
            monkeypatch.setattr(aiohttp, "ClientSession", partial(session_from, address))

        async with session_from("127.0.0.2") as session:
            assert (await session.get(site + "healthz")).status == 502
            await check_site(session, site, tmp_path / "srv/joodi")
        with service_in(tmp_path, "--limit connections_per_address=2"):
            come_from("127.0.0.2")
            async with ChessTable(cafe) as table:
                await table.play(4)
                async with CafeClient(cafe) as third:
                    assert third.line.refusal == "too_many_connections"
                come_from("127.0.0.3")
                async with CafeClient(cafe) as neighbour:
                    assert neighbour.line.welcome
            assert table.moves() == [4, 4]
    assert "127.0.0.2" not in (tmp_path / "caddy.log").read_text()


async def check_site(session, site, folder):
    page = await session.get(site)
    assert '"cafe":"cafe"' in await page.text()
    assert page.headers["Cache-Control"] == "no-cache"
    for pattern in ("**/*.wasm", "core-*.bin", "*.js"):
        file = max((folder / "static").glob(pattern), key=lambda path: path.stat().st_size)
        address = site + file.relative_to(folder).as_posix()
        answer = await session.get(address, headers={"Accept-Encoding": "gzip"})
        assert await answer.read() == file.read_bytes()
        assert answer.headers["Content-Encoding"] == "gzip"
        assert answer.headers["Cache-Control"] == "max-age=31536000, immutable"
        assert (answer.content_type == "application/wasm") == (file.suffix == ".wasm")
        packed = await session.get(
            address, headers={"Accept-Encoding": "gzip, br"}, auto_decompress=False
        )
        assert await packed.read() == file.with_name(f"{file.name}.br").read_bytes()
        assert packed.headers["Content-Encoding"] == "br"
        assert packed.content_type == answer.content_type
    missing = await session.get(site + "static/missing.js")
    assert (missing.status, missing.headers["Cache-Control"]) == (404, "no-cache")


def test_deploying_again_keeps_what_the_operator_wrote(tmp_path):
    command = ("cafe", "deploy", "cafe.example.org", "--root", tmp_path)
    command += ("--site", built("relay", "cafe"))
    caddyfile, options = tmp_path / "etc/caddy/Caddyfile", tmp_path / "etc/default/joodi"
    caddyfile.parent.mkdir(parents=True)
    caddyfile.write_text(theirs := "photos.example.org {\n\tfile_server\n}\n")
    assert "`import joodi.caddy`" in fails_in_one_line(*command)
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [caddyfile]

    caddyfile.write_text(DEBIANS_CADDYFILE)
    assert "systemctl restart joodi" in joodi(*command).stdout
    assert "import joodi.caddy" in caddyfile.read_text()
    assert options.stat().st_mode & 0o777 == 0o600

    edits = {caddyfile: theirs + "import joodi.caddy\n", options: "JOODI_OPTIONS=--bots 2\n"}
    for path, text in edits.items():
        path.write_text(text)
    assert joodi(*command).returncode == 0
    assert {path: path.read_text() for path in edits} == edits
    assert "no site with a café" in fails_in_one_line(*command[:-1], tmp_path)


@pytest.mark.parametrize(
    "typed", ["cafe.example.org", " https://Cafe.Example.org/", "cafe.example.org."]
)
def test_a_domain_is_read_as_people_paste_it(typed):
    assert deploy.read_domain(typed) == "cafe.example.org"


@pytest.mark.parametrize("typed", ["", "a b", "example.org/joodi", "a..b", "127.0.0.1", "a.org {"])
def test_what_is_no_domain_is_refused(typed):
    with pytest.raises(ToolError, match="no domain name"):
        deploy.read_domain(typed)


@pytest.fixture
def calls(tmp_path, monkeypatch):
    """Where stand-ins for systemctl and caddy, the only programs on PATH, note their arguments."""
    for name in ("systemctl", "caddy"):
        (tmp_path / name).write_text(f'#!/bin/sh\necho "$@" >> {tmp_path}/calls\n')
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    return tmp_path / "calls"


@pytest.mark.skipif(sys.platform == "win32", reason="needs sh")
async def test_it_reports_success_only_once_the_cafe_answers(calls, database, monkeypatch):
    [port] = free_ports(1)
    monkeypatch.setattr(deploy, "START_WAIT", 0)
    with pytest.raises(ToolError, match="journalctl"):
        deploy.start_services(port)
    assert calls.read_text().splitlines()[::2] == ["daemon-reload", "restart joodi"]
    async with running_cafe(database, port):
        await asyncio.to_thread(deploy.start_services, port)


def test_a_copy_that_the_service_could_not_read_is_refused(calls):
    with pytest.raises(ToolError, match="may not read /home"):
        deploy.check_machine([Path("/home/amal/joodi/.venv/bin/python")])
    calls.with_name("caddy").unlink()
    with pytest.raises(ToolError, match="`caddy` is not on PATH"):
        deploy.check_machine([])
