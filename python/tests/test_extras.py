import gc
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pyspiel
import pytest
from conftest import ODD_RULES
from open_spiel.python.algorithms import generate_playthrough, ismcts, mcts
from pettingzoo.test import api_test, render_test, seed_test
from pettingzoo.utils.wrappers import TerminateIllegalWrapper

import capone
import capone.open_spiel

PLAYERS = pytest.mark.parametrize("players", [3, 4, 5, 6])


# PettingZoo warns of every observation that is a dict with a mask, except in its own games.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent)")
@PLAYERS
def test_pettingzoo_passes_its_own_tests(players):
    for rules in (None, ODD_RULES, {"setup.max_years": 1}):
        api_test(capone.pettingzoo.env(players=players, rules=rules), num_cycles=200)
    seed_test(lambda: capone.pettingzoo.env(players=players), num_cycles=100)


def test_pettingzoo_renders():
    render_test(capone.pettingzoo.env)


@pytest.mark.parametrize(
    ("rules", "wins"), [({"end.after_years": 1}, 1), ({"setup.max_years": 1}, 0)]
)
def test_pettingzoo_ends_with_the_shares_of_the_win_or_is_truncated(rules, wins):
    env, rewards = capone.pettingzoo.env(rules=rules), {}
    env.reset(seed=3)
    assert env.game == capone.Game(seed=3, rules=rules)
    with pytest.raises(capone.IllegalMoveError, match="buy"):
        env.step(1)
    for agent in env.agent_iter():
        seen, rewards[agent], terminated, truncated, _ = env.last()
        env.step(None if terminated or truncated else seen["action_mask"].nonzero()[0][-1])
    assert (terminated, truncated) == (bool(wins), not wins)
    assert tuple(rewards[agent] for agent in env.possible_agents) == env.game.rewards
    assert sum(rewards.values()) == pytest.approx(wins)


def test_pettingzoo_lets_agents_leave_whom_a_wrapper_has_ended():
    env = TerminateIllegalWrapper(capone.pettingzoo.raw_env(), illegal_reward=-1)
    env.reset(seed=1)
    env.last()
    env.step(1)
    assert [env.step(None) for _ in env.agent_iter(9)] == [None] * 4 and not env.agents

    env = capone.pettingzoo.raw_env()
    env.reset(seed=1)
    env.truncations["seat_1"] = True
    assert [env.step(None) for _ in env.agent_iter(9)] == [None] * 4 and not env.agents


def test_a_half_made_move_shows_to_no_other_seat():
    env = capone.pettingzoo.env()
    env.reset(seed=1)
    own, others = env.observe("seat_1"), env.observe("seat_2")
    env.step(own["action_mask"].nonzero()[0][-1])
    assert (env.observe("seat_1")["observation"] != own["observation"]).any()
    assert (env.observe("seat_2")["observation"] == others["observation"]).all()
    assert not others["action_mask"].any()


def spiel(players, years):
    Path("short.toml").write_text(f"end.after_years = {years}\n")
    return pyspiel.load_game("python_capone", {"players": players, "rules": "short.toml"})


@PLAYERS
def test_open_spiel_passes_its_own_test(players):
    pyspiel.random_sim_test(spiel(players, 2), num_sims=2, serialize=True, verbose=False)


def test_open_spiel_passes_its_own_test_under_the_standard_rules():
    game = pyspiel.load_game("python_capone(players=3)")
    pyspiel.random_sim_test(game, num_sims=1, serialize=False, verbose=False)


def test_open_spiel_is_unchanged_by_an_illegal_action_and_can_be_pickled():
    state = pickle.loads(pickle.dumps(spiel(3, 1))).new_initial_state()
    gc.collect()
    for action in (0, 0, 0, 9):
        state.apply_action(action)
    assert state.game == capone.Game(3, seed=9, rules="short.toml")
    state.apply_action(state.legal_actions()[-1])
    before = (str(state), state.history())
    with pytest.raises(capone.IllegalMoveError):
        state.apply_action(1)
    for same in (state, state.clone(), pickle.loads(pickle.dumps(state))):
        assert (str(same), same.history()) == before


def states(game, seed):
    state, chance = game.new_initial_state(), np.random.RandomState(seed)
    while not state.is_terminal():
        if state.current_player() >= 0:
            yield state
        state.apply_action(chance.choice(state.legal_actions()))


def test_open_spiels_information_state_tells_what_the_player_knows_and_no_more():
    chance, seen = np.random.RandomState(2), set()
    for state in states(spiel(3, 2), seed=2):
        assert state.information_state_string() not in seen
        seen.add(state.information_state_string())
        player = chance.randint(3)
        guess = state.resample_from_infostate(player, chance.rand)
        again = pickle.loads(pickle.dumps(guess)).resample_from_infostate(player, chance.rand)
        for same in (guess, again):
            assert same.information_state_string(player) == state.information_state_string(player)
            assert same.observation_string(player) == state.observation_string(player)
            assert same.observation_tensor(player) == state.observation_tensor(player)
            assert not same.is_initial_state() and same.move_number() == len(same.history())
            assert actions_of(same, player) == actions_of(state, player)


def actions_of(state, player):
    return [it.action for it in state.full_history() if it.player == player]


def test_open_spiels_information_state_recalls_the_cards_of_earlier_years():
    def after_a_year(place):
        """Every card is discarded face down, so only the order of one's own can differ."""
        state = spiel(3, 2).new_initial_state()
        while state.game is None or state.game.year < 2:
            named = {state.action_to_string(it): it for it in state.legal_actions()}
            discards = [action for name, action in named.items() if name.startswith("discard")]
            own = place if state.current_player() == 0 else 0
            state.apply_action(discards[own] if discards else state.legal_actions()[0])
        return state

    one, other = after_a_year(0), after_a_year(-1)
    assert one.observation_string(0) == other.observation_string(0)
    assert one.information_state_string(0) != other.information_state_string(0)
    assert one.information_state_string(1) == other.information_state_string(1)


def test_open_spiels_observation_string_tells_all_that_the_tensor_does():
    tensors = {}
    for state in states(spiel(3, 2), seed=3):
        for child in map(state.child, state.legal_actions()):
            for player in range(3):
                tensor = child.observation_tensor(player)
                assert tensors.setdefault(child.observation_string(player), tensor) == tensor


def test_open_spiel_writes_a_playthrough():
    text = generate_playthrough.playthrough(str(spiel(3, 1)), None, seed=1)
    public = [line for line in text.splitlines() if line.startswith("PublicObservationString")]
    assert "IsTerminal() = True" in text and public and not any("holds" in it for it in public)


def test_open_spiels_pickles_hold_the_rules_and_not_their_file():
    file = Path("a=b,(c).toml")
    file.write_text((Path(__file__).parents[2] / "examples/rules/six-families.toml").read_text())
    game = pyspiel.load_game("python_capone", {"players": 3, "rules": str(file)})
    state, rules = next(states(game, seed=1)), capone.Game(3, rules=file).view().rules
    pickled = pickle.dumps((game, state))
    file.unlink()
    for same in (pickle.loads(pickled)[0], pickle.loads(pickled)[1].get_game()):
        assert next(states(same, seed=1)).game == state.game and state.game.view().rules == rules


def test_open_spiels_information_set_search_beats_random_play():
    game, chance = spiel(3, 1), np.random.RandomState(1)
    evaluator = mcts.RandomRolloutEvaluator(1, chance)
    bot = ismcts.ISMCTSBot(game, evaluator, 1.0, 20, random_state=chance)
    bot.set_resampler(lambda state, player: state.resample_from_infostate(player, chance.rand))
    wins = 0
    for number in range(12):
        state = game.new_initial_state()
        while not state.is_terminal():
            is_its_turn = state.current_player() == number % 3
            state.apply_action(
                bot.step(state) if is_its_turn else chance.choice(state.legal_actions())
            )
        wins += state.returns()[number % 3]
    assert wins >= 7, "a fair share is 4"


def test_the_package_needs_no_extra_and_names_one_that_is_missing():
    script = """
import sys
sys.modules["pettingzoo"] = sys.modules["pyspiel"] = sys.modules["gymnasium"] = None
import capone
assert not {"numpy", "pandas", "tqdm"} & sys.modules.keys(), "the command must start quickly"
for name in ("gymnasium", "pettingzoo", "open_spiel"):
    try:
        getattr(capone, name)
    except ImportError as error:
        print(error)
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert all(f"capone-sim[{it}]" in printed for it in ("gymnasium", "pettingzoo", "open-spiel"))
