"""The order of play (07), one short step at a time."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Final

from msgspec.structs import replace

from wartable.engine.flow import Flow
from wartable.engine.state import Outcome
from wartable.games.wh40k import actions, deployment, durations, objectives, redeploying, rulings, splitting
from wartable.games.wh40k.abilities import moments
from wartable.games.wh40k.abilities.announcing import announce
from wartable.games.wh40k.deaths import bury, regain_coherency, strike_off
from wartable.games.wh40k.missions import cards, choosing, scoring
from wartable.games.wh40k.missions.clauses import Time
from wartable.games.wh40k.moves import is_aircraft, lift
from wartable.games.wh40k.phases import charge, command, fight, movement, shooting
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.reserves import FREE_ROUND
from wartable.games.wh40k.state import PHASE_MARKS, ROUNDS, Phase, Unit

# A stage's step returns True if the stage has more to do, or the key of a stage to jump to.
Stage = Callable[[Play], Flow[bool | str | None]]


def _begin_battle(play: Play) -> Flow[None]:
    yield from announce(play, moments.BattleBegins())


def _begin_round(play: Play) -> Flow[None]:
    state = play.state
    state.round += 1
    state.phase = "round"
    state.active = state.first
    for side in state.sides:
        side.gained = 0
    play.report("battle-round", "Round {}.", state.round, heading=True)
    yield from announce(play, moments.RoundBegins())


def _begin_turn(play: Play) -> Flow[None]:
    state = play.state
    state.turn += 1
    state.deeds = ()
    play.expire(durations.next_turn(state.active))
    for objective in state.objectives:
        objective.began = objective.holder
    for unit in state.units:
        unit.marks = ()
        unit.travelled = 0.0
        unit.began_in = objectives.places_of(play, unit)
        unit.began_away = unit.place != "table"
    for effect in play.granted("oversized"):
        if play.unit(effect.target).seat == state.active:
            play.unit(effect.target).mark("no-charge", "no-shooting")
    play.changed()
    play.report(
        "battle-round", "{} begins its turn.", play.side(state.active), seat=state.active, heading=True
    )
    yield from announce(play, moments.TurnBegins())


def _begin_phase(phase: Phase, play: Play) -> Flow[None]:
    play.state.phase = phase
    play.changed()
    if phase == "command":
        yield from cards.draw_cards(play)
    yield from announce(play, moments.PhaseBegins())


def _score(play: Play, at: Time) -> Flow[None]:
    yield from announce(play, moments.Scoring(at))
    scoring.score_primaries(play, at)


def _end_phase(play: Play) -> Flow[None]:
    objectives.recount(play)
    yield from announce(play, moments.PhaseEnds())
    yield from bury(play)
    if play.state.phase == "command":
        yield from _score(play, "command")
        yield from cards.offer_swap(play)
    for unit in play.state.units:
        unit.unmark(*PHASE_MARKS)
        unit.returned = ()
    for side in play.state.sides:
        side.used = ()
    play.expire(durations.PHASE)


def _end_turn(play: Play) -> Flow[str | None]:
    state = play.state
    state.phase = "end"
    objectives.recount(play)  # before any other rule (14.02.01)
    for unit in (*play.on_table(state.active), *play.on_table(1 - state.active)):
        yield from regain_coherency(play, unit)
    yield from actions.complete(play)
    yield from announce(play, moments.TurnEnds())
    yield from bury(play)
    for unit in play.on_table(1 - state.active):
        if is_aircraft(play, unit):
            lift(play, unit)
            play.report("aircraft", "{} flies off, into reserves.", unit, seat=unit.seat)
    yield from _score(play, "turn")
    yield from cards.score_cards(play)
    for side in state.sides:
        side.used = ()
    play.expire(durations.TURN)
    play.expire(durations.PHASE)
    state.active = 1 - state.active
    return "turn" if state.active != state.first else None


def _end_round(play: Play) -> Flow[str | None]:
    state = play.state
    play.expire(durations.ROUND)
    yield from _lose_reserves(play)
    if state.round < ROUNDS:
        return "round"
    yield from _score(play, "battle")
    scoring.score_painting(play)
    _declare_result(play)
    return None


def _lose_reserves(play: Play) -> Flow[None]:
    state = play.state
    earlier, lost = state.losses, list[Unit]()
    for unit in (unit for seat in (0, 1) for unit in play.units(seat) if unit.place == "reserves"):
        if state.round == ROUNDS or (state.round == FREE_ROUND and not unit.arrived):
            play.report(
                "strategic-reserves",
                "{} never came back from reserves." if unit.arrived else "{} never arrived.",
                unit,
                seat=unit.seat,
                tone="bad",
            )
            lost += (unit, *play.passengers(unit))
            strike_off(play, unit, play.models(unit))
    # They are lost between turns, so no mission counts them among a turn's losses.
    state.losses = (*earlier, *(replace(loss, turn=0) for loss in state.losses[len(earlier) :]))
    for unit in lost if state.round < ROUNDS else ():  # after the last turn, no rule is set off (20.01.02)
        yield from announce(play, moments.Destroyed(unit, None))


def _declare_result(play: Play) -> None:
    state = play.state
    first, second = (side.vp for side in state.sides)
    winner = None if first == second else int(second > first)
    text = (
        f"A draw, at {first} VP each."
        if winner is None
        else f"{play.side(winner)} wins, {max(first, second)} VP to {min(first, second)}."
    )
    state.outcome = Outcome(winner, "victory-points", text)
    play.report("victory-points", "{}", text, seat=winner, heading=True)


def _phase(phase: Phase, **stages: Stage) -> dict[str, Stage]:
    return {f"{phase}-start": partial(_begin_phase, phase), **stages, f"{phase}-end": _end_phase}


STAGES: Final[dict[str, Stage]] = {
    "dispositions": choosing.choose_dispositions,
    "battlefield": choosing.choose_battlefield,
    "secondaries": choosing.choose_secondaries,
    "splitting": splitting.split_step,
    "formations": deployment.declare_formations,
    "deployment": deployment.deploy_step,
    "redeployment": redeploying.redeploy_step,
    "first-turn": deployment.first_turn,
    "scouts": deployment.scout_step,
    "battle": _begin_battle,
    "round": _begin_round,
    "turn": _begin_turn,
    **_phase("command", command=command.command),
    **_phase("movement", movement=movement.move_step),
    **_phase("shooting", shooting=shooting.shoot_step),
    **_phase("charge", charge=charge.charge_step),
    **_phase(
        "fight", pile_in=fight.pile_in_step, fight=fight.fight_step, consolidation=fight.consolidate_step
    ),
    "turn-end": _end_turn,
    "round-end": _end_round,
}


def inserted(stages: Mapping[str, Stage], after: str, more: Mapping[str, Stage]) -> dict[str, Stage]:
    """For a variant that has stages of its own."""
    pairs, place = list(stages.items()), list(stages).index(after) + 1
    return dict((*pairs[:place], *more.items(), *pairs[place:]))


def _after(stages: Mapping[str, Stage], key: str) -> str:
    keys = list(stages)
    return keys[min(keys.index(key) + 1, len(keys) - 1)]


def step(play: Play) -> Flow[None]:
    state, stages = play.state, play.variant.stages
    if state.owed:
        yield from rulings.pay(play)
    else:
        result = yield from stages[state.stage](play)
        if result is not True:
            state.stage = result or _after(stages, state.stage)
    yield from bury(play)
