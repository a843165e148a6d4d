import asyncio
import inspect
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.cafe import sqlite_in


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
