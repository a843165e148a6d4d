SHORT = []


def act(person):
    person.tap(person.spots(live=True)[0])
