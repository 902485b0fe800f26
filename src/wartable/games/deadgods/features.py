"""Models, terrain and relics, as scene items."""

from wartable.engine.names import count
from wartable.engine.scene import Feature, Label, Marker, Piece, Ring
from wartable.games.deadgods.abilities import ABILITIES
from wartable.games.deadgods.content import RULES
from wartable.games.deadgods.moments import ActivationRoll
from wartable.games.deadgods.play import Play
from wartable.games.deadgods.state import BASE_RADIUS, MODEL_HEIGHT, RELIC_RADIUS, Model, Relic
from wartable.table import Terrain, inches


def piece(play: Play, model: Model) -> Piece:
    held = play.rules(model)
    rings = tuple(
        Ring(aura.within + BASE_RADIUS, f"{RULES[rule].name} {inches(aura.within)}")
        for rule, aura in ABILITIES.auras(ActivationRoll)
        if rule in held
    )
    badges = [Label("Leader", "leader", "leader")] * ("leader" in held) + conditions(model)
    active = model.id == play.state.active
    return Piece(
        model.id,
        model.seat,
        model.name,
        model.member.profile,
        model.x,
        model.y,
        model.z,
        BASE_RADIUS,
        tuple(badges),
        rings,
        spent=model.activated and not active,
        active=active,
    )


def conditions(model: Model) -> list[Label]:
    labels = []
    if model.wounds:
        labels.append(Label(count(model.wounds, "wound"), "wounds", "wound", "bad", model.wounds))
    if model.relic:
        labels.append(Label("Carries a relic", "carrying", "relic", "good"))
    if model.pushed_by:
        labels.append(Label("Pushed", "push", "pushed"))
    return labels


def feature(terrain: Terrain) -> Feature:
    return Feature(terrain.id, terrain.name, terrain.parts, traits(terrain))


def traits(terrain: Terrain) -> tuple[Label, ...]:
    parts, labels = terrain.parts, []
    if tallest := max((part.height for part in parts if part.solid), default=0):
        labels.append(Label(f"{inches(tallest, 2)} high", "climbing"))
        blocks = tallest > MODEL_HEIGHT
        labels.append(Label("blocks sight", "sight") if blocks else Label("conceals", "concealment"))
    if any(part.screens for part in parts):
        labels.append(Label("conceals", "concealment"))
    if any(part.rough for part in parts):
        labels.append(Label("rough", "rough"))
    if any(part.floor for part in parts):
        labels.append(Label("can be stood on", "climbing"))
    if any(part.sheer for part in parts):
        labels.append(Label("cannot be climbed", "climbing"))
    return tuple(labels)


def relic_marker(relic: Relic) -> Marker:
    return Marker(relic.id, Label("Sacred relic", "claim", "relic"), relic.x, relic.y, relic.z, RELIC_RADIUS)
