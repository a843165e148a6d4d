from joodi.match import Player
from joodi.storage.entries import StoredSetup
from joodi.storage.people import People
from joodi.storage.settings import Settings
from joodi.storage.setups import Setup, offered_setup
from support.stores import Device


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


def test_any_clock_outlives_choosing_the_variant_again():
    setup = fresh("chess")
    setup.choose_option("clock", "7+3")
    setup.choose_variant("standard")
    assert setup.options["clock"] == "7+3"


def test_the_way_of_playing_changes_back_with_its_level_and_names():
    setup = fresh("dominoes")
    setup.choose_seats(4)
    setup.choose_level(4)
    setup.choose_seats(2)
    setup.seat_people()
    setup.rename(1, "Omar")
    setup.choose_seats(3)
    assert setup.players == [Player(), Player("Omar"), Player()]
    setup.seat_computer()
    assert setup.match().record.players == [Player(), Player(bot=4), Player(bot=4)]
    setup.seat_people()
    assert setup.players[1] == Player("Omar")


def test_choosing_a_regular_leaves_the_people_of_a_mixed_table():
    setup = fresh("dominoes")
    setup.choose_variant("partners")
    setup.choose_sitter(2, 0)
    setup.choose_level(5)
    assert [each.bot for each in setup.players] == [0, 5, 0, 5]


def test_the_computer_as_a_way_always_leaves_one_person_on_their_own_side():
    setup = fresh("chess")
    setup.players.reverse()
    setup.seat_computer()
    assert [each.bot for each in setup.players] == [2, 0]
    setup.choose_sitter(1, 3)
    setup.seat_computer()
    assert [each.bot for each in setup.players] == [0, 3]


def test_a_remembered_person_sits_down_gets_up_and_never_sits_twice():
    setup = fresh("chess")
    setup.seat_people()
    for name in ("Ali", "Sara", "Huda"):
        setup.toggle_person(name)
    assert [each.name for each in setup.players] == ["Ali", "Huda"]
    setup.toggle_person("ali")
    assert [each.name for each in setup.players] == ["", "Huda"]
    setup.seat_computer()
    setup.toggle_person("Huda")
    setup.seat_people()
    assert [each.name for each in setup.players] == ["Huda", ""]


def test_changing_partners_goes_through_each_of_the_others():
    setup = fresh("dominoes")
    setup.choose_variant("partners")
    setup.players = [Player(name) for name in "abcd"]
    pairs = []
    for _ in range(3):
        pairs.append(setup.players[0].name + setup.players[2].name)
        setup.change_partners()
    assert sorted(pairs) == ["ab", "ac", "ad"]


def device_where(**seated):
    """The settings and people after a match of each game was started, in this order."""
    device = Device()
    settings, people = Settings(device.store), People(device.store, device.library)
    for game, players in seated.items():
        settings.remember_setup(game, StoredSetup(fresh(game).options, players))
        people.remember(player.name for player in players)
    return settings, people


def names_offered(game, settings, people):
    return [player.name for player in offered_setup(game, settings, people).players]


def test_a_games_first_set_up_names_the_latest_to_play_alone():
    device = device_where(
        billiards=[Player("Omar"), Player(bot=1)],
        tawli=[Player(bot=3), Player("Ali")],
        dominoes=[Player("Sara"), Player("Huda")],
    )
    assert names_offered("chess", *device) == ["Ali", ""]
    assert names_offered("billiards", *device) == ["Omar", ""]


def test_those_who_only_played_each_other_are_not_taken_for_the_lone_player():
    device = device_where(tawli=[Player("Sara"), Player("Huda")])
    assert names_offered("chess", *device) == ["", ""]


def test_a_remembered_seat_follows_its_persons_new_name():
    settings, people = device_where(chess=[Player("Sara"), Player("Ali")])
    sara, ali = people.everyone()
    people.keep([sara, ali._replace(name="Abu Hasan", former=[ali.key])])
    assert names_offered("chess", settings, people) == ["Sara", "Abu Hasan"]
