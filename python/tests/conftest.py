import random

import pytest

import capone

#: Rules that reach the corners: every lever of order and chance, and cards of one's own.
ODD_RULES = {
    "setup": {"start_player": "random", "turn_order": "snake", "hand_size": 7},
    "illegal.sites_per_business": 3,
    "bodyguards.count": 15,
    "actions.protection.payers": "one",
    "actions.fbi.cards": 4,
    "end.after_years": 4,
    "cards.guard": {"count": 3, "aim": "own_site", "shield": True},
    "cards.tip": {"count": 2, "aim": "none", "gain": 20_000},
}


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def random_move(view, chance):
    return view.decide(lambda _, mask: chance.choice(mask.nonzero()[0]))


def positions(players=4, seed=1, rules=None, moves=120):
    """One game at each of its first decisions, played by random actions."""
    game, chance = capone.Game(players, seed=seed, rules=rules), random.Random(seed)
    for _ in range(moves):
        if game.is_over:
            return
        yield game
        game.play(random_move(game.view(), chance))


def played_out(game, spec="heuristic"):
    bot = capone.Bot(spec)
    while not game.is_over:
        game.play(bot.choose(game.view()))
    return game
