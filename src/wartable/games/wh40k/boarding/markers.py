"""Seized and Secured markers."""

from typing import Final

from wartable.engine.flow import Flow
from wartable.games.wh40k import objectives
from wartable.games.wh40k.abilities.announcing import announce
from wartable.games.wh40k.boarding.moments import Contested
from wartable.games.wh40k.ground.terrain import Site
from wartable.games.wh40k.play import Play

SECURED: Final = "secured-markers"
HELD_FAST: Final = "held-fast"  # granted to a marker: it stays Secured, whoever stands on it


def end_of_turn(turn: int) -> str:
    """How long HELD_FAST lasts."""
    return f"end-of-turn-{turn}"


def is_secured_by(play: Play, seat: int, site: Site) -> bool:
    objective = play.objective(site.id)
    return objective.secured and objective.holder == seat


def holder(play: Play, site: Site) -> int | None:
    objective = play.objective(site.id)
    return objective.holder if objective.secured else objectives.next_holder(play, site)


def secure_for(play: Play, seat: int, site: Site, rule: str) -> None:
    play.objective(site.id).holder = seat
    play.objective(site.id).secured = True
    play.changed()
    play.cited.append(SECURED)
    play.report(rule, "{} secures {}.", play.side(seat), site.name, seat=seat, tone="good")


def unsecure(play: Play, site: Site, rule: str) -> None:
    play.objective(site.id).secured = False
    play.changed()
    play.report(rule, "{} is no longer Secured.", site.name)


def _is_falling(play: Play, site: Site) -> bool:
    objective = play.objective(site.id)
    is_held_fast = any(effect.target == site.id for effect in play.granted(HELD_FAST))
    return objective.secured and not is_held_fast and objectives.next_holder(play, site) != objective.holder


def contest(play: Play) -> Flow[None]:
    """A Secured marker can change hands only as a turn ends."""
    play.state.phase = "end"
    play.expire(end_of_turn(play.state.turn))
    for site in play.layout.sites:
        if _is_falling(play, site):
            yield from announce(play, Contested(site))
        if _is_falling(play, site):
            unsecure(play, site, SECURED)
