"""Turning on the spot, where a rule lets a unit face any way."""

from random import Random

from wartable.engine.decisions import Answer, Option, Preview
from wartable.engine.errors import Refusal
from wartable.engine.flow import Flow, Spatial
from wartable.games.damocles.actions import Action
from wartable.games.damocles.display.pieces import ghost
from wartable.games.damocles.ground import has_room_to_turn
from wartable.games.damocles.play import Play
from wartable.games.damocles.state import Unit
from wartable.table import Path, Pose, bearing, distance


class Turn(Action, Spatial):
    """Naming it is enough: the unit then takes the `usual` facing. A drag turns it towards the pointer."""

    def __init__(self, play: Play, unit: Unit, rule: str, usual: float | None = None) -> None:
        super().__init__(play, unit, "turn")
        self.rule = rule
        self.usual = usual if usual is not None and has_room_to_turn(play, unit, usual) else unit.body.facing

    def alone(self) -> tuple["Turn"]:
        return (self,)

    def describe(self) -> Option:
        label = "Keep its facing" if self.usual == self.unit.body.facing else "Face the enemy"
        detail = "Or drag it to face another way"
        return Option(
            self.id,
            label,
            self.rule,
            "move",
            piece=self.unit.id,
            detail=detail,
            icon="move",
            turns=True,
            facing=self.usual,
        )

    def complete(self, answer: Answer) -> Answer:
        return Answer(self.id, facing=self.usual if answer.facing is None else answer.facing % 360)

    def check(self, answer: Answer) -> Refusal | None:
        assert answer.facing is not None
        fits = answer.facing == self.unit.body.facing or has_room_to_turn(self.play, self.unit, answer.facing)
        return None if fits else Refusal("measuring", f"{self.unit} has no room to turn that way.")

    def sample(self, random: Random) -> Answer:
        answer = Answer(self.id, facing=random.uniform(0, 360))
        return Answer(self.id) if self.check(answer) else answer

    def fit(self, at: Pose, via: Path) -> Answer:
        pointing = at.facing == self.usual and distance((at.x, at.y), self.unit.at) > 0.3
        return Answer(self.id, facing=bearing(self.unit.at, (at.x, at.y)) if pointing else at.facing)

    def preview(self, answer: Answer) -> Preview:
        return Preview(
            ghosts=(ghost(self.play, self.unit, self.unit.body.moved(self.unit.at, answer.facing)),)
        )

    def perform(self, answer: Answer) -> Flow[None]:
        assert answer.facing is not None
        if answer.facing != self.unit.body.facing:
            self.play.turn(self.unit, answer.facing)
            self.play.report(self.rule, "{} turns.", self.unit, seat=self.unit.seat)
        yield from ()
