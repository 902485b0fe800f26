"""The Tactical phase, and the ends of a round: formations, reserves, consolidation and retreat."""

from collections.abc import Callable, Iterable

from wartable.engine.decisions import PASS, Answer, Suggestion
from wartable.engine.flow import Offer
from wartable.engine.lazy import cached_property
from wartable.engine.question import Question
from wartable.games.damocles.actions import Pick
from wartable.games.damocles.combat.wounds import condition
from wartable.games.damocles.ground import in_rear
from wartable.games.damocles.movement.consolidation import Consolidate, consolidations
from wartable.games.damocles.positions import ROOM, barred_from
from wartable.games.damocles.sites import POSITIONS
from wartable.games.damocles.state import Unit
from wartable.games.damocles.tactical.phase import tactics_of
from wartable.games.damocles.tactical.skills import Skill, skills
from wartable.games.damocles.tactics.errands import Errand, Errands
from wartable.games.damocles.tactics.judge import Judge, apart
from wartable.games.damocles.tactics.skills import skill_value
from wartable.games.damocles.tactics.troops import Troop
from wartable.games.damocles.victory.retreat import retreats
from wartable.table import bearing, distance

Verdict = tuple[float, str]
NOTHING: Verdict = (0.0, "")


class Drill:
    """These phases are alike: a unit is picked only if one of its actions is worth more than nothing."""

    def __init__(self, judge: Judge, question: Question) -> None:
        self.judge, self.play, self.question = judge, judge.play, question

    def best(self) -> Suggestion:
        question, play = self.question, self.play
        if question.ask.piece:
            unit = play.unit(question.ask.piece)
            (value, reason), offer = self._best_of(unit, question.offers.values())
            idle = next((id for id in (PASS, "stay") if id in question.offers), None)
            if value > 0 or not idle:
                return Suggestion(self._answer(unit, offer), reason or "It is the only choice.")
            return Suggestion(Answer(idle), "Nothing is worth doing.")
        for pick in question.offers.values():
            if isinstance(pick, Pick):
                (value, reason), _ = self._best_of(pick.unit, self._actions()(pick.unit))
                if value > 0:
                    return Suggestion(Answer(pick.id), f"{pick.unit}: {reason[0].lower()}{reason[1:]}")
        return Suggestion(Answer(PASS), "Nothing is worth doing.")

    def _actions(self) -> Callable[[Unit], Iterable[Offer]]:
        play = self.play
        match play.state.phase:
            case "anticipation":
                return lambda unit: skills(play, unit, anticipatory=True)
            case "consolidation":
                return lambda unit: consolidations(play, unit)
            case "retreat":
                return lambda unit: retreats(play, unit)
        return lambda unit: tactics_of(play, unit)

    def _best_of(self, unit: Unit, offers: Iterable[Offer]) -> tuple[Verdict, Offer]:
        return max(((self._weigh(unit, offer), offer) for offer in offers), key=lambda pair: pair[0][0])

    def _answer(self, unit: Unit, offer: Offer) -> Answer:
        if isinstance(offer, Consolidate):
            enemy = self.judge.nearest(self.judge.troop(unit))[1]
            answer = offer.towards(enemy.at, bearing(unit.at, enemy.at)) if enemy else None
            return answer or offer.any_legal() or Answer("stay")
        return Answer(offer.id)

    @cached_property
    def errands(self) -> dict[str, Errand]:
        return Errands(self.judge).of

    def _weigh(self, unit: Unit, offer: Offer) -> Verdict:
        if isinstance(offer, Skill):
            return skill_value(self.judge, offer), f"Now is a good time for {offer.rule.name}."
        troop, (kind, _, named) = self.judge.troop(unit), offer.id.partition(":")
        match kind:
            case "arrive":
                spent = unit.edges and condition(self.play, unit) >= 2 and len(self.judge.friends) > 2
                return NOTHING if spent else (10 - int(named), "It is needed on the field.")
            case "formation":
                wanted, reason = self._formation(troop)
                return (1.0, reason) if named == wanted else NOTHING
            case "reform":
                return 5.0, "As one group it is in a better condition."
            case "join":
                return 6.0, "A Character is safest inside a squad."
            case "entrench":
                return self._entrench(troop)
            case "hide" | "reveal":
                hides = self._is_hunted(troop)
                reason = "An enemy Character could finish it." if hides else "No Character threatens it."
                return (2.0, reason) if hides == (kind == "hide") else NOTHING
            case "dismount" | "split":
                return self._make_fit(troop, kind)
            case "remount":
                free = unit.id not in self.errands and not unit.site
                return (1.0, "It is faster in the saddle.") if free else NOTHING
            case "infiltrate" | "split-in":
                return self._infiltrate(troop, named)
            case "face" | "turn" | "consolidation":
                return self._close_up(troop, kind)
            case "withdraw" | "retreat":
                return self._retreat(troop, kind)
        return NOTHING

    def _formation(self, troop: Troop) -> tuple[str, str]:
        play, unit, judge = self.play, troop.unit, self.judge
        gap, scale = judge.nearest(troop)[0], play.scale
        if play.profile(unit).category == "rider":
            if not troop.kit.is_shooter and (
                unit.formation == "triangle" or gap > troop.kit.reach + 4 * scale
            ):
                return "triangle", "A triangle hits harder when it charges."
            return unit.formation, ""
        near = [e for e in judge.enemies if not e.foes and apart(troop, e) <= e.kit.reach]
        behind = sum(in_rear(play, unit, enemy.at) for enemy in near)
        if 0 < behind < len(near) or (unit.formation == "square" and len(near) > 1):
            return "square", "Enemies are on both sides of it, and a square has no rear."
        marching = not (judge.holds or troop.kit.is_shooter)
        if marching and gap > (16 if unit.formation == "column" else 27) * scale:
            return "column", "The enemy is far off, and a column marches faster."
        return "line", "A line is the formation to fight in."

    def _entrench(self, troop: Troop) -> Verdict:
        gaps = [(apart(troop, enemy), enemy.kit) for enemy in self.judge.enemies]
        busy = any(gap <= max(kit.reach, troop.kit.range) for gap, kit in gaps)
        if troop.unit.entrenched:
            return (2.0, "It will need all its attacks.") if busy else NOTHING
        hiding = troop.unit.last_active < self.play.state.round - 1
        fired_on = not hiding and any(gap <= kit.range for gap, kit in gaps)
        stays = self.judge.holds or troop.unit.id in self.errands
        return (
            (2.0, "It is under fire, and has nobody to attack.")
            if fired_on and stays and not busy
            else NOTHING
        )

    def _is_hunted(self, troop: Troop) -> bool:
        play, unit = self.play, troop.unit
        frail = condition(play, unit) >= 2 or (unit is self.judge.mark)
        return frail and any(
            apart(troop, enemy) <= enemy.kit.reach
            and any(play.profile(member).is_character for member in play.party(enemy.unit))
            for enemy in self.judge.enemies
        )

    def _make_fit(self, troop: Troop, kind: str) -> Verdict:
        """When no unit as it stands can take the Position that the battle turns on."""
        play, unit, prize = self.play, troop.unit, self.judge.prize
        prize = prize or next((site for site in play.state.sites if site.role == "hiding-place"), None)
        if not prize or prize.kind not in POSITIONS or play.state.treasure or not play.state.round:
            return NOTHING
        if any(errand.site == prize for errand in self.errands.values()):
            return NOTHING
        if distance(unit.at, prize.at) > 3 * troop.kit.move:
            return NOTHING
        if kind == "dismount":
            barred = barred_from(play.profile(unit), prize)
            return (3.0, f"Only on foot can it enter {prize}.") if barred else NOTHING
        too_big = not barred_from(play.profile(unit), prize) and unit.groups * ROOM > ROOM * prize.rooms[0]
        return (3.0, f"Only one group fits in {prize}.") if too_big else NOTHING

    def _infiltrate(self, troop: Troop, named: str) -> Verdict:
        site, unit = self.play.site(named.partition(":")[0]), troop.unit
        errand = self.errands.get(unit.id)
        if site.role and unit.site != site.id:
            return 9.0, f"The battle turns on {site}."
        floor = int(named.partition(":")[2] or 0)
        if any(other.seat != unit.seat for other in self.play.occupants(site, floor)):
            return 5.0, "Inside, the enemy has less shelter from it."
        if errand and errand.site == site and unit.site != site.id:
            return 5.0, f"It moves to {errand.purpose}."
        above = (other.floor for other in self.play.occupants(site) if other.seat != unit.seat)
        return (
            (4.0, "The enemy is further up.")
            if unit.site and max(above, default=0) > floor > unit.floor
            else NOTHING
        )

    def _close_up(self, troop: Troop, kind: str) -> Verdict:
        if kind == "face":
            return 3.0, "Facing its enemy, it is no longer encircled."
        if kind == "turn":
            return 1.0, "It faces the nearest enemy."
        return NOTHING if troop.kit.is_shooter else (2.0, "It closes on the next enemy.")

    def _retreat(self, troop: Troop, kind: str) -> Verdict:
        play, party = self.play, self.play.party(troop.unit)
        if any(member is self.judge.mark for member in party):
            return (99.0, "If it gets away, you win.") if kind == "withdraw" else NOTHING
        if condition(play, troop.unit) < 3 or len(self.judge.friends) <= 2 or troop.unit.id in self.errands:
            return NOTHING
        if kind == "withdraw":
            return 2.0, "In reserve it cannot be finished off."
        named = any(goal.target == member.id for member in party for goal in play.state.goals)
        if named and troop.foes and not any(play.recruit(member).general for member in party):
            return 1.0, "Leaving denies the enemy its named target."
        return NOTHING
