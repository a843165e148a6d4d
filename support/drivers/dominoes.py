SHORT = ["target:0"]


def act(person):
    person.tap(person.spots("tile:", live=True)[0])
    if person.settle() == "acting" and (ends := person.spots("end:", live=True)):
        person.tap(ends[-1])
