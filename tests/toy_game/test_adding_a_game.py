"""A sixth game, added to a copy of the project as docs/adding-a-game.md says."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from joodi_tools.workspace import files_in, workspace
from support.browser import hosted, launch_options
from support.person import Person

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
GUIDE = (ROOT / "docs/adding-a-game.md").read_text("utf-8")
REGISTRY = "web/py/engines/core/registry.py"
FOLDERS = ("web", "tools", "support", "tests")
FILES = ("pyproject.toml", "package.json", "package-lock.json", "LICENSE", "NOTICE")
SHARED_SUITES = [
    "tests/engines/test_properties.py",
    "tests/engines/test_plugins.py",
    "tests/bots/test_every_bot.py",
    "tests/challenges/test_levels.py",
    "tests/challenges/test_daily.py",
    "tests/locales/test_texts.py",
    "tests/tools/test_bundles.py",
]


def contents(root, folders):
    paths = [path for folder in folders for path in files_in(root / folder)]
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    root, skip = tmp_path_factory.mktemp("project"), shutil.ignore_patterns("__pycache__")
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, root / folder, ignore=skip)
    for name in FILES:
        shutil.copy(ROOT / name, root)
    shutil.copytree(HERE / "files", root, ignore=skip, dirs_exist_ok=True)
    [line] = re.findall(r'^ +"sticks": Listing.*\n', GUIDE, re.M)
    registry = (root / REGISTRY).read_text("utf-8")
    (root / REGISTRY).write_text(registry.replace("}\nGAMES", line + "}\nGAMES"), "utf-8")
    (root / "packages").mkdir()
    (root / "packages/joodi").symlink_to(root / "web/py")
    (root / "packages/joodi_tools").symlink_to(root / "tools")
    return root


def python(project, *arguments):
    """Run Python with the copy's packages in place of the installed ones."""
    environment = {**os.environ, "PYTHONPATH": str(project / "packages")}
    command = [sys.executable, *arguments]
    done = subprocess.run(command, cwd=project, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_it_adds_the_files_that_the_guide_lists_and_changes_only_the_registry(project):
    before, after = contents(ROOT, FOLDERS), contents(project, FOLDERS)
    assert [name for name in before if after[name] != before[name]] == [REGISTRY]
    assert after[REGISTRY].count(b"\n") == before[REGISTRY].count(b"\n") + 1

    needed = GUIDE.partition("## What it may add")[0]
    listed = re.findall(r"^\| `(\S+/\S+)` \|", needed.replace("<game>", "sticks"), re.M)
    added = after.keys() - before.keys()
    assert [name for name in added if not name.startswith(tuple(listed))] == []
    assert [path for path in listed if not any(name.startswith(path) for name in added)] == []


def test_it_and_its_variant_are_played_by_their_bots_in_cpython(project):
    assert "5 passed" in python(project, "-m", "pytest", "-q", "tests/toy_game/inside_the_copy.py")


@pytest.mark.slow
def test_the_shared_suites_take_it_in(project):
    chosen = "sticks or the_date_alone or bundle_is_not_loaded or the_code_names"
    report = python(project, "-m", "pytest", "-v", "-k", chosen, *SHARED_SUITES)
    assert [suite for suite in SHARED_SUITES if f"{suite}::" not in report] == []


@pytest.fixture(scope="module")
def site(project):
    (project / "node_modules").symlink_to(workspace() / "node_modules")
    if (ROOT / "build/cache").exists():
        (project / "build").mkdir()
        (project / "build/cache").symlink_to(ROOT / "build/cache")
    return python(project, "-c", "from joodi_tools.site import built; print(built())").strip()


@pytest.fixture
def person(site, playwright):
    with hosted(site) as host, playwright.chromium.launch(**launch_options(playwright)) as browser:
        person = Person(browser, host.url, settings={"language": "en"}).open()
        yield person
        assert person.errors == []


@pytest.mark.slow
@pytest.mark.parametrize(("variant", "spot"), [("standard", "take "), ("rows", "leave ")])
def test_it_is_played_to_its_end_by_taps_against_its_bot(person, variant, spot):
    assert person.start("sticks", f"variant:{variant}", levels=(0, 5)) == "acting"
    assert person.spots(spot) == person.spots() != []
    person.press("hint")
    person.page.wait_for_selector(f"#toast p:has-text('Try {spot}')")

    # Taking all that one can throws away a won start.
    while (state := person.settle()) == "acting":
        person.tap(person.spots(live=True)[0])
    assert state == "result"
    assert "Hajji Nouri" in person.text("#sheet h2")
    assert "By taking the last stick." in person.text("#sheet")

    person.press("review", "first")
    person.page.wait_for_selector(f'[data-spot^="{spot}"]', state="attached")
    assert person.find("analyse").count() == 0


@pytest.mark.slow
def test_it_has_its_card_its_rules_page_and_its_challenges(person):
    art = person.page.locator(".art.sticks")
    background = art.evaluate("art => getComputedStyle(art).background")
    assert "/static/sticks-" in background
    assert "rgb(91, 61, 125)" in background

    person.press("sticks", "rules")
    person.page.wait_for_selector(".rules.sticks canvas[width]")
    assert "The heap has 13 sticks." in person.text(".rules")
    assert person.find("guide").count() == 0  # it has no guided round

    person.open("#/challenges").press("sticks", "level:1", "begin")
    assert person.settle() == "acting"
    person.tap("take 1")
    person.press("next-level", "begin")
    assert person.settle() == "acting"
    person.tap("take 1")
    person.find("solution").wait_for()  # offered once the worker's reply has won
