"""Focused Shots and Full Fire."""

from collections.abc import Iterator
from functools import cache
from typing import Final, Literal

from wartable.engine.decisions import Answer, Barred, Option
from wartable.engine.errors import Refusal
from wartable.engine.events import Cue
from wartable.engine.flow import Flow
from wartable.engine.scene import Mark
from wartable.games.deadgods.actions import Action, Activation
from wartable.games.deadgods.checks import Facts, defence_check, fire_check, hidden_by, shot_chance
from wartable.games.deadgods.content import RULES
from wartable.games.deadgods.moments import FULL_FIRE, MOVING, SECOND_SHOT
from wartable.games.deadgods.play import Play
from wartable.games.deadgods.rolls import Check, roll_under
from wartable.games.deadgods.situation import fighter
from wartable.games.deadgods.state import Model
from wartable.games.deadgods.victory import wipe_out_warning
from wartable.games.deadgods.wounds import defend
from wartable.table import TOLERANCE, inches

Kind = Literal["focused-shot", "full-fire"]
RANGES: Final[dict[Kind, float]] = {"focused-shot": 6.0, "full-fire": 12.0}


def shots_at(activation: Activation, target: Model) -> list["Shot"]:
    apart, concealment, unseen = _aim(activation.play, activation.model, target)
    shots = []
    for kind, reach in () if unseen else RANGES.items():
        if apart <= reach + TOLERANCE:
            shots.append(Shot(activation, target, kind, concealment))
            if kind == "full-fire" and activation.play.state.actions > 1:
                shots.append(Shot(activation, target, kind, concealment, True))
    return shots


def barred_shots(activation: Activation, target: Model) -> Iterator[Barred]:
    apart, _, unseen = _aim(activation.play, activation.model, target)
    for kind, reach in RANGES.items():
        if unseen or apart > reach + TOLERANCE:
            too_far = Refusal(kind, f"{target} is {inches(apart, 2)} away; the range is {reach:g}″.")
            refusal = Refusal(unseen, _why_unseen(unseen, activation.model, target)) if unseen else too_far
            yield Barred(f"{kind}:{target.id}", RULES[kind].name, refusal, target.id)


def _aim(play: Play, model: Model, target: Model) -> tuple[float, int, str | None]:
    """The gap, the pieces that conceal the target, and any rule by which it cannot be shot at any range."""
    space, shooter = play.space, fighter(play, model)
    apart = space.gap_between(model, target)
    if not shooter.profile.fire:
        return apart, 0, "shooting"
    pieces = space.sight(model, target) if apart <= RANGES["full-fire"] + TOLERANCE else 0
    if pieces is None:
        return apart, 0, "sight"
    return apart, pieces, hidden_by(shooter, fighter(play, target), pieces) if pieces else None


def _why_unseen(rule: str, model: Model, target: Model) -> str:
    if rule == "shooting":
        return f"{model} has no Fire stat, and cannot shoot."
    if rule == "sight":
        return f"Terrain hides all of {target} from {model}."
    return f"{target} is {RULES[rule].name} and concealed, so it cannot be seen."


@cache
def shot_facts(kind: Kind, moving: bool, second: bool) -> Facts:
    return frozenset([FULL_FIRE] * (kind == "full-fire") + [MOVING] * moving + [SECOND_SHOT] * second)


class Shot(Action):
    """One that `will_move` takes the penalty now, to keep a Full Movement for its second action."""

    def __init__(
        self, activation: Activation, target: Model, kind: Kind, concealment: int, will_move: bool = False
    ) -> None:
        Action.__init__(self, activation, f"{kind}:{target.id}+move" if will_move else f"{kind}:{target.id}")
        self.group = kind
        self.target, self.kind, self.concealment, self.will_move = target, kind, concealment, will_move
        self.facts = shot_facts(kind, activation.moved or will_move, activation.shots > 0)

    def fire(self) -> Check:
        shooter, target = fighter(self.play, self.model), fighter(self.play, self.target)
        return fire_check(shooter, target, self.facts, self.concealment)

    def chance(self) -> float:
        shooter, target = fighter(self.play, self.model), fighter(self.play, self.target)
        return shot_chance(shooter, target, self.facts, self.concealment)

    def describe(self) -> Option:
        play, model, target = self.play, self.model, self.target
        apart = inches(play.space.gap(model.body, target.body))
        plants = self.kind == "full-fire" and play.state.actions > 1 and not self.will_move
        return Option(
            self.id,
            "Full Fire, then move" if self.will_move else RULES[self.kind].name,
            "moving-fire" if self.will_move else self.kind,
            piece=model.id,
            target=target.id,
            chance=self.chance(),
            chance_of="to wound",
            detail=apart + ", concealed" * bool(self.concealment) + ", no Move after" * plants,
            warning=wipe_out_warning(play, target),
            icon="shoot",
            minor=self._outdone(),
            working=(self.fire().working(), defence_check(fighter(play, target)).working()),
            marks=(Mark("sight", (model.at, target.at), tone="warn" if self.concealment else "good"),),
        )

    def perform(self, answer: Answer) -> Flow[None]:
        play, model, target = self.play, self.model, self.target
        self.activation.spend()
        self.activation.shots += 1
        self.activation.planted = self.kind == "full-fire" and MOVING not in self.facts
        text = "{} uses Full Fire on {}." if self.kind == "full-fire" else "{} takes a Focused Shot at {}."
        play.report(
            self.kind, text, model, target, seat=model.seat, cue=Cue("shot", model.id, (model.at, target.at))
        )
        if (yield from roll_under(play, model, self.fire, "to hit", against=target)):
            yield from defend(play, target)
        else:
            play.report("shooting", "{} misses.", model, seat=model.seat)

    def _outdone(self) -> bool:
        """Whether it cannot hit, or a Focused Shot does all that it does."""
        near = self.play.space.within(self.model.body, self.target.body, RANGES["focused-shot"])
        focused = Shot(self.activation, self.target, "focused-shot", self.concealment)
        return not self.chance() or (self.kind == "full-fire" and near and focused.chance() >= self.chance())
