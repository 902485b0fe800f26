"""The bots that play every game."""

from random import Random
from typing import Protocol

from wartable.engine.decisions import Answer
from wartable.engine.view import View


class Bot(Protocol):
    def __init__(self, seed: int) -> None: ...

    def answer(self, view: View) -> Answer: ...


class RandomBot:
    """Picks a kind of action, then any legal target or destination."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def answer(self, view: View) -> Answer:
        offers = view.question.offers.values()
        group = self._random.choice(list(dict.fromkeys(offer.group for offer in offers)))
        return self._random.choice([offer for offer in offers if offer.group == group]).sample(self._random)


class QuickBot:
    """Plays the game's own tactics, with no search."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def answer(self, view: View) -> Answer:
        return view.suggest(self._random).answer
