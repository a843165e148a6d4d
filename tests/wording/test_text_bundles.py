import re

import pytest

from joodi_tools.site.bundle_list import bundle_of
from joodi_tools.workspace import PACKAGE

# Whose code each imports.
LOADED_WITH = {"cafe": ("online",), "groups": ("online", "cafe"), "evening": ("score_pad",)}


@pytest.mark.parametrize(
    ("feature", "key"),
    [
        ("online", r"online\."),
        ("cafe", r"cafe\."),
        ("voice", r"voice\."),
        ("by_link", r"by_link\."),
        ("career", r"career\.|feats\."),
        ("evening", r"evening\."),
        ("score_pad", r"score_pad\."),
        ("history", r"history\."),
        ("challenges", r"challenges\.|\S*_goals\."),
    ],
)
def test_a_features_texts_are_used_only_where_its_bundle_is_loaded(feature, key):
    used = re.compile(rf'\b(t|has)\(\s*f?"({key})')
    paths = [path for path in PACKAGE.rglob("*.py") if used.search(path.read_text())]
    assert paths
    for path in (each.relative_to(PACKAGE).as_posix() for each in paths):
        loaded = {bundle_of(path), *LOADED_WITH.get(bundle_of(path), ())}
        assert feature in loaded or path.startswith(f"ui/screens/{feature}/")
