"""Champions of Contagion."""

from collections.abc import Iterator
from typing import Final

from wartable.engine.decisions import PASS
from wartable.engine.flow import Choice, Flow, ask
from wartable.games.wh40k import durations
from wartable.games.wh40k.abilities.declaring import (
    Holder,
    Lure,
    Triggers,
    attacking,
    declare,
    having,
    may,
    needs,
    plus,
    rerolls,
    triggered,
)
from wartable.games.wh40k.abilities.effects import attach, living_bodyguards, random_value, return_bodyguards
from wartable.games.wh40k.abilities.facts import TARGET_WEAKENED
from wartable.games.wh40k.abilities.moments import (
    Attacked,
    Commanding,
    Formations,
    Moment,
    RoundBegins,
    Singled,
)
from wartable.games.wh40k.abilities.reach import all_bearers, foes, visible_enemies
from wartable.games.wh40k.abilities.stratagems import (
    aimed,
    inflicts,
    is_attached,
    is_unattached,
    is_unengaged,
    stratagem,
)
from wartable.games.wh40k.abilities.timings import ABOUT_TO_ATTACK, TARGETED, YOUR_SHOOTING, start_of
from wartable.games.wh40k.abilities.weighing import curse_worth, harm, value
from wartable.games.wh40k.catalogue.datasheets import datasheet
from wartable.games.wh40k.content import RULES
from wartable.games.wh40k.factions.death_guard.gift import (
    AFFLICTED,
    CHOSEN,
    PLAGUES,
    add_plague,
    contagion_range,
    extra_plague,
    is_afflicted,
)
from wartable.games.wh40k.missions.errands import Errand
from wartable.games.wh40k.missions.valuing import POINTS_PER_VP
from wartable.games.wh40k.moves import middle
from wartable.games.wh40k.phases.fight import fights_first
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.returning import fallen
from wartable.games.wh40k.state import ROUNDS, Unit

MALADIES: Final = "manifold-maladies"
HEADS: Final = "deaths-heads-stratagem"
VECTOR: Final = "mobile-vector"
CORNUCOPHAGUS: Final = "cornucophagus"
INGREDIENT: Final = "final-ingredient"
VISIONS: Final = "visions-of-virulence"
NEEDLE: Final = "needle-of-nurgle"


def _change_plague(play: Play, holder: Holder, moment: Moment) -> Flow[None]:
    side = play.state.sides[holder.seat]
    others = (
        Choice(id, RULES[id].name, id, RULES[id].summary) for id in PLAGUES if CHOSEN + id not in side.rules
    )
    kept = (RULES[id] for id in PLAGUES if CHOSEN + id in side.rules)
    offers = [*(Choice(PASS, f"Keep {each.name}", each.id, each.summary) for each in kept), *others]
    taken, _ = yield from ask(
        side.seat, MALADIES, lambda: "Manifold Maladies: change to another Plague?", offers.copy
    )
    if taken.id != PASS:
        side.rules = (*(rule for rule in side.rules if not rule.startswith(CHOSEN)), CHOSEN + taken.id)
        play.changed()
        play.report(MALADIES, "{} changes to {}.", play.side(side.seat), RULES[taken.id].name, seat=side.seat)


def _within_a_throw(play: Play, unit: Unit) -> list[Unit]:
    return [enemy for enemy in visible_enemies(play, unit, 8) if not play.is_a(enemy, "VEHICLE")]


def _with_room(play: Play, unit: Unit) -> list[Unit]:
    """Those that a lone CHARACTER could join, were it near enough."""
    (own,) = play.recruits(unit)

    def has_room(other: Unit) -> bool:
        squad = play.recruits(other)[0]
        led_by = [play.recruit(m).datasheet for m in play.living(other) if not play.is_bodyguard(m)]
        may_lead = squad.datasheet in datasheet(own.faction, own.datasheet).joins
        return may_lead and len(led_by) < 2 and own.datasheet not in led_by

    steady = (other for other in play.on_table(unit.seat) if other is not unit and not other.shocked)
    return [other for other in steady if living_bodyguards(play, other) and has_room(other)]


def _bodyguards(play: Play, unit: Unit) -> list[Unit]:
    # Engagement range is the same 2″ across and 5″ up.
    return [other for other in _with_room(play, unit) if any(play.survey.engaged(unit, other))]


def _joining_worth(play: Play, unit: Unit, bodyguard: Unit) -> float:
    return min(value(play, unit), value(play, bodyguard)) / 2


def _meetings(play: Play, unit: Unit) -> Iterator[Errand]:
    """Beside a squad, so as to join it in the next turn."""
    if play.state.round < ROUNDS and play.is_a(unit, "CHARACTER") and not play.is_attached(unit):
        for squad in _with_room(play, unit):
            vp = _joining_worth(play, unit, squad) / POINTS_PER_VP
            yield Errand(middle(play, squad), 4, vp, VECTOR)


def _has_two_characters(play: Play, unit: Unit) -> bool:
    return sum("CHARACTER" in play.miniature(model).keywords for model in play.living(unit)) >= 2


def _infusion_worth(play: Play, unit: Unit, moment: Moment) -> float:
    """Striking first spares it some of a foe's blows, and spares its own from its losses."""
    if fights_first(play, unit):
        return 0.0

    def swing(foe: Unit) -> float:
        dealt, taken = harm(play, unit, foe, melee=True), harm(play, foe, unit, melee=True)
        return dealt * taken * (1 / max(1, value(play, unit)) + 1 / max(1, value(play, foe)))

    return max(map(swing, foes(play, unit)), default=0.0)


def _near_cornucophagus(play: Play, seat: int, enemy: Unit) -> bool:
    lords = all_bearers(play, seat, CORNUCOPHAGUS)
    return any(play.survey.within(lord, enemy, contagion_range(play, lord)) for lord in lords)


def _distil(play: Play, unit: Unit, moment: Attacked) -> Flow[None]:
    slain = (model for each in moment.harms for model in each.slain)
    side = play.state.sides[unit.seat]
    if (
        moment.melee
        and INGREDIENT not in side.spent
        and any("CHARACTER" in play.miniature(m).keywords for m in slain)
    ):
        side.spent += (INGREDIENT,)
        yield from add_plague(play, unit.seat, INGREDIENT)


def _inject(play: Play, unit: Unit, moment: Moment) -> Flow[None]:
    """Tainted Narthecium has just returned the first of the D3."""
    if play.is_attached(unit) and fallen(play, unit):
        yield from return_bodyguards(
            play, unit, (yield from random_value(play, unit, NEEDLE, "D3")) - 1, NEEDLE
        )


def _envision(play: Play, unit: Unit, moment: Singled) -> None:
    if moment.rule == "pestilent-fallout":
        play.grant(AFFLICTED, moment.enemy, durations.next_turn(unit.seat), VISIONS)
        play.report(VISIONS, "{} is Afflicted too.", moment.enemy, seat=unit.seat)


CHAMPIONS_OF_CONTAGION: Final = declare(
    Triggers(MALADIES, RoundBegins, _change_plague, on="army"),
    # Stratagems
    stratagem("blessings-of-filth", 1, ABOUT_TO_ATTACK, "DEATH GUARD", is_attached),
    attacking("blessings-of-filth", needs("critical-hit", 5)),
    aimed(
        HEADS,
        1,
        YOUR_SHOOTING,
        "BIOLOGUS PUTRIFIER",
        is_unengaged,
        at=_within_a_throw,
        effect=inflicts(HEADS, *PLAGUES, until=durations.next_turn),
        worth=lambda play, unit, enemy: curse_worth(play, enemy, *PLAGUES, lasting=True),
    ),
    stratagem("grotesque-fortitude", 1, TARGETED, "DEATH GUARD", is_attached),
    having("grotesque-fortitude", plus("toughness", 2)),
    stratagem("malignance-magnified", 2, ABOUT_TO_ATTACK, "DEATH GUARD", is_attached),
    attacking("malignance-magnified", rerolls("hit"), rerolls("wound"), when=TARGET_WEAKENED),
    aimed(
        VECTOR,
        1,
        start_of("movement", turn="own"),
        "DEATH GUARD CHARACTER",
        is_unattached,
        at=_bodyguards,
        effect=lambda play, unit, bodyguard: attach(play, unit, bodyguard, VECTOR),
        worth=_joining_worth,
    ),
    Lure(VECTOR, _meetings),
    stratagem(
        "rabid-infusion", 1, start_of("fight"), "DEATH GUARD", _has_two_characters, worth=_infusion_worth
    ),
    having("rabid-infusion", may("fights-first")),
    # Enhancements
    Triggers(
        CORNUCOPHAGUS, Formations, lambda play, by, _: add_plague(play, by.seat, CORNUCOPHAGUS), on="army"
    ),
    extra_plague(CORNUCOPHAGUS, _near_cornucophagus),
    triggered(INGREDIENT, Attacked, _distil),
    extra_plague(INGREDIENT, lambda play, seat, enemy: is_afflicted(play, enemy)),
    triggered(NEEDLE, Commanding, _inject, on="each", turn="own"),
    triggered(VISIONS, Singled, _envision),
)
