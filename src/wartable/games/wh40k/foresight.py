"""What `search` weighs and measures in Warhammer 40,000."""

from collections.abc import Iterator
from math import exp, hypot, log, sqrt
from typing import Final

from wartable.engine.decisions import PASS, Answer, Suggestion
from wartable.engine.foresight import Foresight, Horizon, Measures, this_step
from wartable.engine.question import Question
from wartable.games.wh40k import objectives, sight
from wartable.games.wh40k.attacks.volleys import Volley
from wartable.games.wh40k.missions import prospects
from wartable.games.wh40k.missions.reckoning import Reckoning
from wartable.games.wh40k.moves import Manoeuvre, middle
from wartable.games.wh40k.phases.charge import chance_of
from wartable.games.wh40k.picking import Picked
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import ROUNDS, Unit
from wartable.games.wh40k.tactics import ground, places, targets
from wartable.games.wh40k.tactics.exchanges import left_of
from wartable.games.wh40k.tactics.worth import melee_worth, shooting_worth

WIDE_MARGIN: Final = 30  # VP
SWING: Final = 10  # the standard deviation of the VP that a round adds to a margin

_BEFORE_SHOOTING: Final = ("round", "command", "movement", "shooting")
_BY_VIEW: Final = (0.0, 0.75, 1.0)
_BY_VIEW_LATER: Final = (0.3, 0.8, 1.0)


class Wh40kForesight(Foresight[Play]):
    package = "wartable.games.wh40k"
    simulations = 24
    margin = 0.01

    def alternatives(self, play: Play, question: Question) -> Iterator[Suggestion]:
        ask, offers = question.ask, list(question.offers.values())
        if not play.state.round or ask.window:
            return
        if ask.rule == "charge" and any(isinstance(offer, Picked) for offer in offers):
            picks = (offer for offer in offers if isinstance(offer, Picked))
            yield from (Suggestion(Answer(pick.id), f"{pick.unit} can reach the enemy.") for pick in picks)
            yield Suggestion(Answer(PASS), "The rest hold their ground.")
        elif ask.piece and any(isinstance(offer, Volley) for offer in offers):
            yield from targets.choices(play, question)
        elif play.state.phase == "movement" and (moves := [o for o in offers if isinstance(o, Manoeuvre)]):
            yield from places.choices(play, question, moves[0].unit)

    def horizon(self, play: Play, question: Question) -> Horizon:
        turn = play.state.turn
        return (lambda state, steps: state.turn > turn) if play.state.phase == "charge" else this_step

    def measures(self, play: Play) -> tuple[Measures, Measures] | None:
        if not play.state.round:
            return None
        holders = {site.id: objectives.next_holder(play, site) for site in play.layout.sites}
        return _side(play, 0, holders), _side(play, 1, holders)

    def result(self, play: Play) -> float:
        first, second = play.state.sides
        return 1 / (1 + exp((second.vp - first.vp) / WIDE_MARGIN))

    def certainty(self, play: Play) -> float:
        # A normal curve is close to a logistic of 1.7 times its standard score.
        return 1.7 * WIDE_MARGIN / (SWING * sqrt(_rounds_ahead(play)))

    def round(self, play: Play) -> int:
        return play.state.round


def _turns_left(play: Play, seat: int) -> int:
    """Those that it has yet to begin."""
    state = play.state
    begun = (state.turn + (seat == state.first)) // 2
    return ROUNDS - begun


def _side(play: Play, seat: int, holders: dict[str, int | None]) -> Measures:
    state, side = play.state, play.state.sides[seat]
    turns, units = _turns_left(play, seat), play.units(seat)
    ahead, is_between_turns = _rounds_ahead(play), state.stage in ("turn", "round", "round-end")
    share = ahead / (100 + sum(left_of(play, unit) for each in (0, 1) for unit in play.units(each)))
    income = prospects.income(Reckoning.of(play, seat).if_holders(holders))
    is_playing, goes_on = state.active == seat and not is_between_turns, bool(turns)
    held, kept, near = _ground(play, seat, holders)
    shots, charges, melees, threat = _attacks(play, seat, is_playing)
    return {
        "turn": state.turn,
        "vp": side.vp,
        "primary room": min(income.room, 10 * turns),
        "due this turn": income.this_turn * (not is_between_turns),
        "due next turn": income.next_turn * goes_on,
        "due soon": income.next_turn * goes_on * (not is_playing and not _is_early(play)),
        "due in all": min(income.room, income.next_turn * turns),
        "due at the end": income.at_the_end / (1 + ahead),
        "cards": len(side.hand) * (is_playing + 0.5 * goes_on),
        "turns left": turns,
        "yet to move": is_playing * _is_early(play),
        "yet to shoot": is_playing * (state.phase in _BEFORE_SHOOTING),
        "cp": side.cp * min(ahead, 1),
        "strength": sum(left_of(play, unit) for unit in units) * share,
        "units": log(1 + len(units)) * ahead,
        "control": log(3 + sum(ground.control(play, unit) for unit in play.on_table(seat))) * ahead,
        "in reserve": sum(left_of(play, unit) for unit in units if unit.place == "reserves") * share,
        "shocked": sum(left_of(play, unit) for unit in units if unit.shocked) * share,
        "objectives": held * goes_on,
        "safe objectives": kept * goes_on,
        "lasting objectives": kept * turns,
        "objectives in reach": near * turns,
        "shots to come": shots * share,
        "charges to come": charges * share,
        "melees": melees * share,
        "threat": threat * share * goes_on,
        "threat at once": threat * share * goes_on * (not is_playing),
    }


def _rounds_ahead(play: Play) -> float:
    return ROUNDS - play.state.turn / 2 + 0.25


def _is_early(play: Play) -> bool:
    return play.state.phase in ("command", "movement")


def _ground(play: Play, seat: int, holders: dict[str, int | None]) -> tuple[float, float, float]:
    """The objectives that it holds, those that it should keep, and those that it could come to."""
    units = [
        [
            (middle(play, unit), ground.pace(play, unit), ground.control(play, unit))
            for unit in play.on_table(each)
        ]
        for each in (seat, 1 - seat)
    ]
    held = kept = near = 0.0
    for site in play.layout.sites:
        x, y = site.at
        own, theirs = (
            sum(oc * 0.4 ** (max(hypot(at[0] - x, at[1] - y) - 5, 0) / (pace + 2)) for at, pace, oc in side)
            for side in units
        )
        near += own / (own + theirs + 2)
        if holders[site.id] == seat:
            there = objectives.control(play, seat, site) + 1
            held, kept = held + 1, kept + there / (there + theirs / 2)
    return held, kept, near


def _attacks(play: Play, seat: int, is_playing: bool) -> tuple[float, float, float, float]:
    """In points: its shots and charges left this turn, its melees, and what it could do next turn."""
    phase, survey, enemies = play.state.phase, play.survey, play.on_table(1 - seat)
    shots = charges = melees = threat = 0.0
    for unit in play.on_table(seat):
        if foes := survey.foes(unit):
            blows = max(melee_worth(play, unit, foe) for foe in foes)
            melees += blows * (1 if unit.has("fought") else 2)
            continue
        shot, charge, later = _best_attacks(play, unit, enemies)
        threat += later
        if is_playing and not unit.has("advanced", "fell-back", "acted"):
            shots += shot * (phase in _BEFORE_SHOOTING and not unit.has("shot"))
            charges += charge * (phase in _BEFORE_SHOOTING or (phase == "charge" and not unit.has("picked")))
    return shots, charges, melees, threat


def _best_attacks(play: Play, unit: Unit, enemies: list[Unit]) -> tuple[float, float, float]:
    models, pace = play.models(unit), ground.pace(play, unit)
    eyes = play.survey.posed(unit, [models[len(models) // 2].body])
    shot = charge = shot_later = charge_later = 0.0
    for enemy in enemies:
        gap, (view,) = play.survey.gap(unit, enemy), sight.glimpses(play, eyes, enemy)
        shot = max(shot, _BY_VIEW[view] and _BY_VIEW[view] * shooting_worth(play, unit, enemy, gap + 1))
        shot_later = max(shot_later, _BY_VIEW_LATER[view] * shooting_worth(play, unit, enemy, gap + 1 - pace))
        if gap - pace < 12:
            blows = melee_worth(play, unit, enemy)
            charge = max(charge, blows * chance_of(gap))
            charge_later = max(charge_later, blows * chance_of(max(gap - pace, 2)))
    return shot, charge, shot_later + charge_later


FORESIGHT: Final = Wh40kForesight()
