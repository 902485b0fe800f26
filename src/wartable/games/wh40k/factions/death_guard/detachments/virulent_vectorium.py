"""Virulent Vectorium."""

from functools import partial
from typing import Final

from wartable.engine.flow import Flow
from wartable.games.wh40k import durations, objectives
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.declaring import (
    Holder,
    Seen,
    Triggers,
    attacked,
    attacking,
    declare,
    gains,
    having,
    may,
    needs,
    plus,
    rerolls,
    when_allocated,
)
from wartable.games.wh40k.abilities.effects import successes, wounds_lost
from wartable.games.wh40k.abilities.facts import MELEE, RANGED, against
from wartable.games.wh40k.abilities.holding import ability
from wartable.games.wh40k.abilities.moments import Fell, Moment, PhaseEnds
from wartable.games.wh40k.abilities.notes import note
from wartable.games.wh40k.abilities.reach import visible_enemies
from wartable.games.wh40k.abilities.stratagems import aimed, inflicts, is_warlord, stratagem
from wartable.games.wh40k.abilities.timings import (
    ABOUT_TO_SHOOT,
    MODEL_DESTROYED,
    TARGETED,
    YOUR_COMMAND,
    start_of,
)
from wartable.games.wh40k.abilities.weighing import cost_of_wounds, curse_worth
from wartable.games.wh40k.attacks.wounds import wound_worth
from wartable.games.wh40k.deaths import DEMISE_RANGE, suffer
from wartable.games.wh40k.factions.death_guard.gift import (
    AFFLICTED,
    TARGET_AFFLICTED,
    affliction_worth,
    afflicts_at_objectives,
    spreading,
)
from wartable.games.wh40k.keywords import is_big
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.returning import heal_model
from wartable.games.wh40k.state import Model, Unit

WORLDBLIGHT: Final = "worldblight"
LEECHSPORE: Final = "leechspore-eruption"
PLAGUESURGE: Final = "plaguesurge"
DETONATION: Final = "putrid-detonation"
GENEROSITY: Final = "overwhelming-generosity"

ON_OWN_OBJECTIVE: Final = Seen(
    "The attacker is in range of an objective that it controls",
    lambda s: any(
        objectives.in_range(s.play, s.unit, site) for site in objectives.held_by(s.play, s.unit.seat)
    ),
)


def _blight(play: Play, holder: Holder, moment: Moment) -> None:
    guard = [unit for unit in play.on_table(holder.seat) if play.is_a(unit, "DEATH GUARD")]
    for site in objectives.held_by(play, holder.seat):
        if any(objectives.is_controlling(play, unit, site) for unit in guard):
            objectives.secure(play, site, WORLDBLIGHT)
            note(play, WORLDBLIGHT, holder.seat, site.id, objectives.until_lost(site))


def _leech(play: Play, unit: Unit, enemy: Unit) -> Model | None:
    """The most hurt of its models that are within 3″."""
    able = (m for m in play.living(unit) if play.is_hurt(m) and play.survey.within(m, enemy, 3))
    return max(able, key=partial(wounds_lost, play), default=None)


def _hosts(play: Play, unit: Unit) -> list[Unit]:
    return [enemy for enemy in play.survey.near(unit, 3, 1 - unit.seat) if _leech(play, unit, enemy)]


def _erupt(play: Play, unit: Unit, enemy: Unit) -> Flow[None]:
    if model := _leech(play, unit, enemy):
        drained = min(6, (yield from successes(play, unit.seat, LEECHSPORE, wounds_lost(play, model), 5)))
        heal_model(play, model, drained, LEECHSPORE)
        yield from suffer(play, enemy, drained, LEECHSPORE, unit)


def _eruption_worth(play: Play, unit: Unit, enemy: Unit) -> float:
    if not (model := _leech(play, unit, enemy)):
        return 0.0
    drained = wounds_lost(play, model) / 3
    return cost_of_wounds(play, enemy, drained) + drained * wound_worth(play, model)


def _surge(play: Play, unit: Unit, moment: Moment) -> None:
    for each in play.units(unit.seat):
        play.grant(PLAGUESURGE, each, durations.next_turn(unit.seat))


def _could_explode(play: Play, unit: Unit, moment: Fell) -> object:
    is_a_big_one = is_big(play.miniature(moment.model).keywords)
    return unit.place == "table" and is_a_big_one and ability(play, moment.model, "deadly-demise")


def _detonate(play: Play, unit: Unit, moment: Fell) -> None:
    play.grant(DETONATION, moment.model)
    for enemy in play.survey.near(moment.model, DEMISE_RANGE, 1 - unit.seat):
        play.grant(AFFLICTED, enemy, durations.next_turn(unit.seat), DETONATION)


def _detonation_worth(play: Play, unit: Unit, moment: Fell) -> float:
    demise = ability(play, moment.model, "deadly-demise")
    wounds = demise.x.mean if demise and demise.x else 0
    friends, enemies = (play.survey.near(moment.model, DEMISE_RANGE, s) for s in (unit.seat, 1 - unit.seat))
    gain = sum(cost_of_wounds(play, enemy, wounds) + affliction_worth(play, enemy) for enemy in enemies)
    return max(0.0, gain - sum(cost_of_wounds(play, friend, wounds) for friend in friends))


VIRULENT_VECTORIUM: Final = declare(
    Triggers(WORLDBLIGHT, PhaseEnds, _blight, on="army", phases=("command",), turn="own"),
    afflicts_at_objectives(WORLDBLIGHT),
    # Stratagems
    stratagem("creeping-blight", 1, ABOUT_TO_SHOOT, "DEATH GUARD INFANTRY"),
    attacking("creeping-blight", rerolls("hit"), rerolls("wound"), when=(RANGED, TARGET_AFFLICTED)),
    stratagem("disgustingly-resilient", 2, TARGETED, "DEATH GUARD"),
    attacked("disgustingly-resilient", when_allocated(plus("damage", -1))),
    aimed(LEECHSPORE, 1, YOUR_COMMAND, "DEATH GUARD", at=_hosts, effect=_erupt, worth=_eruption_worth),
    aimed(
        GENEROSITY,
        1,
        start_of("shooting", turn="own"),
        "DEATH GUARD CHARACTER",
        at=visible_enemies,
        effect=inflicts(GENEROSITY),
        worth=lambda play, unit, enemy: curse_worth(play, enemy, GENEROSITY),
    ),
    attacked(GENEROSITY, rerolls("attacks"), when=(RANGED, against("DEATH GUARD"))),
    stratagem(
        PLAGUESURGE,
        2,
        YOUR_COMMAND,
        "DEATH GUARD",
        is_warlord,
        effect=_surge,
        worth=lambda play, unit, _: spreading(play, PLAGUESURGE, play.on_table(unit.seat), lasting=True),
    ),
    having(PLAGUESURGE, plus("contagion", 3)),
    stratagem(
        DETONATION,
        1,
        MODEL_DESTROYED,
        "DEATH GUARD",
        only=_could_explode,
        effect=_detonate,
        worth=_detonation_worth,
    ),
    having(DETONATION, may(permits.AUTOMATIC_DEMISE), bearer=True),
    # Enhancements
    attacking("arch-contaminator", rerolls("wound"), when=ON_OWN_OBJECTIVE),
    attacking("daemon-weapon-of-nurgle", needs("critical-hit", 5), when=MELEE, bearer=True),
    attacking(
        "furnace-of-plagues",
        plus("strength", 1),
        plus("attacks", 1),
        gains("DEVASTATING WOUNDS"),
        when=MELEE,
        bearer=True,
    ),
    having("revolting-regeneration", needs("feel-no-pain", 5), bearer=True),
)
