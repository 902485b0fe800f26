"""Chooses an action by weighing whole activations: each first action with its best sequel."""

from collections.abc import Iterator
from math import inf
from operator import itemgetter
from typing import Final

from msgspec import Struct

from wartable.engine.decisions import Answer, Suggestion
from wartable.engine.lazy import cached_property
from wartable.engine.question import Question
from wartable.games.deadgods.activation import END
from wartable.games.deadgods.checks import battle_check
from wartable.games.deadgods.melee import Charge
from wartable.games.deadgods.movement import CarryOff, FullMovement
from wartable.games.deadgods.relics import Claim
from wartable.games.deadgods.shooting import Shot
from wartable.games.deadgods.tactics import ways
from wartable.games.deadgods.tactics.form import MOVED_SHOT, SECOND_SHOT, Floats
from wartable.games.deadgods.tactics.judge import Judge
from wartable.games.deadgods.tactics.places import HERE, Leg, Places
from wartable.games.deadgods.victory import verdict_on_leaving
from wartable.table import Path

FIDGET: Final = 0.04  # a move must gain this much over staying put
A_GOOD_ATTACK: Final = 0.4
CLOSING_IN: Final = 0.15  # what it costs, as a rule, to end next to the enemy
SLACK: Final = 0.1  # the inches to keep in hand for a Charge after a move


class Plan(Struct, frozen=True):
    worth: float
    answer: Answer
    reason: str
    attacks: bool = False


class Planner:
    def __init__(self, judge: Judge, question: Question, move: FullMovement | None = None) -> None:
        """`move` is the Full Movement to plan with, if the planner is not to choose."""
        self.judge, self.play, self.offers = judge, judge.play, question.offers.values()
        self.model = model = self.play.model(question.ask.piece or "")
        self.twice = self.play.state.actions > 1
        self.errand = judge.errand(model)
        self.shots = [offer for offer in self.offers if isinstance(offer, Shot)]
        self.charges = [offer for offer in self.offers if isinstance(offer, Charge) and not offer.minor]
        moves = [offer for offer in self.offers if isinstance(offer, FullMovement)]
        # A carrier keeps its last Momentum for the move that takes it off, or to stay alive.
        hurries = self.errand and model.relic and model.momentum > 1
        self.move = move or (moves[-1 if hurries else 0] if moves else None)

    def best(self) -> Suggestion:
        if self.errand and (step := self._errand_step()):
            return step
        if not self.twice and not self.errand and (attack := self._plain_attack()):
            return attack
        plan = max(self._standing_plans(), key=lambda plan: plan.worth)
        plan = next(self._moves(better_than=plan.worth + FIDGET), plan)
        if self.model.relic and not self.errand and not plan.attacks:
            return Suggestion(Answer("drop"), f"{self.model} is needed in the fight, and the relic slows it.")
        return Suggestion(plan.answer, plan.reason)

    def plans(self) -> tuple[list[Plan], Iterator[Plan]]:
        """Those that stand and those that move, each best first."""
        return sorted(self._standing_plans(), key=lambda plan: -plan.worth), self._moves(better_than=-inf)

    def destinations(self) -> Iterator[Path]:
        """Where a Full Movement might go, best first."""
        return (plan.answer.path for plan in self._moves(better_than=-inf))

    @cached_property
    def places(self) -> Places:
        judge, model = self.judge, self.model
        stride = self.move.limit if self.move else 0.0
        if not stride:
            routes = []
        elif self.errand:
            routes = ways.on_errand(judge, self.errand)
        else:
            routes = ways.to_enemies(judge, model, 2 * stride * self.twice)
        contacts = [charge.default[-1] for charge in self.charges]
        return Places(judge, model, routes, stride, contacts, running=self.errand is not None)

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

    @cached_property
    def _chances(self) -> dict[str, float]:
        """The chance of a wound from each attack on offer."""
        shots = {offer.id: offer.chance() for offer in self.shots}
        return shots | {charge.id: charge.chance(charge.default[-1]) for charge in self.charges}

    def _plain_attack(self) -> Suggestion | None:
        """A last action so good that weighing places, which is most of the work, would seldom change it."""
        judge, best, most = self.judge, None, A_GOOD_ATTACK
        attacks: list[Shot | Charge] = [*self.shots, *self.charges]
        for attack in attacks:
            worth = self._chances[attack.id] * judge.prize(attack.target)
            if isinstance(attack, Charge):
                worth -= CLOSING_IN + judge.price(self.model) * attack.boosted
            if worth > most:
                best, most = attack, worth
        return Suggestion(*self._attack(best)) if best else None

    def _attack(self, attack: Shot | Charge) -> tuple[Answer, str]:
        verb, path = ("Charge", attack.default) if isinstance(attack, Charge) else ("Shoot", ())
        target = f"{attack.target}{', who carries a relic' * bool(attack.target.relic)}"
        return Answer(attack.id, path), f"{verb} {target}: {self._chances[attack.id]:.0%} to wound."

    def _standing_plans(self) -> Iterator[Plan]:
        """Those that do not begin with a Full Movement."""
        judge, model, places = self.judge, self.model, self.places
        standing = places.standing.tolist()
        here = standing[HERE]
        yield Plan(here, Answer(END), f"{model} has nothing to gain from another move or attack.")

        best_charge = -inf
        for place, charge in enumerate(self.charges, HERE + 1):
            if chance := self._chances[charge.id]:
                worth = chance * judge.prize(charge.target) + standing[place]
                worth -= judge.price(model) * charge.boosted
                best_charge = max(best_charge, worth)
                yield Plan(worth, *self._attack(charge), attacks=True)

        planted = moving = here
        if self.twice:
            planted = max(here + float(places.ground.attacks[HERE, SECOND_SHOT]), best_charge)
            moving = max([planted, *(standing[stop] for stop in places.stops)])
        for shot in self.shots:
            if chance := self._chances[shot.id]:
                after = moving if shot.will_move or shot.kind == "focused-shot" else planted
                yield Plan(chance * judge.prize(shot.target) + after, *self._attack(shot), attacks=True)

    def _moves(self, better_than: float) -> Iterator[Plan]:
        """Full Movements, best first. A route is sought only as each is asked for."""
        if not self.move:
            return
        places = self.places
        worths = (places.standing + places.ground.attacks[:, MOVED_SHOT] * self.twice).tolist()
        options = [(worths[stop], stop, "") for stop in places.stops if worths[stop] > better_than]
        if self.twice:
            options += (option for leg in places.legs for option in self._sequels(leg))
        paths = {leg.stop: leg.path for leg in places.legs}
        for worth, stop, reason in sorted(options, key=itemgetter(0), reverse=True):
            if worth <= better_than:
                return
            path = paths.get(stop) or self.move.route([places.point(stop)])
            answer = Answer(self.move.id, path)
            if path and path[-1] != self.model.at and not self.move.check(answer):
                yield Plan(worth, answer, reason or self._why_move(stop))

    def _sequels(self, leg: Leg) -> Iterator[tuple[float, int, str]]:
        """What the second action could do after a move along a way: go on, or Charge."""
        judge, places, quarry = self.judge, self.places, leg.way.quarry
        if leg.left > SLACK:
            yield float(places.standing[leg.second]), leg.stop, self._heading(leg)
        if quarry and leg.left <= places.stride - SLACK:
            own, other = judge.values[self.model.id].form, judge.values[quarry.id].form
            hit = battle_check(own.fighter, other.fighter).successes / 6
            worth = hit * judge.unsaved(quarry) * judge.prize(quarry) + float(places.standing[leg.end])
            yield worth, leg.stop, f"From here, {self.model} can charge {quarry} with its second action."

    def _heading(self, leg: Leg) -> str:
        if quarry := leg.way.quarry:
            return f"Close in on {quarry}{', who carries a relic' * bool(quarry.relic)}."
        if self.model.relic:
            return "Take the relic towards your home edge."
        return "Head for a relic: carrying one off would improve your chances."

    def _why_move(self, stop: int) -> str:
        """Names what the move gains most."""
        places, ground = self.places, self.places.ground

        def gain(worths: Floats) -> float:
            return float(worths[stop] - worths[HERE])

        gains = {
            f"{self.model} is less open to attack here.": -gain(ground.danger),
            "This place makes better use of the auras that change activation rolls.": gain(ground.company),
            f"From here, {self.model} is better placed to attack next round.": gain(ground.prospects),
        }
        if places.legs and places.is_nearer(stop):
            gains[self._heading(places.legs[0])] = gain(places.progress)
        if self.twice and (shot := float(ground.attacks[stop, MOVED_SHOT])):
            gains[f"From here, {self.model} can shoot with its second action."] = shot
        reason = max(gains, key=lambda reason: gains[reason])
        return reason if gains[reason] > 0 else f"From here, {self.model} has other ways to go on."
