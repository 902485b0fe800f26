"""Chooses an action by weighing whole activations: each first action with its best sequel."""

from collections.abc import Iterator
from math import inf
from operator import itemgetter
from typing import Final

from msgspec import Struct

from wartable.engine.decisions import Answer, Suggestion
from wartable.engine.question import Question
from wartable.games.deadgods.activation import END
from wartable.games.deadgods.melee import Charge
from wartable.games.deadgods.movement import CarryOff, FullMovement
from wartable.games.deadgods.relics import Claim
from wartable.games.deadgods.shooting import Shot
from wartable.games.deadgods.tactics import ground, moves, places, ways
from wartable.games.deadgods.tactics.judge import Judge
from wartable.games.deadgods.tactics.values import attack_tables
from wartable.games.deadgods.tactics.wording import percent
from wartable.games.deadgods.travel import mover_for
from wartable.games.deadgods.victory import verdict_on_leaving
from wartable.table import Path
from wartable.table.kernels import Floats
from wartable.table.space import as_array

FIDGET: Final = 0.04  # a move must gain this much over staying put
A_GOOD_ATTACK: Final = 0.4
CLOSING_IN: Final = 0.15  # what it costs, as a rule, to end next to the enemy

_NOWHERE: Final = as_array((), 2)
_REASONS: Final = {
    moves.SAFER: "{} is less open to attack here.",
    moves.COMPANY: "This place makes better use of the auras that change activation rolls.",
    moves.PROSPECTS: "From here, {} is better placed to attack next round.",
    moves.SHOT: "From here, {} can shoot with its second action.",
    moves.OTHER_WAYS: "From here, {} has other ways to go on.",
}

Attack = Shot | Charge


class Plan(Struct, frozen=True):
    worth: float
    answer: Answer
    reason: str


class Planner:
    def __init__(self, judge: Judge, question: Question, move: FullMovement | None = None) -> None:
        """`move` is the Full Movement to plan with, if the planner is not to choose."""
        self.judge, self.play, self.offers = judge, judge.play, question.offers.values()
        self.model = model = self.play.model(question.ask.piece or "")
        self.twice = self.play.state.actions > 1
        self.errand, self.prize = judge.errand(model), judge.prize()
        # Each attack that could wound, with the worth of that.
        self.shots: list[tuple[Shot, float]] = []
        self.charges: list[tuple[Charge, float]] = []
        self.move = move
        # A carrier keeps its last Momentum for the move that takes it off, or to stay alive.
        hurries = not move and self.errand and model.relic and model.momentum > 1
        values, prize = judge.values, self.prize
        for offer in self.offers:
            if type(offer) is Shot:
                if chance := offer.chance():
                    self.shots.append((offer, chance * prize * values[offer.target.id].stake))
            elif type(offer) is Charge:
                if not offer.minor and (chance := offer.chance()):
                    self.charges.append((offer, chance * prize * values[offer.target.id].stake))
            elif type(offer) is FullMovement and (hurries or not self.move):
                self.move = offer

    def best(self) -> Suggestion:
        if self.errand and (step := self._errand_step()):
            return step
        if not self.twice and not self.errand and (attack := self._plain_attack()):
            return self._stand(attack)
        standing, ranked = self._weigh()
        worth, attack = max(standing, key=itemgetter(0))
        move = next(self._moves(ranked, better_than=worth + FIDGET), None)
        if self.model.relic and not self.errand and (move or not attack):
            return Suggestion(Answer("drop"), f"{self.model} is needed in the fight, and the relic slows it.")
        return Suggestion(move.answer, move.reason) if move else self._stand(attack)

    def plans(self) -> tuple[list[Plan], Iterator[Plan]]:
        """Those that stand and those that move, each best first."""
        standing, ranked = self._weigh()
        standing.sort(key=itemgetter(0), reverse=True)
        suggested = ((worth, self._stand(attack)) for worth, attack in standing)
        return [Plan(worth, s.answer, s.reason) for worth, s in suggested], self._moves(ranked, -inf)

    def destinations(self) -> Iterator[Path]:
        """Where a Full Movement might go, best first."""
        return (plan.answer.path for plan in self._moves(self._weigh()[1], better_than=-inf))

    def _errand_step(self) -> Suggestion | None:
        """The actions of a relic run that need no weighing."""
        for offer in self.offers:
            if isinstance(offer, CarryOff):
                if verdict_on_leaving(self.play, self.model):
                    return Suggestion(
                        Answer(offer.id, offer.default), "Carrying this relic off wins the game."
                    )
                if not (offer.boosted and self.twice):
                    reason = "Scoring this relic is worth losing the model that takes it."
                    return Suggestion(Answer(offer.id, offer.default), reason)
            if isinstance(offer, Claim):
                return Suggestion(Answer(offer.id), "Carrying a relic off would improve your chances.")
        return None

    def _plain_attack(self) -> Attack | None:
        """A last action so good that weighing places, which is most of the work, would seldom change it."""
        best: Attack | None = None
        most = A_GOOD_ATTACK
        for shot, worth in self.shots:
            if worth > most:
                best, most = shot, worth
        for charge, worth in self.charges:
            worth -= CLOSING_IN + (self.judge.price(self.model) if charge.boosted else 0.0)
            if worth > most:
                best, most = charge, worth
        return best

    def _weigh(self) -> tuple[list[tuple[float, Attack | None]], Floats]:
        """The worth of ending the activation and of each attack, and then the moves."""
        (here, *contacts), second_shot, best_stop, ranked = self._weigh_places()
        standing: list[tuple[float, Attack | None]] = [(here, None)]
        planted = here + second_shot  # the best second action after a shot that gives up the move
        for n, (charge, wound) in enumerate(self.charges):
            worth = wound + contacts[n] - (self.judge.price(self.model) if charge.boosted else 0.0)
            planted = max(planted, worth)
            standing.append((worth, charge))
        planted, moving = (planted, max(planted, best_stop)) if self.twice else (here, here)
        for shot, wound in self.shots:
            may_move = shot.will_move or shot.kind == "focused-shot"
            standing.append((wound + (moving if may_move else planted), shot))
        return standing, ranked

    def _weigh_places(self) -> tuple[list[float], float, float, Floats]:
        play, judge, errand = self.play, self.judge, self.errand
        stride, per_inch = self.move.limit if self.move else 0.0, places.RUN if errand else places.ADVANCE
        aim = (
            stride,
            self.twice,
            bool(errand),
            self.prize,
            per_inch,
            places.STAND_OFF,
            ways.INCHES_PER_PRIZE,
        )
        contacts = [number for charge, _ in self.charges for number in charge.default[-1]]
        own, enemies = judge.rows
        return places.weigh(
            mover_for(play, self.model).world,
            own,
            enemies,
            judge.own.index(self.model),
            attack_tables(play),
            as_array(contacts, 2) if contacts else _NOWHERE,
            ways.goals_of(play, errand) if errand else _NOWHERE,
            aim,
            ground.weights(play.state.round),
        )

    def _stand(self, attack: Attack | None) -> Suggestion:
        if not attack:
            return Suggestion(Answer(END), f"{self.model} has nothing to gain from another move or attack.")
        verb, path = ("Charge", attack.default) if isinstance(attack, Charge) else ("Shoot", ())
        target = f"{attack.target}{', who carries a relic' * bool(attack.target.relic)}"
        return Suggestion(Answer(attack.id, path), f"{verb} {target}: {percent(attack.chance())} to wound.")

    def _moves(self, ranked: Floats, better_than: float) -> Iterator[Plan]:
        """Full Movements, best first. A route is sought only as each is asked for."""
        for n in range(len(ranked)):
            if ranked.item(n, moves.WORTH) <= better_than or not self.move:
                return
            worth, why, quarry, points, *flat = ranked[n].tolist()
            path = tuple(zip(flat[::2], flat[1::2], strict=True))
            path = path[: int(points)] or self.move.route(path[:1])
            answer = Answer(self.move.id, path)
            if path and path[-1] != self.model.at and not self.move.check(answer):
                yield Plan(worth, answer, self._reason(int(why), int(quarry)))

    def _reason(self, why: int, quarry: int) -> str:
        if why in _REASONS:
            return _REASONS[why].format(self.model)
        if quarry != ways.NO_QUARRY:
            enemy = self.judge.enemies[quarry]
            if why == moves.CHARGE:
                return f"From here, {self.model} can charge {enemy} with its second action."
            return f"Close in on {enemy}{', who carries a relic' * bool(enemy.relic)}."
        if self.model.relic:
            return "Take the relic towards your home edge."
        return "Head for a relic: carrying one off would improve your chances."
