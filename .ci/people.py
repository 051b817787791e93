"""A server of `capone web`, and people who use it by mouse, touch or keyboard."""

import base64
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from chromium import Browser, ProtocolError, Tab

PATIENCE = 120  # Seconds. Only a hang takes this long.

# What is wrong with the layout of one of the server's pages, as a list of sentences.
FAULTS = """(() => {
  const faults = [], root = document.documentElement;
  if (root.scrollWidth > root.clientWidth) faults.push("the page scrolls sideways");
  if (document.images.length) faults.push("a user's text became markup");
  const boxes = "#scene, #table, .part, #panel, #hand, .sheet, dialog[open]";
  for (const box of document.querySelectorAll(boxes))
    if (box.scrollWidth > box.clientWidth + 6)
      faults.push(`"${box.innerText.slice(0, 40)}" does not fit`);
  for (const button of document.querySelectorAll("#desk button, #desk a")) {
    const box = button.getBoundingClientRect();
    if (box.width && Math.min(box.width, box.height) < 24) faults.push(`${button.id} is too small`);
    if (!button.textContent.trim()) faults.push(`${button.id} has no name`);
  }
  const ids = [...document.querySelectorAll("[id]")].map((it) => it.id);
  if (new Set(ids).size < ids.length) faults.push("two elements have one id");
  return faults;
})()"""

CODES = {"Enter": 13, "Escape": 27, "Tab": 9}


def wait_until(is_so: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE
    while not is_so():
        if time.monotonic() > deadline:
            sys.exit(f"waited in vain for {what}")
        time.sleep(0.02)


class Server:
    """`capone web` on loopback. It gets any free port, and keeps that when it starts again."""

    def __init__(self, capone: str, folder: Path) -> None:
        self.command = [capone, "web", str(folder), "--no-open"]
        self.start("--port", "0")

    def start(self, *flags: str) -> None:
        self.process = subprocess.Popen([*self.command, *flags], stdout=subprocess.PIPE, text=True)
        assert self.process.stdout
        self.address = self.process.stdout.readline().strip()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


class Person:
    """Somebody at a browser of their own. On a phone they touch, and else they use the mouse."""

    def __init__(self, browser: Browser, screen: str, shots: Path | None) -> None:
        self.tab, self.screen, self.shots = Tab(browser), screen, shots
        self.faults: set[str] = set()
        self.tab.call("Emulation.setTouchEmulationEnabled", enabled=screen != "desktop")

    def open(self, address: str) -> None:
        self.note_errors()
        self.tab.open(address, self.screen)

    def value(self, script: str) -> Any:  # noqa: ANN401 (a script may give any JSON)
        try:
            return self.tab.value(script)
        except ProtocolError:
            return None

    def text(self, selector: str) -> str:
        return str(self.value(f"document.querySelector({selector!r})?.innerText ?? ''") or "")

    def count(self, selector: str) -> int:
        return int(self.value(f"document.querySelectorAll({selector!r}).length") or 0)

    def wait_for(self, selector: str) -> None:
        wait_until(lambda: self.count(selector), selector)

    def wait_for_text(self, selector: str, words: str) -> None:
        try:
            wait_until(lambda: words in self.text(selector), f"{words!r} in {selector}")
        except SystemExit:
            print(self.text("body")[:2000])
            raise

    def click(self, selector: str, times: int = 1) -> None:
        """Clicks or taps the middle of an element, which nothing may cover."""
        find = f"""(() => {{
          const element = document.querySelector({selector!r});
          if (!element || document.readyState !== "complete") return null;
          element.scrollIntoView({{ block: "nearest" }});
          const box = element.getBoundingClientRect();
          const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
          return element.contains(document.elementFromPoint(x, y)) ? {{ x, y }} : null;
        }})()"""
        points: list[dict[str, float]] = []

        def is_in_reach() -> bool:
            points[:] = filter(None, [self.value(find)])
            return bool(points)

        wait_until(is_in_reach, f"{selector} to be within reach")
        for number in range(1, times + 1):
            if self.screen == "desktop":
                for kind in ("mousePressed", "mouseReleased"):
                    more = {"button": "left", "clickCount": number, **points[0]}
                    self.tab.call("Input.dispatchMouseEvent", type=kind, **more)
            else:
                self.tab.call("Input.dispatchTouchEvent", type="touchStart", touchPoints=points)
                self.tab.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def press(self, key: str) -> None:
        text = {"Enter": "\r"}.get(key, key if len(key) == 1 else "")
        code = CODES.get(key, ord(key[0].upper()))
        for kind in ("keyDown", "keyUp"):
            self.tab.call(
                "Input.dispatchKeyEvent", type=kind, key=key, text=text, windowsVirtualKeyCode=code
            )

    def fill(self, selector: str, value: str) -> None:
        """Types into a field, or chooses from a menu."""
        self.wait_for(selector)
        wait_until(lambda: self.value("document.readyState") == "complete", "the page's script")
        self.value(f"""(field => {{
          field.value = {value!r};
          for (const kind of ["input", "change"])
            field.dispatchEvent(new Event(kind, {{ bubbles: true }}));
        }})(document.querySelector({selector!r}))""")

    def look(self, name: str) -> None:
        """Notes the faults of the layout, and saves the first screenshot of each name."""
        self.faults.update(f"{name}, {self.screen}: {it}" for it in self.value(FAULTS) or [])
        file = self.shots and self.shots / f"{name}-{self.screen}.png"
        if file and not file.exists():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(base64.b64decode(self.tab.call("Page.captureScreenshot")["data"]))

    def note_errors(self) -> None:
        """Notes a script that failed, anything that a policy blocked, and any other server."""
        for event in self.tab.events:
            method, params = event["method"], event["params"]
            is_logged = method == "Log.entryAdded" and params["entry"]["source"] != "network"
            if is_logged or method == "Runtime.exceptionThrown":
                self.faults.add(f"the console says {params}")
            elif method == "Network.requestWillBeSent":
                url = params["request"]["url"]
                if not url.startswith(("data:", "about:", "http://127.0.0.1:")):
                    self.faults.add(f"it loads {url}")

    def leave(self) -> set[str]:
        self.note_errors()
        self.tab.close()
        return self.faults
