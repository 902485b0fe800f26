"""Making a move, and what the ground and the enemy do about it."""

from typing import Final

from wartable.engine.decisions import PASS, Option
from wartable.engine.events import Cue, Die
from wartable.engine.flow import Choice, Flow, Offer, ask, roll
from wartable.engine.rulings import TABLE_RULING
from wartable.engine.state import Effect
from wartable.games.damocles import vocabulary as v
from wartable.games.damocles.areas import Patch
from wartable.games.damocles.combat.blows import Blow, chance_to_wound, summary
from wartable.games.damocles.combat.melee import can_strike, main_weapons
from wartable.games.damocles.combat.resolving import endanger, resolve
from wartable.games.damocles.ground import engaged
from wartable.games.damocles.movement.ways import Route
from wartable.games.damocles.play import Play
from wartable.games.damocles.positions import move_in
from wartable.games.damocles.rolls import control_roll, score_roll
from wartable.games.damocles.sites import Site
from wartable.games.damocles.situation import ignores, is_titan
from wartable.games.damocles.state import Unit
from wartable.table import TOLERANCE, distance

_SCRAMBLE: Final = 4


def travel(
    play: Play,
    unit: Unit,
    route: Route,
    rule: str,
    template: str,
    *values: object,
    into: tuple[Site, int] | None = None,
) -> Flow[None]:
    """`template` takes the unit and then `values`. Check afterwards that the unit is still on the table."""
    start, end = unit.at, into[0].at if into else route.path[-1]
    for member in play.party(unit):
        if distance(start, end) > TOLERANCE or into:
            member.moved = True
        member.stumbled = None
    if into:
        move_in(play, unit, *into)
    else:
        play.put(unit, end, route.facing)
    cue = Cue("move", unit.id, (start, *route.path, *[end] * bool(into)))
    play.report(rule, template, unit, *values, seat=unit.seat, cue=cue)
    for note in route.toll.notes:
        play.report(note.rule or TABLE_RULING, "{}.", note.text, seat=unit.seat)
    note_engagement(play, unit)
    play.hook.moved(play, unit, (start, *route.path))
    yield from _brave(play, unit, [patch for patch in route.toll.patches if patch.underfoot])


def note_engagement(play: Play, mover: Unit) -> None:
    """A unit that leaves a melee of its own accord gives up consolidating from it."""
    foes = engaged(play, mover)
    for member in play.party(mover):
        member.was_engaged = bool(foes)
    for member in (member for foe in foes for member in play.party(foe)):
        member.was_engaged = True


def _brave(play: Play, unit: Unit, underfoot: list[Patch]) -> Flow[None]:
    perils = [p for p in underfoot if p.kind == "dangerous-area" and not ignores(play, unit, p.element)]
    unit.crossed += tuple(patch.id for patch in underfoot)
    play.changed()
    if not perils or unit.imperilled:
        return
    unit.imperilled = True
    if play.profile(unit).category != "vehicle":
        play.report("dangerous-area", "{} crosses dangerous ground.", unit, seat=unit.seat, tone="warn")
        yield from endanger(play, unit)
        return
    (face,) = yield from roll(unit.seat, "vehicle-terrain", f"{unit} crosses dangerous ground", piece=unit.id)
    if face == 1:
        unit.immobilised = True
        play.state.effects += (Effect("vehicle-terrain", unit.id, "modifier", "dodge", -1, "battle"),)
        play.changed()
    text = "{} is stuck for good, and has −1 G." if face == 1 else "{} gets through the dangerous ground."
    play.report("vehicle-terrain", text, unit, seat=unit.seat, dice=(Die(face, face > 1),))


def scramble(play: Play, unit: Unit, site: Site, rule: str, purpose: str) -> Flow[bool]:
    """Getting into or out of a Position with too little M. A second try in a row always works."""
    if unit.stumbled == (site.id, play.state.round - 1):
        return True
    if (
        yield from score_roll(play, unit.seat, rule, f"{unit} tries to {purpose} {site}", _SCRAMBLE, unit.id)
    ):
        return True
    unit.moved, unit.stumbled = True, (site.id, play.state.round)
    play.changed()
    return False


def sets_off(play: Play, unit: Unit) -> Flow[bool]:
    """What comes before a Move or a charge. Returns whether the unit still makes it."""
    if unit.unsettled and not (yield from control_roll(play, unit, "split", "to move", hard=True)):
        return False
    site, start = unit.site, unit.at
    yield from opportunity_attack(play, unit, engaged(play, unit))
    undisturbed = (unit.where, unit.site, unit.at) == (
        "table",
        site,
        start,
    ) and unit.rallied != play.state.round
    return undisturbed and not play.state.outcome


class Opportunity(Offer):
    group = "opportunity"

    def __init__(self, play: Play, number: int, blow: Blow) -> None:
        self.id, self.play, self.blow = f"opportunity:{blow.attacker.id}:{number}", play, blow

    def describe(self) -> Option:
        blow, numbers = self.blow, self.blow.attack(self.play)
        return Option(
            self.id,
            f"{blow.attacker}: {blow.weapon.name}",
            "opportunity-attack",
            piece=blow.attacker.id,
            target=blow.target.id,
            chance=chance_to_wound(numbers),
            chance_of="to wound",
            detail=summary(numbers),
            icon="melee",
            working=(numbers.guard.working(),),
        )


def opportunity_attack(
    play: Play, unit: Unit, foes: list[Unit], denied: frozenset[str] = frozenset()
) -> Flow[None]:
    able = [
        foe for foe in foes if can_strike(play, foe) and (is_titan(play, foe) or not is_titan(play, unit))
    ]
    if is_titan(play, unit) and not all(is_titan(play, foe) for foe in foes):
        play.report("titan", "Only a Titan can strike {} as it moves.", unit, seat=unit.seat)
    given = frozenset([v.OPPORTUNITY])
    chances = [
        Opportunity(play, number, Blow(foe, weapon, unit, True, given, denied))
        for foe in able
        for number, weapon in enumerate(main_weapons(play, foe), 1)
    ]
    # A standing order takes the first.
    chances.sort(key=lambda chance: -chance.blow.attack(play).mean_wounds())
    offers, prompt = (
        (*chances, Choice(PASS, "Let it go", "opportunity-attack")),
        f"{unit} drops its guard. Who strikes it?",
    )
    taken, _ = yield from ask(
        1 - unit.seat, "opportunity-attack", lambda: prompt, lambda: offers, window="opportunity"
    )
    if isinstance(taken, Opportunity):
        taken.blow.attacker.last_active = play.state.round  # so it is no longer hiding
        play.changed()
        yield from resolve(play, [taken.blow])
