import re

from joodi.render.reading import Reading
from joodi_tools.workspace import PACKAGE


def test_canvas_text_follows_the_browsers_size_and_has_a_floor():
    assert [Reading().text(size) for size in (8, 20)] == [12, 20]
    assert [Reading(large=True).text(size) for size in (8, 20)] == [18, 20]
    assert [Reading(rem=24).text(size) for size in (8, 20)] == [18, 30]
    assert Reading(rem=12, large=True).text(20) == 18


def test_no_style_fixes_a_font_size_or_cuts_text_short():
    styles = "".join(path.read_text("utf-8") for path in PACKAGE.parent.glob("assets/css/**/*.css"))
    sizes = re.findall(r"font(?:-size)?: ([^;]+)", styles)
    assert len(sizes) > 100
    assert [size for size in sizes if re.search(r"\d(px|vw)", size)] == []
    assert "text-overflow" not in styles
