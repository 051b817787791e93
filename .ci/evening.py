"""Runs scenes in which people use `capone web`, each in a folder and with a server of its own."""

import argparse
import json
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from chromium import Browser
from people import Person, Server


@dataclass
class Evening:
    """A folder, its server, and the browser in which people come and go."""

    capone: str
    folder: Path
    server: Server
    browser: Browser
    shots: Path | None
    faults: list[str]

    def person(self, screen: str) -> Person:
        return Person(self.browser, screen, self.shots)

    def expect(self, is_so: object, what: str) -> None:
        self.faults += [] if is_so else [f"expected {what}"]

    def record(self) -> dict[str, Any]:
        """The latest game, as it is on disk."""
        file = max(self.folder.glob("games/*/records.jsonl"), key=lambda it: it.stat().st_mtime)
        return dict(json.loads(file.read_text()))

    def moves(self) -> int:
        return len(self.record()["sitting"]["times"])


def main(scenes: dict[str, Callable[[Evening], None]], files: dict[str, str]) -> int:
    """Runs the scenes that the command line asks for. Each folder begins with these files."""
    parser = argparse.ArgumentParser(description="Uses capone web in headless Chromium.")
    parser.add_argument("capone", help="the capone binary")
    parser.add_argument("--shots", type=Path, help="also save screenshots here")
    parser.add_argument("--only", action="append", choices=scenes)
    options = parser.parse_args()
    capone, failed = str(Path(options.capone).resolve()), False
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        browser = Browser(Path(scratch) / "profile")
        try:
            for name in options.only or scenes:
                folder = Path(scratch) / name
                folder.mkdir()
                for file, text in files.items():
                    (folder / file).write_text(text)
                server, shots = Server(capone, folder), options.shots and options.shots / name
                evening = Evening(capone, folder, server, browser, shots, [])
                try:
                    scenes[name](evening)
                finally:
                    server.kill()
                print("\n".join(sorted(evening.faults)) or f"{name}: ok", flush=True)
                failed |= bool(evening.faults)
        finally:
            browser.close()
    return int(failed)
