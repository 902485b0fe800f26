"""Turns players' own rules into the same declarations that a faction's are."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Final

from wartable.engine.flow import Flow
from wartable.engine.names import find
from wartable.games.wh40k import durations
from wartable.games.wh40k.abilities import facts, timings
from wartable.games.wh40k.abilities.declaring import (
    Declaration,
    Fact,
    Holder,
    Known,
    Scope,
    Seen,
    Triggers,
    alters,
)
from wartable.games.wh40k.abilities.effects import Until
from wartable.games.wh40k.abilities.holding import held
from wartable.games.wh40k.abilities.moments import Commanding
from wartable.games.wh40k.abilities.notes import note, noted
from wartable.games.wh40k.abilities.stratagems import stratagem
from wartable.games.wh40k.abilities.timings import When
from wartable.games.wh40k.own import words
from wartable.games.wh40k.picking import pick_unit
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.profiles import OwnRule
from wartable.games.wh40k.state import Unit


def _is_weakened(scope: Scope) -> bool:
    left, full = scope.play.strength(scope.unit)
    return left < full


_FACTS: Final[dict[str, tuple[Fact, ...]]] = {
    "melee": (facts.MELEE,),
    "ranged": (facts.RANGED,),
    "half range": (facts.HALF_RANGE,),
    "charged": (facts.MELEE, facts.CHARGED),
    "leading": (facts.LEADING,),
    "on an objective": (
        Seen(
            "The unit is in range of an objective",
            lambda s: s.unit.place == "table" and facts.is_posted(s.play, s.unit),
        ),
    ),
    "weakened": (Seen("The unit is below its starting strength", _is_weakened),),
    "target on an objective": (facts.TARGET_ON_OBJECTIVE,),
    "closest target": (facts.CLOSEST_TARGET,),
    "target weakened": (facts.TARGET_WEAKENED,),
    "target below half": (facts.TARGET_BELOW_HALF,),
    "stronger": (facts.STRONGER_THAN_TOUGH,),
}
_KEYWORD_TESTS: Final[dict[str, Callable[..., Known]]] = {
    "against": facts.against,
    "not against": facts.not_against,
    "is": facts.model_is,
}
_TIMINGS: Final[dict[str, When | tuple[When, ...]]] = {
    "selected to shoot": timings.SELECTED_TO_SHOOT,
    "selected to fight": timings.SELECTED_TO_FIGHT,
    "selected to attack": timings.SELECTED_TO_ATTACK,
    "targeted by guns": timings.TARGETED_BY_GUNS,
    "targeted in melee": timings.TARGETED_IN_MELEE,
    "targeted": timings.TARGETED,
    "your command": timings.anywhere(timings.YOUR_COMMAND),
    "selected to move": timings.SELECTED_TO_MOVE,
    "start of charge": timings.start_of("charge", turn="own"),
    "after charging": timings.AFTER_CHARGING,
    "start of fight": timings.start_of("fight"),
}
_DURATIONS: Final[dict[str, Until]] = {
    "phase": durations.PHASE,
    "turn": durations.TURN,
    "round": durations.ROUND,
    "next turn": durations.next_turn,
    "battle": durations.BATTLE,
}


def compiled(rules: Iterable[OwnRule]) -> list[Declaration]:
    """Raises `InputError` for an unknown word, which only an edited record could have."""
    return [each for rule in {rule.id: rule for rule in rules}.values() for each in _declarations(rule)]


def _declarations(rule: OwnRule) -> Iterator[Declaration]:
    wording = rule.wording
    for clause in wording.effects:
        _, term = words.term_of(clause)
        when = tuple(fact for written in clause.when for fact in _facts(rule, written))
        yield alters(term.role)(rule.id, term.change, when=when, bearer=clause.bearer)
    if any(words.MARKED in clause.when for clause in wording.effects):
        yield Triggers(rule.id, Commanding, partial(_mark, rule), on="army", turn="own")
    if wording.timing:
        yield from stratagem(
            rule.id,
            wording.cost or 0,
            find(wording.timing, _TIMINGS, "timing"),
            lambda play, unit: not wording.target or play.is_a(unit, *wording.target.split("/")),
            until=find(wording.duration, _DURATIONS, "duration"),
        )


def _facts(rule: OwnRule, written: str) -> tuple[Fact, ...]:
    word, phrases, _ = words.condition_of(written)
    if word == words.MARKED:
        return (Seen(f"The target is marked for {rule.name}", partial(_is_marked, rule.id)),)
    return (_KEYWORD_TESTS[word](*phrases),) if phrases else _FACTS[word]


def _is_marked(rule: str, scope: Scope) -> bool:
    return scope.other is not None and scope.other.id in noted(scope.play, rule, scope.unit.seat)


def _mark(rule: OwnRule, play: Play, holder: Holder, moment: Commanding) -> Flow[None]:
    """Until the side's next turn. The dearest enemy on the table is offered first."""
    seat = holder.seat
    if not (rule.wording.timing or any(rule.id in held(play, unit) for unit in play.units(seat))):
        return

    def enemies() -> list[Unit]:
        return sorted(play.units(1 - seat), key=lambda unit: (unit.place != "table", -play.points(unit)))

    if enemy := (yield from pick_unit(play, seat, rule.id, f"Mark a unit for {rule.name}.", enemies)):
        note(play, rule.id, seat, enemy.id, durations.next_turn(seat))
        play.report(rule.id, "{} is marked for {}.", enemy, rule.name, seat=seat)
