from joodi import locales
from joodi.match import Player
from joodi.storage.saved import Saved
from joodi.wording.head_to_head import head_to_head


def test_wins_and_losses_are_counted_per_game_and_opponent_whichever_seat_was_taken():
    locales.speak("en")
    ali, bot = Player(), Player(bot=5)
    history = [
        Saved("1", "chess", players=[ali, bot], winners=[0]),
        Saved("2", "chess", players=[bot, ali], winners=[0]),
        Saved("3", "chess", players=[bot, ali], winners=[1]),
        Saved("4", "chess", players=[ali, bot], winners=[]),
        Saved("5", "tawli", players=[ali, bot], winners=[1]),
        Saved("6", "tawli", players=[ali, bot], turn=0),
        Saved("7", "tawli", players=[ali, bot], winners=[0], left=[0]),
    ]
    assert head_to_head(history) == {
        ("chess", "You", "Hajji Nouri (computer)"): [2, 1, 1],
        ("tawli", "You", "Hajji Nouri (computer)"): [0, 0, 2],
    }
