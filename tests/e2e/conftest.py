import pytest

from joodi_tools.site import built
from support.browser import hosted, launch_options
from support.cafe_process import CafeProcess
from support.person import Person


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, playwright):
    return {**browser_type_launch_args, **launch_options(playwright)}


@pytest.fixture(scope="session")
def site():
    return built()


@pytest.fixture
def host(site):
    with hosted(site) as server:
        yield server


@pytest.fixture
def cafe():
    """`joodi serve`, with an empty café. People come by `arrive(url=cafe.site)`."""
    with CafeProcess("serve") as process:
        yield process


@pytest.fixture
def arrive(browser, host, request):
    """Makes people, each with a fresh profile. Any console error of theirs fails the test."""
    people = []
    # The full suite waits out the tap guard everywhere; the quick one only where it tests it.
    quick = request.config.option.markexpr == "not slow"
    waits = not quick or "double_taps" in request.node.nodeid

    def person(kind=Person, url=host.url, **options):
        people.append(kind(browser, url, **options))
        people[-1].waits_for_guard = waits
        return people[-1]

    yield person
    for each in people:
        each.context.close()
    assert [error for each in people for error in each.errors] == []


@pytest.fixture
def person(arrive):
    """At the menu, on a phone, in Arabic."""
    return arrive().open()
