"""`joodi cafe` and `joodi serve` as processes."""

import asyncio
import os
import random
import re
import signal
import socket
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import aiohttp
import pytest

from joodi.online import messages as m
from joodi_cafe.errors import CafeError
from joodi_cafe.opening import sqlite_file
from joodi_cafe.settings import Limits
from joodi_tools.cli import parser
from joodi_tools.operating.run import read_settings
from support.brokers import free_ports
from support.cafe import take_turn, to_act
from support.cafe_client import CafeClient
from support.cafe_match import NAMES, ChessTable
from support.cafe_process import JOODI, CafeProcess, fails_in_one_line

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
ROOM = "a" * 32


async def get(url):
    async with aiohttp.ClientSession() as session, session.get(url) as answer:
        return answer.status, await answer.text()


async def eventually(done):
    async with asyncio.timeout(20):
        while not done():
            await asyncio.sleep(0.05)


async def echo_through_relay(session, cafe):
    """As a phone does: connects to a room, subscribes and publishes. Returns the open socket."""

    def text(word):
        return bytes([0, len(word)]) + word.encode()

    relay = await session.ws_connect(cafe.site + "relay", protocols=["mqtt"])
    assert relay.protocol == "mqtt"
    topic, heard = text(f"joodi/{ROOM}/all"), b""
    for kind, body, answer in (
        (0x10, text("MQTT") + b"\4\x82\0\0" + text("phone") + text(ROOM), b"\x20\2\0\0"),
        (0x82, b"\0\1" + topic + b"\0", b"\x90\3\0\1\0"),
        (0x30, topic + b"hello", topic + b"hello"),
    ):
        await relay.send_bytes(bytes([kind, len(body)]) + body)
        while not heard.endswith(answer):
            heard += await relay.receive_bytes(timeout=20)
    return relay


@on_linux
async def test_serve_keeps_its_tables_and_leaves_no_child_after_kill_9():
    with CafeProcess("serve") as cafe:
        assert '"relay":"relay","cafe":"cafe"' in (await get(cafe.site))[1]
        async with ChessTable(cafe.url) as table, aiohttp.ClientSession() as session:
            await table.play(2)
            await echo_through_relay(session, cafe)
            modes = {path.stat().st_mode & 0o777 for path in cafe.data.iterdir()}
            assert (cafe.data.stat().st_mode & 0o777, modes) == (0o700, {0o600})
            assert cafe.children()
            cafe.kill()
        await eventually(lambda: not cafe.children())
        cafe.start()
        async with table:
            await table.play(2)
        assert table.moves() == [4, 4]


@on_linux
@pytest.mark.slow
async def test_a_relay_that_died_is_started_again():
    with CafeProcess("serve") as cafe:
        async with aiohttp.ClientSession() as session:
            relay = await echo_through_relay(session, cafe)
            [child] = cafe.children()
            os.kill(child, signal.SIGKILL)
            assert (await relay.receive(20)).type == aiohttp.WSMsgType.CLOSE
            await eventually(lambda: not Path(f"/proc/{child}").exists())
            await echo_through_relay(session, cafe)


@on_linux
@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
async def test_it_stops_cleanly_with_a_player_a_bot_and_a_relay(stop):
    with CafeProcess("serve") as cafe:
        async with CafeClient(cafe.url) as client, aiohttp.ClientSession() as session:
            table = await client.open("Amal", "chess", 2, {})
            table.command(m.SetBot(1, 1))
            table.command(m.Start())
            for _ in range(2):
                await client.until(lambda: to_act(table))
                await take_turn(client, table, random.Random(1))
            await echo_through_relay(session, cafe)
            # A terminal sends Ctrl-C to the whole group.
            (os.killpg if stop == signal.SIGINT else os.kill)(cafe.process.pid, stop)
            assert await asyncio.to_thread(cafe.process.wait, 20) == 0
        await eventually(lambda: not cafe.children())
        assert cafe.log().replace("Building the site…\n", "") == ""
        assert not (cafe.data / "cafe.sqlite-wal").exists()


@pytest.mark.slow
async def test_a_second_serve_shares_the_cafe_and_outlives_the_first():
    with CafeProcess("serve") as first, CafeProcess("serve", "--data", str(first.data)) as second:
        async with ChessTable(first.url, second.url) as table:
            await table.play(3)
        first.kill()
        assert await get(second.site + "healthz") == (200, "ok\n")
        first.start()
        async with table:
            await table.play(3)
            assert await asyncio.to_thread(first.stop) == await asyncio.to_thread(second.stop) == 0
        assert table.moves() == [6, 6]
        assert second.log() == ""


@on_linux
async def test_it_gives_metrics_apart_takes_all_its_files_and_runs_alone():
    with_few_files = ["sh", "-c", 'ulimit -Sn 256; exec "$@"', "sh", *JOODI]
    with CafeProcess("cafe", "--metrics-port", "0", joodi=with_few_files) as cafe:
        metrics = cafe.next_line().split()[-1]
        assert metrics.startswith("http://127.0.0.1:")
        async with CafeClient(cafe.url):
            assert "joodi_connections 1.0" in (await get(metrics))[1]
        assert (await get(cafe.site + "metrics"))[0] == 404
        limits = Path(f"/proc/{cafe.process.pid}/limits").read_text()
        soft, hard = re.search(r"open files +(\d+) +(\d+)", limits).groups()
        assert soft == hard
        assert "already running" in fails_in_one_line("cafe", "--port", 0, "--data", cafe.data)


# `/fail` fails as a careless handler or library would, quoting what it was given.
CARELESS = """
import asyncio, logging, joodi_cafe.app as cafe
make_app = cafe.make_app
async def fail(request):
    said = await request.text()
    asyncio.get_running_loop().call_exception_handler({"message": said, "exception": OSError(said)})
    logging.getLogger("library").warning("about %s", said)
    raise KeyError(said)
def careless(settings):
    app = make_app(settings)
    app.router.add_post("/fail", fail)
    return app
cafe.make_app = careless
from joodi_tools.cli import main
main()
"""


async def test_the_log_tells_of_faults_and_names_nobody():
    with CafeProcess(joodi=[sys.executable, "-c", CARELESS]) as cafe:
        async with ChessTable(cafe.url) as table, aiohttp.ClientSession() as session:
            await table.play(2)
            hers = table.clients[0].tables[0]
            secrets = [*NAMES, hers.invitation.room, hers.me.key, "127.0.0.1"]
            said = " ".join(secrets)
            table.clients[0].send_text(said)
            assert (await session.post(cafe.site + "fail", data=said)).status == 500
            await session.ws_connect(cafe.url, protocols=[NAMES[0]])
            with socket.create_connection(("127.0.0.1", cafe.port)) as raw:
                raw.sendall(f"GET /{said}\r\n\r\n".encode())
                assert b"400" in raw.recv(100)
        cafe.stop()
        log = cafe.log()
    loggers = re.findall(r"^(?:ERROR|WARNING) (\S+):", log, re.M)
    assert loggers == ["asyncio", "library", "aiohttp.server"]
    assert "KeyError" in log
    assert [secret for secret in secrets if secret in log] == []


def test_options_become_settings():
    line = "cafe --database sqlite:///x --limit tables-per-key=2 --limit connections=9 --proxies 0"
    line += " --idle-days 7 --bots 2 --contact mailto:a@example.org --push-service http://[::1]:9/"
    settings = read_settings(parser().parse_args(line.split()))
    assert settings.limits == Limits(tables_per_key=2, connections=9)
    assert (settings.idle_days, settings.bots, settings.contact) == (7, 2, "mailto:a@example.org")
    assert settings.push_services == ("http://[::1]:9",)


@pytest.mark.parametrize(
    "option",
    ["--bots=0", "--limit=connections", "--proxies=-1", "--contact=me", "--push-service=push"],
)
def test_a_bad_option_is_named(option, capsys):
    with pytest.raises(SystemExit):
        parser().parse_args(["cafe", option])
    assert f"argument {option.partition('=')[0]}:" in capsys.readouterr().err


@pytest.mark.parametrize(
    "url",
    [
        *("cafe.sqlite", "sqlite://", "mysql://me:secret@127.0.0.1/x"),
        *("postgresql://me:secret@127.0.0.1:port/x", "postgresql://me:a@secret@127.0.0.1/x"),
    ],
)
def test_a_bad_database_address_is_refused_without_its_password(url):
    with pytest.raises(CafeError, match="--database") as refusal:
        sqlite_file(url)
    assert "secret" not in str(refusal.value)


def test_a_missing_driver_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(CafeError, match="extra `postgres`"):
        sqlite_file("postgresql://127.0.0.1/cafe")


@pytest.mark.slow
@pytest.mark.parametrize("command", ["cafe", "serve"])
def test_a_folder_or_a_file_that_cannot_be_used_gets_one_line_and_is_kept(command, tmp_path):
    def refusal(data=tmp_path):
        return fails_in_one_line(command, "--port", 0, "--data", data)

    with CafeProcess(command) as cafe:
        cafe.stop()
        whole = (cafe.data / "cafe.sqlite").read_bytes()
    file = tmp_path / "cafe.sqlite"
    for damaged in (b"a letter to my aunt\n" * 50, whole[: len(whole) // 2]):
        file.write_bytes(damaged)
        assert f"{file} is damaged" in refusal()
        assert file.read_bytes() == damaged
    assert "choose another folder with --data" in refusal(file / "inside")
    file.write_bytes(whole)
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("UPDATE alembic_version SET version_num = 'later'")
    assert "newer Joodi" in refusal()


@pytest.mark.slow
def test_what_else_stops_it_gets_one_line(tmp_path):
    def refusal(*options):
        return fails_in_one_line("cafe", "--data", tmp_path / "data", "--port", 0, *options)

    with socket.create_server(("127.0.0.1", 0)) as taken:
        for option in ("--port", "--metrics-port"):
            line = refusal(option, taken.getsockname()[1])
            assert f"already in use; choose another with {option}" in line
    assert "tables_per_key" in refusal("--limit", "tables=3")
    assert "holds no site" in refusal("--site", tmp_path)
    (tmp_path / "index.html").touch()
    assert "anybody could download" in refusal("--site", tmp_path)
    pytest.importorskip("psycopg")
    line = refusal("--database", f"postgresql://me:secret@127.0.0.1:{free_ports(1)[0]}/cafe")
    assert "cannot use the database" in line
    assert "secret" not in line
