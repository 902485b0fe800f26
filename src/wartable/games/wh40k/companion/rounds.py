"""The round, the turn and the phase."""

from functools import partial
from typing import Final

from wartable.engine.companion_panels import Pad
from wartable.engine.flow import Flow
from wartable.engine.scene import Label
from wartable.games.wh40k.companion import hands, mission, score
from wartable.games.wh40k.companion.state import Play
from wartable.games.wh40k.display.scene import _PHASES
from wartable.games.wh40k.missions.cards import DRAWN_EACH_TURN
from wartable.games.wh40k.missions.scoring import score_painting
from wartable.games.wh40k.rounds import _declare_result
from wartable.games.wh40k.state import PHASE_MARKS, Phase

_ORDER: Final[tuple[Phase, ...]] = ("command", "movement", "shooting", "charge", "fight", "end")


def fill(pad: Pad, play: Play) -> None:
    state = play.state
    phase = _PHASES[state.phase]
    title = f"Round {state.round}: {phase.text}" if state.round else phase.text
    seat = state.active if state.round else None
    bar = pad.panel("bar", f"{state.phase}-{state.turn}", Label(title, phase.rule), seat)
    if state.sealed:
        bar.note(Label("Waiting for a secret choice"))
        return
    if not state.round:
        bar.press("next", Label("Begin"), partial(_begin_battle, play), primary=True)
        return
    if score.is_due(play):
        bar.note(Label("Score now", "victory-points"))
    bar.note(Label(play.side(state.active)))
    if state.phase != "end":
        later = _ORDER[_ORDER.index(state.phase) + 1]
        bar.press("next", Label(_PHASES[later].text), partial(_begin_phase, play, later), primary=True)
    elif state.is_last_turn:
        bar.press("next", Label("Finish"), partial(_finish, play), primary=True)
    else:
        bar.press("next", Label("Next turn"), partial(_next_turn, play), primary=True)


def _begin_battle(play: Play) -> Flow[None]:
    yield from mission.settle_primaries(play)
    _begin_turn(play, play.state.first)


def _next_turn(play: Play) -> None:
    hands.end_turn(play)
    _begin_turn(play, 1 - play.state.active)


def _begin_turn(play: Play, seat: int) -> None:
    state = play.state
    state.turn += 1
    state.active = seat
    if seat == state.first:
        state.round += 1
        for side in state.sides:
            side.gained = 0
    for unit in state.units:
        unit.marks = ()
    state.to_draw = DRAWN_EACH_TURN
    state.has_discarded = False
    play.report("battle-round", "Round {}: {} begins its turn.", state.round, play.side(seat), heading=True)
    _begin_phase(play, "command")
    for side in state.sides:
        side.cp += 1
    play.report("command-points", "Both sides gain 1 CP.")


def _begin_phase(play: Play, phase: Phase) -> None:
    state = play.state
    state.phase = phase
    state.drawn = ()
    for unit in state.units:
        unit.unmark(*PHASE_MARKS)
    for side in state.sides:
        side.used = ()
    label = _PHASES[phase]
    play.report(label.rule or "battle-round", "{}.", label.text, seat=state.active)


def _finish(play: Play) -> None:
    score_painting(play)
    _declare_result(play)
