"""Every way for the battle to end, but panic."""

from wartable.engine.state import Outcome
from wartable.games.damocles.play import Play
from wartable.games.damocles.state import LOST, SETUP_PHASES
from wartable.games.damocles.victory.objectives import victory_points


def end(play: Play, outcome: Outcome | None) -> None:
    if outcome and not play.state.outcome:
        # An absolute objective wins at once, so it comes before any panic that the same blow sets off.
        if play.state.phase not in SETUP_PHASES:
            outcome = play.hook.verdict(play, round_over=False) or outcome
        play.state.outcome = outcome
        play.report(outcome.rule, "{}", outcome.text, seat=outcome.winner, heading=True)


def settle(play: Play, round_over: bool = False) -> None:
    """An army with nothing left to come loses at once. One with only reserves has until the round ends."""
    state = play.state
    if state.phase in SETUP_PHASES or state.outcome:
        return
    if verdict := play.hook.verdict(play, round_over):
        play.cited.append("absolute-objectives")
        end(play, verdict)
        return
    alive = [
        bool(play.present(seat)) or (not round_over and any(u.where not in LOST for u in play.army(seat)))
        for seat in (0, 1)
    ]
    if not any(alive):
        end(
            play,
            Outcome(None, "end-of-battle", "Neither side has a unit on the field. The battle is a draw."),
        )
    elif not all(alive):
        winner = alive.index(True)
        end(
            play,
            Outcome(
                winner,
                "end-of-battle",
                f"{play.side(winner)} wins: {play.side(1 - winner)} has no unit on the field.",
            ),
        )
    elif round_over and state.round >= play.house.round_limit:
        end(play, _on_points(play))


def _on_points(play: Play) -> Outcome:
    (first, second), why = victory_points(play), f"Round {play.state.round} was the last"
    if first == second:
        return Outcome(None, "end-of-battle", f"{why}, and the battle is a draw.")
    winner = int(second > first)
    return Outcome(
        winner,
        "end-of-battle",
        f"{why}. {play.side(winner)} wins, by {max(first, second)} VP to {min(first, second)}.",
    )
