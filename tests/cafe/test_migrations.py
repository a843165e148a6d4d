"""What the first release of the café stored must always open. Change no sample."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import MetaData, inspect

from joodi.online.cafe.invitation import read_cafe_invitation
from joodi.online.cafe.table import CafeTable
from joodi.online.invitation import is_at_cafe
from joodi_cafe.store import migrations, schema
from joodi_cafe.store.database import Database
from tests.cafe.company import Person, faultless, on_turn, resign

SAMPLES = Path(__file__).parents[1] / "samples/cafe"
SAMPLE = json.loads((SAMPLES / "schema-1.json").read_text())
HAND = json.loads((SAMPLES / "hand-1.json").read_text())  # from before Hand had options
SCRIPTS = ScriptDirectory(str(Path(migrations.__file__).parent))
REVISIONS = [each.revision for each in SCRIPTS.walk_revisions()][::-1]


@pytest.fixture
def opened(any_database):
    database = Database(any_database)
    yield database
    database.engine.dispose()


def differences(database):
    with database.engine.connect() as connection:
        context = MigrationContext.configure(connection)
        assert context.get_current_revision() == REVISIONS[-1]
        found = compare_metadata(context, schema.metadata)
        for name, table in schema.metadata.tables.items():  # which Alembic does not compare
            key = inspect(connection).get_pk_constraint(name)["constrained_columns"]
            found += [] if key == table.primary_key.columns.keys() else [name]
        return found


def load_sample(database, sample=SAMPLE):
    database.migrate(sample.get("revision", REVISIONS[0]))
    then = MetaData()
    with database.engine.begin() as connection:
        then.reflect(connection)
        for name, rows in sample["rows"].items():
            connection.execute(then.tables[name].delete())
            connection.execute(then.tables[name].insert(), rows)


def test_the_migrations_form_one_line_from_the_first():
    assert (REVISIONS[0], len(SCRIPTS.get_heads())) == ("1", 1)


def test_each_migration_in_turn_leads_to_todays_schema_and_keeps_the_log(opened):
    load_sample(opened)
    for revision in REVISIONS:
        opened.migrate(revision)
    assert differences(opened) == []
    with opened.engine.connect() as connection:
        assert len(connection.execute(schema.events.select()).all()) == len(
            SAMPLE["rows"]["events"]
        )


@pytest.mark.slow
def test_workers_that_start_together_migrate_once(shared_database):
    database = Database(shared_database)
    script = "import sys; from joodi_cafe.store.database import *; Database(sys.argv[1]).migrate()"
    started = [subprocess.Popen([sys.executable, "-c", script, shared_database]) for _ in range(3)]
    assert [each.wait() for each in started] == [0] * 3
    assert differences(database) == []
    database.engine.dispose()


@pytest.mark.parametrize("stored", [True, False], ids=["from the device's store", "from the link"])
@pytest.mark.parametrize("kept", [SAMPLE, HAND], ids=["first schema", "hand"])
async def test_earlier_tables_play_on_to_a_verified_end(any_database, opened, stored, kept):
    load_sample(opened, kept)
    async with faultless(any_database) as cafe:
        for sample in kept["tables"]:
            invitation = read_cafe_invitation(sample["invitation"])
            assert is_at_cafe(sample["invitation"])
            assert invitation == (sample["room"], sample["game"])
            assert sample["invitation"].endswith(invitation.code())
            people = [Person(cafe.url, seed=bytes.fromhex(seed)) for seed in sample["players"]]
            async with people[0], people[1]:
                for each, text in zip(people, sample["devices"]):
                    if stored:
                        await each.follow(CafeTable.resume(each.line, lambda _: None, text))
                    else:
                        await each.join(invitation)
                    assert each.log.journal.heads[-1] == sample["head"]
                    assert [said.text for said in each.me.talk] == ["hello"]
                for _ in range(2):
                    assert await (await on_turn(*people))[0].play() == ""
                await resign(*people)
