"""Anticipatory skills, and naming the targets of secondary objectives."""

from collections.abc import Iterator

from wartable.engine.decisions import PASS, Option
from wartable.engine.flow import Choice, Flow, Offer, ask
from wartable.engine.rolloff import roll_off
from wartable.games.damocles.actions import act, next_unit
from wartable.games.damocles.content import RULES
from wartable.games.damocles.play import Play
from wartable.games.damocles.sites import POSITIONS
from wartable.games.damocles.state import Goal, Unit
from wartable.games.damocles.tactical.skills import skills
from wartable.games.damocles.terms import Objective
from wartable.games.damocles.victory.objectives import SECONDARY
from wartable.games.damocles.zones import away_from


def dearest(play: Play, seat: int) -> int:
    return max(recruit.points for recruit in play.setup.forces[seat].recruits)


def anticipation_step(play: Play) -> Flow[bool]:
    def eligible(seat: int) -> list[Unit]:
        return [unit for unit in play.army(seat) if any(skills(play, unit, anticipatory=True))]

    state, rule = play.state, "anticipatory-skills"
    if state.turn is None:
        tied = dearest(play, 0) == dearest(play, 1) and eligible(0) and eligible(1)
        state.turn = (
            (yield from roll_off(play, rule, "uses a skill first"))
            if tied
            else int(dearest(play, 1) > dearest(play, 0))
        )
    stop = Choice(PASS, "Pass", rule)
    goes_on, unit = yield from next_unit(
        play, rule, "Use a skill before deployment.", eligible, stop=stop, setup=True
    )
    if unit:
        play.cited.append(rule)
        yield from act(
            unit, rule, f"What does {unit} do?", lambda: skills(play, unit, anticipatory=True), setup=True
        )
    return goes_on


class Name(Offer):
    group = "name"

    def __init__(self, goal: Goal, label: str) -> None:
        self.id, self.goal, self.label = f"name:{goal.objective}:{goal.target}".rstrip(":"), goal, label

    def describe(self) -> Option:
        site = self.goal.target if self.goal.objective == "strategic-position" else None
        return Option(self.id, self.label, self.goal.objective, target=site, icon="vp")


def names(play: Play, seat: int, objective: Objective, times: int, chosen: bool = False) -> Iterator[Name]:
    """The goals that a side could take for an objective. None repeats one that it has."""
    targets = {"": RULES[objective].name}
    if objective == "strategic-position":
        sites = (site for site in play.state.sites if site.kind in POSITIONS)
        targets = {site.id: str(site) for site in sites if away_from(play.zones[seat], site.at)}
    elif objective in ("priority-target", "bringer-of-hope"):
        units = play.army(1 - seat)
        targets = {
            u.id: u.name for u in units if objective == "priority-target" or play.profile(u).is_character
        }
    taken = {goal.target for goal in play.state.goals if (goal.seat, goal.objective) == (seat, objective)}
    return (
        Name(Goal(seat, objective, times, id, chosen), label)
        for id, label in targets.items()
        if id not in taken
    )


def name_goal(play: Play, seat: int, objective: Objective, times: int, chosen: bool = False) -> Flow[None]:
    if offers := list(names(play, seat, objective, times, chosen)):
        prompt = f"Name your target for {RULES[objective].name}."
        taken, _ = yield from ask(seat, objective, lambda: prompt, lambda: offers, setup=True)
        play.state.goals += (taken.goal,)
        named = f": {taken.label}" * bool(taken.goal.target)
        play.report(objective, "{} plays for {}{}.", play.side(seat), RULES[objective].name, named, seat=seat)


def objectives_step(play: Play) -> Flow[bool]:
    yield from play.hook.name_goals(play)
    given = {goal.objective for goal in play.state.goals}
    for objective in SECONDARY:
        for seat in (0, 1) if play.terms.objectives.get(objective) and objective not in given else ():
            yield from name_goal(play, seat, objective, play.terms.objectives[objective])
    for seat in (0, 1) * play.house.secondary_objectives * play.hook.counts_vp:
        yield from _personalize(play, seat)
    return False


def _personalize(play: Play, seat: int) -> Flow[None]:
    left = {f"objective:{id}": id for id in SECONDARY if any(names(play, seat, id, 1))}
    if offers := [Choice(key, RULES[id].name, id, RULES[id].summary) for key, id in left.items()]:
        prompt = "Pick a secondary objective, which only you can score."
        taken, _ = yield from ask(seat, "personalization", lambda: prompt, lambda: offers, setup=True)
        play.cited.append("personalization")
        yield from name_goal(play, seat, left[taken.id], 1, chosen=True)
