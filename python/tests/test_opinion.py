import collections

import numpy as np
import pytest
from conftest import ODD_RULES, positions

import capone


@pytest.mark.parametrize("rules", [None, ODD_RULES])
def test_the_probabilities_are_those_of_legal_moves_and_add_up(rules):
    bot = capone.Bot("learned:temperature=1")
    for game in positions(rules=rules):
        weighed = bot.weigh(game.view())
        assert weighed.keys() <= set(game.legal_moves())
        assert sum(weighed.values()) == pytest.approx(1, abs=1e-4)
        assert list(weighed.values()) == sorted(weighed.values(), reverse=True)


def test_a_bot_makes_each_move_as_often_as_it_says():
    bot = capone.Bot("learned:temperature=2")
    for game in positions(moves=6):
        made = collections.Counter(bot.choose(game.view()) for _ in range(2000))
        for move, probability in bot.weigh(game.view()).items():
            assert made[move] / 2000 == pytest.approx(probability, abs=0.04)


@pytest.mark.parametrize("spec", ["random", "greedy", "heuristic", "mcts:iterations=20", "learned"])
def test_every_bot_weighs_legal_moves_and_plays_on_as_if_nobody_had_asked(spec):
    asked, undisturbed = capone.Bot(spec), capone.Bot(spec)
    for game in positions(moves=60):
        weighed, move = asked.weigh(game.view()), asked.choose(game.view())
        assert move in weighed and weighed.keys() <= set(game.legal_moves())
        assert move == undisturbed.choose(game.view())


def test_a_search_puts_first_the_move_that_it_makes():
    for game in positions(moves=30):
        weighed = capone.Bot("mcts:iterations=50").weigh(game.view())
        assert next(iter(weighed)) == capone.Bot("mcts:iterations=50").choose(game.view())
        assert sum(weighed.values()) == pytest.approx(1)


def test_the_chances_come_true_and_rest_on_the_view_alone():
    bot, said, won = capone.Bot("learned"), [], []
    for seed in range(150):
        game = capone.Game(3, seed=seed)
        for _ in range(90):
            game.play(bot.choose(game.view()))
            if game.is_over:
                break
        view = game.view(1 + seed % 3)
        said += bot.chances(view)
        assert bot.chances(view.redeal(seed).view(view.seat)) == tuple(said[-3:])
        while not game.is_over:
            game.play(bot.choose(game.view()))
        won += game.rewards
        assert bot.chances(game.view(1)) == game.rewards
    said, won = np.array(said), np.array(won)
    assert said.mean() == pytest.approx(1 / 3, abs=0.01)
    assert np.mean((said - won) ** 2) < 0.85 * np.mean((1 / 3 - won) ** 2)
    assert won[said > 0.5].mean() == pytest.approx(said[said > 0.5].mean(), abs=0.12)
    with pytest.raises(capone.InputError, match="no network"):
        capone.Bot("heuristic").chances(view)
