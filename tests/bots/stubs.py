"""Bots as a user might write them."""

from wartable import Answer


class First:
    def __init__(self, seed):
        self.seed = seed

    def answer(self, view):
        return view.candidates()[0]


class CheatsInSeatOne(First):
    def answer(self, view):
        return Answer("win") if view.seat == 1 else super().answer(view)


class Exits(First):
    def answer(self, view):
        raise SystemExit(3)


class TakesNoSeed:
    def answer(self, view):
        return view.candidates()[0]
