"""The scenarios that have a rule of their own."""

from collections.abc import Iterable, Mapping
from typing import Final

from wartable.engine.errors import Refusal
from wartable.engine.flow import Flow
from wartable.engine.scene import Label
from wartable.engine.state import Outcome
from wartable.games.damocles.combat.removal import is_lost
from wartable.games.damocles.ground import base
from wartable.games.damocles.hook import Hook
from wartable.games.damocles.play import Play
from wartable.games.damocles.scenarios.treasure import Convoy, TreasureHunt
from wartable.games.damocles.setup.goals import name_goal, names
from wartable.games.damocles.sites import Role, Site
from wartable.games.damocles.standing import free_spots
from wartable.games.damocles.state import Goal, Unit
from wartable.games.damocles.terms import ATTACKER, DEFENDER, HookName
from wartable.games.damocles.victory.objectives import got_away, holds
from wartable.games.damocles.zones import away_from
from wartable.table import TOLERANCE, Body, Point, clearance, inches


def objective(play: Play) -> Site | None:
    return next((site for site in play.state.sites if site.role == "objective"), None)


class Vengeance(Hook):
    rule = "vengeance"
    spares_the_headless = True

    def initiative(self, play: Play) -> int | None:
        if play.state.round < 2:
            return None
        play.cited.append(self.rule)
        boldness = [self._boldness(play, seat) for seat in (0, 1)]
        return -1 if boldness[0] == boldness[1] else int(boldness[1] > boldness[0])

    def _boldness(self, play: Play, seat: int) -> tuple[float, int]:
        """How near a side is to the enemy's edge, and with how many models."""
        away = {
            u.id: round(play.table.margins(base(play, u))[3 if seat else 1], 2) for u in play.present(seat)
        }
        least = min(away.values(), default=play.table.bottom)
        return -least, sum(play.models(play.unit(id)) for id, apart in away.items() if apart == least)

    def removed(self, play: Play, unit: Unit, by: Unit | None, melee: bool) -> None:
        goals = (
            goal
            for goal in play.state.goals
            if goal.objective == "priority-target" and goal.seat != unit.seat
        )
        if (
            by
            and by.where == "table"
            and is_lost(play, unit)
            and any(play.unit(g.target).recruit == unit.recruit for g in goals)
        ):
            by.always_exalted = True
            play.changed()
            play.report(
                self.rule, "{} has had its revenge, and is Exalted for good.", by, seat=by.seat, tone="good"
            )


class Profanation(Hook):
    rule = "profanation"
    objective_is_a_position_held = False
    CLEAR_GROUND: Final = 6

    def role_wanted(self, play: Play) -> Role:
        return "" if objective(play) else "objective"

    def why_not_terrain(self, play: Play, site: Site) -> Refusal | None:
        prize, reach = objective(play), self.CLEAR_GROUND * play.scale
        if site.role == "objective":
            if site.y < play.table.bottom / 2 or not away_from(play.zones[DEFENDER], site.at):
                why = "The objective goes in the defender's half of the table, outside its zone."
                return Refusal(self.rule, why)
            apart = [other for other in play.state.sites if other.seat == DEFENDER]
        else:
            apart = [prize] if prize and site.seat == DEFENDER else []
        if any(clearance(site.body, other.body) < reach - TOLERANCE for other in apart):
            return Refusal(self.rule, f"The defender's terrain stays {inches(reach)} from the objective.")
        return None

    def outposts(self, play: Play, seat: int) -> Iterable[Site]:
        prize = objective(play)
        return [prize] if prize and seat == DEFENDER and play.state.phase == "deployment" else []

    def verdict(self, play: Play, round_over: bool) -> Outcome | None:
        prize = objective(play)
        if prize and holds(play, ATTACKER, prize):
            return Outcome(ATTACKER, self.rule, f"{play.side(ATTACKER)} wins: it has taken {prize}.")
        return None


class Fortification(Hook):
    rule = "fortification"

    def name_goals(self, play: Play) -> Flow[None]:
        if fort := objective(play):
            times = play.terms.objectives.get("strategic-position", 1)
            play.state.goals += tuple(Goal(seat, "strategic-position", times, fort.id) for seat in (0, 1))
        yield from ()

    def _alone(self, play: Play, seat: int) -> bool:
        fort = objective(play)
        return fort is not None and holds(play, seat, fort) and not holds(play, 1 - seat, fort)

    def round_ends(self, play: Play) -> None:
        first, second = ((play.state.streak[seat] + 1) * self._alone(play, seat) for seat in (0, 1))
        play.state.streak = (first, second)

    def scores(self, play: Play, seat: int) -> Iterable[Label]:
        vp = play.state.streak[seat]
        return [
            Label(
                f"Rounds in a row alone in the fort: {vp} VP",
                self.rule,
                tone="good" if vp else "plain",
                count=vp,
            )
        ]


class Assassination(Hook):
    rule = "assassination"
    LAST_ROUND: Final = 10
    FROM_THE_EDGES: Final = 9

    def name_goals(self, play: Play) -> Flow[None]:
        """An army with no Character has to hide one of its other units."""
        has_character = any(names(play, ATTACKER, "bringer-of-hope", 1))
        return name_goal(play, ATTACKER, "bringer-of-hope" if has_character else "priority-target", 1)

    def _mark(self, play: Play) -> Unit:
        return play.unit(play.state.goals[0].target)

    def must_deploy(self, play: Play, unit: Unit) -> bool:
        """Or it could sit the battle out where nothing can reach it."""
        return self._mark(play) in play.party(unit)

    def why_not_deployed(self, play: Play, unit: Unit, body: Body, site: Site | None) -> Refusal | None:
        """Or it could withdraw from an edge, and win, before the attacker has reached it."""
        if play.state.phase != "deployment" or not self.must_deploy(play, unit):
            return None
        margin = self.FROM_THE_EDGES * play.scale
        middle = play.table.inset(margin)
        boxes = [box.within(middle) for box in play.zones[DEFENDER]]
        if middle.holds(site.body if site else body) or not play.cached(
            "room-in-the-middle", lambda: free_spots(play, unit, boxes, middle.centre, play.scale)
        ):
            return None
        why = (
            f"{self._mark(play)} is the attacker's target, and starts {inches(margin)} from every table edge."
        )
        return Refusal(self.rule, why)

    def is_desperate(self, play: Play, unit: Unit) -> bool:
        return any(goal.target == unit.id for goal in play.state.goals[:1])

    def verdict(self, play: Play, round_over: bool) -> Outcome | None:
        mark, defender = self._mark(play), play.side(DEFENDER)
        if mark.where == "reserve" and mark.edges:
            return Outcome(DEFENDER, "absolute-objectives", f"{defender} wins: {mark} has got away.")
        if is_lost(play, mark) and not got_away(play, mark):
            return Outcome(ATTACKER, self.rule, f"{play.side(ATTACKER)} wins: {mark} has fallen.")
        return self._dawn(play, round_over)

    def _dawn(self, play: Play, round_over: bool) -> Outcome | None:
        if round_over and play.state.round >= min(self.LAST_ROUND, play.house.round_limit):
            return Outcome(
                DEFENDER,
                self.rule,
                f"{play.side(DEFENDER)} wins: {self._mark(play)} has lived through the attack.",
            )
        return None


class Ambush(Hook):
    rule = "ambush"

    def looks_at(self, play: Play, unit: Unit) -> Point | None:
        on_the_road = unit.seat == DEFENDER and play.state.phase == "deployment"
        return (play.table.right, play.table.bottom / 2) if on_the_road else None

    def deployed(self, play: Play, unit: Unit) -> None:
        play.cited += [self.rule] * (self.looks_at(play, unit) is not None)


HOOKS: Final[Mapping[HookName, Hook]] = {
    "": Hook(),
    "vengeance": Vengeance(),
    "profanation": Profanation(),
    "treasure-hunt": TreasureHunt(),
    "fortification": Fortification(),
    "assassination": Assassination(),
    "convoy": Convoy(),
    "ambush": Ambush(),
}
