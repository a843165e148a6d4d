import asyncio
import inspect
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.cafe import sqlite_in
from support.postgres import MISSING, programs, running_postgres


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """Runs `async def` tests. On a thread, since Playwright may hold this one's event loop."""
    test = pyfuncitem.obj
    if not inspect.iscoroutinefunction(test):
        return None
    given = {name: pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters}
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, test(**given)).result()
    return True


@pytest.fixture
def database(tmp_path):
    return sqlite_in(tmp_path)


@pytest.fixture(scope="session")
def postgres():
    if not programs():
        pytest.skip(MISSING)
    pytest.importorskip("psycopg")
    with running_postgres() as server:
        yield server


@pytest.fixture
def shared_database(postgres):
    """An empty one on PostgreSQL."""
    postgres.start()  # a test may have left it stopped
    return postgres.new_database()


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def any_database(request):
    return request.getfixturevalue("database" if request.param == "sqlite" else "shared_database")


@pytest.fixture
def quick_bots(monkeypatch):
    monkeypatch.setattr("joodi_cafe.hosting.BOT_PAUSE", 0)
    monkeypatch.setattr("joodi_cafe.hosting.SHOT_PAUSE", 0)
