"""Trains a player against `random` with JAX, by advantage actor-critic, and rates it.

pip install jax optax
python train.py
"""

import sys
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
import optax
from jax.typing import ArrayLike

import capone

GAMES, STEPS, UPDATES = 128, 16, 400
HIDDEN, DISCOUNT, TRACE = 96, 0.99, 0.9
WEALTH = capone.OBSERVATION["wealth"].start

Weights = dict[str, jax.Array]
optimiser = optax.adam(optax.linear_schedule(2e-3, 2e-4, UPDATES))


def network(
    weights: Weights, observation: ArrayLike, mask: ArrayLike
) -> tuple[jax.Array, jax.Array]:
    """The log-probability of each action, and the value of the position."""
    hidden = jax.nn.relu(jnp.dot(observation, weights["hidden"]))
    logits = jnp.where(mask, hidden @ weights["policy"], -1e9)
    return jax.nn.log_softmax(logits), hidden @ weights["value"]


@jax.jit
def act(
    weights: Weights, observation: ArrayLike, mask: ArrayLike, seed: int
) -> tuple[jax.Array, jax.Array]:
    policy, value = network(weights, observation, mask)
    return jax.random.categorical(jax.random.key(seed), policy), value


def loss(weights: Weights, batch: list[jax.Array]) -> jax.Array:
    observation, mask, action, advantage, target = batch
    policy, value = network(weights, observation, mask)
    taken = jnp.take_along_axis(policy, action[:, None], axis=1)[:, 0]
    entropy = -(jnp.exp(policy) * policy).sum(axis=1)
    advantage = (advantage - advantage.mean()) / (advantage.std() + 1e-8)
    return jnp.mean(-taken * advantage + (value - target) ** 2 - 0.02 * entropy)


@jax.jit
def learn(
    weights: Weights, state: optax.OptState, batch: list[jax.Array]
) -> tuple[Weights, optax.OptState]:
    updates, state = optimiser.update(jax.grad(loss)(weights, batch), state)
    return optax.apply_updates(weights, updates), state


def train() -> Weights:
    weights = {
        "hidden": 0.1 * jax.random.normal(jax.random.key(0), (capone.OBSERVATION_SIZE, HIDDEN)),
        "policy": jnp.zeros((HIDDEN, len(capone.ACTIONS))),
        "value": jnp.zeros(HIDDEN),
    }
    state, wins = optimiser.init(weights), list[float]()
    envs = capone.VectorEnv(GAMES, players=4, seed=1, opponents="random")
    step = envs.reset()
    for update in range(UPDATES):
        played = []
        for count in range(STEPS):
            action, value = act(weights, step.observation, step.mask, update * STEPS + count)
            before, step = step, envs.step(action)
            win = step.reward[np.arange(GAMES), before.seat - 1]
            wins += win[step.done].tolist()
            # A win is hundreds of actions away, so growing richer is rewarded on the way.
            growth = step.observation[:, WEALTH] - before.observation[:, WEALTH]
            reward = np.where(step.done, win, 2 * growth)
            played.append((before, np.asarray(action), np.asarray(value), reward, step.done))

        # Generalised advantage estimation, from the last step back.
        later = np.asarray(act(weights, step.observation, step.mask, 0)[1])
        advantage, rows = np.zeros(GAMES, np.float32), []
        for before, action, value, reward, done in reversed(played):
            advantage = reward - value + DISCOUNT * ~done * (later + TRACE * advantage)
            rows.append((before.observation, before.mask, action, advantage, advantage + value))
            later = value
        batch = [jnp.asarray(np.concatenate(column)) for column in zip(*rows, strict=True)]
        weights, state = learn(weights, state, batch)
        if update % 100 == 99:
            print(f"update {update + 1}: won {np.mean(wins):.0%} of {len(wins):,} games")
            wins.clear()
    return weights


if __name__ == "__main__":
    trained = train()
    np.savez("weights.npz", hidden=trained["hidden"], policy=trained["policy"])
    player = Path(__file__).resolve().with_name("trained_bot.py")
    Path("trained.toml").write_text(
        f"label = 'trained'\ncommand = '''\"{sys.executable}\" \"{player}\" weights.npz '''\n"
    )
    pool = ["trained.toml", "random", "greedy", "heuristic"]
    result = capone.tournament(bot=pool, players=4, games=200, no_matchups=True)
    print(result.tables["ratings"][["bot", "rating", "ci_low", "ci_high"]])
