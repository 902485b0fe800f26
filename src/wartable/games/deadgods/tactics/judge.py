"""What wounds, Momentum and relics are worth to one side. The unit is about one point of a warcult."""

from functools import cache

from wartable.games.deadgods.checks import activation_check, battle_check, defence_check, fire_check
from wartable.games.deadgods.play import Play
from wartable.games.deadgods.situation import fighter
from wartable.games.deadgods.state import RELICS_TO_WIN, Model
from wartable.games.deadgods.tactics.attrition import Combatant, chance_to_win
from wartable.games.deadgods.victory import survivor_wins, verdict_on_leaving
from wartable.games.deadgods.warcults import cost
from wartable.table import distance

ROUNDS_AHEAD = 4
CARRIER_BOUNTY = 10.0
MOMENTUM_PRICE = 1.1
# A relic run must add this much to the chance of winning, and more for each round that it takes.
RUN_MARGIN = 0.02
RUN_MARGIN_PER_ROUND = 0.02


@cache
def usefulness(highest: int, wounded: bool) -> float:
    """The actions that a model can expect in each of the next few rounds, on average."""
    die = min(max(highest, 0), 6) / 6
    survives = 1 - (1 - die) ** 2 if wounded else 1.0
    return 2 * die * sum(survives**n for n in range(ROUNDS_AHEAD)) / ROUNDS_AHEAD


class Judge:
    def __init__(self, play: Play, seat: int) -> None:
        self.play, self.seat = play, seat
        self.fighters = {model.id: fighter(play, model) for model in play.on_table()}

    def life(self, model: Model, more_wounds: int = 0) -> float:
        own = self.fighters[model.id]
        highest = activation_check(own).highest - more_wounds
        wounded = own.wounds + more_wounds > 0
        # Half the time it is near a Leader, if it has one.
        led = any(other.member.leader for other in self.play.on_table(model.seat))
        helped = highest + (led or model.member.leader)
        return (usefulness(highest, wounded) + usefulness(helped, wounded)) / 2

    def stake(self, model: Model) -> float:
        """What one more wound on a model is worth."""
        worth = cost(model.member, self.play.house) / 2 + 2.5 + 1.5 * model.member.leader
        if model.relic:
            worth += CARRIER_BOUNTY * (1 + self.play.state.scored[model.seat])
        return worth * (self.life(model) - self.life(model, 1))

    def prize(self, enemy: Model) -> float:
        """What wounding an enemy is worth, which is nothing if wiping them out would lose."""
        scored, models = self.play.state.scored, len(self.play.on_table(self.seat))
        wins = survivor_wins(self.play.house, models, scored[self.seat], scored[1 - self.seat])
        last = len(self.play.on_table(enemy.seat)) == 1
        return -1.0 if last and not wins and not enemy.relic else self.stake(enemy)

    def unsaved(self, model: Model) -> float:
        return 1 - float(defence_check(self.fighters[model.id]).chance)

    def price(self, model: Model) -> float:
        """What a point of this model's Momentum is worth if it is kept."""
        return MOMENTUM_PRICE * min(self.life(model), 1.0) * (1.0 if model.momentum == 1 else 0.7)

    def runs_for_relic(self, model: Model) -> bool:
        """Whether a model should fetch a relic, or take the one that it has home."""
        if model.relic:
            if outcome := verdict_on_leaving(self.play, model):
                return outcome.winner == self.seat
            others = [m for m in self.play.on_table(self.seat) if m.relic and m is not model]
            return self._chance([*others, model]) >= self._chance(others) - RUN_MARGIN
        return model.id == self.play.cached(("runner", type(self).__name__, self.seat), self._runner)

    def errand(self, model: Model) -> list[tuple[float, str]]:
        """The rounds that each loose relic would take this model to score, soonest first."""
        play, home = self.play, self.play.home(self.seat)
        pace = max(play.profile(model).move * self.life(model), 0.1)
        trips = ((distance(model.at, r.at) + 2 * home.away(r.at) + 3 * r.z, r.id) for r in play.state.relics)
        return sorted(((inches + 8) / pace, id) for inches, id in trips)

    def _runner(self) -> str | None:
        own = self.play.on_table(self.seat)
        carriers = [model for model in own if model.relic]
        if not self.play.state.relics:
            return None
        as_it_stands = self._chance(carriers)
        gains = [
            (self._chance([*carriers, m]) - as_it_stands - RUN_MARGIN_PER_ROUND * self.errand(m)[0][0], m.id)
            for m in own
            if not m.relic
        ]
        gain, id = max(gains, default=(0.0, ""))
        # With the fight as good as lost, any slim chance is better than none.
        return id if gain > RUN_MARGIN or (as_it_stands < 0.01 and id) else None

    def _chance(self, leaving: list[Model]) -> float:
        """The chance of winning a fight to the end, once these models have carried relics off."""
        play = self.play
        scored, against = play.state.scored[self.seat] + len(leaving), play.state.scored[1 - self.seat]
        if scored >= RELICS_TO_WIN:
            return 1.0
        combatants = play.cached("combatants", lambda: {m.id: self._combatant(m) for m in play.on_table()})
        own = [combatants[m.id] for m in play.on_table(self.seat) if all(m is not gone for gone in leaving)]
        theirs = [combatants[m.id] for m in play.on_table(1 - self.seat)]
        return chance_to_win(play.house, own, theirs, scored, against)

    def _combatant(self, model: Model) -> Combatant:
        own, life = self.fighters[model.id], self.life(model)
        hits = max(battle_check(own, own).chance, fire_check(own, own).chance)
        return Combatant(
            endurance=(life + 0.05) / max(self.unsaved(model), 0.1), attack=float(hits) * life + 0.01
        )
