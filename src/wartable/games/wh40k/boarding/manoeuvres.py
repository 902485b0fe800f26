"""Tactical Manoeuvres."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from wartable.engine.decisions import PASS
from wartable.engine.flow import Choice, Flow, ask
from wartable.games.wh40k import durations, objectives
from wartable.games.wh40k.abilities.announcing import announce
from wartable.games.wh40k.abilities.declaring import Usable, attacking, declare, plus, triggered
from wartable.games.wh40k.abilities.facts import MELEE
from wartable.games.wh40k.abilities.holding import any_has, holds
from wartable.games.wh40k.abilities.moments import Charging, Moment, Moved, OfUnit, PhaseBegins, Verdict
from wartable.games.wh40k.abilities.notes import forget, is_spent, note, noted, spend
from wartable.games.wh40k.abilities.weighing import cost_of_wounds
from wartable.games.wh40k.attacks.aiming import shots_at
from wartable.games.wh40k.attacks.volleys import best_together, harm_of
from wartable.games.wh40k.boarding import markers
from wartable.games.wh40k.boarding.moments import Manoeuvring, Opened
from wartable.games.wh40k.content import RULES
from wartable.games.wh40k.ground.terrain import Site
from wartable.games.wh40k.phases.shooting import shoot
from wartable.games.wh40k.picking import pick_unit
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit

MANOEUVRES: Final = "tactical-manoeuvres"
SECURE: Final = "secure-site"
DEFEND: Final = "set-to-defend"
OVERWATCH: Final = "set-overwatch"
DUG_IN: Final = "dug-in"  # a permit: it may make one in the turn that it is set up
_WATCHED: Final = ("ingress", "normal", "advance", "fall-back")


class Tactic(Choice):
    def __init__(self, unit: Unit, rule: str, site: Site | None = None) -> None:
        label = RULES[rule].name + (f": {site.name}" if site else "")
        super().__init__(f"{rule}:{site.id}" if site else rule, label, rule, RULES[rule].summary)
        self.unit = unit
        self.rule = rule
        self.site = site


def is_ready(play: Play, unit: Unit) -> bool:
    """Leaving aside whether it was set up this turn."""
    return not (unit.shocked or unit.has("advanced", "fell-back") or play.survey.foes(unit))


def _may_manoeuvre(play: Play, unit: Unit) -> bool:
    is_settled = not unit.has("set-up") or any_has(play, unit, DUG_IN)
    return is_settled and not unit.has("picked") and is_ready(play, unit)


def tactics_of(play: Play, unit: Unit) -> Iterator[Tactic]:
    if play.is_a(unit, "BATTLELINE"):
        for site in objectives.sites_of(play, unit):
            objective = play.objective(site.id)
            if objective.holder == unit.seat and not objective.secured:
                yield Tactic(unit, SECURE, site)
    yield Tactic(unit, DEFEND)
    if any(
        p.range for m in play.models(unit) for weapon in play.miniature(m).weapons for p in weapon.profiles
    ):
        yield Tactic(unit, OVERWATCH)


def manoeuvre_step(play: Play) -> Flow[bool]:
    seat = play.state.active
    unit = yield from pick_unit(
        play,
        seat,
        MANOEUVRES,
        "Make a Tactical Manoeuvre? The unit gives up shooting and charging.",
        lambda: (unit for unit in play.on_table(seat) if _may_manoeuvre(play, unit)),
        decline="Go on to shoot",
    )
    if not unit:
        for each in play.on_table(seat):
            each.unmark("picked")
        return False
    unit.mark("picked")
    taken, _ = yield from ask(
        seat,
        MANOEUVRES,
        lambda: f"Which Tactical Manoeuvre does {unit} make?",
        lambda: (*tactics_of(play, unit), Choice(PASS, "None", MANOEUVRES)),
        piece=unit.id,
    )
    if isinstance(taken, Tactic):
        yield from _perform(play, taken)
    return True


def _perform(play: Play, tactic: Tactic) -> Flow[None]:
    unit, name, verdict = tactic.unit, RULES[tactic.rule].name, Verdict(True)
    yield from announce(play, Manoeuvring(unit, verdict))
    if not verdict.passed:
        play.report(MANOEUVRES, "{} fails to {}.", unit, name, seat=unit.seat, tone="bad")
        return
    unit.mark("no-shooting", "no-charge")
    play.cited.append(MANOEUVRES)
    if tactic.site:
        play.grant(SECURE, unit, SECURE)
        note(play, SECURE, unit, tactic.site.id, SECURE)
    else:
        play.grant(tactic.rule, unit, durations.next_turn(unit.seat))
    play.report(tactic.rule, "{} makes a Tactical Manoeuvre: {}.", unit, name, seat=unit.seat)


def _seize(play: Play, unit: Unit, moment: Moment) -> None:
    for site in (objectives.site(play, id) for id in noted(play, SECURE, unit)):
        is_held = play.objective(site.id).holder == unit.seat and objectives.in_range(play, unit, site)
        if is_held and not unit.shocked:
            play.report(SECURE, "{} seizes {}.", unit, site.name, seat=unit.seat)
            markers.secure_for(play, unit.seat, site, markers.SECURED)
        else:
            play.report(SECURE, "{} fails to seize {}.", unit, site.name, seat=unit.seat, tone="bad")
    forget(play, SECURE, unit)
    play.expire(SECURE, unit.id)


def _watchers(play: Play, seat: int, moment: OfUnit) -> Iterator[Unit]:
    enemy = moment.unit
    if enemy.seat == seat or (isinstance(moment, Moved) and moment.kind not in _WATCHED):
        return
    for unit in play.on_table(seat):
        is_watching = holds(play, unit, OVERWATCH) and not is_spent(play, OVERWATCH, seat, unit.id)
        if is_watching and not play.survey.foes(unit) and shots_at(play, unit, enemy, "snap-shooting"):
            yield unit


def _fire(play: Play, unit: Unit, moment: OfUnit) -> Flow[None]:
    spend(play, OVERWATCH, unit.seat, durations.TURN, unit.id)
    yield from shoot(play, unit, snap=True, only=moment.unit, committed=True)


def _fire_worth(play: Play, unit: Unit, moment: OfUnit) -> float:
    shots = best_together(play, shots_at(play, unit, moment.unit, "snap-shooting"))
    return cost_of_wounds(play, moment.unit, sum(harm_of(play, shot) for shot in shots))


_overwatch = partial(
    Usable, rule=OVERWATCH, cost=None, targets=_watchers, effect=_fire, worth=_fire_worth, window="reactions"
)

DEFENDING: Final = attacking(DEFEND, plus("hit", 1), when=MELEE)
TACTICAL_MANOEUVRES: Final = declare(
    triggered(SECURE, PhaseBegins, _seize, on="each", phases=("command",), turn="own"),
    DEFENDING,
    (_overwatch(moment=moment) for moment in (Moved, Charging, Opened)),
)
