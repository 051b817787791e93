"""What an earlier release has pickled opens whole.

`fixtures/release-VERSION.pickle.gz` has each kind of object that can be pickled, beside what that
release said of it. To add one, run this file with that release installed. Never replace one.
"""

import gzip
import hashlib
import json
import pickle
import tempfile
from pathlib import Path

import pyspiel
import pytest
from conftest import ODD_RULES, played_out, positions

import capone
import capone.open_spiel

FIXTURES = Path(__file__).with_name("fixtures")


def digest(value):
    return hashlib.sha256(json.dumps(value, default=repr).encode()).hexdigest()[:16]


def future(game):
    """A digest of the next years, which tells every hidden card and the shuffles to come."""
    game, last_year = game.clone(), game.year + 2
    while not game.is_over and game.year <= last_year:
        game.play(game.view().decide(lambda _, mask: mask.nonzero()[0][-1]))
    return digest(game.record())


def facts(thing):
    """All that can be asked of it, in Python's own types."""
    match thing:
        case capone.Game():
            return [repr(thing), thing.record(), thing.rewards, future(thing)]
        case capone.View():
            own = [thing.seat, thing.hand, thing.exchanged, thing.discarded, thing.unseen]
            table = [thing.rules, thing.families, thing.sites, thing.harm, thing.history]
            return [*own, *map(repr, table), digest([it.tolist() for it in thing.observe()])]
        case capone.Bot():
            return [repr(thing), [repr(thing.choose(capone.Game().view())) for _ in range(5)]]
        case capone.Result():
            tables = {name: table.to_csv() for name, table in thing.tables.items()}
            return [str(thing), thing.findings, thing.is_complete, thing._repr_html_(), tables]
        case capone.Step():
            return [array.tolist() for array in thing[:5]]
        case capone.Decisions():
            return [str(array.tolist()) for array in thing]
        case pyspiel.State():
            return [str(thing), thing.history(), thing.legal_actions(), future(thing.game)]
        case _ if hasattr(thing, "agent_selection"):
            seen, now = thing.last()[0], future(thing.game)
            thing.reset()
            return [digest([it.tolist() for it in seen.values()]), now, future(thing.game)]
        case _:
            return [type(thing).__name__, repr(thing)]


@pytest.mark.parametrize("fixture", ["release-0.2.0.pickle.gz"])
def test_each_pickle_of_a_release_opens_whole(fixture):
    games_csv, stored = pickle.loads(gzip.decompress((FIXTURES / fixture).read_bytes()))
    assert len(stored) >= 15
    # A result reads its `games` from the run's folder.
    Path("run").mkdir()
    Path("run/games.csv").write_bytes(games_csv)
    for name, (pickled, expected) in stored.items():
        assert facts(pickle.loads(pickled)) == expected, name


def one_of_each_kind():
    *_, game = positions(4, moves=70)
    *_, odd = positions(5, rules=ODD_RULES, moves=80)
    result = capone.run(bot=["greedy", "random"], players=3, games=6, per_game=True, out="run")
    # The fixture must not depend on where it was made.
    result.folder = result.tables._folder = Path("run")
    begun = capone.Game()
    begun.play(begun.legal_moves()[-1])
    env = capone.pettingzoo.env(players=3)
    env.reset(seed=4)
    env.step(env.last()[0]["action_mask"].nonzero()[0][-1])
    state = pyspiel.load_game("python_capone(players=3)").new_initial_state()
    for _ in range(12):
        state.apply_action(state.legal_actions()[-1])
    return {
        "a new game": capone.Game(6, seed=2**64 - 1),
        "a game under way": game,
        "a game under odd rules": odd,
        "a finished game": played_out(capone.Game(3, rules={"invest.goal": 3}), "greedy"),
        "a redealt game": game.view().redeal(seed=3),
        "a view": odd.view(2),
        "moves": list({it.kind: it.move for it in game.view().history if it.move}.values()),
        "an exchange": capone.Game().legal_moves()[-1],
        "the parts of a view": [game.view().families, game.view().sites, game.view().history],
        "a bot": capone.Bot("random:label=mine", seed=4),
        "a result": result,
        "a step": capone.VectorEnv(1).reset(),
        "decisions": capone.decisions([begun.record()]),
        "a PettingZoo environment": env,
        "an OpenSpiel state": state,
        "an error": capone.IllegalMoveError("the game is over"),
    }


if __name__ == "__main__":
    file = FIXTURES.absolute() / f"release-{capone.__version__}.pickle.gz"
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        # Each is pickled before it is asked, since asking a bot or an environment changes it.
        kinds = {name: (pickle.dumps(it), facts(it)) for name, it in one_of_each_kind().items()}
        games_csv = Path("run/games.csv").read_bytes()
    with file.open("xb") as stored:
        stored.write(gzip.compress(pickle.dumps((games_csv, kinds)), mtime=0))
