SHORT = []
MATE = ["e2e4", "e7e5", "f1c4", "b8c6", "d1h5", "g8f6", "h5f7"]


def act(person):
    """The scholar's mate while both sides keep to it, else the first move that the board offers."""
    played = person.page.locator(".moves span").all_inner_texts()
    if played == ["e4", "e5", "Bc4", "Nc6", "Qh5", "Nf6"][: len(played)]:
        person.tap(MATE[len(played)][:2], MATE[len(played)][2:])
        return
    person.tap(person.spots(live=True)[len(played) % 2 - 1])
    person.tap(person.spots(live=True)[-1])
    if promotions := person.spots("promote:"):
        person.tap(promotions[0])
