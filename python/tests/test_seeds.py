"""What has no seed differs from its copies, and nothing is trained on the deals that rate it."""

import copy
import json
import os
import pickle

import pytest

import capone

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


def hands(game):
    return str(game.record()["years"][0]["hands"])


def forked(thing, ask):
    answers, pipe = os.pipe()
    if (child := os.fork()) == 0:
        try:
            os.write(pipe, ask(thing).encode())
        finally:
            os._exit(0)
    os.close(pipe)
    with os.fdopen(answers) as answer:
        text = answer.read()
    os.waitpid(child, 0)
    assert text
    return text


def pickled(thing, ask):
    return ask(pickle.loads(pickle.dumps(thing)))


def copied(thing, ask):
    return ask(copy.deepcopy(thing))


def next_deal(env):
    env.reset()
    return hands(env.game)


@pytest.mark.parametrize("copy_of", [forked, pickled, copied])
def test_copies_of_a_pettingzoo_environment_deal_alike_only_once_it_has_a_seed(copy_of):
    env = capone.pettingzoo.env()
    deals = [copy_of(env, next_deal) for _ in range(3)] + [next_deal(env)]
    deals += [copy_of(env, next_deal) for _ in range(3)] + [next_deal(env)]
    assert len(set(deals)) == 8
    env.reset(seed=1)
    assert copy_of(env, next_deal) == copy_of(env, next_deal) == next_deal(env)


@pytest.mark.parametrize("copy_of", [forked, pickled, copied])
@pytest.mark.parametrize(("seed", "kinds"), [(None, 4), (4, 1)])
def test_copies_of_a_bot_choose_alike_only_if_it_has_a_seed(copy_of, seed, kinds):
    def choices(bot):
        return str([bot.choose(capone.Game().view()) for _ in range(30)])

    bot = capone.Bot("random", seed=seed)
    assert len({copy_of(bot, choices) for _ in range(3)} | {choices(bot)}) == kinds


@pytest.mark.parametrize("resets", [True, False])
@pytest.mark.parametrize(("seed", "kinds"), [(None, 4), (4, 1)])
def test_forks_of_a_vector_environment_deal_alike_only_if_it_has_a_seed(resets, seed, kinds):
    envs = capone.VectorEnv(1, seed=seed, rules={"end.after_years": 1})
    first = envs.reset()

    def next_deal(envs):
        step = envs.reset() if resets else first
        while not (resets or step.done[0]):
            step = envs.step(step.mask.argmax(axis=1))
        return hands(envs.game(0))

    assert len({forked(envs, next_deal) for _ in range(3)} | {next_deal(envs)}) == kinds


@pytest.mark.parametrize("seed", [{}, {"seed": 1}, {"seed": 7}])
def test_a_vector_environment_trains_on_no_deal_of_a_study(seed):
    run = capone.run(bot="random", players=4, games=200, records=True, **seed)
    lines = (run.folder / "records.jsonl").read_text().splitlines()
    rated = {str(json.loads(line)["years"][0]["hands"]) for line in lines}
    assert hands(capone.Game(4, **seed)) in rated
    envs, trained = capone.VectorEnv(50, 4, **seed), set()
    for reset_with in ({}, {}, seed):
        envs.reset(**reset_with)
        trained |= {hands(envs.game(index)) for index in range(50)}
    assert len(trained) >= 100 and not trained & rated
