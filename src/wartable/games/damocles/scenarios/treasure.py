"""The two scenarios that are fought over a treasure."""

from collections.abc import Iterable
from functools import partial
from itertools import pairwise
from typing import Final

from wartable.engine.errors import Refusal
from wartable.engine.events import Die
from wartable.engine.flow import Flow, roll
from wartable.engine.state import Outcome
from wartable.games.damocles.actions import Action, Deed
from wartable.games.damocles.ground import base
from wartable.games.damocles.hook import Hook
from wartable.games.damocles.play import Play
from wartable.games.damocles.sites import Site
from wartable.games.damocles.standing import edges_near
from wartable.games.damocles.state import Treasure, Unit
from wartable.games.damocles.terms import ATTACKER, DEFENDER
from wartable.games.damocles.zones import away_from
from wartable.table import TOLERANCE, Body, Path, Point, distance, to_segment

TOKEN_RADIUS: Final = 0.5
LEFT, TOP, RIGHT, BOTTOM = range(4)


def carrier(play: Play) -> Unit | None:
    treasure = play.state.treasure
    return play.unit(treasure.carrier) if treasure and treasure.carrier else None


class _Carrying(Hook):
    carrier_move: int

    def give(self, play: Play, unit: Unit, text: str) -> None:
        play.state.treasure = Treasure(unit.id, unit.at)
        play.changed()
        play.report(self.rule, text, unit, seat=unit.seat, tone="good")

    def most_move(self, play: Play, unit: Unit) -> float | None:
        return self.carrier_move if play.carries(unit) else None

    def removed(self, play: Play, unit: Unit, by: Unit | None, melee: bool) -> None:
        if carrier(play) is not unit:
            return
        # `by` may be an archer far away, which wounded it more earlier in the round.
        blows = sorted((harm for harm in unit.harm if melee and harm.melee), key=lambda harm: -harm.wounds)
        strikers = (play.unit(harm.by) for harm in blows)
        if victor := next((foe for foe in strikers if foe.where == "table" and foe.wounds), None):
            self.give(play, victor, "{} seizes the treasure.")
        else:
            play.state.treasure = Treasure(None, unit.at)
            play.report(self.rule, "The treasure falls to the ground.", tone="warn")

    def moved(self, play: Play, unit: Unit, path: Path) -> None:
        treasure = play.state.treasure
        if treasure and not treasure.carrier:
            reach, own = unit.body.radius + TOKEN_RADIUS + TOLERANCE, base(play, unit)
            passed = any(to_segment(treasure.at, a, b) <= reach for a, b in pairwise(path))
            if passed or distance(own.at, treasure.at) <= own.radius + own.stretch + TOKEN_RADIUS + TOLERANCE:
                self.give(play, unit, "{} picks up the treasure.")


class TreasureHunt(_Carrying):
    rule = "treasure-hunt"
    carrier_move = 4
    FINDS_ON: Final = 6

    def why_not_deployed(self, play: Play, unit: Unit, body: Body, site: Site | None) -> Refusal | None:
        early = site and site.role == "hiding-place" and play.state.round < 2
        return Refusal(self.rule, f"Nobody may deploy in {site} before round 2.") if early else None

    def actions(self, play: Play, unit: Unit) -> Iterable[Action]:
        site = play.site_of(unit)
        searcher = play.profile(unit).is_group or play.skirmish
        if site and site.role == "hiding-place" and searcher and not play.state.treasure:
            chance = min(1.0, (1 + unit.uses.count(self.rule)) / 6)
            warning = "It does nothing more this round."
            yield Deed(
                play,
                unit,
                "search",
                "Search",
                self.rule,
                partial(self._search, play, unit),
                chance=chance,
                chance_of="to find it",
                warning=warning,
                icon="vp",
            )

    def _search(self, play: Play, unit: Unit) -> Flow[None]:
        (face,) = yield from roll(unit.seat, self.rule, f"{unit} searches", piece=unit.id)
        found = face + unit.uses.count(self.rule) >= self.FINDS_ON
        unit.uses += (self.rule,)
        for member in play.party(unit):
            member.busy = True
        play.report(self.rule, "{} searches.", unit, seat=unit.seat, dice=(Die(face, found),))
        if found:
            self.give(play, unit, "{} finds the treasure.")

    def steadies(self, play: Play, seat: int) -> bool:
        return (unit := carrier(play)) is not None and unit.seat == seat

    def verdict(self, play: Play, round_over: bool) -> Outcome | None:
        unit = carrier(play)
        if unit and not away_from(play.zones[unit.seat], unit.at):
            return Outcome(
                unit.seat, self.rule, f"{play.side(unit.seat)} wins: {unit} has brought the treasure home."
            )
        return None


class Convoy(_Carrying):
    rule = "convoy"
    carrier_move = 6
    counts_vp = False

    def usual_facing(self, play: Play, at: Point) -> float:
        return super().usual_facing(play, at) if away_from(play.zones[DEFENDER], at) else 0.0

    def why_not_deployed(self, play: Play, unit: Unit, body: Body, site: Site | None) -> Refusal | None:
        if (
            unit.seat == DEFENDER
            and not play.state.treasure
            and LEFT not in edges_near(play, site.body if site else body)
        ):
            return Refusal(
                self.rule, "Your first unit carries the treasure, and starts within 1″ of the left edge."
            )
        return None

    def deployed(self, play: Play, unit: Unit) -> None:
        if unit.seat == DEFENDER and not play.state.treasure:
            self.give(play, unit, "{} carries the treasure.")

    def initiative(self, play: Play) -> int | None:
        return 1 - unit.seat if (unit := carrier(play)) else -1

    def verdict(self, play: Play, round_over: bool) -> Outcome | None:
        unit = carrier(play)
        if not (round_over and unit):
            return None
        exits, side = {TOP, BOTTOM} if unit.seat == ATTACKER else {RIGHT}, play.side(unit.seat)
        if exits.intersection(edges_near(play, base(play, unit))):
            return Outcome(unit.seat, self.rule, f"{side} wins: {unit} gets away with the treasure.")
        last = play.state.round >= play.house.round_limit
        return (
            Outcome(unit.seat, self.rule, f"{side} wins: it has the treasure when time runs out.")
            if last
            else None
        )
