"""An outside bot for capone, to copy and change. It needs only the standard library.

    capone run --bot "exec:python3 cautious.py" --bot random --games 200

capone writes one JSON message a line to standard input, and each gets one line in answer.
Nothing else may go to standard output. docs/writing-a-bot.md describes every field.
"""

import json
import random
import sys
from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]

PROTOCOL = 1


class Player:
    """One seat in one game. Making it anew for each game keeps runs reproducible."""

    def __init__(self, start: Json) -> None:
        self.rules: Json = start["rules"]
        self.random = random.Random(start["seed"])

    def choose(self, view: Json, legal: Json) -> Json:
        """Return one move. Any entry of legal["moves"] can be sent back as it is."""
        moves = [*legal["moves"], *self.stakes(legal)]
        # max() takes the first of equals, so shuffling breaks ties at random.
        self.random.shuffle(moves)
        best: Json = max(moves, key=lambda move: self.worth(move, view))
        return best

    def stakes(self, legal: Json) -> Iterator[Json]:
        """Each party on each site, with as few bodyguards as reach the minimum."""
        bodyguard = self.rules["bodyguards.value"]
        for opening in legal["stakes"]:
            for place in opening["parties"]:
                party = legal["parties"][place]
                short = max(0, opening["minimum"] - party["value"])
                yield {
                    "move": "stake",
                    "card": opening["card"],
                    "site": opening["site"],
                    "members": party["members"],
                    "bodyguards": (short + bodyguard - 1) // bodyguard,
                }

    def worth(self, move: Json, view: Json) -> float:
        """How much this bot likes a move. This is the strategy: start your changes here."""
        kind = move["move"]
        if kind == "exchange":
            # Legal businesses pay little, and nothing before the first investment.
            return sum(1 if card.startswith("legal_") else -1 for card in move["give"])
        if kind == "stake":
            value: int = self.value(move["members"], move["bodyguards"])
            # A cheap site is easily outbid, and its members drown: so stake much at once.
            # The Don and the Mama wait until few cards can still be played against them.
            early = view["turns_left"] > 2 * len(view["families"])
            if early and {"don", "mama"} & set(move["members"]):
                return value / 4
            return value
        if kind == "action":
            return 30_000 + self.damage(move, view)
        if kind == "legal":
            return 10_000
        if kind == "bail":
            return len(move["members"])
        if kind == "rehire":
            return int(move["bodyguards"])
        if kind == "invest":
            return int(move["steps"])
        return 0  # a discard

    def damage(self, action: Json, view: Json) -> int:
        """The value of the pieces that an action card hits."""
        if "member" in action:
            return self.value([action["member"]], 0)
        return sum(site["value"] for site in view["sites"] if site["site"] == action.get("site"))

    def value(self, members: list[str], bodyguards: int) -> int:
        """What pieces are worth under the rules in force, which need not be the standard ones."""
        people: int = sum(self.rules[f"family.{member}"] for member in members)
        return people + bodyguards * int(self.rules["bodyguards.value"])


def main() -> None:
    """Answer messages until capone closes standard input."""
    player: Player | None = None
    for line in sys.stdin:
        message = json.loads(line)
        answer: Json = {}  # the answer to `end_game`, and to any type that is added later
        if message["type"] == "hello":
            answer = {"protocol": PROTOCOL}
        elif message["type"] == "start_game":
            player = Player(message)
        elif message["type"] == "choose" and player:
            answer = player.choose(message["view"], message["legal"])
        # Without the flush the answer would sit in a buffer while capone waits for it.
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
