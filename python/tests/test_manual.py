import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import capone
from capone import _native

MANUAL = (Path(__file__).parents[2] / "docs" / "python.md").read_text("utf-8")


def test_every_example_of_the_manual_runs(monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    blocks = re.findall(r"^```python\n(.*?)^```", MANUAL, re.MULTILINE | re.DOTALL)
    assert len(blocks) >= 8
    for block in blocks:
        if file := re.match(r"# (\w+\.py)\n", block):
            Path(file[1]).write_text(block)
        else:
            exec(block, {})
    (replay,) = re.findall(r"^capone replay .*", MANUAL, re.MULTILINE)
    assert "it says: no site to take" in subprocess.check_output(replay.split(), text=True)


def test_the_manual_describes_each_block_of_the_observation_in_order():
    table = MANUAL.split("| block | length |")[1].split("\n\n")[0]
    described = [
        (name, int(length))
        for names, length in re.findall(r"^\| (`.*?) \| (\d+)", table, re.MULTILINE)
        for name in re.findall(r"`(\w+)`", names)
    ]
    assert described == [(name, at.stop - at.start) for name, at in capone.OBSERVATION.items()]
    assert f"games × {capone.OBSERVATION_SIZE}," in MANUAL


def test_the_manual_gives_the_places_of_the_actions():
    ranges = re.findall(r"\| (\d+)–(\d+) \| `(\w+) ", MANUAL)
    described = {
        index: kind for low, high, kind in ranges for index in range(int(low), int(high) + 1)
    }
    assert [described[index] for index in sorted(described)] == [
        name.split()[0] for name in capone.ACTIONS[3:]
    ]


@pytest.mark.parametrize("study", [name for name, _, _ in _native.studies()])
def test_the_manual_names_each_study(study):
    assert f"`{study}`" in MANUAL.split("## Studies")[1].split("```")[0]
