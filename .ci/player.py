"""Somebody who plays at the table of `capone web`, by what its page offers."""

import random
import sys
import time
from collections.abc import Callable

from people import PATIENCE, Person

DOUBLE_CLICK = 0.5  # Seconds within which the table takes a second move for a double click.


def start_game(host: Person, address: str, rules: str, seats: list[str], *clicks: str) -> None:
    """Fills in the form. A seat is a bot's name, or `@` and a person's."""
    host.open(address)
    host.fill("[name=rules]", rules)
    for number, taker in enumerate([*seats, "", "", ""][:6], 1):
        host.fill(f"[name=seat{number}]", "person" if taker.startswith("@") else taker)
        host.fill(f"[name=name{number}]", taker[1:] if taker.startswith("@") else "")
    for selector in clicks:
        host.click(selector)
    host.look("lobby")
    host.click("#start", times=2)


def sit_down(person: Person) -> None:
    """Reads the rules, which open by themselves for a newcomer."""
    person.wait_for("#guide[open]")
    person.look("rules")
    person.click("#close-guide")
    person.fill("#pace", "0.3")
    person.wait_for("#desk")


def pause_after(press: float) -> None:
    """Waits until another press would no longer be part of a double click."""
    time.sleep(max(0.0, press + DOUBLE_CLICK - time.monotonic()))


class Player:
    """Plays a seat by what its page offers, one press at a time."""

    def __init__(self, person: Person, by_keys: bool = False) -> None:
        self.person, self.by_keys = person, by_keys
        self.chance, self.last_move, self.last_press = random.Random(1), 0.0, 0.0

    def use(self, selector: str, times: int = 1) -> None:
        """Presses a button, and waits for the frame that follows."""
        person = self.person
        pause_after(self.last_move)
        person.value("document.getElementById('desk').dataset.old = 'yes'")
        key = person.value(f"document.querySelector({selector!r})?.dataset.key")
        if self.by_keys and key:
            person.press(key.capitalize() if len(key) > 1 else key)
        elif person.count(selector):
            person.click(selector, times)
        person.wait_for("#desk:not([data-old])")
        self.last_press = time.monotonic()

    def make(self, selector: str) -> None:
        """Makes a move by a double click, of which only the first may count."""
        if self.person.screen != "desktop":
            # The browser itself counts taps that are close together.
            pause_after(self.last_press)
        self.use(selector, times=2)
        self.last_move = time.monotonic()

    def any_of(self, selector: str) -> str:
        ids = self.person.value(f"[...document.querySelectorAll({selector!r})].map(it => it.id)")
        return f"#{self.chance.choice(ids)}"

    def desk(self) -> str:
        return str(self.person.value("document.getElementById('desk')?.className"))

    def act(self) -> None:
        """Does the next thing that the desk asks for, if there is any."""
        person, desk = self.person, self.desk()
        has = person.count
        person.look(desk)
        if desk == "cover":
            if has("#hand > *"):
                person.faults.add("the cover shows cards")
            self.make("#uncover")
            time.sleep(0.1)
            if has("#hand button") > 1 and has("#hand [aria-pressed=true]"):
                person.faults.add("the second click of a double click has picked a card")
        elif desk == "income":
            self.use("#go-on")
        elif desk == "watch" and has("#skip") and self.chance.random() < 0.3:
            person.press("Escape")
        elif desk == "exchange" and not has("#hand [aria-pressed=true]"):
            self.use("#card-0")
        elif desk == "year-end" and has(".counts") and not has("#confirm"):
            self.use(".counts button:last-child")
        elif desk == "pick":
            useful = "#hand button:not(:has(.idle))"
            self.use(self.any_of(useful if has(useful) else "#hand button"))
        elif has("#confirm"):
            person.look(f"{desk}-ready")
            self.make("#confirm")
        elif desk == "stake":
            self.use(self.chance.choice(["#largest", "#smallest", "#largest"]))
        elif desk == "aim" and has(".list button"):
            self.use(self.any_of(".list button" if self.by_keys else "#table button.aim"))
        elif desk == "aim":
            self.make("#discard")
        else:
            time.sleep(0.02)


def play_until(players: list[Player], is_done: Callable[[], object]) -> None:
    deadline = time.monotonic() + 5 * PATIENCE
    while not is_done():
        if time.monotonic() > deadline:
            sys.exit("table: the game does not go on")
        for player in players:
            player.act()


def play_to_the_end(players: list[Player]) -> None:
    play_until(players, lambda: all(player.desk() == "ending" for player in players))
