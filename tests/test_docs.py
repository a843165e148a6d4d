import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.parametrize("page", ["architecture.md", "coach.md", "formats.md"])
def test_the_examples_run(page):
    [example] = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)
    exec(example, {})


def test_every_link_and_picture_leads_to_a_file():
    targets = re.compile(r'(?:\]\(|src=")(?!https?:)([^)#"]+)')
    linked = [page.parent / to for page in PAGES for to in targets.findall(page.read_text())]
    assert linked
    assert [path for path in linked if not path.exists()] == []
