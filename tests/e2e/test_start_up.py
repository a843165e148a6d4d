"""Before Python, when starting fails, and from one version to the next."""

import shutil
import threading
from fnmatch import fnmatch

import pytest

from joodi_tools.site import build
from joodi_tools.workspace import workspace
from support.browser import SUB_PATH
from tests import user_agents

from .positions import chess, link_to, saved_log

WASM_GC = {"trampoline_call", "JsvError_Check"}  # an export of each module that uses it
KEPT = """async () => (await (await caches.open("joodi on demand")).keys())
    .map(({ url }) => url.split("/").pop())"""
EXPORTS_SPY = b"""self.exported = [];
{
    const { get } = Object.getOwnPropertyDescriptor(WebAssembly.Instance.prototype, "exports");
    Object.defineProperty(WebAssembly.Instance.prototype, "exports", { get() {
        const exports = get.call(this), names = Object.keys(exports);
        if (names.length < 5) exported.push(...names);
        return exports;
    } });
}"""


def refuse(ending):
    return lambda handler: fnmatch(handler.path, f"*{ending}") and not handler.send_error(503)


def answer(handler, body, kind="text/html", cache="no-cache"):
    handler.send_response(200)
    handler.send_header("Content-Type", kind)
    handler.send_header("Cache-Control", cache)
    handler.end_headers()
    handler.wfile.write(body)
    return True


def stale_page(site):
    """A CDN that still has this version's page."""
    page = (site / "index.html").read_bytes()
    return lambda it: it.path.endswith((SUB_PATH, "index.html")) and answer(it, page)


def look_for_update(person, outcome):
    reached = person.page.evaluate(
        """async () => {
            const { installing } = await (await navigator.serviceWorker.ready).update();
            while (installing?.state === "installing") await new Promise((go) => setTimeout(go));
            return installing?.state;
        }"""
    )
    assert reached in (outcome, None)  # none if the browser had looked already


def test_the_menu_and_the_rules_work_before_python_and_an_early_tap_is_kept(arrive, host, site):
    held = threading.Event()
    host.meddle = lambda handler: handler.path.endswith(".wasm") and not held.wait(60)
    person = arrive()
    person.page.goto(host.url + "#/rules/tawli")
    person.page.wait_for_selector(".rules h2")
    person.press("back", "language")
    assert person.text("[data-key=chess] b") == "Chess"
    person.page.wait_for_function("document.querySelector('#progress').value > 0")
    person.press("chess")
    assert person.page.locator("html[data-ready]").count() == 0
    held.set()
    person.ready().page.wait_for_selector("#setup")
    assert person.text("[data-key=start]") == "Start"


def test_no_request_leaves_the_site_and_a_game_loads_only_when_opened(arrive, host):
    person, asked = arrive(), []
    person.context.on("request", lambda request: asked.append(request.url))
    person.open().start("chess")
    assert all(url.startswith(host.url) for url in asked)
    bundles = [url.rpartition("/")[2].partition("-")[0] for url in asked if url.endswith(".bin")]
    assert sorted(bundles) == ["chess", "core", "play", "stdlib"]


@pytest.mark.parametrize(
    "missing", [".wasm", "/stdlib-*", "/core-*.bin", "/boot-*", "asm.js", "core.js"]
)
def test_a_failed_download_gives_a_message_and_a_way_on(missing, arrive, host):
    host.meddle = refuse(missing)
    person = arrive()
    person.page.goto(host.url)
    assert person.text(".fault h1") == "التحميل ما كمل"
    host.meddle = lambda handler: False
    if missing == ".wasm":
        person.press("retry")
        person.ready()
    person.page.close()
    person.errors.clear()


@pytest.mark.slow
def test_a_host_that_does_not_know_wasm_still_runs_the_page_and_the_bots(arrive, host):
    host.meddle = lambda handler: setattr(handler, "extensions_map", {".wasm": "text/plain"})
    person = arrive().open()
    person.start("chess", levels=(1, 0))
    assert person.step == 1


def test_no_webassembly_gives_a_message(arrive, host):
    person = arrive(settings={"language": "en"})
    person.page.add_init_script("delete window.WebAssembly")
    person.page.goto(host.url)
    assert person.text(".fault h1") == "This browser cannot run Joodi"
    person.page.close()
    person.errors.clear()


def test_a_game_that_cannot_be_fetched_or_a_python_fault_leaves_a_way_on(person, host):
    host.meddle = refuse(".bin")
    person.press("chess")
    person.page.wait_for_selector("[role=alert]")
    host.meddle = lambda handler: False
    person.press("retry")
    person.page.evaluate("() => { CanvasRenderingContext2D.prototype.drawImage = null }")
    person.press("start")
    person.page.wait_for_selector("[data-sheet=fault]")
    person.press("menu")
    person.page.wait_for_selector("#under-way li")
    assert any("TypeError" in error for error in person.errors)
    person.errors.clear()


@pytest.mark.slow
def test_the_menu_works_without_the_table_screen_which_is_fetched_again(arrive, host):
    host.meddle = refuse("/play-*.bin")
    person = arrive().open()
    person.press("chess")
    person.page.wait_for_selector("[role=alert]")
    host.meddle = lambda handler: False
    person.press("retry", "start")
    assert person.settle() == "acting"
    assert not any("Traceback" in error for error in person.errors)
    person.errors.clear()


@pytest.mark.slow
def test_a_host_that_redirects_index_html_still_opens_offline(arrive, host):
    def redirect(handler):
        if handler.path.partition("?")[0].endswith("index.html"):
            handler.send_response(301)
            handler.send_header("Location", SUB_PATH)
            handler.end_headers()
            return True
        return False

    host.meddle = redirect
    person = arrive(service_workers="allow").open()
    person.page.wait_for_selector("[data-offline=ready]")
    person.page.close()
    host.meddle = refuse("")
    again = arrive(context=person.context).open("?utm_source=chat#/")
    assert again.page.locator("#games .game").count() == 5


@pytest.mark.slow
def test_a_damaged_copy_in_the_browser_s_own_cache_does_not_stop_a_return_visit(arrive):
    person = arrive(service_workers="allow").open()
    person.page.wait_for_selector("[data-offline=ready]")
    person.page.add_init_script(
        """const real = fetch;
        window.fetch = async (url, options) =>
            options?.cache ? (window.damaged = new Response("\\0asm")) : real(url, options);"""
    )
    assert person.reload().page.evaluate("damaged.bodyUsed")
    assert person.start("chess") == "acting"


def test_python_never_switches_stacks_where_chromium_would_crash(person):
    asked = """async () => (await joodi.python).runPythonAsync(
        "from pyodide.ffi import can_run_sync; can_run_sync()")"""
    assert person.page.evaluate(asked) is False


@pytest.mark.parametrize(
    ("agent", "uses_wasm_gc"),
    [
        (user_agents.WEBKIT["ipad"], False),
        pytest.param(user_agents.WEBKIT["iphone chrome"], False, marks=pytest.mark.slow),
        pytest.param(user_agents.OTHERS["android"], True, marks=pytest.mark.slow),
    ],
    ids=["ipad", "iphone chrome", "android"],
)
def test_webkit_plays_without_wasm_gc_in_page_and_worker(agent, uses_wasm_gc, arrive, host, site):
    def spied_on(handler):
        name = handler.path.rpartition("/")[2]
        if name.startswith(("boot-", "worker-")):
            script = EXPORTS_SPY + (site / "static" / name).read_bytes()
            return answer(handler, script, "text/javascript")
        return False

    host.meddle = spied_on
    person = arrive(user_agent=agent).open()
    person.start("chess", levels=(1, 0))
    assert person.step == 1
    threads = [person.page, *person.page.workers]
    used = [WASM_GC & set(each.evaluate("exported")) for each in threads]
    assert used == [WASM_GC if uses_wasm_gc else set()] * 2


def test_scripts_that_others_add_to_the_page_do_not_replace_the_menu(arrive, host):
    held = threading.Event()

    def meddle(handler):
        if handler.path.endswith(".wasm"):
            held.wait(60)
        return "broken" in handler.path and answer(handler, b"not ( script", "text/javascript")

    host.meddle = meddle
    person = arrive()
    person.page.goto(host.url)
    person.page.evaluate(
        """async () => {
            const add = (fields) => new Promise((onload) => document.head.append(Object.assign(
                document.createElement("script"), { onload, onerror: onload }, fields)));
            add({ text: "not ( script" });
            setTimeout(() => JSON.parse("{"));
            setTimeout("not ( script");
            const blocked = "http://127.0.0.1:1/pcm.js";
            for (const src of [blocked, "gone.js", "broken.js", "static/broken.js"]) {
                await add({ src });
            }
        }"""
    )
    assert person.page.locator("#games .game").count() == 5
    held.set()
    person.ready().press("chess", "start")
    assert person.settle() in ("acting", "covered")
    person.errors.clear()


def test_a_browser_that_cannot_parse_our_script_gets_a_message(arrive, host):
    host.meddle = lambda it: "/boot-" in it.path and answer(it, b"not ( script", "text/javascript")
    person = arrive(settings={"language": "en"})
    person.page.goto(host.url)
    assert person.text(".fault h1") == "This browser cannot run Joodi"
    person.errors.clear()


@pytest.fixture(scope="module")
def next_version(tmp_path_factory):
    tmp_path = tmp_path_factory.mktemp("versions")
    root = tmp_path / "next"
    root.mkdir()
    for path in workspace().iterdir():
        if path.name in ("web", "tools"):
            shutil.copytree(path, root / path.name)
        elif not path.name.startswith("."):
            (root / path.name).symlink_to(path)
    for name, old, new in [("common", "Settings", "Knobs"), ("chess", "Moves", "Steps")]:
        texts = root / f"web/py/locales/{name}.json"
        texts.write_text(texts.read_text().replace(f'"{old}"', f'"{new}"'))
    for package in ("engines/tawli", "bots/tawli/deep"):
        with (root / f"web/py/{package}/__init__.py").open("a") as file:
            file.write("NEXT = True\n")
    build(tmp_path / "site", root=root)
    return tmp_path / "site"


def test_an_upgrade_is_offered_whole_and_fetches_only_what_changed(
    arrive, host, site, next_version
):
    def version():
        return person.open("#/settings").text("[aria-busy=false] .bar h1")

    person = arrive(service_workers="allow", settings={"language": "en"}).open()
    person.page.wait_for_selector("[data-offline=ready]")
    host.folder, host.asked = next_version, []
    host.meddle = stale_page(site)
    look_for_update(person, "redundant")
    host.meddle = lambda handler: "/tawli-" in handler.path and refuse(".bin")(handler)
    look_for_update(person, "redundant")
    person.reload().start("tawli")
    assert version() == "Settings"

    person.open(link_to(chess("e2e4"))).settle()
    host.meddle = lambda handler: False
    look_for_update(person, "installed")
    person.reload().settle()
    assert person.page.locator(".moves").get_attribute("aria-label") == "Moves"
    assert version() == "Settings"

    offer = person.open().find("update").bounding_box()
    assert 0 < offer["y"] < 740 - offer["height"]
    with person.page.expect_event("load"):
        person.press("update")
    person.ready()
    assert version() == "Knobs"
    assert not [path for path in host.asked if "pyodide" in path or "stdlib" in path]
    person.open("#/chess/play").settle()
    assert saved_log(person) == ["e2e4"]


@pytest.mark.slow
def test_an_upgrade_renews_level_6_where_it_was_used(arrive, host, next_version):
    person = arrive(service_workers="allow").open()
    person.page.wait_for_selector("[data-offline=ready]")
    person.start("tawli", levels=(0, 6))
    [old] = person.page.evaluate(KEPT)
    host.folder = next_version
    look_for_update(person, "installed")
    [new] = [path.name for path in next_version.glob("static/tawli-deep-*.bin")]
    assert person.page.evaluate(KEPT) == [old, new]
    person.open()
    with person.page.expect_event("load"):
        person.press("update")
    assert person.ready().page.evaluate(KEPT) == [new]


@pytest.mark.slow
def test_level_6_first_used_while_an_upgrade_waits(arrive, host, site, next_version):
    [old], [new] = (list(each.glob("static/tawli-deep-*.bin")) for each in (site, next_version))
    person = arrive(service_workers="allow", settings={"language": "en"}).open()
    person.page.wait_for_selector("[data-offline=ready]")
    host.folder = next_version
    look_for_update(person, "installed")
    person.set_up("tawli", levels=(0, 6))
    person.press("start")
    person.page.wait_for_selector("#toast:has-text('Update Joodi')")
    person.errors.clear()

    host.meddle = lambda it: it.path.endswith(old.name) and answer(it, old.read_bytes())
    person.press("start")
    person.settle()
    for _ in range(300):
        if len(person.page.evaluate(KEPT)) < 2:
            person.page.wait_for_timeout(100)
    assert person.page.evaluate(KEPT) == [old.name, new.name]


@pytest.mark.slow
def test_a_first_visit_in_mid_deploy_recovers_by_itself(arrive, host, site, next_version):
    """The page is of one version, and the service worker of the next."""
    worker = (next_version / "sw.js").read_bytes()
    new_files = {path.name for path in next_version.glob("static/tawli-*.bin")}

    def lagging(handler):
        if handler.path.rpartition("/")[2] in new_files - old_files:
            return answer(handler, b"a page for missing files", cache="max-age=31536000")
        return handler.path.endswith("sw.js") and answer(handler, worker, "text/javascript")

    old_files = {path.name for path in site.glob("static/*")}
    host.meddle = lagging
    person = arrive(service_workers="allow", settings={"language": "en"}).open()
    person.page.wait_for_selector("[data-offline=failed]")
    places = "[...document.querySelectorAll('.game, .doors a')].map((each) => each.offsetTop)"
    before = person.page.evaluate(places)

    host.folder, host.meddle = next_version, lambda handler: False
    person.find("update").wait_for(timeout=120_000)
    assert person.page.evaluate(places) == before
    with person.page.expect_event("load"):
        person.press("update")
    host.meddle = refuse("")
    assert person.ready().open("#/settings").text("[aria-busy=false] .bar h1") == "Knobs"


@pytest.mark.slow
def test_a_page_whose_kept_files_were_dropped_opens_the_host_s_version(arrive, host, next_version):
    person = arrive(service_workers="allow", settings={"language": "en"}).open()
    person.page.wait_for_selector("[data-offline=ready]")
    person.page.evaluate(
        "async () => Promise.all((await caches.keys()).map(k => caches.delete(k)))"
    )
    host.folder = next_version
    assert person.reload().open("#/settings").text("[aria-busy=false] .bar h1") == "Knobs"
