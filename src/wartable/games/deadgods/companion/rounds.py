"""The round, and the relics that have been carried off."""

from functools import partial

from wartable.engine.companion import end, offer_ending
from wartable.engine.companion_panels import Pad
from wartable.engine.scene import Label
from wartable.games.deadgods import victory
from wartable.games.deadgods.activation import eligible, next_round
from wartable.games.deadgods.companion.state import Play
from wartable.games.deadgods.state import RELICS, RELICS_TO_WIN


def fill(pad: Pad, play: Play) -> None:
    state = play.state
    title = f"Round {state.round}" if state.round else "Set-up"
    bar = pad.panel("bar", f"round-{state.round}", Label(title, "round"))
    if state.turn is not None:
        waiting = len(eligible(play, 0) + eligible(play, 1))
        # With no list, the opponent's activations are not ticked.
        is_known = play.setup.unlisted is None or state.round == 1
        leader = f"{play.side(state.turn)} first" if is_known else "Last to activate goes first"
        bar.note(Label(leader), Label(f"{waiting} to go"))
    is_last = state.round >= play.house.round_limit
    onward = "Finish" if is_last else "Next round" if state.round else "Begin"
    bar.press("next", Label(onward), partial(_next_round, play), primary=True)
    for seat in (0, 1):
        pad.panel("score", f"side-{seat}", play.side(seat), seat).dial(
            "relics",
            Label("Relics", "victory", "relic"),
            state.scored[seat],
            (0, RELICS),
            partial(victory.set_score, play, seat),
            note=f"Carry off {RELICS_TO_WIN} to win",
            headline=True,
        )
    offer_ending(pad, "victory")
    # An opponent with no list is taken to have a model left.
    first, second = (1 if seat == play.setup.unlisted else len(play.on_table(seat)) for seat in (0, 1))
    if not state.outcome and (outcome := victory.verdict(play, state.scored, (first, second))):
        panel = pad.panel("owed", "verdict", Label(outcome.text, outcome.rule))
        panel.press("end", Label("End the game"), partial(end, play, outcome), primary=True)


def _next_round(play: Play) -> None:
    play.state.phase = "battle"
    next_round(play)
