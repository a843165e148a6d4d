"""People at online tables, for the browser tests and the benchmark."""

import time

from support.person import PATIENCE, SETTLED, Person, driver

WAITING = 'document.querySelector("#play")?.dataset.state === "waiting" && "waiting"'


# Keys, secrets and match nonces come from a seed, so that a test is dealt the same each time.
SEEDED = """{
    const real = crypto.getRandomValues.bind(crypto);
    crypto.getRandomValues = (bytes) => {
        const ours = new Error().stack.split("\\n")[2].includes("/online-");
        if (!ours || ![16, 32].includes(bytes.length)) return real(bytes);
        let state = Number(sessionStorage.drawn ?? %d);
        bytes.forEach((_, at) => (bytes[at] = (state = (state * 75 + 74) %% 65537)));
        sessionStorage.drawn = state;
        return bytes;
    };
}"""


class Friend(Person):
    def __init__(self, *given, seed=None, **options):
        super().__init__(*given, **options)
        if seed:
            self.page.add_init_script(SEEDED % seed)

    def settle(self):
        """One test plays every side, so waiting for another player counts as settled too."""
        return self.page.wait_for_function(f"() => ({SETTLED})() || ({WAITING})").json_value()

    def open_table(self, game, *choices, name="أبو علي"):
        """From the menu to the lobby. Returns the invitation."""
        self.press(game, *choices, "online")
        self.page.fill("#online-name", name)
        self.press("open-table")
        return self.page.input_value("#link")

    def join(self, link, name):
        self.open(link).page.fill("#online-name", name)
        self.press("join")

    def begin_with(self, *guests):
        self.page.locator('[data-key^="remove:"]').nth(len(guests) - 1).wait_for()
        self.press("start")
        for person in (self, *guests):
            person.settle()


def play_together(game, *people, turns=2000):
    """Each acts when asked to, for so many turns or to the end. True if it ended."""
    moved = time.monotonic()
    while turns > 0:
        states = []
        for person in people:
            states.append(state := person.settle())
            if state == "acting":
                driver(game).act(person)
                turns, moved = turns - 1, time.monotonic()
            elif state == "round":
                person.press("next-round")
        if set(states) <= {"over", "result"}:
            return True
        faults = [each for person in people for each in person.errors if "WebSocket" not in each]
        assert not faults, faults
        assert time.monotonic() - moved < PATIENCE / 1000, f"nobody is asked to act: {states}"
        if "acting" not in states:
            people[0].page.wait_for_timeout(30)
    return False
