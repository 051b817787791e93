import hashlib
import pickle
import sys
import threading

import numpy as np
import pytest
from conftest import ODD_RULES, played_out, positions

import capone

SHORT = {"end.after_years": 2}


def any_actions(step, generator):
    return (generator.random(step.mask.shape) + step.mask).argmax(axis=1)


@pytest.mark.parametrize(("players", "rules"), [(3, SHORT), (6, SHORT), (4, ODD_RULES)])
def test_each_game_is_a_game_played_by_its_actions(players, rules):
    envs, generator = capone.VectorEnv(3, players, seed=5, rules=rules), np.random.default_rng(1)
    step, ends = envs.reset(), 0
    assert envs.game(0) == capone.Game(
        players, seed=int(envs.game(0).record()["seed"]), rules=rules
    )
    games, taken = [envs.game(index) for index in range(3)], [[], [], []]
    while ends < 4:
        actions = any_actions(step, generator)
        before, step = step, envs.step(actions)
        for index, game in enumerate(games):
            observation, mask = game.view().observe(taken[index])
            assert (observation == before.observation[index]).all()
            assert (mask == before.mask[index]).all() and game.seat == before.seat[index]
            taken[index].append(actions[index])
            if move := game.view().move_of(taken[index]):
                game.play(move)
                taken[index].clear()
            assert step.done[index] == game.is_over
            assert step.reward[index] == pytest.approx(game.rewards)
            if game.is_over:
                games[index], ends = envs.game(index), ends + 1


def test_the_arrays_have_the_documented_shapes_and_types():
    step = capone.VectorEnv(5, players=3).reset()
    assert [(array.shape, array.dtype) for array in step] == [
        ((5, capone.OBSERVATION_SIZE), np.float32),
        ((5, len(capone.ACTIONS)), np.bool_),
        ((5,), np.int64),
        ((5, 3), np.float32),
        ((5,), np.bool_),
    ]


def test_opponents_play_the_other_seats_and_the_learner_moves_on():
    envs = capone.VectorEnv(8, opponents=["heuristic", "random"])
    generator, step, rewards = np.random.default_rng(1), envs.reset(), np.zeros(4)
    assert step.seat.tolist() == [1, 2, 3, 4] * 2
    while rewards.sum() < 40:
        before, step = step, envs.step(any_actions(step, generator))
        assert (step.seat == (before.seat - 1 + step.done) % 4 + 1).all()
        for index in step.done.nonzero()[0]:
            rewards += np.roll(step.reward[index], 1 - before.seat[index])
    assert rewards[1] > 30, "the heuristic sits next to the learner, and wins most games"


def test_a_seed_fixes_the_games_and_no_two_share_a_deal():
    envs = capone.VectorEnv(50, seed=3)
    first, second = envs.reset().observation, envs.reset().observation
    assert len({str(envs.game(index).record()["years"]) for index in range(50)}) == 50
    assert (first != second).any() and (envs.reset(seed=3).observation == first).all()


@pytest.mark.parametrize(
    ("actions", "error", "cause"),
    [
        ([0, 0], capone.InputError, r"shape \(3,\), not \(2,\)"),
        (np.zeros((3, 1), int), capone.InputError, r"not \(3, 1\)"),
        ([[0], [0, 0], 0], capone.InputError, "shape"),
        (None, capone.InputError, "shape"),
        ([0.0, 0.0, 0.0], capone.InputError, "integers, not float64"),
        ([0, 0, 1], capone.IllegalMoveError, r"actions\[2\]: action 1 \(buy\) is not allowed"),
        ([0, -1, 0], capone.IllegalMoveError, "there is no action -1"),
        ([0, 2**40, 0], capone.IllegalMoveError, "there is no action"),
    ],
)
def test_bad_actions_name_their_cause_and_change_no_game(actions, error, cause):
    envs, twin = capone.VectorEnv(3), capone.VectorEnv(3)
    envs.reset(), twin.reset()
    with pytest.raises(error, match=cause):
        envs.step(actions)
    strided = np.zeros(6, np.uint8)[::2]
    assert (envs.step(strided).observation == twin.step([0, 0, 0]).observation).all()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: capone.VectorEnv(0), "count must be from 1"),
        (lambda: capone.VectorEnv(10**12), "count must be from 1"),
        (lambda: capone.VectorEnv(1).step([0]), "reset"),
        (lambda: capone.VectorEnv(1, opponents="gredy"), "did you mean `greedy`"),
        (lambda: capone.VectorEnv(1, opponents="greedy:never=raid"), "raid"),
        (lambda: capone.VectorEnv(1, opponents=["random"] * 4), "1 to 3 bots"),
        (lambda: capone.VectorEnv(1, opponents=f"exec:'{sys.executable}'"), "only in studies"),
        (lambda: capone.Game().view().observe([0]), "complete a move"),
        (lambda: capone.Game().view().move_of([0, 0]), "complete before"),
    ],
)
def test_other_mistakes_name_their_cause(make, cause):
    with pytest.raises(capone.InputError, match=cause):
        make()


def test_other_threads_run_during_a_step():
    envs, stepping, seen = capone.VectorEnv(4096), threading.Event(), threading.Event()
    step = envs.reset()

    def look():
        stepping.wait()
        while stepping.is_set():
            try:
                # Past the lock, at which this thread would wait.
                envs._envs.game(0)
            except RuntimeError:
                # The environment is in use, so this thread runs inside the other one's call.
                return seen.set()

    thread = threading.Thread(target=look)
    thread.start()
    stepping.set()
    for _ in range(300):
        if not seen.is_set():
            step = envs.step(step.mask.argmax(axis=1))
    stepping.clear()
    thread.join()
    assert seen.is_set()


def test_the_observation_says_what_the_view_says():
    at = capone.OBSERVATION
    cards = [name[4:] for name in capone.ACTIONS if name.startswith("use ")]
    sites = [name[5:] for name in capone.ACTIONS if name.startswith("site ")]
    members = [name[7:] for name in capone.ACTIONS if name.startswith("member ")]
    for game in positions(5):
        view = game.view(3)
        seen = view.observe()[0]
        families = [view.families[seat] for seat in (3, 4, 5, 1, 2)]
        assert seen[at["hand"]].tolist() == [view.hand.count(card) for card in cards]
        assert seen[at["cash"]] == pytest.approx([it.cash / 1e5 for it in families] + [0])
        for row, family in zip(seen[at["home"]].reshape(6, 8), families, strict=False):
            assert tuple(members[index] for index in row.nonzero()[0]) == family.home
        rivals = {sites[index] for index in seen[at["rival_sites"]].nonzero()[0]}
        assert rivals == {site.name for site in view.sites.values() if site.seat != 3}


def test_version_1_of_the_observation_and_the_actions_stays():
    """Users' networks depend on every number. If this fails, undo the change or raise the version."""
    digest = hashlib.sha256(repr((capone.ACTIONS, dict(capone.OBSERVATION))).encode())
    games = [played_out(capone.Game(4, rules=rules), "greedy") for rules in (None, ODD_RULES)]
    for array in capone.decisions([game.record() for game in games]):
        digest.update(array.tobytes())
    assert (capone.OBSERVATION_VERSION, digest.hexdigest()[:16]) == (1, "8513f01c709f5714")


@pytest.mark.parametrize("opponents", [None, "greedy"])
@pytest.mark.parametrize("rules", [{"end.after_years": 1}, {"setup.max_years": 1}])
def test_a_step_tells_a_cut_off_game_from_a_lost_one_and_has_its_last_observation(rules, opponents):
    envs, ended = capone.VectorEnv(3, rules=rules, opponents=opponents), 0
    step, over = envs.reset(), capone.OBSERVATION["phase"]
    while ended < 9:
        before, games = step, [envs.game(index) for index in range(3)]
        step = pickle.loads(pickle.dumps(envs.step(step.mask.argmax(axis=1))))
        step.reward[:] = 0
        step = step._replace(reward=step.reward + 1)
        assert (step.truncated == (step.done & ("setup.max_years" in rules))).all()
        assert not step.final_observation[~step.done].any() and len(step) == 5
        for index in step.done.nonzero()[0]:
            ended += 1
            assert step.final_observation[index].any()
            assert not step.final_observation[index, over].any()
            if opponents is None:
                games[index].play(capone.Move("invest", steps=0))
                last = games[index].view(before.seat[index]).observe()[0]
                assert (step.final_observation[index] == last).all()
