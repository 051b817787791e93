import doctest
import inspect
import json
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
import time
import venv
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import played_out

import capone
from capone import _native

COMMAND = str(Path(sysconfig.get_path("scripts"), "capone"))


def command(*words):
    return subprocess.run([COMMAND, *words], capture_output=True, text=True)


def csv_files(folder):
    return {file.name: file.read_bytes() for file in Path(folder).glob("*.csv")}


def test_every_study_is_a_function_with_its_flags_as_keywords():
    for name, _, _ in _native.studies():
        assert name in capone.__all__, f"add {name} to capone/__init__.py"
        function = getattr(capone, name)
        assert function.__name__ == name
        assert re.search(r"^players: .*these player counts", function.__doc__, re.MULTILINE)
    assert list(inspect.signature(capone.compare).parameters)[:3] == ["a", "b", "field"]
    assert "from_" in inspect.signature(capone.train).parameters


def test_a_study_writes_what_the_command_writes():
    result = capone.sweep(
        bot=["greedy", "random"],
        players=range(3, 5),
        games=60,
        rules={"invest.price": 80_000},
        set={"invest": {"goal": 4}},
        vary={"bodyguards.count": [4, 6]},
        tolerance=None,
        out=Path("python"),
    )
    flags = "--bot greedy --bot random --players 3-4 --games 60 --set invest.price=80k"
    flags += " --set invest.goal=4 --vary bodyguards.count=4,6 --out shell"
    assert command("sweep", *flags.split()).returncode == 0
    assert csv_files(result.folder) == csv_files("shell") != {}
    assert result.is_complete and result.headline == result.findings[0]
    assert result.verdict["outcome"] == "tied"


@pytest.mark.parametrize("dialect", ["plain", "excel-de"])
def test_the_tables_are_the_csv_files(dialect):
    flags = {"bot": "greedy", "players": "3,4", "games": 50, "per_game": True}
    plain, result = capone.balance(**flags), capone.balance(**flags, csv_dialect=dialect)
    for tables in (result.tables, capone.load(result.folder).tables):
        assert {f"{name}.csv" for name in tables} == csv_files(plain.folder).keys()
        for name, table in tables.items():
            expected = pd.read_csv(plain.folder / f"{name}.csv", dtype={"winners": str})
            pd.testing.assert_frame_equal(table, expected, check_dtype=False, rtol=1e-3)
    with pytest.raises(KeyError, match="it has .*balance"):
        result.tables["ratings"]


def test_a_study_takes_a_file_by_position():
    Path("sheet.csv").write_text("players,years\n4,3\n4,5\n")
    result = capone.playtests(Path("sheet.csv"), bot="greedy", games=200)
    assert 4 in result.tables["playtests"].observed.tolist()


def test_a_result_shows_its_report_and_its_check():
    result = capone.compare("heuristic:label=<b>", b="random", players=3, require="b_better")
    assert result.check is False and result.headline in repr(result)
    assert result.verdict == [{"players": 3, "verdict": "a_better", "outclassed": False}]
    assert "report.html" in str(result)
    page = result._repr_html_()
    assert page.startswith("<iframe") and page.count("<") == 2 and "&lt;svg" in page


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: capone.run(player=4), capone.InputError, "did you mean `players`"),
        (lambda: capone.run(players=7), capone.InputError, "3 to 6"),
        (lambda: capone.run(rules={"invest.gaol": 1}), capone.InputError, "invest.goal"),
        (lambda: capone.run(out=True), capone.InputError, "`out` takes a value, not true"),
        (lambda: capone.run(out=False), capone.InputError, "`out` takes a value, not false"),
        (lambda: capone.run(bot=["greedy", True]), capone.InputError, "`bot` takes a value"),
        (lambda: capone.playtests(True), capone.InputError, "takes a value, not true"),
        (lambda: capone.run(json=True), capone.InputError, "`json` is only a flag"),
        (lambda: capone.run(bot=print), TypeError, "capone.serve"),
        (lambda: capone.run("greedy"), TypeError, "by keyword"),
        (lambda: capone.compare("greedy"), capone.InputError, "required"),
        (lambda: capone.compare("greedy", a="random"), TypeError, "multiple values"),
        (lambda: capone.train(from_="nobody"), capone.InputError, "nobody"),
        (lambda: capone.load("nowhere"), capone.InputError, "nowhere"),
        (lambda: capone.resume("nowhere", games=-1), capone.InputError, "games=-1"),
        (lambda: capone.decisions("."), capone.InputError, "records=True"),
    ],
)
def test_a_bad_request_names_its_cause_and_writes_nothing(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
    assert not list(Path().iterdir())


def test_a_warning_points_at_the_call():
    with pytest.warns(UserWarning, match="6-player game") as caught:
        capone.run(players=6, games=1, set="setup.hand_size=5")
    assert caught[0].filename == __file__


@pytest.mark.parametrize("quiet", [False, True])
def test_a_terminal_gets_a_progress_bar(quiet, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    result = capone.run(players=4, games="1e9", time_limit=0.5, threads=1, quiet=quiet)
    assert ("games/s" in capsys.readouterr().err) != quiet
    assert not result.is_complete


def interrupted(arguments, has_begun):
    process = subprocess.Popen(
        arguments,
        stderr=subprocess.PIPE,
        text=True,
        # A shell makes a job in the background ignore the signal, and Python would keep it so.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        while not Path(has_begun).exists():
            assert process.poll() is None, process.stderr.read()
            time.sleep(0.02)
        time.sleep(0.3)
        process.send_signal(signal.SIGINT)
        return process.communicate(timeout=60)[1], process.returncode
    finally:
        process.kill()


def test_ctrl_c_stops_a_study_which_then_resumes():
    call = "import capone; capone.run(players=4, games='1e9', threads=1, out='run')"
    errors, _ = interrupted([sys.executable, "-c", call], "run/run.json")
    assert "KeyboardInterrupt" in errors and "capone.resume('run')" in errors
    stopped = capone.load("run")
    assert not stopped.is_complete
    games = stopped.tables["summary"].games[0]
    assert capone.resume("run", time_limit="1s", threads=1).tables["summary"].games[0] > games


def test_ctrl_c_stops_a_long_search():
    call = """import capone
game = capone.Game()
while game.phase != "play":
    game.play(game.legal_moves()[0])
open("begun", "w")
capone.Bot("mcts:iterations=100000000").choose(game.view())"""
    assert "KeyboardInterrupt" in interrupted([sys.executable, "-c", call], "begun")[0]


def test_an_extended_run_is_the_longer_run():
    longer = capone.resume(capone.run(players=3, games=50).folder, games="0.1k")
    assert csv_files(longer.folder) == csv_files(capone.run(players=3, games=100).folder)


def test_the_command_has_its_exit_statuses():
    assert command("--version").stdout == f"capone {capone.__version__}\n"
    assert command("run", "--players", "7").returncode == 2
    errors, status = interrupted([COMMAND, "run", "--games", "1e9", "--out", "a"], "a/run.json")
    assert status == 130 and "capone resume" in errors and "Traceback" not in errors


@pytest.mark.parametrize("start", ["script", "module", "module elsewhere", "launcher", "code"])
def test_slurm_scripts_start_the_package_that_wrote_them(start):
    Path("night.toml").write_text('[[job]]\nname = "a"\ncommand = "run"\ngames = 9\nplayers = 3\n')
    Path("launcher.py").write_text(code := "import capone.__main__ as command; command.main()")
    Path("bin").mkdir()
    Path("bin/sbatch").write_text("#!/bin/sh\n/bin/cat >>scripts.sh\necho 1\n")
    Path("bin/sbatch").chmod(0o755)
    # As after `pip install --user`: this Python has neither the package nor its command.
    venv.create("bare")
    shutil.copytree(Path(capone.__file__).parent, "it's elsewhere/capone")
    bare, elsewhere = Path("bare/bin/python").absolute(), {"PYTHONPATH": "it's elsewhere"}
    program, variables = {
        "script": ([COMMAND], {}),
        "module": ([sys.executable, "-m", "capone"], {}),
        "module elsewhere": ([bare, "-m", "capone"], elsewhere),
        "launcher": ([bare, "launcher.py"], elsewhere),
        "code": ([bare, "-c", code], elsewhere),
    }[start]
    arguments = [*program, "batch", "night.toml", "--out", "out", "--slurm"]
    subprocess.run(arguments, env={"PATH": "bin", **variables}, check=True)
    _, *scripts = Path("scripts.sh").read_text().split("#!/bin/sh\n")
    for script in scripts:
        node = {"SLURM_ARRAY_TASK_ID": "1"}
        subprocess.run(["/bin/sh", "-c", script], cwd="out", env=node, check=True)
    assert len(scripts) == 2 and "1 of 1 job complete" in Path("out/index.html").read_text()


def test_decisions_replay_the_records():
    run = capone.run(bot=["heuristic", "random"], players="3,5", games=6, records=True)
    lines = (run.folder / "records.jsonl").read_text().splitlines()
    data, number = capone.decisions(run.folder), len(lines) - 1
    assert data.mask[np.arange(len(data.action)), data.action].all()

    record = json.loads(lines[number])
    moves = [move for year in record["years"] for move in year["moves"]]
    rows = iter((data.game == number).nonzero()[0])
    game = capone.Game.from_record(lines[number])
    start = {**record, "abandoned": True, "winners": []}
    for count, written in enumerate(record["years"][0]["moves"][:-1]):
        year = {**record["years"][0], "moves": moves[:count], "standings": []}
        view, taken = capone.Game.from_record({**start, "years": [year]}).view(), []
        while (move := view.move_of(taken)) is None:
            row = next(rows)
            assert (view.observe(taken)[0] == data.observation[row]).all()
            assert data.seat[row] == view.seat and data.outcome[row] == game.rewards[view.seat - 1]
            taken.append(data.action[row])
        fields = {name: it for name, it in written.items() if name not in ("seat", "move", "draw")}
        assert move == capone.Move(written["move"], **fields)

    one = capone.decisions(run.folder, bot="heuristic", games=3)
    seats = [json.loads(line)["bots"] for line in lines]
    assert {seats[game][seat - 1] for game, seat in zip(one.game, one.seat, strict=True)} == {
        "heuristic"
    }
    assert set(one.game) == {0, 1, 2}
    with pytest.raises(capone.InputError, match="the records have"):
        capone.decisions(run.folder, bot="nobody")


def test_decisions_name_a_damaged_line_and_leave_an_abandoned_game_open():
    record = played_out(capone.Game()).record()
    Path("games.jsonl").write_text(f"{json.dumps(record)}\n{json.dumps(record)[:-9]}\n")
    with pytest.raises(capone.InputError, match="games.jsonl:2"):
        capone.decisions("games.jsonl")
    game = capone.Game()
    game.play(game.legal_moves()[0])
    assert np.isnan(capone.decisions([game.record()]).outcome).tolist() == [True]


@pytest.mark.parametrize("example", [capone.Game, capone.Bot, capone.VectorEnv])
def test_the_examples_in_the_docstrings_hold(example):
    test = doctest.DocTestParser().get_doctest(example.__doc__, dict(vars(capone)), "", None, None)
    failed, tried = doctest.DocTestRunner().run(test)
    assert tried > 0 and failed == 0
