"""Death Lord's Chosen."""

from typing import Final

from wartable.dice import Dice
from wartable.engine.events import Die
from wartable.engine.flow import Flow, roll
from wartable.games.wh40k import durations, objectives
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.declaring import (
    Holder,
    Triggers,
    attacking,
    declare,
    gains,
    having,
    may,
    plus,
    rerolls,
    triggered,
)
from wartable.games.wh40k.abilities.effects import shake, successes
from wartable.games.wh40k.abilities.facts import LEADING, MELEE, RANGED, not_against
from wartable.games.wh40k.abilities.moments import Commanding, Moment, PhaseBegins
from wartable.games.wh40k.abilities.notes import note
from wartable.games.wh40k.abilities.reach import foes, visible_objectives
from wartable.games.wh40k.abilities.stratagems import aimed, fights_on_death, is_unengaged, stratagem
from wartable.games.wh40k.abilities.timings import (
    AFTER_CHARGING,
    END_OF_ENEMY_TURN,
    SELECTED_TO_FIGHT,
    SELECTED_TO_SHOOT,
    YOUR_COMMAND,
    start_of,
)
from wartable.games.wh40k.abilities.weighing import cost_of_wounds, value
from wartable.games.wh40k.deaths import suffer
from wartable.games.wh40k.factions.death_guard.gift import (
    affliction_worth,
    afflicts_at_objectives,
    is_afflicted,
    spreading,
)
from wartable.games.wh40k.ground.terrain import Site
from wartable.games.wh40k.morale import is_below_half
from wartable.games.wh40k.moves import lift
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import ROUNDS, Unit

VECTORS: Final = "deadly-vectors"
BLOOMING: Final = "blooming-pestilence"
IMPACT: Final = "sickening-impact"
SIGNAL: Final = "signal-pox"
FACE: Final = "face-of-death"
WARPROT: Final = "warprot-talisman"


def _sicken(play: Play, holder: Holder, moment: Moment) -> Flow[None]:
    for enemy in [enemy for enemy in play.units(1 - holder.seat) if is_afflicted(play, enemy)]:
        if not play.living(enemy):
            continue
        most = 7 if is_below_half(play, enemy) else 6
        faces = yield from roll(holder.seat, VECTORS, f"Deadly Vectors on {enemy}: {most} or less", 2)
        sickens = sum(faces) <= most
        text = "{} sickens." if sickens else "{} holds out."
        play.report(VECTORS, text, enemy, seat=holder.seat, dice=tuple(Die(face, sickens) for face in faces))
        if sickens:
            yield from suffer(play, enemy, Dice.parse("D3"), VECTORS)


def _slam(play: Play, unit: Unit, foe: Unit) -> Flow[None]:
    hits = yield from successes(play, unit.seat, IMPACT, sum(play.survey.engaged(unit, foe)), 2)
    yield from suffer(play, foe, min(6, hits), IMPACT, unit)


def _impact_worth(play: Play, unit: Unit, foe: Unit) -> float:
    return cost_of_wounds(play, foe, min(6, sum(play.survey.engaged(unit, foe)) * 5 / 6))


def _signalled(play: Play, unit: Unit) -> list[Site]:
    lords = [model for model in play.living(unit) if "LORD OF VIRULENCE" in play.miniature(model).keywords]
    return visible_objectives(play, lords, 30)


def _signal_worth(play: Play, unit: Unit, site: Site) -> float:
    enemies = play.on_table(1 - unit.seat)
    return sum(affliction_worth(play, enemy) for enemy in enemies if objectives.in_range(play, enemy, site))


def _unmask(play: Play, unit: Unit, moment: Moment) -> Flow[None]:
    for foe in foes(play, unit):
        yield from shake(play, foe, FACE)


def _vanish(play: Play, unit: Unit, moment: Moment) -> None:
    lift(play, unit)
    play.report(WARPROT, "{} goes into reserves.", unit, seat=unit.seat)


def _vanishing_worth(play: Play, unit: Unit, moment: Moment) -> float:
    """Only for a unit that has nothing to do where it stands."""
    is_posted = any(objectives.in_range(play, unit, site) for site in play.layout.sites)
    is_idle = not is_posted and not play.survey.near(unit, 18, 1 - unit.seat)
    return value(play, unit) / 4 if is_idle and play.state.round < ROUNDS else 0.0


DEATH_LORDS_CHOSEN: Final = declare(
    Triggers(VECTORS, Commanding, _sicken, on="army", turn="enemy"),
    # Stratagems
    stratagem(
        BLOOMING, 1, start_of(), "TERMINATOR", worth=lambda play, unit, _: spreading(play, BLOOMING, [unit])
    ),
    having(BLOOMING, plus("contagion", 3)),
    stratagem("grim-reapers", 1, SELECTED_TO_FIGHT, "TERMINATOR"),
    attacking("grim-reapers", rerolls("hit"), when=(MELEE, not_against("MONSTER", "VEHICLE"))),
    stratagem("mortarions-teachings", 1, SELECTED_TO_SHOOT, "TERMINATOR"),
    attacking("mortarions-teachings", gains("ASSAULT"), gains("HEAVY"), when=RANGED),
    aimed(IMPACT, 1, AFTER_CHARGING, "TERMINATOR", at=foes, effect=_slam, worth=_impact_worth),
    aimed(
        SIGNAL,
        1,
        YOUR_COMMAND,
        "LORD OF VIRULENCE",
        at=_signalled,
        effect=lambda play, unit, site: note(
            play, SIGNAL, unit.seat, site.id, durations.next_turn(unit.seat)
        ),
        worth=_signal_worth,
    ),
    afflicts_at_objectives(SIGNAL),
    fights_on_death("undying-spite", 1, 4, "TERMINATOR"),
    # Enhancements
    triggered(FACE, PhaseBegins, _unmask, on="each", phases=("fight",)),
    having("helm-of-the-fly-king", may(permits.SHOT_ONLY_WITHIN, 18), when=LEADING),
    having("vile-vigour", plus("move", 1), rerolls("advance"), when=LEADING),
    stratagem(
        WARPROT, None, END_OF_ENEMY_TURN, is_unengaged, effect=_vanish, worth=_vanishing_worth, once=True
    ),
)
