import copy
import json
import pickle
import random
from pathlib import Path

import numpy as np
import pytest
from conftest import ODD_RULES, played_out, positions, random_move

import capone
from capone import Move

RULES = pytest.mark.parametrize(("players", "rules"), [(3, None), (6, None), (5, ODD_RULES)])


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_a_bot_plays_the_very_game_of_a_run(players):
    run = capone.run(bot="greedy", players=players, games=1, seed=7, records=True)
    stored = json.loads((run.folder / "records.jsonl").read_text())
    game, bot = capone.Game(players, seed=7), capone.Bot("greedy", seed=7)
    while not game.is_over:
        game.play(bot.choose(game.view()))
    assert game.record()["years"] == stored["years"]
    assert list(game.winners) == stored["winners"]
    assert (game.seat, game.phase, game.legal_moves(), sum(game.rewards)) == (None, "over", [], 1)
    assert capone.Game.from_record(stored).record() == stored


def test_a_bot_that_learns_habits_remembers_them_as_in_a_run():
    run = capone.run(bot="learned:temperature=0", players=4, games=1, records=True)
    stored = json.loads((run.folder / "records.jsonl").read_text())
    game = played_out(capone.Game(4), "learned:temperature=0")
    assert [year["standings"] for year in game.record()["years"]] == [
        year["standings"] for year in stored["years"]
    ]


@pytest.mark.parametrize(
    ("spec", "players", "rules"),
    [
        ("learned:temperature=0", 4, None),
        ("learned:temperature=0", 5, ODD_RULES),
        ("learned:temperature=0,never=bail", 3, None),
    ],
)
def test_a_bot_knows_the_years_in_which_it_was_not_asked(spec, players, rules):
    def a_new_bot_makes(move, view):
        # Even without a temperature, chance decides between two cards that are worth the same.
        return any(capone.Bot(spec, seed=seed).choose(view) == move for seed in range(100))

    late_moves, now_and_then = 0, capone.Bot(spec)
    for seed in range(5):
        game, always = capone.Game(players, seed=seed, rules=rules), capone.Bot(spec)
        while not game.is_over:
            view = game.view()
            move = always.choose(view)
            assert a_new_bot_makes(move, view)
            if view.year % 2 and view.phase == "play":
                assert a_new_bot_makes(now_and_then.choose(view), view)
            late_moves += view.year >= 3
            game.play(move)
    assert late_moves > 100


@pytest.mark.parametrize(
    "spec", ["learned", "mcts:iterations=9", "mcts:guide=learned,iterations=9"]
)
def test_what_a_new_bot_learns_of_earlier_years_tells_it_no_hidden_card(spec):
    views = [game.view() for game in positions(moves=130) if game.year >= 3][::4]
    assert len(views) > 5
    for view in views:
        same = view.redeal(seed=5).view()
        assert capone.Bot(spec).choose(view) == capone.Bot(spec).choose(same)


@pytest.mark.parametrize("spec", ["random", "heuristic", "mcts:iterations=5", "learned"])
def test_a_bot_can_be_asked_about_any_positions_in_any_order(spec):
    views = [game.view() for rules in (None, ODD_RULES) for game in positions(rules=rules)]
    bot = capone.Bot(spec)
    for view in views[::7] + random.Random(1).sample(views, 60):
        assert view.actions_of(bot.choose(view))


def test_a_pickled_bot_starts_afresh():
    bot, view = capone.Bot("random", seed=4), capone.Game().view()
    moves = [bot.choose(view) for _ in range(9)]
    twin = pickle.loads(pickle.dumps(bot))
    assert [twin.choose(view) for _ in range(9)] == moves and len(set(moves)) > 1


def test_rules_come_from_a_dict_from_files_or_from_both():
    Path("mine.toml").write_text("[invest]\ngoal = 3\nprice = 80_000\n")
    for rules, goal, price in [
        ({"invest.goal": np.int64(8)}, 8, 100_000),
        ({"invest": {"price": "90k"}, "players.4.invest.goal": 2}, 2, 90_000),
        ("mine.toml", 3, 80_000),
        ([Path("mine.toml"), {"invest.goal": 4}], 4, 80_000),
    ]:
        values = capone.Game(4, rules=rules).view().rules
        assert (values["invest.goal"], values["invest.price"]) == (goal, price)
    with pytest.warns(UserWarning, match="6-player game"):
        capone.Game(6, rules={"setup.hand_size": 5})


@pytest.mark.parametrize(
    ("keywords", "error", "cause"),
    [
        ({"players": 7}, capone.InputError, "players must be from 3 to 6"),
        ({"players": "4"}, TypeError, "players must be a whole number"),
        ({"seed": -1}, capone.InputError, "seed"),
        ({"seed": False}, TypeError, "seed must be a whole number, not False"),
        ({"rules": {"invest.gaol": 8}}, capone.InputError, "did you mean `invest.goal`"),
        ({"rules": {"invest.goal": 99}}, capone.InputError, "invest.goal"),
        ({"rules": {"invest.goal": float("nan")}}, capone.InputError, "invest.goal"),
        ({"rules": {"invest.refund": 200_000}}, capone.InputError, "invest.refund"),
        ({"rules": "missing.toml"}, capone.InputError, "missing.toml"),
        ({"rules": 8}, TypeError, "rules must be a dict"),
    ],
)
def test_a_bad_game_names_its_cause(keywords, error, cause):
    with pytest.raises(error, match=cause):
        capone.Game(**keywords)


def test_an_illegal_move_names_its_cause_and_changes_nothing():
    game = next(game for game in positions() if game.phase == "play")
    before, card = game.clone(), game.view().hand[0]
    for move, cause in [
        (Move("invest", steps=1), "does not belong to the play phase"),
        (Move("discard", card="bnak"), "did you mean `bank`"),
        (Move("discard", card="legal_12"), "holds no legal_12"),
        (Move("action", card=card, victim=6, member="don"), card),
        (Move("stake", card=card, site="bar_3", members=[], bodyguards=255), card),
    ]:
        with pytest.raises(capone.IllegalMoveError, match=cause):
            game.play(move)
    with pytest.raises(TypeError, match="Move"):
        game.play(0)
    assert game == before
    with pytest.raises(capone.IllegalMoveError, match="not the turn of seat 2"):
        capone.Bot("random").choose(game.view(2))
    with pytest.raises(capone.IllegalMoveError, match="over"):
        played_out(game).play(Move("invest", steps=0))


@pytest.mark.parametrize(
    ("kind", "fields", "cause"),
    [
        ("pass", {}, "unknown variant"),
        ("discard", {}, "missing field `card`"),
        ("discard", {"card": "bank", "site": "bank_1"}, "no field `site`"),
        ("bail", {"members": ["lawer"]}, "did you mean `lawyer`"),
        ("invest", {"steps": 1000}, "1000"),
    ],
)
def test_what_is_no_move_is_refused(kind, fields, cause):
    with pytest.raises(capone.IllegalMoveError, match=cause):
        Move(kind, **fields)


def test_an_exchange_of_more_copies_than_are_held_says_so():
    game = capone.Game()
    with pytest.raises(capone.IllegalMoveError, match="holds too few"):
        game.play(Move("exchange", give=[game.view().hand[0]] * 5))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Move("invest", steps=1.5), "steps must be a whole number"),
        (lambda: Move("invest", steps=True), "steps must be a whole number"),
        (lambda: Move("exchange", give="bank"), "give must be a list of names"),
        (lambda: Move("discard", card=3), "card must be a name"),
        (lambda: capone.decisions([capone.Game()]), "game.record()"),
        (lambda: capone.VectorEnv(2, opponents=capone.Bot("greedy")), "must be specs"),
    ],
)
def test_a_value_of_the_wrong_type_is_named(call, cause):
    with pytest.raises(TypeError, match=cause):
        call()


@RULES
def test_moves_are_values(players, rules):
    for game in positions(players, rules=rules, moves=80):
        moves = game.legal_moves()
        assert len(set(moves)) == len(moves)
        for move in moves[:: len(moves) // 3 + 1]:
            assert move == eval(repr(move)) == pickle.loads(pickle.dumps(move))
            assert game.view().move_of(game.view().actions_of(move)) == move
            fields = json.loads(move.to_json())
            assert fields.pop("move") == move.kind
            assert json.dumps({name: getattr(move, name) for name in fields}) == json.dumps(fields)
    assert Move("exchange", give=["bar", "bank"]) == Move("exchange", give=("bank", "bar"))


@RULES
@pytest.mark.parametrize(
    "copy_of", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_a_copy_is_independent_and_has_the_same_future(players, rules, copy_of):
    for number, original in enumerate(positions(players, rules=rules, moves=70)):
        if number % 23 == 1:
            for game in (original.clone(), original.view().redeal(seed=number)):
                twin, before = copy_of(game), game.record()
                assert twin == game
                played_out(twin)
                assert game.record() == before
                assert played_out(game).record() == twin.record()


def test_a_pickle_of_another_version_is_refused():
    _, *rest = capone.Game().__getstate__()
    with pytest.raises(capone.InputError, match="version 2"):
        capone.Game().__setstate__((2, *rest))


def test_a_damaged_record_is_refused():
    record = played_out(capone.Game()).record()
    record["years"][1]["moves"].pop(5)
    with pytest.raises(capone.InputError, match="year 2"):
        capone.Game.from_record(record)


def all_of(view):
    names = [name for name, it in vars(capone.View).items() if isinstance(it, property)]
    observed = [array.tolist() for array in view.observe()]
    return [getattr(view, name) for name in names], observed, str(view), pickle.dumps(view)


@RULES
def test_a_view_is_the_same_in_every_redeal_of_it(players, rules):
    other_hands = 0
    for number, game in enumerate(positions(players, rules=rules)):
        seat = number % players + 1
        view, rival = game.view(seat), seat % players + 1
        guess = view.redeal(seed=number)
        assert all_of(guess.view(seat)) == all_of(view)
        assert {view, guess.view(seat), pickle.loads(pickle.dumps(view))} == {view}
        other_hands += guess.view(rival) != game.view(rival)
    assert other_hands > 60


def test_a_redeal_does_not_know_the_coming_shuffles():
    def second_deal(game):
        while game.year == 1:
            game.play(random_move(game.view(), random.Random(1)))
        return str(game.record()["years"][1]["hands"])

    game = capone.Game(seed=1)
    games = [game, *(game.view().redeal(seed) for seed in range(5))]
    assert len(set(map(second_deal, games))) == 6


def test_a_view_tells_the_table():
    game = capone.Game(3)
    for _ in range(3):
        game.play(Move("exchange", give=game.view().hand[:1]))
    stake = next(move for move in game.legal_moves() if move.members == ("don",))
    game.play(stake)
    game.play(Move("discard", card=game.view().hand[0]))
    view = game.view()
    assert view.sites == {stake.site: capone.Site(stake.site, 1, ("don",), 0, 100_000, False)}
    first = view.families[1]
    assert (first.on_sites, first.income, first.cards) == (("don",), 100_000, 4)
    assert first.bodyguards == capone.Bodyguards(home=8, on_sites=0, legal=0, park=0)
    assert view.history[2:] == [
        (1, 3, "exchange", 1, None),
        (1, 1, "stake", 1, stake),
        (1, 2, "discard", 1, None),
    ]
    assert (view.seat, view.stock, sum(view.unseen.values()), view.turns[:2]) == (3, 28, 39, (3, 1))


def test_named_families_and_house_rules():
    rules = {
        "families": {"rossi": {"cash": "20k"}, "neri": {}},
        "house": {"fine": {"when": "discard", "cost": 7000}},
        "setup": {},
    }
    game = capone.Game(players=3, seed=1, rules=rules)
    names = game.view().family_names
    assert sorted(names.values()) == ["neri", "plain", "rossi"]
    for seat, family in game.view().families.items():
        assert family.cash == (120_000 if names[seat] == "rossi" else 100_000)

    while game.view().phase != "play":
        game.play(game.view().legal_moves()[0])
    view = game.view()
    discard = next(move for move in view.legal_moves() if move.kind == "discard")
    assert view.cash_flow(discard) == {1: -7000, 2: 0, 3: 0}
    for other in (view.redeal(5).view(), pickle.loads(pickle.dumps(game)).view()):
        assert other.family_names == names
