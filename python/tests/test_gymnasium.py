import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import capone
import capone.gymnasium


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_it_passes_the_checker_without_a_warning(players):
    check_env(capone.gymnasium.env(players=players, render_mode="ansi"))
    check_env(gymnasium.make("Capone-v1", players=players, opponents="greedy").unwrapped)


def episode(env, seed=None):
    observation, info = env.reset(seed=seed)
    while True:
        assert (info["action_mask"] == env.action_masks()).all()
        observation, reward, terminated, truncated, info = env.step(
            env.action_masks().nonzero()[0][-1]
        )
        if terminated or truncated:
            return info["seat"], reward, terminated, observation.tolist()
        assert reward == 0


def test_a_seed_fixes_all_games_and_the_seat_moves_on():
    env = capone.gymnasium.env(opponents="random", rules={"end.after_years": 1})
    games = [episode(env, seed) for seed in [7] + [None] * 15]
    assert games == [episode(env, seed) for seed in [7] + [None] * 15]
    assert [(seat - games[0][0]) % 4 for seat, *_ in games] == [0, 1, 2, 3] * 4
    assert {env.reset(seed=seed)[1]["seat"] for seed in range(30)} == {1, 2, 3, 4}
    assert {0, 1} <= {reward for _, reward, *_ in games} and all(it[2] for it in games)
    others = [
        episode(capone.gymnasium.env(opponents="random", rules={"end.after_years": 1}))
        for _ in "ab"
    ]
    assert others[0] != others[1]


def test_a_game_is_truncated_by_the_year_limit_and_lost_by_a_forbidden_action():
    env = capone.gymnasium.env(rules={"setup.max_years": 1})
    assert episode(env)[1:3] == (0, False)
    with pytest.raises(capone.InputError, match="reset"):
        env.step(0)
    env.reset()
    _, reward, terminated, _, info = env.step(np.argmin(env.action_masks()))
    assert (reward, terminated, info["illegal_action"]) == (0, True, True)


def test_an_unknown_render_mode_is_the_error_on_which_stable_baselines_falls_back():
    with pytest.raises(TypeError, match="render_mode"):
        capone.gymnasium.env(render_mode="rgb_array")
