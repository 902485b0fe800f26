"""What a place, a hatchway or a Tactical Manoeuvre is worth to a unit, in points."""

from collections.abc import Sequence
from typing import Final

import numpy as np
from msgspec.structs import replace

from wartable.games.wh40k import objectives
from wartable.games.wh40k.abilities.moments import Moment
from wartable.games.wh40k.abilities.weighing import its_attacks
from wartable.games.wh40k.boarding import hatchways, manoeuvres
from wartable.games.wh40k.boarding.ship import ship, survey
from wartable.games.wh40k.boarding.tactics.routes import walks
from wartable.games.wh40k.phases import charge
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import ROUNDS, Unit
from wartable.games.wh40k.tactics.exchanges import ATTENTION, NEXT_TURN, charging, guns, left_of, melee_gain
from wartable.games.wh40k.tactics.ground import APPROACH, holding_gain, pace, stake
from wartable.games.wh40k.tactics.targets import charge_worth
from wartable.games.wh40k.tactics.worth import melee_worth
from wartable.table import Body
from wartable.table.kernels import Floats

# Of a volley's worth, by how its target is seen: now, and after the enemy has moved.
_BY_VIEW: Final = np.array([0.0, 0.6, 1.0])
_BY_VIEW_LATER: Final = np.array([0.25, 0.7, 1.0])
FRONTAGE: Final = 0.7  # the share of a squad that can bring its weapons to bear in a corridor
LIKELY: Final = 0.5  # that an enemy who could come for a unit does
HOLDING: Final = 0.15  # of a marker's worth, for standing where the unit can keep an enemy's door shut
FAR: Final = 99.0


def bodies_of(play: Play, unit: Unit) -> list[Body]:
    return [model.body for model in play.models(unit)]


def _to_sites(play: Play, unit: Unit) -> Floats:
    def work_out() -> Floats:
        goals = [site.at for site in play.layout.sites]
        found: Floats = walks(ship(play), bodies_of(play, unit), goals).min(axis=0)
        return found

    return play.cached(("to-sites", unit.id), work_out)


def _ground(play: Play, unit: Unit, bodies: Sequence[Body], may_open: bool) -> tuple[Floats, Floats]:
    """For standing on a marker, and for being on the way to one."""
    deck, sites = ship(play), play.layout.sites
    away = np.minimum(walks(deck, bodies, [site.at for site in sites], may_open), FAR)
    own = _to_sites(play, unit) if unit.place == "table" else away.min(axis=0)
    others = [_to_sites(play, each) for each in play.on_table(unit.seat) if each is not unit]
    turns = np.maximum(away - 2, 0) / (pace(play, unit) + 2)
    turns_left = ROUNDS - play.state.round
    now, later = np.zeros(len(bodies)), np.zeros(len(bodies))
    for n, site in enumerate(sites):
        gain, rivals = holding_gain(play, unit, site), sum(each[n] < own[n] for each in others)
        is_there = [
            inches < 3 and deck.in_range(body, site) for body, inches in zip(bodies, away[:, n], strict=True)
        ]
        now = np.maximum(now, gain * np.array(is_there))
        hope = np.where(turns[:, n] <= turns_left, APPROACH, APPROACH / 10)
        later = np.maximum(later, hope * gain * 0.65**rivals * 0.6 ** turns[:, n])
    return now, later


def _exchanges(play: Play, unit: Unit, bodies: Sequence[Body], attacks: bool) -> Floats:
    deck, found, state = ship(play), survey(play), play.state
    eyes, step = found.posed(unit, bodies), pace(play, unit)
    shots, blows, later, danger = (np.zeros(len(bodies)) for _ in range(4))
    for enemy in play.on_table(1 - unit.seat):
        theirs = bodies_of(play, enemy)
        gaps = walks(deck, bodies, [body.at for body in theirs]).min(axis=1)
        gaps = np.clip(gaps - bodies[0].radius - theirs[0].radius, 0, FAR)
        views = found.views(eyes, found.of(enemy), without=unit).max(axis=1).astype(int)
        gain, closer = melee_gain(play, unit, enemy), np.maximum(gaps - pace(play, enemy), 0)
        blows = np.maximum(blows, charging(gaps) * gain * (views > 0))
        best = max(gain, float(guns(play, unit, enemy, np.zeros(1))[0]) / 2)
        later = np.maximum(later, best * 0.5 ** (gaps / (step + 4)))
        if not found.foes(enemy):
            shots = np.maximum(shots, guns(play, unit, enemy, gaps + 1) * _BY_VIEW[views])
            threat = guns(play, enemy, unit, closer) + charging(closer) * max(
                0, melee_gain(play, enemy, unit)
            )
            danger += threat * _BY_VIEW_LATER[views]
    worth: Floats = FRONTAGE * attacks * (shots + blows)
    if state.round < ROUNDS:
        worth += NEXT_TURN * later
    if state.round < ROUNDS or unit.seat == state.first:
        worth -= np.minimum(ATTENTION * danger, left_of(play, unit) / 2)
    return worth


def _holding(play: Play, unit: Unit, bodies: Sequence[Body]) -> Floats:
    """1 beside a closed hatchway that an enemy is coming up to."""
    deck, found = ship(play), np.zeros(len(bodies))
    enemies = [body for enemy in play.on_table(1 - unit.seat) for body in bodies_of(play, enemy)]
    for hatchway in deck.closed:
        if any(deck.to_point(body, hatchway.a) < 7 for body in enemies):
            found = np.maximum(found, [deck.is_by(body, hatchway) for body in bodies])
    return found


def guess(play: Play, unit: Unit, bodies: Sequence[Body], attacks: bool) -> Floats:
    """Of the unit gathered round each of these."""
    now, later = _ground(play, unit, bodies, not unit.has("operated"))
    ground = np.maximum(now * (1 + HOLDING * _holding(play, unit, bodies)), later)
    found: Floats = ground + _exchanges(play, unit, bodies, attacks)
    return found


def judge(play: Play, unit: Unit, bodies: Sequence[Body], attacks: bool, may_open: bool = True) -> float:
    """Of a formation. Its best-placed model counts for as much as all the rest."""
    now, later = _ground(play, unit, bodies, may_open and not unit.has("operated"))
    exchanges = _exchanges(play, unit, bodies, attacks)
    ground = max(
        now.max() * (1 + HOLDING * _holding(play, unit, bodies).max()), (later.max() + later.mean()) / 2
    )
    return float(ground + (exchanges.max() + exchanges.mean()) / 2)


def _standing(play: Play, seat: int) -> float:
    def worth(unit: Unit) -> float:
        attacks = not unit.has("advanced", "fell-back")
        # An opening may engage it with a foe that it would never have charged.
        losses = sum(min(0, melee_gain(play, unit, foe)) for foe in play.survey.foes(unit))
        return judge(play, unit, bodies_of(play, unit), attacks, may_open=False) + losses

    return play.cached(("standing", seat), lambda: sum(map(worth, play.on_table(seat))))


def operating_worth(play: Play, offer: hatchways.Operate) -> float:
    """To its whole side."""
    after = play.at(replace(play.state, opened=hatchways.toggled(play, offer.hatchway)))
    return _standing(after, offer.unit.seat) - _standing(play, offer.unit.seat)


def breach_worth(play: Play, unit: Unit, moment: Moment) -> float:
    """Of opening a hatchway before it moves."""
    offers = (each for each in hatchways.attempts(play, unit) if each.opens)
    return max((each.chance() * operating_worth(play, each) for each in offers), default=0.0)


def _comers(play: Play, unit: Unit) -> list[tuple[Unit, float]]:
    """Each enemy, and how near it could be after its next move."""
    found, own = [], [body.at for body in bodies_of(play, unit)]
    for enemy in play.on_table(1 - unit.seat):
        away = walks(ship(play), bodies_of(play, enemy), own, may_open=True).min()
        found.append((enemy, float(np.clip(away - 1 - pace(play, enemy), 0, FAR))))
    return found


def tactic_worth(play: Play, tactic: manoeuvres.Tactic) -> float:
    """Less the attacks that the unit gives up."""
    unit = tactic.unit
    if play.state.is_last_turn:
        return -1.0
    if tactic.site:
        is_taken = any(
            objectives.in_range(play, each, tactic.site) and each.has("no-shooting")
            for each in play.on_table(unit.seat)
        )
        gain = 0.0 if is_taken or play.state.round == ROUNDS else stake(play, unit.seat, tactic.site) / 2
    elif tactic.rule == manoeuvres.DEFEND:
        blows = (charge.chance_of(gap) * melee_worth(play, unit, e) / 4 for e, gap in _comers(play, unit))
        gain = LIKELY * max(blows, default=0)
    else:
        near = ((enemy, gap) for enemy, gap in _comers(play, unit) if gap < 12)
        gain = LIKELY * max(
            (float(guns(play, unit, e, np.array([gap]))[0]) / 3 for e, gap in near), default=0
        )
    charging_gain = charge_worth(play, unit) if charge.may_charge(play, unit) else 0
    return gain - its_attacks(play, unit, Moment()) - charging_gain


def manoeuvre_worth(play: Play, unit: Unit) -> float:
    return max(tactic_worth(play, tactic) for tactic in manoeuvres.tactics_of(play, unit))
