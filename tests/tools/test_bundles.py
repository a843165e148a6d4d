import ast
from importlib.util import resolve_name

import pytest

from joodi.engines.core.registry import GAMES
from joodi_tools.site.bundle_list import bundle_of
from joodi_tools.workspace import PACKAGE, ToolError, files_in

PATHS = [path.relative_to(PACKAGE).as_posix() for path in files_in(PACKAGE)]
BUNDLE = {path: bundle_of(path) for path in PATHS}


def files_imported_by(path):
    """At once, as the module loads: imports inside functions may wait for their bundle."""
    package = ".".join(["joodi", *path.split("/")[:-1]])
    for node in ast.parse((PACKAGE / path).read_text("utf-8")).body:
        if isinstance(node, ast.ImportFrom) and node.level:
            module = resolve_name("." * node.level + (node.module or ""), package).split(".")[1:]
            for parts in ([*module, alias.name] for alias in node.names):
                stems = ["/".join(parts[: count + 1]) for count in range(len(parts))]
                named = [stem + end for stem in stems for end in (".py", "/__init__.py")]
                yield from (each for each in named if each in PATHS)


def loaded_with(bundle, path):
    game = bundle.removesuffix("-bot")
    if bundle == "cafe" and path != "ui/screens/cafe/home/__init__.py":  # which loads `online`
        return {"core", "online", bundle}
    if bundle == "groups" and path != "ui/screens/groups/__init__.py":
        return {"core", "online", "cafe", "competition", bundle}
    if bundle == "evening":
        return {"core", "competition", "score_pad", bundle}
    if bundle == "voice":
        return {"core", "online", "cafe", bundle}
    if bundle in ("history", "challenges", "drills"):
        return {"core", "coach", bundle}
    if bundle.endswith("board"):
        return {"core", "coach", "history", "board", bundle.removesuffix("-board"), bundle}
    if bundle.endswith("-guide"):
        return {"core", "guide", bundle.removesuffix("-guide"), bundle}
    if (coached := bundle.removesuffix("-coach")) != bundle:  # its words load without the bot
        bot = [] if path.startswith("coach/wording/") else [f"{coached}-bot"]
        return {"core", "coach", coached, bundle, *bot}
    if (deep := bundle.removesuffix("-deep")) != bundle:
        coach = ["coach", f"{deep}-coach"] if path.startswith("coach/") else []
        return {"core", deep, f"{deep}-bot", bundle, *coach}
    if game not in GAMES:
        return {"core", bundle}
    # A game's part of a feature is imported only by that feature.
    features = {name for name in ("challenges", "history") if f"{name}/" in path}
    return {"core", bundle, game, *features}


def built_on(bundle):
    """The page loads `play` with every bundle. The worker, where the bots run, does not."""
    return set() if bundle == "core" or bundle.endswith(("-bot", "-coach", "-deep")) else {"play"}


def test_no_module_imports_one_whose_bundle_is_not_loaded_yet():
    early = [
        (path, imported)
        for path in PATHS
        if path.endswith(".py")
        for imported in files_imported_by(path)
        if BUNDLE[imported] not in loaded_with(BUNDLE[path], path) | built_on(BUNDLE[path])
    ]
    assert early == []


@pytest.mark.parametrize("game", GAMES)
def test_a_games_code_is_not_in_the_core(game):
    own = [path for path in PATHS if path.endswith(".py") and game in path.split("/")]
    assert {bundle_of(path) for path in own} - {f"{game}-coach", f"{game}-deep"} == {
        game,
        f"{game}-bot",
    }


def test_a_file_that_is_not_listed_fails_the_build():
    with pytest.raises(ToolError, match="in no bundle"):
        bundle_of("casino/roulette.py")


@pytest.mark.parametrize(
    ("path", "bundle"),
    [
        ("match/link.py", "core"),
        ("locales/chess.json", "core"),
        ("ui/play/screen.py", "play"),
        ("engines/chess/pgn.py", "chess"),
        ("bots/chess/search.py", "chess-bot"),
        ("ui/screens/online/lobby.py", "online"),
        ("challenges/levels/chess.json", "challenges"),
        ("match/files.py", "history"),
        ("guide/script.py", "guide"),
        ("guide/scripts/billiards.py", "billiards-guide"),
        ("locales/rules/chess.json", None),
    ],
)
def test_each_file_goes_in_the_bundle_that_needs_it(path, bundle):
    assert bundle_of(path) == bundle
