from joodi.match import Player
from joodi.storage.setups import Setup


def fresh(game):
    return Setup.remembered(game, None)


def test_an_untouched_option_takes_each_variants_default():
    setup, targets = fresh("tawli"), []
    for variant in ("mahbousa", "thirty_one", "standard"):
        setup.choose_variant(variant)
        targets.append(setup.options["target"])
    assert targets == [5, 31, 3]


def test_a_choice_is_kept_even_where_it_was_the_default():
    setup = fresh("tawli")
    setup.choose_option("target", 3)
    setup.choose_variant("mahbousa")
    assert setup.match().rules.options["target"] == 3


def test_choices_seats_and_names_outlive_a_variant_that_lacks_them():
    setup = fresh("dominoes")
    setup.choose_seats(3)
    setup.players[2] = Player("زينب")
    setup.choose_option("target", 51)
    setup.choose_option("early_block", True)
    before = setup.match().record
    setup.choose_variant("partners")
    assert (setup.options, len(setup.players)) == ({"variant": "partners", "target": 151}, 4)
    setup.players[3] = Player("Omar")
    setup.choose_option("target", 101)
    setup.choose_variant("standard")
    after = setup.match().record
    assert (after.options, after.players) == ({**before.options, "target": 101}, before.players)
    setup.choose_seats(2)
    setup.choose_seats(4)
    assert setup.players[2:] == [Player("زينب"), Player("Omar")]


def test_the_choices_of_the_last_match_count_as_choices():
    setup = fresh("tawli")
    setup.choose_option("target", 7)
    setup = Setup.remembered("tawli", setup.stored())
    setup.choose_variant("thirty_one")
    setup.choose_option("target", 31)
    setup.choose_variant("mahbousa")
    assert setup.options["target"] == 7
