"""Shamblerot Vectorium."""

from functools import partial
from typing import Final

from wartable.engine.flow import Flow
from wartable.games.wh40k import durations, reserves, sight
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.announcing import may_target
from wartable.games.wh40k.abilities.declaring import (
    Holder,
    Triggers,
    attacking,
    declare,
    having,
    may,
    plus,
    triggered,
)
from wartable.games.wh40k.abilities.effects import (
    living_bodyguards,
    random_value,
    return_bodyguards,
    shake,
    slay_bodyguards,
    successes,
    summon,
)
from wartable.games.wh40k.abilities.facts import LEADING, MELEE, is_a, model_is, with_weapon
from wartable.games.wh40k.abilities.moments import Attacked, Commanding, Moment, Targeted, Wounded
from wartable.games.wh40k.abilities.notes import forget, note, noted
from wartable.games.wh40k.abilities.reach import bearers, foes
from wartable.games.wh40k.abilities.stratagems import (
    aimed,
    inflicts,
    is_engaged,
    is_unattached,
    pick_aim,
    stratagem,
)
from wartable.games.wh40k.abilities.timings import (
    AFTER_CHARGING,
    DESTROYED_IN_FIGHT,
    SELECTED_TO_ARRIVE,
    TARGETED_BY_GUNS,
    TARGETED_IN_MELEE,
    YOUR_COMMAND,
    anywhere,
)
from wartable.games.wh40k.abilities.weighing import OBJECTIVE, cost_of_wounds, harm, shock_worth, value
from wartable.games.wh40k.attacks.changes import modified, on
from wartable.games.wh40k.attacks.dice import Throws
from wartable.games.wh40k.deaths import bury, suffer
from wartable.games.wh40k.factions.death_guard.gift import AFFLICTED, affliction_worth
from wartable.games.wh40k.keywords import is_big
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import ROUNDS, Unit

HORDE: Final = "numberless-horde"
GRIP: Final = "grip-of-the-walking-pox"
HIDDEN: Final = "hidden-amongst-the-dead"
WALL: Final = "shambling-wall"
HORROR: Final = "shock-and-horror"
SMEARED: Final = "smeared-with-filth"
SYPHON: Final = "sorrowsyphon"
LAST_WAVE: Final = {"incursion": 3, "strike-force": 4, "onslaught": 5}  # the first is in round 2

LEADING_POXWALKERS: Final = (LEADING, is_a("POXWALKERS"))


def _rise(play: Play, holder: Holder, moment: Moment) -> None:
    army = play.setup.armies[holder.seat]
    for place, recruit in enumerate(army.recruits):
        if recruit.summoned and 2 <= play.state.round <= LAST_WAVE[army.size]:
            summon(play, holder.seat, place, HORDE)


def _gripping(play: Play, holder: Holder, moment: Attacked) -> list[Unit]:
    return [target for target in moment.targets if target.seat == holder.seat and noted(play, GRIP, target)]


def _grip(play: Play, holder: Holder, moment: Attacked) -> Flow[None]:
    attacker = moment.unit
    for unit in _gripping(play, holder, moment):
        forget(play, GRIP, unit)
        lost = sum(len(each.slain) for each in moment.harms if each.unit is unit)
        if wounds := (yield from successes(play, unit.seat, GRIP, lost, 6)):
            dealt = yield from suffer(play, attacker, wounds, GRIP, unit)
            yield from return_bodyguards(
                play, unit, sum(not is_big(play.miniature(m).keywords) for m in dealt.slain), GRIP
            )


def _grip_worth(play: Play, unit: Unit, moment: Targeted) -> float:
    lost = harm(play, moment.unit, unit, melee=True) / max(1, cost_of_wounds(play, unit, 1))
    return cost_of_wounds(play, moment.unit, lost / 6)


def _hiding_worth(play: Play, unit: Unit, moment: Moment) -> float:
    """If it could come up on an objective that lies open."""
    enemies = [model for enemy in play.on_table(1 - unit.seat) for model in play.models(enemy)]
    wanted = (site for site in play.layout.sites if play.objective(site.id).holder != unit.seat)
    is_open = any(
        all(play.space.to_point(m.body, site.at) > reserves.FROM_ENEMIES for m in enemies) for site in wanted
    )
    return OBJECTIVE if is_open else 0


def _shields(play: Play, unit: Unit, moment: Targeted) -> list[Unit]:
    near = (other for other in play.survey.near(unit, 3, unit.seat) if other is not unit)
    able = (other for other in near if play.is_a(other, "POXWALKERS") and may_target(play, other))
    return [other for other in able if sight.sees(play, unit, other) and sight.sees(play, moment.unit, other)]


def _raise_wall(play: Play, unit: Unit, moment: Targeted) -> Flow[None]:
    shields = partial(_shields, play, unit, moment)
    if shield := (yield from pick_aim(play, unit.seat, WALL, shields, partial(value, play))):
        play.state.sides[unit.seat].used += ((WALL, shield.id),)
        play.grant(WALL, unit)
        note(play, WALL, unit, shield.id)


def _wall_worth(play: Play, unit: Unit, moment: Targeted) -> float:
    cost = min(harm(play, moment.unit, shield, melee=False) for shield in _shields(play, unit, moment))
    return max(0.0, harm(play, moment.unit, unit, melee=False) - cost) / len(moment.targets)


def _soak(play: Play, unit: Unit, moment: Wounded) -> Flow[None]:
    damage = Throws(play, moment.by, WALL, f"{moment.by} rolls damage")
    for shield in map(play.unit, noted(play, WALL, unit)):
        shooters = (s.model for s in moment.shots if play.survey.within(s.model, shield, s.profile.range))
        if is_engaged(play, shield) or not any(sight.sees(play, model, shield) for model in shooters):
            return
        slain, standing = 0, len(living_bodyguards(play, shield))
        while moment.pending.wounds and slain < standing:
            moment.pending.wounds -= 1
            slain += modified(
                (yield from damage.value(moment.attack.damage)), on("damage", moment.attack.changes)
            )
        yield from slay_bodyguards(play, shield, WALL, slain, moment.by)


def _horrify(play: Play, unit: Unit, moment: Moment) -> Flow[None]:
    for foe in foes(play, unit):
        yield from shake(play, foe, HORROR, -1)


def _note_attacker(play: Play, holder: Holder, moment: Targeted) -> None:
    for target in moment.targets:
        if target.seat == holder.seat and play.is_a(target, "POXWALKERS"):
            note(play, SMEARED, target, moment.unit.id)


def _attackers(play: Play, unit: Unit) -> list[Unit]:
    return [enemy for enemy in map(play.unit, noted(play, SMEARED, unit)) if play.living(enemy)]


def _smear_worth(play: Play, unit: Unit, enemy: Unit) -> float:
    """For about half of the rounds that are left."""
    return affliction_worth(play, enemy) * max(1, (ROUNDS - play.state.round) / 2)


def _syphon(play: Play, unit: Unit, moment: Attacked) -> Flow[None]:
    shots = (shot for strike in moment.strikes for shot in strike.shots if shot.name(play) == "Plague Wind")
    if play.is_a(unit, "POXWALKERS") and any(shot.model in bearers(play, unit, SYPHON) for shot in shots):
        yield from slay_bodyguards(play, unit, SYPHON, (yield from random_value(play, unit, SYPHON, "D3")))
        yield from bury(play)


SHAMBLEROT_VECTORIUM: Final = declare(
    Triggers(HORDE, Commanding, _rise, on="army", turn="own"),
    # Stratagems
    stratagem("gnawing-hunger", 1, anywhere(YOUR_COMMAND), "POXWALKERS", until=durations.TURN),
    having("gnawing-hunger", plus("move", 1)),
    attacking("gnawing-hunger", plus("attacks", 1), plus("strength", 1), when=MELEE),
    stratagem(
        GRIP,
        1,
        TARGETED_IN_MELEE,
        "POXWALKERS",
        effect=lambda play, unit, moment: note(play, GRIP, unit, moment.unit.id),
        worth=_grip_worth,
    ),
    Triggers(GRIP, Attacked, _grip, on="army", phases=("fight",), only=_gripping),
    stratagem(
        HIDDEN, 1, SELECTED_TO_ARRIVE, "POXWALKERS", is_unattached, reserves.may_arrive, worth=_hiding_worth
    ),
    having(HIDDEN, may("deep-strike")),
    stratagem(WALL, 1, TARGETED_BY_GUNS, "DEATH GUARD", only=_shields, effect=_raise_wall, worth=_wall_worth),
    triggered(WALL, Wounded, _soak),
    stratagem(
        HORROR,
        1,
        AFTER_CHARGING,
        "DEATH GUARD",
        effect=_horrify,
        worth=lambda play, unit, _: sum(shock_worth(play, foe, -1) for foe in foes(play, unit)),
    ),
    Triggers(SMEARED, Targeted, _note_attacker, on="army", phases=("fight",)),
    aimed(
        SMEARED,
        1,
        DESTROYED_IN_FIGHT,
        "POXWALKERS",
        at=_attackers,
        effect=inflicts(SMEARED, AFFLICTED, until=durations.BATTLE),
        worth=_smear_worth,
    ),
    # Enhancements
    having("lord-of-the-walking-pox", may(permits.ARRIVE_EARLY, 3), when=LEADING_POXWALKERS),
    attacking(SYPHON, plus("damage", 1), when=(*LEADING_POXWALKERS, with_weapon("Plague Wind")), bearer=True),
    triggered(SYPHON, Attacked, _syphon),
    having("talisman-of-burgeoning", plus("toughness", 1), when=(LEADING, model_is("POXWALKERS"))),
    having(
        "witherbone-pipes",
        plus("control", 1),
        plus("battle-shock", 1),
        plus("leadership-roll", 1),
        when=LEADING_POXWALKERS,
    ),
)
