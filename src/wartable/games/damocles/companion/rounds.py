"""The round and its phases."""

from collections.abc import Iterator
from functools import partial

from wartable.engine.companion_panels import Pad
from wartable.engine.scene import Label
from wartable.games.damocles.companion import morale, score
from wartable.games.damocles.companion.state import Play
from wartable.games.damocles.display.scene import _PHASES
from wartable.games.damocles.rounds import INITIATIVE_BY_VP_FROM, _next_phase
from wartable.games.damocles.setup.goals import dearest


def fill(pad: Pad, play: Play) -> None:
    state = play.state
    phase = _PHASES[state.phase]
    title = f"Round {state.round}: {phase.text}" if state.round >= 0 else "Set-up"
    bar = pad.panel("bar", f"{state.phase}-{state.round}", Label(title, phase.rule))
    if state.round >= 0:
        if state.phase == "objective" and morale.counts_now(play):
            bar.note(Label("Score now", "victory-points"))
        bar.note(Label(_initiative(play), "initiative"))
        if terms := list(_this_round(play)):
            pad.panel("army", "this-round", "This round").note(*terms)
    if state.round < play.house.round_limit or state.phase != "objective":
        bar.press(
            "next", Label("Next phase" if state.round >= 0 else "Begin"), partial(_go_on, play), primary=True
        )
    elif play.hook.counts_vp:
        bar.press("finish", Label("Finish"), partial(score.finish, play), primary=True)


def _this_round(play: Play) -> Iterator[Label]:
    round, terms = play.state.round, play.terms
    if round <= play.state.night_until:
        yield Label("Night", "night", tone="warn")
    if terms.surprise and round < 2:
        yield Label("The defender is surprised", "surprise", tone="warn")
    if terms.reinforcement and (needed := 6 - (round - terms.reinforcement.round)) in range(1, 7):
        yield Label("Reinforcements arrive" + f" on {needed}+" * (needed > 1), "reinforcement", tone="warn")


def _initiative(play: Play) -> str:
    if play.hook.initiative(play) is not None:
        return "The scenario says who is first"
    by_vp = play.state.round >= INITIATIVE_BY_VP_FROM
    if play.setup.unlisted is not None and not by_vp:
        return "The side without the dearest unit is first"
    first, second = play.state.vp if by_vp else (dearest(play, 0), dearest(play, 1))
    return "Roll off to be first" if first == second else f"{play.side(int(second < first))} first"


def _go_on(play: Play) -> None:
    state = play.state
    if state.phase == "objective":
        morale.count_vp(play)
    _next_phase(play)
    if state.phase in ("retreat", "initiative"):  # neither is a phase in the book
        state.round += 1
        state.phase = "tactical"
        for unit in state.units:
            unit.refresh(engaged=False)
        play.report("round", "Round {}.", state.round, heading=True)
    phase = _PHASES[state.phase]
    play.report(phase.rule or "round", "The {} phase.", phase.text)
