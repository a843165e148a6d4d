import asyncio
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from joodi_cafe.backup import back_up, restore
from joodi_cafe.errors import CafeError
from joodi_cafe.store.database import Database
from support.cafe_match import ChessTable
from support.cafe_process import JOODI, CafeProcess, fails_in_one_line, joodi

DOC = Path(__file__).parents[2] / "docs" / "running-a-cafe.md"


@pytest.fixture
def file(database, tmp_path):
    opened = Database(database)
    opened.migrate()
    opened.engine.dispose()
    return tmp_path / "cafe.sqlite"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.stat().st_size}


async def play_during(command, url):
    """Another table's moves are being written all the while."""
    running = asyncio.create_task(asyncio.to_thread(subprocess.run, command, check=True))
    while not running.done():
        async with ChessTable(url) as other:
            await other.play(6)
    await running


def unhurried(**options):
    limits = ("messages_per_key", "messages_per_address", "tables_per_address")
    return CafeProcess("cafe", *(f"--limit={name}=100000" for name in limits), **options)


async def test_a_backup_made_under_writes_restores_and_the_match_goes_on(tmp_path):
    backup = tmp_path / "monday.sqlite"
    with unhurried() as cafe:
        async with ChessTable(cafe.url) as table:
            await table.play(4)
        await play_during([*JOODI, "cafe", "backup", backup, "--data", cafe.data], cafe.url)
        assert [(path, path.stat().st_mode & 0o777) for path in tmp_path.iterdir()] == [
            (backup, 0o600)
        ]
        async with ChessTable(cafe.url) as later, table:
            await later.play(2)
            await table.play(3)
        with pytest.raises(CafeError, match="stop it first"):
            restore(backup, cafe.data / "cafe.sqlite")
        cafe.kill()  # which leaves a write-ahead log
        kept = joodi("cafe", "--data", cafe.data, "restore", backup).stdout.split()[-1]
        cafe.start()
        async with table:
            await table.play(2)
        assert table.moves() == [6, 6]
        assert table.clients[0].tables[0].me.log.doubt == "rewritten"
        room = later.clients[0].tables[0].invitation.room
        for name, found in (("cafe.sqlite", 0), (kept, 1)):
            with closing(sqlite3.connect(cafe.data / name)) as db:
                assert (
                    len(db.execute("SELECT 1 FROM tables WHERE id = ?", [room]).fetchall()) == found
                )


@pytest.mark.slow
async def test_the_docs_commands_back_up_and_restore_postgresql(
    postgres, shared_database, tmp_path
):
    def command(program, url):
        [line] = re.findall(rf"^{program} .*", DOC.read_text(), re.M)
        line = line.replace("URL", url).replace("cafe.dump", str(tmp_path / "cafe.dump"))
        return [postgres.programs / program, *line.partition("#")[0].split()[1:]]

    with unhurried(database=shared_database) as cafe:
        async with ChessTable(cafe.url) as table:
            await table.play(4)
        await play_during(command("pg_dump", shared_database), cafe.url)
    assert "pg_dump" in fails_in_one_line("cafe", "backup", "x", "--database", shared_database)
    subprocess.run(command("pg_restore", empty := postgres.new_database()), check=True)
    with CafeProcess(database=empty) as cafe:
        for client in table.clients:
            client.url = cafe.url
        async with table:
            await table.play(2)
    assert table.moves() == [6, 6]


def test_a_backup_replaces_an_earlier_one_and_no_other_file(file, tmp_path):
    for _ in range(2):
        back_up(file, tmp_path / "backup")
    (tmp_path / "letter").write_text("Dear aunt")
    (tmp_path / "another cafe").write_bytes(file.read_bytes())
    before = contents(tmp_path)
    for target in ("letter", "another cafe", file.name, ".", "missing/backup"):
        with pytest.raises(CafeError):
            back_up(file, tmp_path / target)
    with pytest.raises(CafeError, match="there is no café"):
        back_up(tmp_path / "missing", tmp_path / "backup")
    assert contents(tmp_path) == before


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs ulimit")
def test_a_backup_that_does_not_fit_leaves_the_earlier_one(file, tmp_path):
    back_up(file, tmp_path / "backup")
    before = contents(tmp_path)
    command = ["sh", "-c", 'ulimit -f 70; exec "$@"', "sh", *JOODI, "cafe", "backup"]
    done = subprocess.run([*command, tmp_path / "backup", "--data", tmp_path], capture_output=True)
    assert (done.returncode, done.stderr[:18]) == (1, b"joodi: cannot copy")
    assert contents(tmp_path) == before


@pytest.mark.parametrize("fault", ["cut short", "a bad page", "empty", "text", "newer"])
def test_a_bad_backup_is_not_restored(fault, file, tmp_path):
    back_up(file, backup := tmp_path / "backup")
    with closing(sqlite3.connect(backup)) as database, database:
        database.execute(
            "UPDATE alembic_version SET version_num = 'later' WHERE ?", [fault == "newer"]
        )
    whole = backup.read_bytes()
    spoilt = {"cut short": whole[:-5000], "a bad page": whole[:-4096] + b"x" * 4096}
    backup.write_bytes({**spoilt, "empty": b"", "text": b"Dear aunt" * 99}.get(fault, whole))
    before = contents(tmp_path)
    with pytest.raises(CafeError, match=re.escape(str(backup))):
        restore(backup, file)
    assert contents(tmp_path) == before


def test_a_backup_is_restored_over_a_damaged_file_or_into_a_new_folder(file, tmp_path):
    back_up(file, backup := tmp_path / "backup")
    file.write_text("damaged")
    assert restore(backup, file).read_text() == "damaged"
    new = tmp_path / "new" / file.name
    assert restore(backup, new) is None
    for each in (file, new):
        with closing(sqlite3.connect(each)) as database:
            assert database.execute("SELECT count(*) FROM cafe").fetchone() == (1,)
