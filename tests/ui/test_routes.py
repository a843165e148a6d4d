import pytest

from joodi.routes import MAX_VISITED, BackStack, resolve


@pytest.mark.parametrize(
    ("route", "destination"),
    [
        ("#/", ("menu", (), "")),
        ("#", ("menu", (), "")),
        ("#/chess", ("setup", ("chess",), "chess")),
        ("#/chess/play", ("table", ("chess",), "chess")),
        ("#/tawli/play/3f9c-2", ("table", ("tawli", "3f9c-2"), "tawli")),
        ("#/rules/chess", ("rules", ("chess",), "")),
        ("#/m/1abc", ("link", ("1abc",), "")),
        ("#/history/imports", ("history", ("imports",), "history")),
        ("#/challenges/chess/2", ("challenges", ("chess", "2"), "challenges")),
        ("#/join/1abc", ("online", ("1abc",), "online")),
        ("#/people/ab12", ("career", ("ab12",), "career")),
        ("#/hearts", None),
        ("#/partings", None),
    ],
)
def test_a_route_names_its_screen_arguments_and_bundle(route, destination):
    assert resolve(route) == destination


@pytest.mark.parametrize("added", ["/", ".", ").", "،", "؟", "?fbclid=a/b", "&utm_source=x"])
def test_what_a_chat_app_adds_after_a_link_is_ignored(added):
    assert resolve(f"#/rules/chess{added}") == ("rules", ("chess",), "")


def visited(*routes):
    stack = BackStack()
    for route in routes:
        stack.visit(route)
    return stack


def test_back_leads_through_the_visited_routes_and_then_off_the_site():
    stack = visited("#/", "#/history", "#/history", "#/history/a")
    assert stack.previous == "#/history"
    stack.visit("#/history")
    assert stack.previous == "#/"
    stack.visit("#/")
    assert (stack.current, stack.previous) == ("#/", None)


def test_back_skips_a_screen_that_was_replaced_and_follows_one_that_was_renamed():
    stack = visited("#/", "#/chess")
    stack.drop_current()
    stack.visit("#/chess/play/a")
    assert stack.previous == "#/"
    stack.rename_current("#/chess/play")
    stack.visit("#/settings")
    assert stack.previous == "#/chess/play"


def test_only_the_latest_routes_are_remembered():
    stack, steps = visited(*map(str, range(200))), 0
    while stack.previous:
        stack.visit(stack.previous)
        steps += 1
    assert steps == MAX_VISITED - 1
