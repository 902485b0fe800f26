"""The table rulings that players of Damocles Wars can make."""

from collections.abc import Callable, Mapping
from typing import Final, Literal

from wartable.engine.rulings import TABLE_RULING, RulingKind
from wartable.engine.state import Effect, Ruling
from wartable.games.damocles.combat.removal import lift_party
from wartable.games.damocles.combat.wounds import condition, heal, healable, shed
from wartable.games.damocles.content import SPECIAL
from wartable.games.damocles.display.status import UNTILS
from wartable.games.damocles.ground import face
from wartable.games.damocles.play import Play
from wartable.games.damocles.positions import move_in
from wartable.games.damocles.setting_down import Landing, SetDown
from wartable.games.damocles.state import LOST, SETUP_PHASES, Unit, with_seat
from wartable.games.damocles.units import reshape
from wartable.games.damocles.vocabulary import WORDS
from wartable.table import Pose

_VALUES: Final = ("attack", "defence", "dodge", "toughness", "attacks", "range", "move", "bravery", "save")
_STATUSES: Final = {
    "ready": "ready to activate",
    "activated": "activated for this phase",
    "exhausted": "Exhausted",
    "rested": "not Exhausted",
    "exalted": "Exalted this round",
    "resupplied": "given all its munitions back",
}


def _sides(play: Play) -> Mapping[str, str]:
    return {} if play.state.phase in SETUP_PHASES else {str(seat): play.side(seat) for seat in (0, 1)}


def _units(*where: str, joined: bool = True) -> Callable[[Play], Mapping[str, str]]:
    def targets(play: Play) -> Mapping[str, str]:
        units = [] if play.state.phase in SETUP_PHASES else play.state.units
        return {
            u.id: f"{u} ({play.side(u.seat)})" for u in units if u.where in where and (joined or not u.squad)
        }

    return targets


def _grant(kind: Literal["modifier", "reroll", "ability"]) -> Callable[[Play, Ruling], None]:
    def apply(play: Play, ruling: Ruling) -> None:
        value = 1 if kind == "reroll" else ruling.value
        play.state.effects += (Effect(TABLE_RULING, ruling.target, kind, ruling.name, value, ruling.until),)

    return apply


def _score(play: Play, ruling: Ruling) -> None:
    seat = int(ruling.target)
    play.state.ruled_vp = with_seat(play.state.ruled_vp, seat, play.state.ruled_vp[seat] + ruling.value)


def _set_wounds(play: Play, unit: Unit, wounds: int) -> None:
    """Dead models return only if the living cannot hold that many W."""
    formation, routs = unit.formation, unit.routs
    change = min(max(wounds, 1), play.most_wounds(unit)) - unit.wounds
    if change <= 0:
        shed(play, unit, -change)
    elif change <= healable(play, unit):
        heal(play, unit, change)
    else:
        reshape(play, unit, unit.form, unit.groups, unit.wounds + change)
    unit.formation, unit.routs = formation, min(routs, condition(play, unit))


def _status(play: Play, ruling: Ruling) -> None:
    unit = play.unit(ruling.target)
    if ruling.name in ("ready", "activated"):
        unit.activations, unit.activated = int(ruling.name == "activated"), ruling.name == "activated"
        unit.idle = unit.busy = False
    elif ruling.name in ("exhausted", "rested"):
        unit.exhausted = ruling.name == "exhausted"
    elif ruling.name == "exalted":
        unit.exalted = (play.state.round, *unit.exalted[-1:])
    else:
        unit.shots = ()


def _placing(play: Play, ruling: Ruling) -> tuple[SetDown, Pose]:
    assert ruling.at
    unit = play.unit(ruling.target)
    # It may be put into contact.
    return SetDown(play, unit, Landing(TABLE_RULING, "on the table", (play.table,), -1.0)), Pose(
        *ruling.at, unit.body.facing
    )


def _why_not_at(play: Play, ruling: Ruling) -> str | None:
    placing, pose = _placing(play, ruling)
    return refusal.reason if (refusal := placing.why_not(pose)) else None


def _put(play: Play, ruling: Ruling) -> None:
    placing, pose = _placing(play, ruling)
    unit = placing.unit
    if not unit.wounds:
        _set_wounds(play, unit, play.most_wounds(unit))
    if site := placing.site_at(pose):
        move_in(play, unit, site, placing.floors(site)[0])
    else:
        play.put(unit, (pose.x, pose.y))


def _turn(play: Play, ruling: Ruling) -> None:
    assert ruling.at
    face(play, play.unit(ruling.target), ruling.at)


_ON_TABLE: Final = _units("table")
_ON_A_BASE: Final = _units("table", joined=False)

_KINDS: Final[tuple[RulingKind[Play], ...]] = (
    RulingKind(
        id="modifier",
        label="Modify a unit's value",
        text="{target}: {name} {value:+}, {until}.",
        targets=_ON_TABLE,
        names={name: WORDS.values[name].label for name in _VALUES},
        untils=UNTILS,
        values=(-6, 1, 6),
        apply=_grant("modifier"),
    ),
    RulingKind(
        id="reroll",
        label="Grant a re-roll",
        text="{target}: {name}, {until}.",
        targets=_ON_TABLE,
        names={name: term.label for name, term in WORDS.rerolls.items()},
        untils=UNTILS,
        apply=_grant("reroll"),
    ),
    RulingKind(
        id="ability",
        label="Grant a special rule",
        text="{target} has {name}, with an X of {value}, {until}.",
        targets=_ON_TABLE,
        names={id: rule.name for id, rule in SPECIAL.items() if not rule.is_skill},
        untils=UNTILS,
        values=(1, 1, 6),
        apply=_grant("ability"),
    ),
    RulingKind(
        id="score",
        label="Add or take away VP",
        text="{target} has {value:+} VP.",
        targets=_sides,
        values=(-10, 1, 10),
        apply=_score,
    ),
    RulingKind(
        id="wounds",
        label="Wound or heal",
        text="{target} has {value:+} W, down to 1 at least.",
        targets=_ON_TABLE,
        values=(-60, -1, 60),
        apply=lambda play, ruling: _set_wounds(
            play, unit := play.unit(ruling.target), unit.wounds + ruling.value
        ),
        waits=True,
    ),
    RulingKind(
        id="status",
        label="Set a status",
        text="{target} is {name}.",
        targets=_ON_TABLE,
        names=_STATUSES,
        apply=_status,
        waits=True,
    ),
    RulingKind(
        id="move",
        label="Move a unit",
        text="{target} is moved.",
        targets=_ON_A_BASE,
        why_not_at=_why_not_at,
        apply=_put,
        waits=True,
    ),
    RulingKind(
        id="turn",
        label="Turn a unit towards a place",
        text="{target} is turned.",
        targets=_ON_A_BASE,
        why_not_at=lambda *_: None,
        apply=_turn,
        waits=True,
    ),
    RulingKind(
        id="remove",
        label="Remove a unit",
        text="{target} is removed.",
        targets=_ON_TABLE,
        apply=lambda play, ruling: lift_party(play, play.unit(ruling.target), "destroyed"),
        waits=True,
    ),
    RulingKind(
        id="return",
        label="Put a unit on the table",
        text="{target} is put on the table.",
        targets=_units(*LOST, "reserve", joined=False),
        why_not_at=_why_not_at,
        apply=_put,
        waits=True,
    ),
)
KINDS: Final = {kind.id: kind for kind in _KINDS}
