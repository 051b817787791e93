"""Trains a player against `random` with sb3-contrib's MaskablePPO, and rates it.

pip install "capone-sim[gymnasium]" sb3-contrib
python maskable_ppo.py
"""

from sb3_contrib import MaskablePPO

import capone

# One short year, so that a minute of training shows.
RULES = {"end.after_years": 1}

env = capone.gymnasium.env(players=4, opponents="random", rules=RULES)
model = MaskablePPO("MlpPolicy", env, batch_size=256, learning_rate=1e-3, seed=1).learn(80_000)

mine = capone.Policy(
    lambda seen, masks: model.predict(seen, action_masks=masks, deterministic=True)[0], label="ppo"
)
result = capone.compare(mine, "random", field="random", players=4, rules=RULES, require="a_better")
print(result)
raise SystemExit(0 if result.check else 3)
