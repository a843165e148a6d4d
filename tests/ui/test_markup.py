from html.parser import HTMLParser

from hypothesis import given
from hypothesis import strategies as st

from joodi.ui.widgets.markup import h, to_html


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, attributes))

    def handle_data(self, data):
        self.text += data


@given(st.text("<>&\"'/= ;#ampb1ع"))
def test_text_stays_text_as_a_child_and_as_an_attribute(text):
    parsed = Parsed(to_html(h("p", text, title=text)))
    assert (parsed.tags, parsed.text) == ([("p", [("title", text)])], text)


def test_attributes_and_handlers():
    node = h("button.a.b", on_click=print, disabled=False, aria_pressed=False, hidden=True, key="k")
    assert to_html(node, lambda handler: handler.__name__) == (
        '<button class="a b" data-click="print" aria-pressed="false" hidden data-key="k"></button>'
    )
