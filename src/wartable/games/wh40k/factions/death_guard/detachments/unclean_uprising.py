"""Unclean Uprising, for Boarding Actions."""

from typing import Final

from wartable.engine.flow import Flow
from wartable.games.wh40k import objectives, sight
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.declaring import Seen, attacking, declare, having, may, plus, triggered
from wartable.games.wh40k.abilities.effects import pick, random_value, successes
from wartable.games.wh40k.abilities.facts import MELEE, is_a
from wartable.games.wh40k.abilities.holding import holds
from wartable.games.wh40k.abilities.moments import Commanding, Consolidating, FallingBack, Moment, Moved
from wartable.games.wh40k.abilities.notes import note, noted
from wartable.games.wh40k.abilities.stratagems import is_unengaged, stratagem
from wartable.games.wh40k.abilities.timings import (
    FOE_FALLS_BACK,
    SELECTED_TO_FIGHT,
    SELECTED_TO_MOVE,
    When,
    end_of,
)
from wartable.games.wh40k.abilities.weighing import OBJECTIVE
from wartable.games.wh40k.attacks.wounds import wound_worth
from wartable.games.wh40k.boarding import entering, hatchways, markers
from wartable.games.wh40k.boarding.moments import Reinforcing
from wartable.games.wh40k.boarding.tactics.weighing import breach_worth
from wartable.games.wh40k.phases.move_types import make_move
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.returning import bring_back, dead_of
from wartable.games.wh40k.state import Unit

SPREAD: Final = "relentless-spread"
ONSLAUGHT: Final = "shambling-onslaught"
RISE: Final = "the-dead-rise"
BEARER: Final = "pox-bearer"
HAND: Final = "hand-of-nurgle"

BEFORE_ARRIVALS: Final = When(
    Reinforcing, ("movement",), "own", lambda play, seat, moment: entering.waiting(play, seat)
)


def _spread(play: Play, unit: Unit, moment: Consolidating) -> Flow[None]:
    if play.is_a(unit, "DEATH GUARD"):
        note(play, SPREAD, unit, str((yield from random_value(play, unit, SPREAD, "D3"))))


def _rolled(inches: int) -> Seen:
    return Seen(
        f"Relentless Spread has rolled a {inches}", lambda s: str(inches) in noted(s.play, SPREAD, s.unit)
    )


def _is_at_a_closed_hatchway(play: Play, unit: Unit) -> bool:
    return any(each.opens for each in hatchways.attempts(play, unit))


def _is_rabble(play: Play, unit: Unit) -> bool:
    return play.is_a(unit, "DEATH GUARD CULTISTS", "POXWALKERS")


def _follow(play: Play, unit: Unit, moment: Moved) -> Flow[None]:
    is_quarry = moment.kind == "fall-back" and moment.unit.id in noted(play, ONSLAUGHT, unit)
    if is_quarry and unit.place == "table" and is_unengaged(play, unit):
        yield from make_move(play, unit, "normal")


def _give_chase(play: Play, unit: Unit, moment: FallingBack) -> None:
    play.grant(ONSLAUGHT, unit)
    note(play, ONSLAUGHT, unit, moment.unit.id)


def _chase_worth(play: Play, unit: Unit, moment: Moment) -> float:
    is_left_free = len(play.survey.foes(unit)) == 1
    return OBJECTIVE / 4 if is_left_free and not objectives.sites_of(play, unit) else 0.0


def _may_rise(play: Play, unit: Unit) -> bool:
    return entering.may_deep_strike(play, unit.seat) and not holds(play, unit, entering.TELEPORTING)


def _rise(play: Play, unit: Unit, moment: Moment) -> None:
    play.grant(RISE, unit)
    play.grant(entering.TELEPORTING, unit, source=RISE)


def _flock(play: Play, unit: Unit) -> list[Unit]:
    near = (each for each in play.survey.near(unit, 9, unit.seat) if play.is_a(each, "POXWALKERS"))
    return [each for each in near if dead_of(play, each) and sight.sees(play, unit, each)]


def _replenish(play: Play, unit: Unit, moment: Moment) -> Flow[None]:
    if flock := (yield from pick(play, unit.seat, BEARER, lambda: _flock(play, unit))):
        most = yield from random_value(play, unit, BEARER, "D3+2")
        yield from bring_back(play, flock, dead_of(play, flock)[:most], BEARER)


def _replenishing_worth(play: Play, unit: Unit, moment: Moment) -> float:
    """It is kept until it can raise three."""
    dead = max((dead_of(play, each) for each in _flock(play, unit)), key=len)
    return min(4, len(dead)) * wound_worth(play, dead[0]) if len(dead) >= 3 else 0.0


def _lay_hand(play: Play, unit: Unit, moment: Moment) -> Flow[None]:
    for site in objectives.sites_of(play, unit):
        is_loose = play.objective(site.id).holder == unit.seat and not play.objective(site.id).secured
        if is_loose and (yield from successes(play, unit.seat, HAND, 1, 2)):
            markers.secure_for(play, unit.seat, site, HAND)


UNCLEAN_UPRISING: Final = declare(
    triggered(SPREAD, Consolidating, _spread),
    (having(SPREAD, plus("consolidate", inches), when=_rolled(inches)) for inches in (1, 2, 3)),
    having(SPREAD, may(permits.ROAM), when=is_a("DEATH GUARD")),
    # Stratagems
    stratagem(
        "path-of-pestilence",
        1,
        SELECTED_TO_MOVE,
        _is_rabble,
        _is_at_a_closed_hatchway,
        effect=lambda play, unit, _: hatchways.operate_now(play, unit, only_opening=True),
        worth=breach_worth,
    ),
    stratagem("pox-flare", 1, SELECTED_TO_FIGHT, "POXWALKERS"),
    attacking("pox-flare", plus("ap", 1), when=MELEE),
    stratagem(ONSLAUGHT, 1, FOE_FALLS_BACK, "POXWALKERS", effect=_give_chase, worth=_chase_worth),
    triggered(ONSLAUGHT, Moved, _follow, on="each", turn="enemy"),
    stratagem(
        RISE,
        1,
        BEFORE_ARRIVALS,
        "POXWALKERS",
        _may_rise,
        effect=_rise,
        worth=lambda *_: OBJECTIVE / 2,
        once=True,
    ),
    having(RISE, may("deep-strike")),
    # Enhancements
    stratagem(
        BEARER,
        None,
        end_of("movement", turn="own"),
        _flock,
        effect=_replenish,
        worth=_replenishing_worth,
        once=True,
    ),
    triggered(HAND, Commanding, _lay_hand, on="each", turn="own"),
)
