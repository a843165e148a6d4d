"""How a person plays each game on the page: see `support.person.driver`."""
