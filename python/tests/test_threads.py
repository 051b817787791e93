import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import capone


def wait_for(path):
    for _ in range(3000):
        if Path(path).exists():
            return
        time.sleep(0.02)
    raise AssertionError(f"{path} never came")


def test_threads_share_a_bot_and_an_environment():
    bot, envs = capone.Bot("mcts:iterations=30"), capone.VectorEnv(64, opponents="learned")

    def play(seed):
        game = capone.Game(3, seed=seed, rules={"end.after_years": 1})
        while not game.is_over:
            game.play(bot.choose(game.view()))
            envs.reset()
        return sum(game.rewards)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(play, range(8))) == pytest.approx([1] * 8)


def test_an_event_cancels_a_study_on_another_thread():
    cancel = threading.Event()
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(capone.run, games="1e12", out="run", threads=1, cancel=cancel)
        wait_for("run/checkpoint.json")
        assert "still playing" in str(capone.load("run"))
        cancel.set()
        assert not running.result(60).is_complete
    assert Path("run/summary.csv").exists()
    assert not capone.resume("run", cancel=cancel).is_complete


STUDIES = """
import threading, capone
asked = dict(games="1e12", threads=1, quiet=True)
threading.Thread(target=capone.run, kwargs=dict(out="other", **asked)).start()
capone.run(out="main", **asked)
"""
AFTER_A_STUDY = """
import time, capone
capone.run(games=1, out="done")
open("idle", "w")
time.sleep(600)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to handle")
@pytest.mark.parametrize(
    ("script", "begun", "tables"),
    [
        (STUDIES, ["main/checkpoint.json", "other/checkpoint.json"], ["main", "other"]),
        (AFTER_A_STUDY, ["idle"], ["done"]),
    ],
)
def test_sigterm_ends_the_process_once_every_study_has_its_tables(script, begun, tables):
    with subprocess.Popen([sys.executable, "-c", script]) as process:
        try:
            for path in begun:
                wait_for(path)
            process.terminate()
            assert process.wait(60) == -signal.SIGTERM
        finally:
            process.kill()
    assert all(Path(run, "summary.csv").exists() for run in tables)


def test_a_study_that_is_left_running_at_the_exit_is_stored():
    script = """
import os, threading, time, capone
asked = dict(bot=capone.Policy(lambda _, masks: masks.argmax(axis=1)), games="1e12", out="run")
threading.Thread(target=capone.run, kwargs=asked, daemon=True).start()
while not os.path.exists("run/checkpoint.json"):
    time.sleep(0.01)
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=120)
    assert ended.returncode == 0 and b"capone.resume" in ended.stderr
    assert Path("run/summary.csv").exists()
