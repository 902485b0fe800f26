"""The order of a battle: its phases, and how each opens."""

from collections.abc import Callable
from typing import Final, get_args

from wartable.engine.flow import Choice, Flow
from wartable.engine.rolloff import roll_off
from wartable.games.damocles.actions import agree
from wartable.games.damocles.combat.melee import melee_step
from wartable.games.damocles.combat.reactions import is_surprised
from wartable.games.damocles.combat.resolving import sequels
from wartable.games.damocles.combat.shooting import shooting_step
from wartable.games.damocles.ground import adjacent, encircled
from wartable.games.damocles.movement.consolidation import consolidation_step
from wartable.games.damocles.movement.phase import movement_step
from wartable.games.damocles.play import Play
from wartable.games.damocles.setup.deployment import deployment_step, muster_step, reinforcement_step
from wartable.games.damocles.setup.goals import anticipation_step, dearest, objectives_step
from wartable.games.damocles.setup.scenery import landmarks_step, terrain_step
from wartable.games.damocles.state import Phase
from wartable.games.damocles.tactical.phase import tactical_step
from wartable.games.damocles.tactical.skills import end_round_of_skills, lapse
from wartable.games.damocles.terms import ATTACKER, DEFENDER
from wartable.games.damocles.victory.endings import settle
from wartable.games.damocles.victory.panic import count_and_panic
from wartable.games.damocles.victory.retreat import retreat_step

INITIATIVE_BY_VP_FROM: Final = 7
ORDER: Final[tuple[Phase, ...]] = get_args(Phase)
_OPENED_BY_THE_FIRST_PLAYER: Final = ORDER[ORDER.index("tactical") :]
_NOT_IN_ROUND_0: Final = ("movement", "melee", "consolidation", "objective", "retreat")


def step(play: Play) -> Flow[None]:
    state = play.state
    if state.sequels:  # left by a table ruling
        yield from sequels(play)
    elif state.turn is None and state.phase in _OPENED_BY_THE_FIRST_PLAYER:
        yield from _open_for_the_defender(play)
    elif not (yield from _STEPS[state.phase](play)) and not state.outcome:
        _next_phase(play)
    tidy(play)


def tidy(play: Play) -> None:
    """Ends whatever lasts only while the table stands as it did."""
    for unit in play.state.units:
        if unit.despairing and not encircled(play, unit):
            unit.despairing = False
            play.changed()
    lapse(play)
    settle(play)


def _next_phase(play: Play) -> None:
    state = play.state
    later = ORDER[ORDER.index(state.phase) + 1 :]
    skipped = _NOT_IN_ROUND_0 if state.round == 0 else ("bombardment",)
    state.phase = next((phase for phase in later if phase not in skipped), "initiative")
    opens_now = state.phase in _OPENED_BY_THE_FIRST_PLAYER and not _defender_has_a_say(play)
    state.turn, state.held, state.sole = state.first if opens_now else None, (False, False), None
    for unit in state.units:
        unit.activations = 0
    play.changed()


def _defender_has_a_say(play: Play) -> bool:
    state = play.state
    when = (state.phase, state.round) in (("movement", 1), ("shooting", 0), ("shooting", 1))
    return when and play.terms.deployment == "attack-defense" and not is_surprised(play, DEFENDER)


def _open_for_the_defender(play: Play) -> Flow[None]:
    state, moving = play.state, play.state.phase == "movement"
    state.turn = state.first
    prompt = "Make the attacker move all its units first?" if moving else "Shoot with all your units first?"
    yes = Choice(
        "first",
        "Yes",
        "attack-defense",
        "You cannot react to them" if moving else "The attacker cannot react",
    )
    if (yield from agree(DEFENDER, "attack-defense", prompt, yes, "No, take turns")):
        state.sole = ATTACKER if moving else DEFENDER
        play.report(
            "attack-defense", "{} activates all its units first.", play.side(state.sole), seat=state.sole
        )


def initiative_step(play: Play) -> Flow[bool]:
    state = play.state
    if state.round >= 0:
        settle(play, round_over=True)
    if state.outcome:
        return False
    play.expire("round")
    end_round_of_skills(play)
    state.round += 1
    for unit in state.units:
        unit.refresh(unit.where == "table" and bool(adjacent(play, unit)))
    play.changed()
    play.report("round", "Round {}.", state.round, heading=True)
    play.cited += ["surprise"] * is_surprised(play, DEFENDER) + ["skirmish-mode"] * play.skirmish
    first = play.hook.initiative(play)
    if first is None:
        measure = state.vp if state.round >= INITIATIVE_BY_VP_FROM else (dearest(play, 0), dearest(play, 1))
        first = -1 if measure[0] == measure[1] else int(measure[1] < measure[0])
    if first < 0:
        state.first = yield from roll_off(play, "initiative", "has the initiative")
    else:
        state.first = first
        play.report("initiative", "{} has the initiative.", play.side(first), seat=first)
    return False


def objective_step(play: Play) -> Flow[bool]:
    yield from count_and_panic(play)
    return False


# Each returns whether its phase goes on.
_STEPS: Final[dict[Phase, Callable[[Play], Flow[bool]]]] = {
    "landmarks": landmarks_step,
    "terrain": terrain_step,
    "anticipation": anticipation_step,
    "objectives": objectives_step,
    "muster": muster_step,
    "deployment": deployment_step,
    "initiative": initiative_step,
    "reinforcement": reinforcement_step,
    "tactical": tactical_step,
    "bombardment": shooting_step,
    "movement": movement_step,
    "shooting": shooting_step,
    "melee": melee_step,
    "consolidation": consolidation_step,
    "objective": objective_step,
    "retreat": retreat_step,
}
