import json
import pickle
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ODD_RULES

import capone


def bot(script):
    Path("bot.py").write_text(f"import random, sys, capone\n{script}")
    return f"exec:'{sys.executable}' bot.py"


def test_a_served_function_gets_the_views_of_the_real_game():
    spec = bot("""
import pickle
views = open("views.pickle", "wb", buffering=0)
def choose(view):
    print("a print must not reach the protocol")
    pickle.dump(view, views)
    return random.choice(view.redeal().legal_moves())
capone.serve(choose)
""")
    flags = {"bot": [spec, "random"], "players": 5, "games": 5, "rules": ODD_RULES, "threads": 1}
    run = capone.run(**flags, records=True)
    lines = (run.folder / "records.jsonl").read_text().splitlines()
    with open("views.pickle", "rb") as views:
        for record in map(json.loads, lines):
            for view in views_of(record, record["bots"].index(spec) + 1):
                served = pickle.load(views)
                assert served.history == view.history and served.families == view.families
                assert served.observe()[0].tolist() == view.observe()[0].tolist()
        assert not views.read()
    again = capone.run(**flags | {"threads": 2}, records=True)
    assert (again.folder / "records.jsonl").read_text().splitlines() == lines


def views_of(record, seat):
    for number, year in enumerate(record["years"]):
        for count, move in enumerate(year["moves"]):
            if move["seat"] == seat:
                years = [*record["years"][:number], year | {"moves": year["moves"][:count]}]
                years[-1]["standings"] = []
                cut = record | {"years": years, "abandoned": True, "winners": []}
                yield capone.Game.from_record(cut).view()


def test_reasons_show_in_a_replay():
    spec = bot("""
def choose(view):
    moves = view.legal_moves()
    scores = {move: -float(rank) for rank, move in enumerate(moves)} | {moves[-1]: 2.5}
    return moves[-1], f"a hunch in year {view.year}", scores
capone.serve(choose)
""")
    run = capone.run(bot=[spec, "greedy"], players=3, games=3)
    replay = [sys.executable, "-m", "capone", "replay", run.folder, "--explain"]
    story = subprocess.check_output(replay, text=True)
    assert "it says: a hunch in year 2" in story
    assert "chosen (score 2.50)" in story and "or (score -1.00)" in story


@pytest.mark.parametrize(
    ("choose", "cause"),
    [
        ("lambda view: 1 / 0", "ZeroDivisionError"),
        ("lambda view: None", "choose must return a Move"),
        ("lambda view: (view.legal_moves()[0], {'attack': 1})", "must map Moves to numbers"),
        ("lambda view: capone.Move('invest', steps=1)", "that move is illegal"),
    ],
)
def test_a_fault_of_the_function_is_named(choose, cause):
    with pytest.raises(capone.RunError, match=cause):
        capone.run(bot=[bot(f"capone.serve({choose})"), "random"], players=3, games=3)


def test_a_line_that_is_no_message_is_an_ordinary_error():
    bot("capone.serve(print)")
    for line in ("nonsense", '{"type": "choose"}', '{"type": "start_game", "players": 4}'):
        ended = subprocess.run(
            [sys.executable, "bot.py"], input=line, capture_output=True, text=True
        )
        assert "capone.InputError: cannot read this message" in ended.stderr
