"""A result's tables say what its run has played, in the user's own words."""

import json
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import capone

SEATS = ["bot_1", "bot_2", "bot_3"]


def labelled(*labels):
    """A bot file for each label."""
    files = [Path(f"{number}.toml") for number in range(len(labels))]
    for file, label in zip(files, labels, strict=True):
        file.write_text(f'name = "greedy"\nlabel = {json.dumps(label)}\n')
    return files


@pytest.mark.parametrize("dialect", ["plain", "excel", "excel-de"])
@pytest.mark.parametrize(
    "labels",
    [
        ("1.1", "1.10", "1e3"),
        ("007", "7", "1,5"),
        ("+search", "-1", "=a;b"),
        ("@home", "'+own", "'quoted'"),
        ("true", "False", "TRUE"),
        ("NA", "nan", "None"),
        ("1.10",),
        ("+search",),
    ],
)
def test_a_label_is_the_same_text_in_every_table(labels, dialect):
    flags = {"players": 3, "games": 6, "per_game": True, "records": True, "csv_dialect": dialect}
    result = capone.run(bot=labelled(*labels), **flags)
    lines = (result.folder / "records.jsonl").read_text().splitlines()
    for tables in (result.tables, capone.load(result.folder).tables):
        games = tables["games"]
        assert games[SEATS].values.tolist() == [json.loads(line)["bots"] for line in lines]
        assert set(games.bot_1) == set(tables["bot_win_rates"].bot) == set(labels)
        assert set(games.lineup) == set(tables["summary"].lineup) == {" + ".join(labels)}


def test_two_labels_that_the_file_cannot_tell_apart_are_not_guessed():
    result = capone.run(bot=labelled("+a", "'+a"), players=3, games=3, per_game=True)
    with pytest.raises(capone.InputError, match="another label"):
        result.tables["games"]


@pytest.mark.parametrize(
    ("rules", "is_shared"), [(None, False), ({"invest.goal": 1, "end.tie_breaks": []}, True)]
)
def test_the_winners_are_text_whether_or_not_a_win_is_shared(rules, is_shared):
    games = capone.run(players=3, games=20, rules=rules, per_game=True).tables["games"]
    assert (games.outcome == "shared").any() == is_shared
    assert (games.winners.str.contains("1") == (games.win_1 > 0)).all()


def test_a_result_keeps_its_games_when_the_run_goes_on_or_changes_its_dialect():
    flags = {"players": "3,4", "games": 10, "per_game": True}
    result, expected = capone.run(**flags), capone.run(**flags).tables["games"]
    assert len(capone.resume(result.folder, games=30).tables["games"]) == 60
    report = [sys.executable, "-m", "capone", "report", result.folder, "--csv-dialect", "excel-de"]
    subprocess.run(report, check=True)
    pd.testing.assert_frame_equal(result.tables["games"], expected)


def test_games_that_were_written_after_the_last_checkpoint_or_are_lost_are_noticed():
    file = capone.run(players=3, games=10, per_game=True).folder / "games.csv"
    lines = file.read_text().splitlines(keepends=True)
    file.write_text("".join([*lines, lines[-1][:20]]))
    assert capone.load(file.parent).tables["games"].game.tolist() == list(range(10))
    file.write_text("".join(lines[:-1]))
    with pytest.raises(capone.InputError, match="9 of the run's 10 games"):
        capone.load(file.parent).tables["games"]


@pytest.mark.parametrize(
    ("study", "flags"),
    [
        (capone.run, {"bot": ["greedy", "random"], "games": 31, "shard": "2/3"}),
        (capone.balance, {"bot": "greedy"}),
        (capone.diagnose, {"bot": "greedy"}),
        (capone.sweep, {"bot": "greedy", "vary": {"invest.goal": [4, 6]}}),
        (capone.tournament, {"bot": ["greedy", "random", "heuristic"]}),
        (capone.compare, {"a": "greedy", "b": "random"}),
    ],
)
def test_the_table_of_games_has_every_row_of_its_file(study, flags):
    result = study(**{"players": "3,4", "games": 30, "per_game": True} | flags)
    assert len(result.tables["games"]) == len(pd.read_csv(result.folder / "games.csv")) > 0
