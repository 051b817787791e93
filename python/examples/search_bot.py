"""A search bot: it tries a few moves on redeals of the hidden cards, and takes the best.

capone compare "exec:python3 search_bot.py" greedy --field greedy --players 4
"""

import random

import capone

REDEALS = 10

# It plays every seat in the trials, so all that this bot has over `greedy` comes from the search.
greedy = capone.Bot("greedy")


def candidates(view: capone.View) -> list[capone.Move]:
    """Of thousands of moves: greedy's, a discard, and for each card one use at random."""
    uses: dict[str | None, list[capone.Move]] = {}
    for move in view.legal_moves():
        uses.setdefault(None if move.kind == "discard" else move.card, []).append(move)
    return [greedy.choose(view), *map(random.choice, uses.values())]


def lead(game: capone.Game, seat: int) -> float:
    """Plays out the year's cards, and says how far this seat is then ahead, in $100,000."""
    while game.phase == "play":
        game.play(greedy.choose(game.view()))
    # A member who has come home will earn again next year.
    families = game.view().families.values()
    worth = {family.seat: family.wealth + 20_000 * len(family.home) for family in families}
    return (worth.pop(seat) - max(worth.values())) / 100_000


def choose(view: capone.View) -> capone.Move | tuple[capone.Move, dict[capone.Move, float]]:
    if view.phase != "play":
        return greedy.choose(view)
    scores = dict.fromkeys(candidates(view), 0.0)
    # All candidates meet the same redeals, so that luck cancels out between them.
    for _ in range(REDEALS):
        guess = view.redeal()
        for move in scores:
            trial = guess.clone()
            trial.play(move)
            scores[move] += lead(trial, view.seat) / REDEALS
    return max(scores, key=scores.__getitem__), scores


def start_game(seed: int) -> None:
    global greedy
    greedy = capone.Bot("greedy", seed=seed)


if __name__ == "__main__":
    capone.serve(choose, start_game=start_game)
