import sys
import threading
from pathlib import Path

import numpy as np
import pytest
from conftest import ODD_RULES

import capone

SHORT = {"end.after_years": 2}
WEIGHTS = np.random.default_rng(1).integers(1, 99, (capone.OBSERVATION_SIZE, len(capone.ACTIONS)))


def network(observations, masks):
    """Its action depends on every feature. Whole numbers keep it exact in a batch of any size."""
    features = np.rint(observations * 100).astype(np.float64)
    return ((features @ WEIGHTS % 1009 + 1) * masks).argmax(axis=1)


def last(_, masks):
    return masks.shape[1] - 1 - masks[:, ::-1].argmax(axis=1)


MINE = capone.Policy(network, label="mine")
SERVED = """
import sys
sys.path.insert(0, {tests!r})
import capone, test_policy
capone.serve(test_policy.MINE.choose)
"""


def files(folder):
    return {
        it.name: it.read_bytes() for it in Path(folder).iterdir() if it.suffix in (".csv", ".jsonl")
    }


def test_a_policy_plays_the_games_that_it_plays_one_move_at_a_time():
    Path("served.py").write_text(SERVED.format(tests=str(Path(__file__).parent)))
    Path("served.toml").write_text(f"label = 'mine'\ncommand = '\"{sys.executable}\" served.py'")
    asked = {"players": "3,5", "games": 15, "rules": ODD_RULES, "records": True, "per_game": True}
    capone.run(bot=[MINE, "learned", "heuristic"], out="batched", **asked)
    capone.run(bot=["served.toml", "learned", "heuristic"], out="served", **asked)
    assert files("batched") == files("served")


def test_a_tournament_is_the_same_with_any_threads_and_row_by_row():
    sizes, alone = set(), threading.Lock()

    def noted(observations, masks):
        sizes.add(len(masks))
        assert not alone.locked(), "two calls overlap"
        with alone:
            return network(observations, masks)

    pool = [capone.Policy(noted, "a, b=c"), capone.Policy(last), "greedy", "random"]
    asked = {"bot": pool, "players": 3, "rules": SHORT, "games": 90, "anchor": pool[1]}
    one = capone.tournament(threads=1, out="one", **asked)
    assert max(sizes) >= 256 and all(size.bit_count() == 1 for size in sizes)
    assert list(one.tables["ratings"].bot) == ["a, b=c", "last", "greedy", "random"]
    capone.tournament(threads=3, out="three", **asked)
    assert files("one") == files("three")
    # With forfeits each game is played by itself.
    capone.tournament(on_fault="forfeit", out="single", **asked)
    assert files("single").items() >= files("one").items()


def test_a_comparison_pairs_its_deals_and_stops_early():
    same = capone.compare(MINE, capone.Policy(network, "twin"), players=4, rules=SHORT, games=3000)
    assert list(same.tables["compare"].difference) == [0]
    result = capone.compare(
        "heuristic", MINE, field="random", players=4, rules=SHORT, require="a_better"
    )
    assert result.check and result.tables["compare"].games[0] < 5000


def failing(how):
    """The network, except in the rare position in which it has much cash."""

    def function(observations, masks):
        rich = observations[:, capone.OBSERVATION["cash"].start] > 5.8
        if how == "raises" and rich.any():
            raise ZeroDivisionError("too rich")
        return np.where(rich, masks.argmin(axis=1), network(observations, masks))

    return capone.Policy(function, "mine")


def test_a_fault_names_its_game_and_keeps_all_games_before_it():
    asked = {"players": 4, "games": 2000, "rules": SHORT, "per_game": True}
    named = []
    for how, message in [("raises", "ZeroDivisionError: too rich"), ("cheats", "not allowed now")]:
        with pytest.raises(capone.RunError, match=message) as raised:
            capone.run(bot=[failing(how), "greedy"], out=how, **asked)
        assert isinstance(raised.value.__cause__, ZeroDivisionError) == (how == "raises")
        game = int(str(raised.value).split("failed in game ")[1].split()[0])
        assert game >= 4 and len(capone.load(how).tables["games"]) == game // 4 * 4
        assert f'"game":{game},' in Path(how, "failed_game.jsonl").read_text()
        named.append(game)
    assert named[0] == named[1]

    with pytest.raises(capone.InputError, match="policies="):
        capone.resume("raises")
    with pytest.raises(capone.InputError, match="has changed"):
        capone.resume("raises", policies=capone.Policy(last, "mine"))
    capone.resume("raises", policies=[MINE])
    capone.run(bot=[MINE, "greedy"], out="whole", **asked)
    assert files("raises") == files("whole")


def test_a_folder_never_gives_one_policy_the_results_of_another():
    asked = {"players": 3, "games": 30, "rules": SHORT, "out": "run"}
    first = capone.run(bot=MINE, **asked)
    with pytest.raises(capone.InputError, match="new `out`"):
        capone.run(bot=MINE, **asked)
    with pytest.raises(capone.InputError, match="has changed"):
        capone.review(first, bot=capone.Policy(last, "mine"), games=1)
    assert "mine" in str(capone.review(first, bot=MINE, games=1))


def test_a_review_takes_a_table_of_two_policies():
    other = capone.Policy(last)
    result = capone.run(bot=[MINE, other], players=3, games=3, rules=SHORT)
    with pytest.raises(capone.InputError, match="policies="):
        capone.review(result, bot=MINE)
    assert "mine" in str(capone.review(result, bot="mine", policies=[MINE, other], games=1))


def test_what_is_no_policy_is_refused():
    with pytest.raises(capone.InputError, match="two policies"):
        capone.compare(MINE, capone.Policy(last, "mine"))
    with pytest.raises(capone.InputError, match="label"):
        capone.Policy(last, "two\nlines")
    with pytest.raises(TypeError, match="function"):
        capone.Policy("greedy")
    for wrong in (lambda _, masks: masks, lambda _, masks: last(_, masks) / 1, lambda *_: None):
        with pytest.raises(capone.RunError, match="an integer for each"):
            capone.run(bot=capone.Policy(wrong), games=10)


def test_ctrl_c_inside_a_policy_stops_the_study_and_is_no_fault():
    def interrupted(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        capone.run(bot=capone.Policy(interrupted), out="run")
    assert "failure" not in Path("run/run.json").read_text()


def test_a_policy_is_an_opponent_in_its_own_seats():
    rivals = [MINE, "greedy", capone.Policy(last)]
    envs = capone.VectorEnv(5, opponents=rivals, rules={"end.after_years": 9})
    step = envs.reset()
    for _ in range(40):
        step = envs.step(step.mask.argmax(axis=1))
    for index in range(5):
        data = capone.decisions([envs.game(index).record()])
        distance = (data.seat - step.seat[index]) % 4
        for seat, function in [(1, network), (3, last)]:
            rows = distance == seat
            assert rows.sum() > 20
            assert (function(data.observation[rows], data.mask[rows]) == data.action[rows]).all()

    with pytest.raises(capone.RunError, match="`cheat` failed in game 1"):
        capone.VectorEnv(
            2, opponents=capone.Policy(lambda _, it: it.argmin(axis=1), "cheat")
        ).reset()
