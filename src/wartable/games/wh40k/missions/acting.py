"""Declares the missions' actions to the core rules."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from wartable.engine.flow import Flow
from wartable.games.wh40k import objectives, sight
from wartable.games.wh40k.abilities.declaring import Action
from wartable.games.wh40k.missions import operations, tokens
from wartable.games.wh40k.missions.reckoning import Reckoning
from wartable.games.wh40k.missions.tasks import TASKS, foreseen, has_task, open_places
from wartable.games.wh40k.missions.valuing import POINTS_PER_VP, task_worth
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit


def _reaches(rule: str, play: Play, unit: Unit, place: str) -> bool:
    if reach := TASKS[rule].sight:
        target = play.unit(place)
        return play.survey.within(unit, target, reach) and sight.sees(play, unit, target)
    return place in objectives.places_of(play, unit)


def _sites(rule: str, play: Play, unit: Unit) -> Iterator[tuple[str, str]]:
    for place in open_places(Reckoning.of(play, unit.seat), rule):
        if _reaches(rule, play, unit, place):
            yield place, tokens.name_of(play, place)


def _done(rule: str, play: Play, unit: Unit, place: str) -> Flow[None]:
    if TASKS[rule].marks:
        tokens.put_marker(play, rule, unit.seat, place)
    if rule == "sensor-sweep":
        yield from operations.sweep(play, unit)


def _worth(rule: str, play: Play, unit: Unit, place: str) -> float:
    completes = TASKS[rule].completes
    if completes and not completes(play, unit, place):
        return 0.0
    return POINTS_PER_VP * task_worth(foreseen(play, unit.seat), rule, unit, place)


ACTIONS: Final = tuple(
    Action(
        rule=rule,
        held=partial(has_task, rule),
        sites=partial(_sites, rule),
        done=partial(_done, rule),
        worth=partial(_worth, rule),
        completes=task.completes,
    )
    for rule, task in TASKS.items()
)
