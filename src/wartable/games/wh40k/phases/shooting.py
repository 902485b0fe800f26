"""The Shooting phase (10), and shooting at other times (15.09)."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Final

from wartable.engine.decisions import PASS, Barred
from wartable.engine.flow import Choice, Flow, Offer, ask
from wartable.games.wh40k import actions
from wartable.games.wh40k.abilities.announcing import Use, uses
from wartable.games.wh40k.abilities.moments import Choosing
from wartable.games.wh40k.attacks.aiming import (
    Kind,
    has_target,
    is_own_phase,
    kind_for,
    kinds_for,
    shots_at,
    why_not,
)
from wartable.games.wh40k.attacks.sequence import Shot
from wartable.games.wh40k.attacks.volleys import Volley, by_hand, goes_with, make_attacks
from wartable.games.wh40k.deaths import bury
from wartable.games.wh40k.picking import pick_unit
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit

__all__ = ["Kind", "has_target", "kind_for", "shoot", "shoot_step", "shots_at"]

BY_HAND: Final = "by-hand"


def _has_something_to_do(play: Play, unit: Unit) -> bool:
    if unit.has("picked"):
        return False
    return (
        any(actions.starts(play, unit))
        or has_target(play, unit, kinds_for(play, unit))
        or any(uses(play, unit.seat, Choosing(unit)))
    )


def shoot_step(play: Play) -> Flow[bool]:
    seat = play.state.active
    unit = yield from pick_unit(
        play,
        seat,
        "shooting-phase",
        "Shoot with a unit, or start an action.",
        lambda: (unit for unit in play.on_table(seat) if _has_something_to_do(play, unit)),
        decline="End the Shooting phase",
    )
    if unit:
        unit.mark("picked")
        yield from shoot(play, unit)
    return bool(unit)


def shoot(
    play: Play, unit: Unit, snap: bool = False, only: Unit | None = None, committed: bool = False
) -> Flow[None]:
    """`only` is for a rule that has a unit shoot at one enemy, outside its usual turn to shoot.

    A player who is `committed` has paid for this, and is not asked whether to hold fire.
    """
    aim = _Aim(play, unit, committed=committed)
    if snap:
        aim.kinds = ["snap-shooting"]
    elif only:
        aim.kinds = ["close-quarters-shooting" if play.survey.foes(unit) else "normal-shooting"]
    aim.only, aim.is_usual = only, not aim.kinds
    yield from aim.select()
    if aim.taken:
        yield from make_attacks(play, unit, aim.taken, aim.review)


class _ByHand(Choice):
    def __init__(self, id: str, label: str, kind: Kind, targets: list[Unit]) -> None:
        super().__init__(id, label, "select-weapons", minor=True)
        self.kind, self.targets = kind, targets


@dataclass
class _Aim:
    """One unit's choice of weapons and targets, as it is being made."""

    play: Play
    unit: Unit
    kinds: list[Kind] = field(default_factory=list)  # the types still open to it, once it has chosen any
    only: Unit | None = None
    is_usual: bool = True  # it was selected to shoot, so it could start an action or use a rule instead
    committed: bool = False
    taken: list[Shot] = field(default_factory=list)
    is_open: Callable[[Shot], bool] | None = None  # narrows the choice to weapons that lost their target

    def select(self) -> Flow[None]:
        play, unit = self.play, self.unit
        while unit.place == "table" and play.living(unit):
            chosen, _ = yield from ask(
                unit.seat, "select-targets", self._prompt, self._offers, piece=unit.id, remote=self._barred
            )
            if isinstance(chosen, Use | actions.Start):
                yield from chosen.carry_out()
                yield from bury(play)
            elif isinstance(chosen, Volley):
                self.taken = [*self.taken, *chosen.shots]
                self._settle(chosen.rule)
            else:
                if isinstance(chosen, _ByHand):
                    possible = [shot for enemy in chosen.targets for shot in self._shots(enemy, chosen.kind)]
                    self.taken = yield from by_hand(play, unit, possible, self.taken)
                    self._settle(chosen.kind)
                return

    def _settle(self, rule: str) -> None:
        """A unit has one shooting type, but only INDIRECT FIRE weapons tell normal from indirect."""
        kinds = self._kinds()
        is_decided = any(shot.profile.has("indirect-fire") for shot in self.taken)
        self.kinds = [kind for kind in kinds if kind == rule] if is_decided else kinds

    def review(self, shots: list[Shot]) -> Flow[list[Shot]]:
        """After the enemy has reacted, weapons that lost their target may take another (04.03.03)."""
        play, unit, kind = self.play, self.unit, self.kinds[0]
        targets = {shot.target.id: shot.target for shot in shots}.values()
        legal = {shot.key for target in targets for shot in shots_at(play, unit, target, kind)}
        if lost := {shot.source for shot in shots if shot.key not in legal}:
            play.report("select-targets", "{} can no longer shoot what it aimed at.", unit, seat=unit.seat)
            self.taken = [shot for shot in shots if shot.key in legal]
            self.is_usual, self.is_open = False, lambda shot: shot.source in lost
            yield from self.select()
        if self.taken and is_own_phase(play, unit):
            unit.mark("shot")
        if any(shot.lender for shot in self.taken):
            play.cited.append("firing-deck")
            for passenger in play.passengers(unit):
                passenger.mark("shot")
        play.cited += (kind, "visibility")
        return self.taken

    def _kinds(self) -> list[Kind]:
        return self.kinds or kinds_for(self.play, self.unit)

    def _enemies(self) -> list[Unit]:
        if self.only:
            return [self.only]
        if self.taken and self.kinds == ["snap-shooting"]:
            return [self.taken[0].target]
        return self.play.on_table(1 - self.unit.seat)

    def _shots(self, enemy: Unit, kind: Kind) -> list[Shot]:
        shots = filter(self.is_open, shots_at(self.play, self.unit, enemy, kind))
        return [shot for shot in shots if goes_with(self.play, shot, self.taken)]

    def _volleys(self) -> Iterator[Volley]:
        play, unit, kinds = self.play, self.unit, self._kinds()
        label = "Shoot the rest" if self.taken else "Shoot everything"
        for enemy in self._enemies() if kinds else ():
            if shots := self._shots(enemy, kinds[0]):
                yield Volley(play, unit, enemy, shots, label, kinds[0], f"shoot:{enemy.id}")
            # It is worse in every way, unless it brings more weapons to bear.
            if len(kinds) > 1 and len(lobbed := self._shots(enemy, kinds[1])) > len(shots):
                yield Volley(play, unit, enemy, lobbed, "Shoot indirectly", kinds[1], f"lob:{enemy.id}")

    def _offers(self) -> Iterator[Offer]:
        play, unit, volleys = self.play, self.unit, list(self._volleys())
        yield from volleys
        if self.is_usual and not self.taken:
            yield from actions.starts(play, unit)
            yield from uses(play, unit.seat, Choosing(unit))
        yield from self._finer_choices(volleys)
        if not (self.committed and volleys):
            yield Choice(PASS, "Fire only those" if self.taken else "Hold fire", "shooting-phase")

    def _finer_choices(self, volleys: list[Volley]) -> Iterator[_ByHand]:
        kinds, label = self._kinds(), "Choose weapon by weapon"
        several = [volley for volley in volleys if len(volley.possible) > 1]
        if kinds == ["snap-shooting"]:
            for each in several:
                if each.warning or len(each.shots) < len(each.possible):
                    target = each.target
                    yield _ByHand(f"{BY_HAND}:{target.id}", f"{label}, at {target}", kinds[0], [target])
            return
        if any(volley.rule == kinds[0] for volley in several):
            yield _ByHand(BY_HAND, label, kinds[0], self._enemies())
        if len(kinds) > 1 and any(volley.rule == kinds[1] for volley in several):
            yield _ByHand(f"{BY_HAND}:lob", f"{label}, shooting indirectly", kinds[1], self._enemies())

    def _barred(self) -> Iterator[Barred]:
        if self.taken:
            return
        aimed, kind = {volley.target.id for volley in self._volleys()}, next(iter(self._kinds()), None)
        for enemy in self._enemies():
            if enemy.id not in aimed and enemy.place == "table":
                yield Barred(
                    f"shoot:{enemy.id}", "Shoot", why_not(self.play, self.unit, enemy, kind), enemy.id
                )

    def _prompt(self) -> str:
        if self.is_open:
            return f"Some weapons of {self.unit} have lost their target. What do they shoot instead?"
        if self.taken:
            return f"Some weapons of {self.unit} cannot target that. What do they shoot?"
        if not has_target(self.play, self.unit, self._kinds()):
            return f"{self.unit} has nothing to shoot. What does it do?"
        return f"What does {self.unit} shoot?"
