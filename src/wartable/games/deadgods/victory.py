"""Every way for the game to end."""

from wartable.engine.names import count
from wartable.engine.state import Outcome
from wartable.games.deadgods.house import House
from wartable.games.deadgods.play import Play
from wartable.games.deadgods.state import RELICS_TO_WIN, Model
from wartable.games.deadgods.warcults import cost

Pair = tuple[int, int]


def set_score(play: Play, seat: int, score: int) -> None:
    first, second = play.state.scored
    play.state.scored = (first, score) if seat else (score, second)


def survivor_wins(house: House, models: int, scored: int, scored_by_wiped_out: int) -> bool:
    return house.survivor_always_wins or outlasts(models, scored, scored_by_wiped_out)


def outlasts(models: int, scored: int, scored_by_wiped_out: int) -> bool:
    """Whether a side left alone on the table has the relics, or the models to fetch them."""
    return scored + models >= RELICS_TO_WIN or scored >= scored_by_wiped_out


def verdict(play: Play, scored: Pair, models: Pair) -> Outcome | None:
    """How the game stands with these scores and these numbers of models on the table."""
    if max(scored) >= RELICS_TO_WIN:
        winner = int(scored[1] > scored[0])
        return Outcome(winner, "victory", f"{play.side(winner)} wins, with three relics carried off.")
    if all(models):
        return None
    if not any(models):
        return _tie_break(play, "wiped-out", "Both sides are gone", scored)
    left = int(models[1] > 0)
    survivor, gone = play.side(left), play.side(1 - left)
    if survivor_wins(play.house, models[left], scored[left], scored[1 - left]):
        return Outcome(left, "wiped-out", f"{survivor} wins: {gone} has no model left on the table.")
    relics = count(scored[1 - left], "relic")
    text = f"{gone} wins: it carried off {relics}, and {survivor} has too few models left to take three."
    return Outcome(1 - left, "wiped-out", text)


def settle(play: Play) -> None:
    state = play.state
    if state.phase == "battle" and not state.outcome:
        _end(play, verdict(play, state.scored, (len(play.sides[0]), len(play.sides[1]))))


def end_at_round_limit(play: Play) -> None:
    _end(play, _tie_break(play, "round-limit", f"Round {play.state.round} was the last", play.state.scored))


def verdict_on_leaving(play: Play, model: Model) -> Outcome | None:
    """How the game would stand if this model carried a relic off."""
    scored, models = list(play.state.scored), [len(play.on_table(seat)) for seat in (0, 1)]
    scored[model.seat] += 1
    models[model.seat] -= 1
    return verdict(play, (scored[0], scored[1]), (models[0], models[1]))


def loses_by_leaving(play: Play, model: Model) -> bool:
    outcome = verdict_on_leaving(play, model)
    return outcome is not None and outcome.winner != model.seat


def wipe_out_warning(play: Play, target: Model) -> str:
    """For an attack on the last enemy, if its fall would lose the attacker the game."""
    models = [len(play.on_table(seat)) - (seat == target.seat) for seat in (0, 1)]
    outcome = verdict(play, play.state.scored, (models[0], models[1]))
    if models[target.seat] or not outcome or outcome.winner != target.seat:
        return ""
    return f"{target} is the last enemy: if it goes Out of Action now, you lose on relics."


def _tie_break(play: Play, rule: str, why: str, scored: Pair) -> Outcome:
    points = [sum(cost(model.member, play.house) for model in play.on_table(seat)) for seat in (0, 1)]
    for (first, second), measure in ((scored, "relics carried off"), (points, "points on the table")):
        if first != second:
            winner, figures = int(second > first), f"{max(first, second)} to {min(first, second)}"
            return Outcome(winner, rule, f"{why}. {play.side(winner)} wins on {measure}, {figures}.")
    return Outcome(None, rule, f"{why}, and the game is a draw.")


def _end(play: Play, outcome: Outcome | None) -> None:
    if outcome:
        play.state.outcome = outcome
        play.report(outcome.rule, "{}", outcome.text, seat=outcome.winner, heading=True)
