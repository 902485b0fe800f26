"""The targets of secondary objectives, and the victories that follow from the losses."""

from collections.abc import Iterator
from functools import partial

from msgspec import structs

from wartable.engine.companion import end
from wartable.engine.companion_panels import Filling, Pad
from wartable.engine.forms import Pick
from wartable.engine.scene import Label
from wartable.engine.state import Outcome
from wartable.games.damocles.companion import score
from wartable.games.damocles.companion.state import Play
from wartable.games.damocles.content import RULES
from wartable.games.damocles.scenarios.hooks import Assassination
from wartable.games.damocles.setup.goals import names
from wartable.games.damocles.state import LOST, Goal
from wartable.games.damocles.terms import ATTACKER, DEFENDER, Objective
from wartable.games.damocles.victory.objectives import SECONDARY


def _open_to(play: Play, seat: int) -> Iterator[tuple[Objective, int, bool]]:
    """The secondary objectives that are counted for it: each with its multiplier, and whether it must."""
    mark = _mark_for(play) if seat == ATTACKER else None
    if mark:
        yield mark, 1, True
    for objective, times in score.in_play(play).items() if play.hook.counts_vp else ():
        if objective in SECONDARY and objective != mark and not score.is_judged(play, seat, objective):
            yield objective, times, objective in play.terms.objectives


def _mark_for(play: Play) -> Objective | None:
    """That by which an assassin names its target."""
    if not isinstance(play.hook, Assassination) or play.setup.unlisted == DEFENDER:
        return None
    has_character = any(play.profile(unit).is_character for unit in play.army(DEFENDER))
    return "bringer-of-hope" if has_character else "priority-target"


def begin(play: Play) -> None:
    """Nobody is asked about an objective of the scenario's that leaves no choice."""
    for seat in (0, 1):
        for objective, times, must in _open_to(play, seat):
            if must and len(offers := list(names(play, seat, objective, times))) == 1:
                play.state.goals += (offers[0].goal,)


def _goal(play: Play, seat: int, objective: Objective | None) -> Goal | None:
    return next((goal for goal in play.state.goals if (goal.seat, goal.objective) == (seat, objective)), None)


def fill(pad: Pad, play: Play) -> None:
    for seat in (0, 1):
        panel = pad.panel("setup", f"goals-{seat}", f"Secondary objectives of {play.side(seat)}", seat)
        for objective, times, must in _open_to(play, seat):
            if not any(names(play.at(structs.replace(play.state, goals=())), seat, objective, times)):
                continue
            _offer(panel, play, seat, objective, times, must)
            if must and play.state.round >= 0 and not _goal(play, seat, objective):
                title = Label(f"{play.side(seat)}: name a target", objective)
                _offer(
                    pad.panel("owed", f"name-{seat}-{objective}", title, seat),
                    play,
                    seat,
                    objective,
                    times,
                    must,
                )
        if not panel.panel.controls:
            pad.panels.remove(panel.panel)
    if not play.state.outcome and (outcome := _verdict(play)):
        panel = pad.panel("owed", "verdict", Label(outcome.text, outcome.rule))
        panel.press("end", Label("End the game"), partial(end, play, outcome), primary=True)


def _offer(panel: Filling, play: Play, seat: int, objective: Objective, times: int, must: bool) -> None:
    state, named = play.state, _goal(play, seat, objective)
    others = tuple(goal for goal in state.goals if goal != named)
    unnamed = play.at(structs.replace(state, goals=others))
    offers = {name.id: name for name in names(unnamed, seat, objective, times)}
    current = next((id for id, name in offers.items() if name.goal == named), "none")

    def choose(id: str) -> None:
        state.goals = (*others, offers[id].goal) if id in offers else others

    picks = [Pick("none", "Not in play")] * (not must) + [Pick(id, name.label) for id, name in offers.items()]
    panel.one_of(objective, Label(RULES[objective].name, objective), current, picks, choose)


def _verdict(play: Play) -> Outcome | None:
    if isinstance(hook := play.hook, Assassination):
        goal = _goal(play, ATTACKER, _mark_for(play))
        if goal and (mark := play.unit(goal.target)).where in ("destroyed", "fled"):
            return Outcome(ATTACKER, hook.rule, f"{play.side(ATTACKER)} wins: {mark} has fallen.")
        if play.state.round > hook.LAST_ROUND:
            return Outcome(DEFENDER, hook.rule, f"{play.side(DEFENDER)} wins: it has outlasted the attack.")
    gone = [seat for seat in (0, 1) if (army := play.army(seat)) and all(u.where in LOST for u in army)]
    if len(gone) == 1:
        text = f"{play.side(1 - gone[0])} wins: {play.side(gone[0])} has no unit on the field."
        return Outcome(1 - gone[0], "end-of-battle", text)
    return Outcome(None, "end-of-battle", "Neither side has a unit on the field: a draw.") if gone else None
