"""Headless Chromium for the tests of pages. It opens one, and finds the faults of its layout."""

import base64
import json
import os
import select
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

FLAGS = """--headless --remote-debugging-pipe --disable-gpu --disable-quic --no-first-run
    --disable-background-networking --disable-component-update --disable-sync --hide-scrollbars"""
SCREENS = {"desktop": (1280, 800), "phone": (390, 844), "small-phone": (360, 740)}
SHIFT = 8  # As the DevTools protocol numbers the modifier keys.

# What is wrong with the layout, as a list of sentences.
FAULTS = """(() => {
  const faults = [], root = document.documentElement;
  if (root.scrollWidth > root.clientWidth) faults.push("the page scrolls sideways");
  if (document.images.length) faults.push("a user's text became markup");
  // The tables of the CSV files may scroll on a desktop. Nothing else may, and on a phone nothing.
  const boxes = root.clientWidth < 500
    ? ".scroll, .panel, .part, #bar" : "#answer .scroll, #evidence .scroll, .panel";
  for (const box of document.querySelectorAll(boxes))
    if (box.scrollWidth > box.clientWidth + 1)
      faults.push(`"${box.innerText.slice(0, 40)}" does not fit`);
  for (const cell of document.querySelectorAll(".heat th, .heat td"))
    if (parseFloat(getComputedStyle(cell).fontSize) < 12) faults.push("a heat map is too small");
  for (const table of document.querySelectorAll("table.overview, table.heat")) {
    const rows = [...table.tBodies[0].rows].map((row) => row.textContent);
    if (new Set(rows).size < rows.length) faults.push("two rows of a table read alike");
  }
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    if (node.parentElement.closest("pre, code, svg, script")) continue;
    if (node.data.includes("`")) faults.push(`a backtick shows in "${node.data.slice(0, 40)}"`);
    for (const number of node.data.matchAll(/(?<![\\w=])[-+$]?\\d+(\\.\\d+|,\\d{3}(?!\\d))+%?/g)) {
      const range = document.createRange();
      range.setStart(node, number.index);
      range.setEnd(node, number.index + number[0].length);
      if (new Set([...range.getClientRects()].map((box) => box.top)).size > 1)
        faults.push(`${number[0]} is broken across lines`);
    }
  }
  for (const mark of document.querySelectorAll("wbr"))
    if (/(\\.\\|\\d|,\\|\\d{3}(?!\\d))/.test(`${mark.previousSibling?.data}|${mark.nextSibling?.data}`))
      faults.push("a number can break in two");
  for (const svg of document.querySelectorAll(".panel svg")) {
    const frame = svg.getBoundingClientRect();
    const texts = [...svg.querySelectorAll("text")].filter((text) => text.textContent.trim())
      .map((text) => [text.textContent.trim(), text.getBoundingClientRect()]);
    if (!texts.length) faults.push("a chart has no labels");
    texts.forEach(([text, a], place) => {
      if (/NaN|^inf/.test(text)) faults.push(`a label reads ${text}`);
      if (text.includes("…")) faults.push(`"${text}" is shortened`);
      if (a.height < 9) faults.push(`"${text}" is too small to read`);
      if (a.left < frame.left - 1 || a.right > frame.right + 1 || a.bottom > frame.bottom + 1)
        faults.push(`"${text}" is cut off`);
      for (const [other, b] of texts.slice(0, place))
        if (Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
            && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3)
          faults.push(`"${text}" overlaps "${other}"`);
    });
  }
  return [...new Set(faults)];
})()"""


class ProtocolError(Exception):
    """Chromium has refused a command, as it does while a page is being replaced."""


class Browser:
    """Chromium, driven over the DevTools protocol through a pair of pipes."""

    def __init__(self, profile: Path) -> None:
        program = os.environ.get("CHROMIUM") or shutil.which("chromium")
        if not program:
            sys.exit("pages: install chromium, or name it in $CHROMIUM")
        flags = FLAGS.split()
        if os.geteuid() == 0:
            flags.append("--no-sandbox")
        # Chromium reads commands from descriptor 3, and answers on 4.
        shell = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh"]
        self.process = subprocess.Popen(
            [*shell, program, *flags, f"--user-data-dir={profile}"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.unread = b""
        # By the session of each tab.
        self.events: dict[str, list[dict[str, Any]]] = defaultdict(list)

    def receive(self) -> dict[str, Any]:
        assert self.process.stdout
        while b"\0" not in self.unread:
            ready = select.select([self.process.stdout], [], [], 120)[0]
            more = os.read(self.process.stdout.fileno(), 1 << 20) if ready else b""
            if not more:
                sys.exit("pages: Chromium does not answer")
            self.unread += more
        message, self.unread = self.unread.split(b"\0", 1)
        received = dict(json.loads(message))
        if "id" not in received:
            self.events[received.get("sessionId", "")].append(received)
        return received

    def call(self, method: str, session: str = "", /, **params: object) -> dict[str, Any]:
        assert self.process.stdin
        message = {"id": 1, "method": method, "params": params}
        message |= {"sessionId": session} if session else {}
        self.process.stdin.write(json.dumps(message).encode() + b"\0")
        self.process.stdin.flush()
        while "id" not in (answer := self.receive()):
            pass
        if "error" in answer:
            raise ProtocolError(f"{method}: {answer['error']}")
        return dict(answer["result"])

    def close(self) -> None:
        try:
            self.call("Browser.close")
            self.process.wait(30)
        finally:
            self.process.kill()


class Tab:
    """A tab in a context of its own, which shares nothing with any other, like another computer."""

    def __init__(self, browser: Browser) -> None:
        self.browser = browser
        self.context = browser.call("Target.createBrowserContext")
        target = browser.call("Target.createTarget", url="about:blank", **self.context)
        self.session = browser.call("Target.attachToTarget", flatten=True, **target)["sessionId"]
        self.events = browser.events[self.session]
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")

    def call(self, method: str, **params: object) -> dict[str, Any]:
        return self.browser.call(method, self.session, **params)

    def value(self, script: str) -> Any:  # noqa: ANN401 (a script may give any JSON)
        answer = self.call("Runtime.evaluate", expression=script, returnByValue=True)
        if "exceptionDetails" in answer:
            sys.exit(f"pages: {script}: {answer['result']}")
        return answer["result"].get("value")

    def open(self, url: str, screen: str) -> None:
        width, height = SCREENS[screen]
        self.call(
            "Emulation.setDeviceMetricsOverride",
            width=width,
            height=height,
            deviceScaleFactor=1,
            mobile=screen != "desktop",
        )
        for address in ("about:blank", url):
            self.events.clear()
            self.call("Page.navigate", url=address)
            while not any(event["method"] == "Page.loadEventFired" for event in self.events):
                self.browser.receive()

    def faults(self) -> list[str]:
        """Faults of layout, errors, and anything loaded beside the page itself."""
        faults = list(self.value(FAULTS))
        for event in self.events:
            method, params = event["method"], event["params"]
            if method in ("Runtime.exceptionThrown", "Log.entryAdded"):
                faults.append(f"the console says {params}")
            elif method == "Network.requestWillBeSent" and params["type"] != "Document":
                url = params["request"]["url"]
                faults += [] if url.startswith("data:") else [f"it loads {url}"]
        return faults

    def save_shot(self, file: Path) -> None:
        size = self.call("Page.getLayoutMetrics")["cssContentSize"]
        clip = {**size, "height": min(size["height"], 8000), "scale": 1}
        shot = self.call("Page.captureScreenshot", clip=clip, captureBeyondViewport=True)
        file.write_bytes(base64.b64decode(shot["data"]))

    def close(self) -> None:
        self.browser.call("Target.disposeBrowserContext", **self.context)
