"""The table rulings that players of Dead Gods can make."""

from collections.abc import Callable, Mapping
from typing import Final, Literal

from wartable.engine.rulings import TABLE_RULING, RulingKind
from wartable.engine.state import Effect, Ruling
from wartable.games.deadgods.abilities import ABILITIES
from wartable.games.deadgods.content import RULES
from wartable.games.deadgods.play import Play
from wartable.games.deadgods.state import RELICS_TO_WIN
from wartable.games.deadgods.travel import NO_FOOTING, mover_for
from wartable.games.deadgods.victory import set_score
from wartable.games.deadgods.wounds import let_go
from wartable.table import Footing

_ROLLS: Final = {
    "activation": "activation",
    "melee": "Battle",
    "shooting": "Fire",
    "defence": "Defence",
    "claim": "claim",
}
_UNTILS: Final = {
    "round": "until the round ends",
    "activation": "until it next ends an activation",
    "game": "for the rest of the game",
}


def describe_effect(effect: Effect) -> str:
    if effect.kind == "ability":
        return f"{RULES[effect.name].name} {_UNTILS[effect.until]}"
    change = f"{effect.value:+} on" if effect.kind == "modifier" else "Re-rolls"
    return f"{change} {_ROLLS[effect.name]} rolls {_UNTILS[effect.until]}"


def _sides(play: Play) -> Mapping[str, str]:
    return {str(seat): play.side(seat) for seat in (0, 1)} if play.state.phase == "battle" else {}


def _models(*where: str) -> Callable[[Play], Mapping[str, str]]:
    def targets(play: Play) -> Mapping[str, str]:
        models = play.state.models if play.state.phase == "battle" else []
        return {m.id: f"{m} ({play.side(m.seat)})" for m in models if m.where in where}

    return targets


def _set(field: str, value: Callable[[Ruling], object]) -> Callable[[Play, Ruling], None]:
    return lambda play, ruling: setattr(play.model(ruling.target), field, value(ruling))


def _grant(kind: Literal["modifier", "reroll", "ability"]) -> Callable[[Play, Ruling], None]:
    def apply(play: Play, ruling: Ruling) -> None:
        value = ruling.value if kind == "modifier" else 1
        play.state.effects += (Effect(TABLE_RULING, ruling.target, kind, ruling.name, value, ruling.until),)

    return apply


def _why_not_at(play: Play, ruling: Ruling) -> str | None:
    assert ruling.at
    footing = mover_for(play, play.model(ruling.target)).footing(ruling.at)
    return NO_FOOTING[footing].reason if isinstance(footing, Footing) else None


def _put(play: Play, ruling: Ruling) -> None:
    assert ruling.at
    model = play.model(ruling.target)
    play.put(model, ruling.at, mover_for(play, model).footing(ruling.at))


def _remove(play: Play, ruling: Ruling) -> None:
    let_go(play, model := play.model(ruling.target))
    play.lift(model)


_ON_TABLE: Final = _models("table")

_KINDS: Final[tuple[RulingKind[Play], ...]] = (
    RulingKind(
        id="modifier",
        label="Modify a model's rolls",
        text="{target} has {value:+} on {name} rolls {until}.",
        targets=_ON_TABLE,
        names=_ROLLS,
        untils=_UNTILS,
        values=(-6, -1, 6),
        apply=_grant("modifier"),
    ),
    RulingKind(
        id="reroll",
        label="Grant free re-rolls",
        text="{target} may re-roll {name} rolls {until}.",
        targets=_ON_TABLE,
        names=_ROLLS,
        untils=_UNTILS,
        apply=_grant("reroll"),
    ),
    RulingKind(
        id="ability",
        label="Grant a special rule",
        text="{target} has {name} {until}.",
        targets=_ON_TABLE,
        names={rule: RULES[rule].name for rule in ABILITIES.rules},
        untils=_UNTILS,
        apply=_grant("ability"),
    ),
    RulingKind(
        id="momentum",
        label="Set Momentum",
        text="{target} now has {value} Momentum.",
        targets=_ON_TABLE,
        values=(0, 1, 12),
        apply=_set("momentum", lambda ruling: ruling.value),
    ),
    RulingKind(
        id="score",
        label="Set a score",
        text="{target} now has a score of {value}.",
        targets=_sides,
        values=(0, 1, RELICS_TO_WIN),
        apply=lambda play, ruling: set_score(play, int(ruling.target), ruling.value),
    ),
    RulingKind(
        id="wounds",
        label="Wound or heal",
        text="{target} now has a wound count of {value}.",
        targets=_ON_TABLE,
        values=(0, 1, 12),
        apply=_set("wounds", lambda ruling: ruling.value),
        waits=True,
    ),
    RulingKind(
        id="status",
        label="Mark as activated or not",
        text="{target} is {name}.",
        targets=_ON_TABLE,
        names={"ready": "ready to activate", "activated": "activated"},
        apply=_set("activated", lambda ruling: ruling.name == "activated"),
        waits=True,
    ),
    RulingKind(
        id="move",
        label="Move a model",
        text="{target} is moved.",
        targets=_ON_TABLE,
        why_not_at=_why_not_at,
        apply=_put,
        waits=True,
    ),
    RulingKind(
        id="remove",
        label="Remove a model",
        text="{target} is removed.",
        targets=_ON_TABLE,
        apply=_remove,
        waits=True,
    ),
    RulingKind(
        id="return",
        label="Return a model",
        text="{target} returns to the table.",
        targets=_models("fallen", "scored"),
        why_not_at=_why_not_at,
        apply=_put,
        waits=True,
    ),
)
KINDS: Final = {kind.id: kind for kind in _KINDS}
