"""Mortarion's Hammer."""

from typing import Final

from wartable.engine.flow import Flow
from wartable.games.wh40k import durations, objectives, sight
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.declaring import (
    Holder,
    Scope,
    Seen,
    Triggers,
    attacked,
    attacking,
    declare,
    gains,
    having,
    may,
    plus,
    rerolls,
)
from wartable.games.wh40k.abilities.effects import shake_in_step
from wartable.games.wh40k.abilities.facts import OWN_SHOOTING, RANGED, is_a, not_against, with_weapon
from wartable.games.wh40k.abilities.moments import Moment, RoundBegins
from wartable.games.wh40k.abilities.notes import note, noted
from wartable.games.wh40k.abilities.patterns import friendly_aura
from wartable.games.wh40k.abilities.reach import (
    bearers_near,
    is_near_a,
    is_near_terrain,
    visible_objectives,
    visible_terrain,
)
from wartable.games.wh40k.abilities.stratagems import aimed, stratagem, through_terrain
from wartable.games.wh40k.abilities.timings import (
    ABOUT_TO_SHOOT,
    ENEMY_SHOCK_STEP,
    SELECTED_TO_SHOOT,
    end_of,
    start_of,
)
from wartable.games.wh40k.abilities.weighing import charge_harm, shock_worth, value
from wartable.games.wh40k.factions.death_guard.gift import (
    AFFLICTED,
    TARGET_AFFLICTED,
    affliction_worth,
    afflicts,
    is_afflicted,
)
from wartable.games.wh40k.ground.terrain import Area, Site
from wartable.games.wh40k.phases.charge import may_charge
from wartable.games.wh40k.picking import pick_unit
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit

BOMBARDMENT: Final = "miasmic-bombardment"
BLIGHTED_LAND: Final = "blighted-land"
EYESTINGERS: Final = "eyestinger-storm"
MIRE: Final = "stinking-mire"
TENDRILS: Final = "tendrilous-emissions"
VEHICLE: Final = "DEATH GUARD VEHICLE"
BOMBARDED: Final = {"incursion": 1, "strike-force": 2, "onslaught": 3}


def _is_cowering(scope: Scope) -> bool:
    play, target = scope.play, scope.other
    if not target:
        return False
    zone = play.layout.zones[play.half(target.seat)]
    is_at_home = any(play.space.within(model.body, zone) for model in play.models(target))
    return is_at_home and sight.sees(play, scope.model or scope.unit, target)


def _is_spotted(scope: Scope) -> bool:
    lords = bearers_near(scope.play, scope.unit.seat, TENDRILS, scope.unit, 3)
    return any(scope.other and sight.sees(scope.play, lord, scope.other) for lord in lords)


TARGET_AT_HOME: Final = Seen("The target is visible, and in its own deployment zone", _is_cowering)
TARGET_SPOTTED: Final = Seen("A Lord of Virulence within 3″ sees the target", _is_spotted)
BESIDE_A_VEHICLE: Final = Seen(
    "A friendly VEHICLE is within 3″", lambda s: is_near_a(s.play, s.model or s.unit, 3, VEHICLE)
)


def _bombard(play: Play, holder: Holder, moment: Moment) -> Flow[None]:
    seat = holder.seat

    def distant() -> list[Unit]:
        # Another rule's affliction may end before the round does.
        shelled = {effect.target for effect in play.granted(AFFLICTED) if effect.rule == BOMBARDMENT}
        fresh = (enemy for enemy in play.on_table(1 - seat) if enemy.id not in shelled)
        return sorted((e for e in fresh if not play.survey.near(e, 12, seat)), key=lambda e: -value(play, e))

    for _ in range(BOMBARDED[play.setup.armies[seat].size]):
        prompt = "Miasmic Bombardment: which unit is Afflicted this round?"
        if not (enemy := (yield from pick_unit(play, seat, BOMBARDMENT, prompt, distant, decline="No more"))):
            return
        play.grant(AFFLICTED, enemy, durations.ROUND, BOMBARDMENT)
        play.report(BOMBARDMENT, "{} is Afflicted for this round.", enemy, seat=seat)


def _on_blighted_land(play: Play, seat: int, enemy: Unit) -> bool:
    blighted = noted(play, BLIGHTED_LAND, seat)
    return any(area.id in blighted and is_near_terrain(play, enemy, area, 3) for area in play.layout.areas)


def _land_worth(play: Play, unit: Unit, area: Area) -> float:
    def work_out() -> float:
        enemies = play.on_table(1 - unit.seat)
        return sum(affliction_worth(play, e) for e in enemies if is_near_terrain(play, e, area, 3))

    return play.cached((BLIGHTED_LAND, unit.seat, area.id), work_out)


def _stung(play: Play, unit: Unit, site: Site) -> list[Unit]:
    enemies = play.on_table(1 - unit.seat)
    return [
        enemy for enemy in enemies if objectives.in_range(play, enemy, site) and is_afflicted(play, enemy)
    ]


def _swarmed_objectives(play: Play, unit: Unit) -> list[Site]:
    swarmed = [site for site in play.layout.sites if _stung(play, unit, site)]
    return swarmed and [site for site in visible_objectives(play, play.models(unit)) if site in swarmed]


def _sting(play: Play, unit: Unit, site: Site) -> Flow[None]:
    for enemy in _stung(play, unit, site):
        yield from shake_in_step(play, enemy, EYESTINGERS)


def _mire_worth(play: Play, unit: Unit, moment: Moment) -> float:
    chargers = (enemy for enemy in play.survey.near(unit, 12, 1 - unit.seat) if may_charge(play, enemy))
    return max((charge_harm(play, e, unit) - charge_harm(play, e, unit, -2) for e in chargers), default=0.0)


MORTARIONS_HAMMER: Final = declare(
    Triggers(BOMBARDMENT, RoundBegins, _bombard, on="army"),
    # Stratagems
    aimed(
        BLIGHTED_LAND,
        2,
        end_of("movement", turn="own"),
        VEHICLE,
        at=lambda play, unit: visible_terrain(play, unit, 24),
        effect=lambda play, unit, area: note(
            play, BLIGHTED_LAND, unit.seat, area.id, durations.next_turn(unit.seat)
        ),
        worth=_land_worth,
    ),
    afflicts(BLIGHTED_LAND, _on_blighted_land),
    stratagem("drawn-to-despair", 1, ABOUT_TO_SHOOT, "DEATH GUARD"),
    attacking("drawn-to-despair", rerolls("hit"), when=(RANGED, not_against("AIRCRAFT"), TARGET_AT_HOME)),
    aimed(
        EYESTINGERS,
        1,
        ENEMY_SHOCK_STEP,
        VEHICLE,
        at=_swarmed_objectives,
        effect=_sting,
        worth=lambda play, unit, site: sum(shock_worth(play, enemy) for enemy in _stung(play, unit, site)),
    ),
    stratagem("font-of-filth", 1, SELECTED_TO_SHOOT, VEHICLE),
    attacking("font-of-filth", gains("ASSAULT"), when=RANGED),
    through_terrain("relentless-grind", 1, VEHICLE),
    stratagem(MIRE, 1, start_of("charge", turn="enemy"), VEHICLE, worth=_mire_worth),
    attacked(MIRE, plus("charge", -2)),
    # Enhancements
    attacking(
        "bilemaw-blight", plus("range", 12), when=(with_weapon("Plague Wind"), OWN_SHOOTING), bearer=True
    ),
    attacking("eye-of-affliction", gains("IGNORES COVER"), when=(RANGED, TARGET_AFFLICTED)),
    having("shriekworm-familiar", may(permits.FREE + "fire-overwatch")),
    having(TENDRILS, may("lone-operative"), when=(is_a("LORD OF VIRULENCE"), BESIDE_A_VEHICLE), bearer=True),
    friendly_aura(TENDRILS, 3, VEHICLE),
    attacking(TENDRILS, rerolls("wound", "ones"), when=(RANGED, is_a(VEHICLE), TARGET_SPOTTED)),
)
