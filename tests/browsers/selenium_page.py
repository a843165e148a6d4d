"""The part of Playwright's page that `Person` and the drivers use, on a Selenium driver."""

from types import SimpleNamespace

from selenium.common.exceptions import NoSuchElementException, StaleElementReferenceException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from support.person import NOTE_TAPS, PATIENCE, Person

WATCH_ERRORS = """() => {
    window.errors = [];
    console.error = (text) => errors.push(String(text));
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
}"""
# The element's centre, once nothing moves and a click there would reach it.
CLICK_POINT = """(element) => {
    if (document.getAnimations().length) return null;
    element.scrollIntoView({ block: "nearest" });
    const box = element.getBoundingClientRect();
    const point = [box.x + box.width / 2, box.y + box.height / 2];
    return element.contains(document.elementFromPoint(...point)) ? point : null;
}"""


class Page:
    def __init__(self, driver):
        self.driver, self.mouse = driver, Mouse(driver)
        self.goto, self.reload = driver.get, driver.refresh
        redrawn = (NoSuchElementException, StaleElementReferenceException)
        self._wait = WebDriverWait(driver, PATIENCE / 1000, 0.05, redrawn)

    def until(self, look):
        return self._wait.until(lambda _: look())

    def evaluate(self, function, *arguments):
        return self.driver.execute_script(f"return ({function})(...arguments)", *arguments)

    def wait_for_function(self, function, arg=None):
        value = self.until(lambda: self.evaluate(function, arg))
        return SimpleNamespace(json_value=lambda: value)

    def wait_for_selector(self, selector, **_):
        self.until(self.locator(selector).count)

    def locator(self, selector):
        return Locator(self, selector)


class Mouse:
    """A gesture is sent whole, when the button comes up."""

    def __init__(self, driver):
        self._gesture = ActionChains(driver, duration=30)

    def move(self, x, y, **_):
        self._gesture.w3c_actions.pointer_action.move_to_location(round(x), round(y))

    def down(self):
        self._gesture.click_and_hold()

    def up(self):
        self._gesture.release().perform()

    def click(self, x, y):
        self.move(x, y)
        self.down()
        self.up()

    def dblclick(self, x, y, delay):
        self.move(x, y)
        self._gesture.click().pause(delay / 1000).click().perform()


class Locator:
    """It finds its element anew for each use, since the page may have been redrawn."""

    def __init__(self, page, selector):
        self.page, self.selector = page, selector

    def _element(self):
        return self.page.driver.find_element(By.CSS_SELECTOR, self.selector)

    def _use(self, action):
        return self.page.until(lambda: [action(self._element())])[0]

    def evaluate_all(self, function):
        everything = f"s => ({function})([...document.querySelectorAll(s)])"
        return self.page.evaluate(everything, self.selector)

    def count(self):
        return self.evaluate_all("all => all.length")

    def all_inner_texts(self):
        return self.evaluate_all("all => all.map(e => e.innerText)")

    def get_attribute(self, name):
        return self._use(lambda element: element.get_dom_attribute(name))

    def bounding_box(self):
        box = "e => e.getBoundingClientRect().toJSON()"
        return self._use(lambda element: self.page.evaluate(box, element))

    def click_point(self):
        return self.page.until(lambda: self.page.evaluate(CLICK_POINT, self._element()))

    def click(self):
        self.page.mouse.click(*self.click_point())

    def select_option(self, value):
        self.click_point()  # a list that has just appeared under the pointer is guarded
        self._use(lambda element: Select(element).select_by_value(value))


class Visitor(Person):
    """A person with a mouse, in a browser that Selenium drives."""

    def __init__(self, driver, url):
        self.page, self.url, self.touch = Page(driver), url, False

    def ready(self):
        super().ready()
        self.page.evaluate(WATCH_ERRORS)
        self.page.evaluate(f"() => {NOTE_TAPS}")
        return self

    @property
    def errors(self):
        return self.page.evaluate("() => window.errors")
