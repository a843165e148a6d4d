"""Building into a folder that holds an earlier build, and other people's files."""

import os
import shutil
from itertools import count

import pytest

from joodi_tools.site import built
from joodi_tools.site.target import LISTING, TOP_FILES, publish
from joodi_tools.workspace import ToolError

MINE = {"CNAME": "mine", "static/photo.jpg": "mine", "static/logo-0123456789.png": "mine"}


def write(folder, files):
    for address, text in files.items():
        (folder / address).parent.mkdir(parents=True, exist_ok=True)
        (folder / address).write_text(text)
    return folder


def held(folder):
    files = [path for path in folder.rglob("*") if path.is_file() and path.name != LISTING]
    return {path.relative_to(folder).as_posix(): path.read_text("latin-1") for path in files}


def version(name):
    own = (*TOP_FILES, f"static/core-{name}.bin", f"static/pyodide-{name}/python.wasm")
    return {**dict.fromkeys(own, name), "static/shared.css": "same"}


@pytest.fixture
def target(tmp_path):
    return write(tmp_path / "target", MINE)


@pytest.fixture
def deploy(tmp_path, target):
    return lambda name: publish(write(tmp_path / name, version(name)), target)


def test_only_what_an_earlier_build_wrote_is_removed(target, deploy):
    deploy("a")
    deploy("b")
    assert held(target) == MINE | version("b")
    assert not (target / "static/pyodide-a").exists()


def test_a_build_that_left_no_listing_is_known_by_its_service_worker(target, deploy):
    # The first release wrote no listing, and cached all its files, as a site with a café does.
    shutil.copytree(built("relay", "cafe"), target, dirs_exist_ok=True)
    (target / LISTING).unlink()
    deploy("b")
    assert held(target) == MINE | version("b")


def test_another_site_s_service_worker_gives_no_right_to_its_files(target, deploy):
    write(target, {"sw.js": '[{"revision":null,"url":"static/photo.jpg"}]'})
    with pytest.raises(ToolError, match=r"sw\.js"):
        deploy("a")


@pytest.mark.parametrize(
    "address", [*TOP_FILES, "static/core-b.bin", "static/pyodide-b", "static/core-b.bin/inside"]
)
@pytest.mark.parametrize("built_before", [False, True])
def test_a_collision_is_refused_by_name_with_nothing_touched(address, built_before, target, deploy):
    if built_before:
        deploy("a")
    before = held(write(target, {address: "mine"}))
    with pytest.raises(ToolError, match=address.removesuffix("/inside")):
        deploy("b")
    assert held(target) == before


@pytest.mark.parametrize("step", [(shutil, "copyfile"), (os, "replace")])
def test_a_failure_at_any_step_leaves_one_version_whole(step, target, deploy, monkeypatch):
    real = getattr(*step)
    for failing in range(8):
        deploy("a")
        assert held(target) == MINE | version("a")
        calls = count()

        def fail_once(*arguments, calls=calls, failing=failing):
            if next(calls) == failing:
                raise OSError("No space left on device")
            return real(*arguments)

        with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
            patch.setattr(*step, fail_once)
            deploy("b")
        assert held(target) == MINE | version("a")


def test_a_listing_cannot_name_a_file_outside_the_site(target, deploy, tmp_path):
    deploy("a")
    write(tmp_path, {"outside": "mine"})
    with (target / LISTING).open("a") as listing:
        listing.write(f"{'0' * 32}  static/../../outside\n")
    deploy("b")
    assert (tmp_path / "outside").exists()
