"""A battle with no table, in which the player's toggles answer whatever a table would."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from dataclasses import replace as amended
from functools import lru_cache, partial
from typing import NoReturn, cast

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.names import fold
from wartable.games.wh40k import durations
from wartable.games.wh40k.abilities import moments
from wartable.games.wh40k.abilities.book import Book
from wartable.games.wh40k.abilities.declaring import (
    Alters,
    Clash,
    Confers,
    Fact,
    Gives,
    Known,
    Scope,
    Seen,
    Usable,
)
from wartable.games.wh40k.abilities.facts import MELEE, OWN_SHOOTING
from wartable.games.wh40k.abilities.holding import holds
from wartable.games.wh40k.attacks.changes import Change
from wartable.games.wh40k.boarding.leaders import LENT
from wartable.games.wh40k.content import RULES
from wartable.games.wh40k.keywords import Keywords, fits
from wartable.games.wh40k.mustering import mustered
from wartable.games.wh40k.odds.rulebook import EVERY_ARMYS, RULEBOOK, Rulebook
from wartable.games.wh40k.odds.sides import Party
from wartable.games.wh40k.own.compiling import compiled
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.profiles import Army, Recruit
from wartable.games.wh40k.state import Phase, Setup, Unit
from wartable.games.wh40k.variant import Variant

ATTACKER, TARGET = 0, 1  # their seats


class Switch(Struct, frozen=True):
    name: str
    rule: str
    cost: int | None = None


@dataclass
class Switches:
    """By seat and folded name. One is `offered` once a rule has had to look at it, so no idle one is."""

    on: Sequence[set[str]]
    offered: tuple[dict[str, Switch], dict[str, Switch]] = field(default_factory=lambda: ({}, {}))
    looks: int = 0

    def is_on(self, seat: int, switch: Switch) -> bool:
        self.looks += 1
        key = fold(switch.name)
        self.offered[seat].setdefault(key, switch)
        return key in self.on[seat]


class _NeedsTableError(Exception):
    pass


class Tableless(Play):
    """`phases` are those in which the attacks are made."""

    def __init__(self, sides: Sequence[Sequence[Party]], phases: set[Phase], switches: Switches) -> None:
        self.declared = {rule.id: rule for side in sides for party in side for rule in party.declared}
        own = compiled(self.declared.values())
        self.rulebook = Rulebook((*RULEBOOK.declarations, *own)) if own else RULEBOOK
        self.phases, self.switches = phases, switches
        attackers, targets = map(self._army, sides)
        setup = Setup(scenario="", sides=("Attacker", "Target"), armies=(attackers, targets))
        brought = EVERY_ARMYS.union(*(party.brought for side in sides for party in side))
        conferred = (
            Confers(rule, rule, partial(_is_given, rule))
            for rule, ways in self.rulebook.ways.items()
            if any(way.rule in brought for way in ways)
        )
        book = Book(conferred, _switched(self.rulebook), setup.armies)
        super().__init__(setup, mustered(setup), book, Variant())
        self._parties: dict[str, Party] = {}
        for unit, party in zip(self.state.units, (*sides[ATTACKER], *sides[TARGET]), strict=True):
            unit.place = "table"
            self._parties[unit.id] = party

    @property
    def layout(self) -> NoReturn:
        raise _NeedsTableError

    @property
    def survey(self) -> NoReturn:
        raise _NeedsTableError

    def name_of(self, rule: str) -> str:
        if rule.startswith(LENT):
            return f"{self.name_of(rule.removeprefix(LENT))}, by Battlefield Command"
        return self.declared[rule].name if rule in self.declared else RULES[rule].name.partition(" (")[0]

    def _army(self, parties: Iterable[Party]) -> Army:
        """Each party may be of a different army, so its army's rules go on its own recruits."""
        recruits: list[Recruit] = []
        for party in parties:
            first = len(recruits)
            shared = tuple(rule for rule in party.rules if rule not in self.rulebook.costs)
            recruits += (
                replace(each, rules=(*each.rules, *shared), attached_to=first if n else None)
                for n, each in enumerate(party.recruits)
            )
        return Army("", "", "strike-force", tuple(recruits))

    def could_give(self, gift: Gives, unit: Unit) -> bool:
        givers = [unit] if gift.to == "friend" else self.units(1 - unit.seat)
        return (
            any(self._has(giver, gift.rule) for giver in givers)
            and (not gift.phase or gift.phase in self.phases)
            and (not gift.only or self.is_a(unit, *gift.only))
            and not self.is_a(unit, *gift.unless)
            and (not gift.needs or holds(self, unit, gift.needs))
        )

    def could_use(self, stratagem: Usable, unit: Unit) -> bool:
        """Tries it on a copy. Its target is taken to pass any test that needs the table."""
        if not (self._has(unit, stratagem.rule) and (moment := self._moment(stratagem, unit))):
            return False
        twin = self.at(replace(self.state, units=[unit]))
        try:
            if all(each is not unit for each in stratagem.targets(twin, unit.seat, moment)):
                return False
        except _NeedsTableError:
            pass
        # An effect that would ask or roll is never started, so it grants nothing here.
        stratagem.effect(twin, unit, moment)
        granted = twin.effects(unit.id, "ability", stratagem.rule)
        return any(each.until != durations.PHASE or self._is_timely(stratagem, unit) for each in granted)

    def _has(self, unit: Unit, rule: str) -> bool:
        return rule in EVERY_ARMYS or rule in self._parties[unit.id].brought

    def _moment(self, stratagem: Usable, unit: Unit) -> moments.Moment | None:
        kind = stratagem.moment
        if kind is moments.Targeted and unit.seat == TARGET:
            return moments.Targeted(self.units(ATTACKER)[0], (unit,), "fight" in self.phases, ())
        if kind is moments.Choosing:
            return moments.Choosing(unit)
        if kind is moments.Moved:
            return moments.Moved(unit, "charge")
        return None if kind.__struct_fields__ else kind()

    def _is_timely(self, stratagem: Usable, unit: Unit) -> bool:
        """Either side may strike in either's Fight phase."""
        turn = "own" if unit.seat == ATTACKER else "enemy"
        return any(
            phase in (stratagem.phases or (phase,))
            and (phase == "fight" or stratagem.turn in (turn, "either"))
            for phase in self.phases
        )


@lru_cache(maxsize=1)
def _switched(rulebook: Rulebook) -> list[Alters]:
    """Its changes, with toggles for their facts, and only where they could make a difference."""

    def conditions(declared: Alters) -> Iterator[Fact]:
        yield from declared.known
        if declared.role != "having":
            yield Known(partial(_could_matter, declared.changes))
        for gift in rulebook.gifts:
            if gift.grants == declared.rule and gift.phase and declared.role != "having":
                yield MELEE if gift.phase == "fight" else OWN_SHOOTING
            if gift.grants == declared.rule and gift.facing:
                yield Known(partial(_is_facing, gift.facing))
            if gift.grants == declared.rule and gift.bearer:
                yield Seen(gift.bearer, partial(_is_first, gift.bearer))
        for fact in declared.seen:
            yield fact if fact.settled else Seen(fact.label, partial(_is_so, declared.rule, fact))

    return [amended(each, when=tuple(conditions(each))) for each in rulebook.alters]


def _could_matter(changes: Iterable[Change], clash: Clash) -> bool:
    """A weapon may make no hit roll, or have no dice to roll again."""
    profile = clash.profile
    assert profile

    def matters(change: Change) -> object:
        if change.what in ("hit", "skill", "critical-hit", "critical-if-hit", "cover"):
            return profile.skill
        if change.how == "reroll" and change.what in ("attacks", "damage"):
            return profile.attacks.count if change.what == "attacks" else profile.damage.count
        return True

    return any(map(matters, changes))


def _is_facing(test: Callable[[Keywords], object], clash: Clash) -> object:
    return test(clash.other)


def _is_given(rule: str, play: Play, seat: int, unit: Unit) -> bool:
    assert isinstance(play, Tableless)
    book = play.rulebook
    is_possible = seat == unit.seat and any(
        play.could_give(way, unit) if isinstance(way, Gives) else play.could_use(way, unit)
        for way in book.ways[rule]
    )
    cited = rule.removeprefix(LENT)
    return is_possible and play.switches.is_on(seat, Switch(play.name_of(rule), cited, book.costs.get(rule)))


def _is_first(phrase: str, scope: Scope) -> bool:
    fitting = (m for m in scope.play.models(scope.unit) if fits(scope.play.miniature(m).keywords, phrase))
    return scope.model is next(fitting, None)


def _is_so(rule: str, fact: Seen, scope: Scope) -> bool:
    """A fact has a toggle unless it is plainly true, or follows from another toggle."""
    play = cast(Tableless, scope.play)

    def work_out() -> bool:
        looks = play.switches.looks
        try:
            # On a twin, as a cached answer would hide which toggles it came from.
            found = fact.holds(replace(scope, play=play.at(play.state)))
            if found or play.switches.looks > looks:
                return bool(found)
        except _NeedsTableError:
            pass
        return play.switches.is_on(scope.unit.seat, Switch(fact.label, rule))

    whom = (scope.unit.id, scope.model and scope.model.id, scope.other and scope.other.id)
    return play.cached((fact, whom), work_out)
