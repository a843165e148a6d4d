"""Which file of the package `joodi` goes in which bundle."""

from __future__ import annotations

from fnmatch import fnmatchcase

from joodi.engines.core.registry import GAMES

from ..workspace import ToolError

# The first pattern that fits a path decides. `{game}` stands for each game in turn.
BUNDLES: list[tuple[str | None, list[str]]] = [
    (None, ["locales/rules/*", "locales/push.json", "py.typed"]),  # not for the browser
    # Texts and their wording, where only one feature shows them.
    ("online", ["locales/online.json"]),
    ("history", ["wording/files.py"]),
    ("challenges", ["locales/challenges.json", "locales/*_goals.json"]),
    ("history", ["locales/review.json"]),
    ("history", ["locales/history.json", "wording/head_to_head.py", "wording/match_lines.py"]),
    (
        "by_link",
        ["locales/by_link.json", "by_link/*", "playback/by_link.py", "ui/screens/by_link/*"],
    ),
    ("cafe", ["locales/home.json", "wording/cafe_tables.py", "playback/cafe_list.py"]),
    ("cafe", ["locales/strangers.json", "ui/platform/push.py"]),
    ("online", ["ui/widgets/qr_code.py"]),
    ("voice", ["locales/voice.json", "online/cafe/call.py", "ui/screens/cafe/voice/*"]),
    ("voice", ["ui/platform/microphone.py"]),
    ("cafe", ["locales/talk.json"]),
    ("core", ["regulars/__init__.py", "regulars/cast.py"]),
    ("remarks", ["regulars/*", "locales/remarks.json", "ui/play/remarks*"]),
    (
        "play",
        ["career/__init__.py", "career/address.py", "career/ladder.py", "storage/fair_play.py"],
    ),
    ("career", ["career/*", "locales/career.json", "locales/feats.json", "ui/screens/career/*"]),
    ("career", ["ui/play/career*"]),
    ("picture", ["locales/picture.json", "render/picture.py", "ui/play/picture.py"]),
    ("picture", ["ui/platform/pictures.py"]),
    ("{game}-deep", ["bots/{game}/deep/*", "coach/{game}/deep.py"]),
    ("{game}-coach", ["coach/{game}/*", "coach/wording/{game}.py", "locales/coach_{game}.json"]),
    ("{game}-puzzles", ["coach/puzzles/{game}.json"]),
    ("coach", ["drills/__init__.py", "ui/widgets/stars.py", "ui/widgets/deeper.py"]),
    ("history", ["drills/collecting.py", "playback/analysis.py", "storage/reviews.py"]),
    ("drills", ["drills/*", "locales/drills.json", "playback/drill*", "ui/screens/drills/*"]),
    ("{game}-board", ["analysis/{game}.py", "ui/screens/board/{game}.py"]),
    ("chess-board", ["analysis/openings.py", "locales/openings.json"]),
    ("board", ["analysis/*", "locales/board.json", "playback/board*", "ui/screens/board/*"]),
    ("{game}-guide", ["guide/scripts/{game}.py", "locales/guide_{game}.json"]),
    ("guide", ["guide/*", "locales/guide.json", "playback/guide*", "ui/screens/guide/*"]),
    ("play", ["storage/guides.py"]),
    ("score_pad", ["score_pad/*", "locales/score_pad.json", "ui/screens/score_pad/*"]),
    ("evening", ["evening/*", "locales/evening.json", "ui/screens/evening/*", "ui/play/evening*"]),
    ("evening", ["competition/drop_in/*", "wording/evening.py"]),
    ("competition", ["competition/*", "locales/cups.json", "ui/widgets/bracket.py"]),
    ("coach", ["coach/*", "locales/coach.json", "ui/play/coach*"]),
    ("{game}-bot", ["bots/{game}/*"]),
    (
        "{game}",
        [
            "engines/{game}/*",
            "render/{game}/*",
            "ui/tables/{game}/*",
            "challenges/goals/{game}.py",
            "highlights/{game}.py",
        ],
    ),
    (
        "groups",
        [
            "online/cafe/group_*",
            "locales/groups.json",
            "ui/screens/groups/*",
        ],
    ),
    (
        "cafe",
        ["online/cafe/*", "locales/cafe.json", "ui/screens/cafe/*", "ui/platform/web_socket.py"],
    ),
    (
        "online",
        [
            "online/*",
            "playback/online.py",
            "wording/online_actions.py",
            "ui/platform/origin.py",
            "ui/platform/online_libraries.py",
            "ui/screens/online/*",
        ],
    ),
    (
        "challenges",
        ["challenges/*", "playback/challenge.py", "storage/attempts.py", "ui/screens/challenges/*"],
    ),
    (
        "history",
        [
            "match/files.py",
            "match/transcripts.py",
            "playback/review.py",
            "ui/screens/history/*",
            "storage/exchange.py",
        ],
    ),
    ("core", ["render/__init__.py", "render/reading.py", "render/sounds.py"]),
    (
        "play",  # loaded once the menu works, and with every other bundle
        [
            "highlights/*",
            "playback/*",
            "render/*",
            "ui/play/*",
            "ui/screens/link.py",
            "ui/screens/rules.py",
            "ui/screens/setup/*",
            "ui/screens/table.py",
            "ui/tables/__init__.py",
            "ui/widgets/clock_field.py",
            "ui/widgets/fetching.py",
        ],
    ),
    (
        "core",  # loaded at the start
        [
            "__init__.py",
            "resources.py",
            "routes.py",
            "locales/*",
            "engines/__init__.py",
            "engines/core/*",
            "match/*",
            "bots/*",
            "storage/*",
            "wording/*",
            "ui/*",
        ],
    ),
]


def bundle_of(path: str) -> str | None:
    """`path` starts inside the package. A file that nothing lists fails the build."""
    for name, patterns in BUNDLES:
        for game in GAMES:
            if any(fnmatchcase(path, pattern.format(game=game)) for pattern in patterns):
                return name and name.format(game=game)
    raise ToolError(f"{path} is in no bundle; list it in tools/site/bundle_list.py")
