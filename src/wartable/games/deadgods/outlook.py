"""What a model would see, and be open to, if it stood somewhere. The real actions give the verdicts."""

from wartable.engine.scene import Label, Mark
from wartable.games.deadgods.actions import Activation
from wartable.games.deadgods.content import RULES
from wartable.games.deadgods.melee import way_to_charge
from wartable.games.deadgods.relics import Claim, claim_on
from wartable.games.deadgods.shooting import shots_at
from wartable.games.deadgods.situation import auras
from wartable.games.deadgods.travel import allowance
from wartable.table import Point


def outlook(activation: Activation, at: Point, z: float) -> tuple[list[Label], list[Mark]]:
    play = activation.play.at(activation.play.state.copy())
    model = play.model(activation.model.id)
    play.put(model, at, z)
    play.state.actions = 1
    moved = Activation(play, model, activation.taken + 1, True, activation.shots)
    labels = [Label(f"In range of {RULES[rule].name}", rule) for rule in sorted(auras(play, model))]
    if any(isinstance(claim_on(moved, relic), Claim) for relic in play.state.relics):
        labels.append(Label("Touches a relic", "claim", "relic", "good"))
    marks, threats = [], 0
    for enemy in play.sides[1 - model.seat]:
        shots = [offer.chance() for offer in shots_at(moved, enemy)]
        if chance := max(shots, default=0):
            marks.append(Mark("sight", (at, enemy.at), f"{chance:.0%}", "good"))
        reply = Activation(play, enemy)
        shoots = any(offer.chance() for offer in shots_at(reply, model))
        if shoots or way_to_charge(play, enemy, model, allowance(play, enemy)):
            threats += 1
            marks.append(Mark("threat", (enemy.at, at), tone="bad"))
    if threats:
        labels.append(Label(f"Open to attack by {threats}", "actions", "charge", "bad"))
    return labels, marks
