"""What every action shares."""

from abc import abstractmethod
from dataclasses import dataclass

from wartable.engine.decisions import Answer
from wartable.engine.flow import Flow, Offer
from wartable.games.deadgods.play import Play
from wartable.games.deadgods.state import Model


@dataclass(slots=True)
class Activation:
    """What a model has done so far in its activation."""

    play: Play
    model: Model
    taken: int = 0
    moved: bool = False
    shots: int = 0
    planted: bool = False  # it used Full Fire without the penalty for moving

    def spend(self, *, last: bool = False) -> None:
        self.taken += 1
        self.play.state.actions = 0 if last else self.play.state.actions - 1


class Action(Offer):
    def __init__(self, activation: Activation, id: str) -> None:
        self.activation, self.id, self.play, self.model = activation, id, activation.play, activation.model

    @abstractmethod
    def perform(self, answer: Answer) -> Flow[None]: ...
