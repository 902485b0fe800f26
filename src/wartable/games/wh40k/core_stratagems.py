"""The ten core stratagems (15)."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Final

from wartable.engine.decisions import PASS
from wartable.engine.events import Die
from wartable.engine.flow import Choice, Flow, ask, roll
from wartable.games.wh40k import objectives, reserves, sight
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.declaring import (
    Declaration,
    Usable,
    attacked,
    attacking,
    gains,
    having,
    may,
    plus,
)
from wartable.games.wh40k.abilities.facts import MELEE, RANGED
from wartable.games.wh40k.abilities.moments import (
    Attacked,
    Choosing,
    Moment,
    Moved,
    OfUnit,
    PhaseBegins,
    PhaseEnds,
    Shaking,
    Threw,
)
from wartable.games.wh40k.attacks.situations import defence
from wartable.games.wh40k.attacks.volleys import best_together, harm_of
from wartable.games.wh40k.attacks.wounds import wound_worth
from wartable.games.wh40k.deaths import bury, suffer
from wartable.games.wh40k.moves import Manoeuvre
from wartable.games.wh40k.phases import charge, fight, shooting
from wartable.games.wh40k.picking import pick_unit
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit
from wartable.games.wh40k.tactics.worth import melee_worth, threatened_by_guns

EXPLOSIVES_RANGE: Final = 8
FRAY_RANGE: Final = 6
MOST_IMPACT: Final = 6


def itself(play: Play, seat: int, moment: OfUnit) -> list[Unit]:
    return [moment.unit]


def _unit_worth(play: Play, unit: Unit) -> float:
    return wound_worth(play, play.living(unit)[0])


def _rerollable(play: Play, seat: int, moment: Threw) -> list[Unit]:
    return [moment.unit] if any(n not in moment.rolled.was for n in moment.poor) else []


def _reroll(play: Play, unit: Unit, moment: Threw) -> Flow[None]:
    places = [n for n in moment.poor if n not in moment.rolled.was]
    yield from moment.rolled.again(places if moment.whole else places[:1])


def _challengers(play: Play, seat: int, moment: Choosing) -> list[Unit]:
    has_quarry = any("CHARACTER" in play.keywords(foe) for foe in play.survey.foes(moment.unit))
    return [moment.unit] if has_quarry and "CHARACTER" in play.keywords(moment.unit) else []


def _challenge(play: Play, unit: Unit, moment: Moment) -> Flow[None]:
    heroes = {m.id: m for m in play.models(unit) if "CHARACTER" in play.miniature(m).keywords}
    offers = [Choice(id, play.miniature(model).name, "epic-challenge") for id, model in heroes.items()]
    taken, _ = yield from ask(unit.seat, "epic-challenge", lambda: "Who makes the challenge?", offers.copy)
    play.grant("epic-challenge", heroes[taken.id])


def _challenge_worth(play: Play, unit: Unit, moment: Moment) -> float:
    led = (
        foe
        for foe in play.survey.foes(unit)
        if len(play.living(foe)) > 2 and "CHARACTER" in play.keywords(foe)
    )
    return max((melee_worth(play, unit, foe) / 3 for foe in led), default=0)


def _brave(play: Play, unit: Unit, moment: Moment) -> None:
    unit.mark("shock-rolled")


def _holds_ground(play: Play, unit: Unit, moment: Moment) -> float:
    return 30 * any(objectives.is_controlling(play, unit, site) for site in play.layout.sites)


def _bombable(play: Play, unit: Unit) -> list[Unit]:
    throwers = [
        m for m in play.models(unit) if not play.miniature(m).keywords.isdisjoint(("GRENADES", "EXPLOSIVES"))
    ]
    near = (e for e in play.survey.near(unit, EXPLOSIVES_RANGE, 1 - unit.seat) if not play.survey.foes(e))
    return [
        e
        for e in near
        if any(play.survey.within(m, e, EXPLOSIVES_RANGE) and sight.sees(play, m, e) for m in throwers)
    ]


def _bombers(play: Play, seat: int, moment: Choosing) -> list[Unit]:
    unit = moment.unit
    return [unit] if shooting.kind_for(play, unit) == "normal-shooting" and _bombable(play, unit) else []


def _bomb(play: Play, unit: Unit, moment: Moment) -> Flow[None]:
    if target := (
        yield from pick_unit(
            play, unit.seat, "explosives", "Whom are they thrown at?", lambda: _bombable(play, unit)
        )
    ):
        faces = yield from roll(unit.seat, "explosives", f"{unit} throws explosives", 6)
        play.report(
            "explosives",
            "Each 4+ is a mortal wound.",
            seat=unit.seat,
            dice=tuple(Die(f, f >= 4) for f in faces),
        )
        yield from suffer(play, target, sum(face >= 4 for face in faces), "explosives", unit)


def _rammers(play: Play, seat: int, moment: Moved) -> list[Unit]:
    return [moment.unit] if moment.kind == "charge" and play.is_a(moment.unit, "MONSTER", "VEHICLE") else []


def _ram(play: Play, unit: Unit, moment: Moment) -> Flow[None]:
    if target := (
        yield from pick_unit(
            play, unit.seat, "crushing-impact", "Whom does it crush?", lambda: play.survey.foes(unit)
        )
    ):
        engaged = zip(play.models(unit), play.survey.engaged(unit, target), strict=True)
        dice = max(defence(play, model).toughness for model, is_engaged in engaged if is_engaged)
        faces = yield from roll(unit.seat, "crushing-impact", f"{unit} crushes {target}", dice)
        play.report(
            "crushing-impact",
            "Each 5+ hurts them, and each 1 itself.",
            seat=unit.seat,
            dice=tuple(Die(f, f >= 5) for f in faces),
        )
        yield from suffer(
            play,
            target,
            min(MOST_IMPACT, sum(face >= 5 for face in faces)),
            "crushing-impact",
            unit,
            now=False,
        )
        yield from suffer(play, unit, min(MOST_IMPACT, faces.count(1)), "crushing-impact", now=False)
        yield from bury(play)


def _ram_worth(play: Play, unit: Unit, moment: Moment) -> float:
    dice = defence(play, play.living(unit)[0]).toughness
    return max(
        (dice / 3 * _unit_worth(play, foe) for foe in play.survey.foes(unit)), default=0
    ) - dice / 6 * _unit_worth(play, unit)


def _in_reserves(play: Play, seat: int, moment: Moment) -> list[Unit]:
    waiting = (u for u in play.units(seat) if u.place == "reserves" and "AIRCRAFT" not in play.keywords(u))
    return [unit for unit in waiting if play.state.round > 1 and reserves.ingress(play, unit).usual]


def _ingress(play: Play, unit: Unit, moment: Moment) -> Flow[None]:
    def offers() -> list[Manoeuvre | Choice]:
        return (
            [offer]
            if (offer := reserves.ingress(play, unit)).usual
            else [Choice(PASS, "It has no room", "ingress")]
        )

    taken, answer = yield from ask(
        unit.seat, "ingress", lambda: f"Where does {unit} arrive?", offers, piece=unit.id
    )
    if isinstance(taken, Manoeuvre):
        yield from taken.carry_out(answer, "arrives")
        reserves.after_arriving(play, unit)


def _ingress_worth(play: Play, unit: Unit, moment: Moment) -> float:
    """It then has a whole turn to close in."""
    return max((melee_worth(play, unit, enemy) for enemy in play.on_table(1 - unit.seat)), default=0) / 3


def _watchers(play: Play, seat: int, moment: Moment) -> Iterator[Unit]:
    free = (
        unit
        for unit in play.on_table(seat)
        if not play.survey.foes(unit) and "TITANIC" not in play.keywords(unit)
    )
    return (unit for unit in free if shooting.has_target(play, unit, ["snap-shooting"]))


def _overwatch_worth(play: Play, unit: Unit, moment: Moment) -> float:
    volleys = (
        best_together(play, shooting.shots_at(play, unit, e, "snap-shooting"))
        for e in play.on_table(1 - unit.seat)
    )
    return max(
        sum(harm_of(play, shot) * _unit_worth(play, shot.target) for shot in shots) for shots in volleys
    )


def _is_leap(play: Play, unit: Unit, enemy: Unit) -> bool:
    return enemy.has("charged")


def _is_fray(play: Play, unit: Unit, enemy: Unit) -> bool:
    return play.survey.within(unit, enemy, FRAY_RANGE)


def _intervention(rule: str, cost: int, allowed: Callable[[Play, Unit, Unit], bool], cap: int) -> Usable:
    def enemies(play: Play, unit: Unit) -> list[Unit]:
        return [enemy for enemy in charge.in_reach(play, unit) if allowed(play, unit, enemy)]

    def heroes(play: Play, seat: int, moment: Moment) -> Iterator[Unit]:
        able = (
            u
            for u in play.on_table(seat)
            if not play.is_a(u, "VEHICLE") or play.is_a(u, "CHARACTER", "WALKER")
        )
        return (unit for unit in able if charge.may_charge(play, unit) and enemies(play, unit))

    def worth(play: Play, unit: Unit, moment: Moment) -> float:
        return max(
            charge.chance_of(play.survey.gap(unit, e) + 1) * melee_worth(play, unit, e)
            for e in enemies(play, unit)
        )

    return Usable(
        rule=rule,
        counts_as="heroic-intervention",
        cost=cost,
        moment=PhaseEnds,
        phases=("charge",),
        turn="enemy",
        targets=heroes,
        effect=lambda play, unit, _: charge.charge(play, unit, partial(allowed, play, unit), cap),
        worth=worth,
        window="reactions",
    )


def _counterers(play: Play, seat: int, moment: Attacked) -> list[Unit]:
    is_due = play.state.stage == "fight" and moment.unit.seat != seat
    return [u for u in play.on_table(seat) if is_due and fight.is_eligible(play, u) and play.survey.foes(u)]


def _counter_worth(play: Play, unit: Unit, moment: Moment) -> float:
    """Only if it gets in before a foe that would strike first."""
    ahead = (
        foe
        for foe in play.survey.foes(unit)
        if fight.is_eligible(play, foe) and fight.fights_first(play, foe)
    )
    return max((min(melee_worth(play, unit, foe), melee_worth(play, foe, unit)) for foe in ahead), default=0)


def _grant(rule: str) -> Callable[[Play, Unit, Moment], None]:
    return lambda play, unit, moment: play.grant(rule, unit)


CORE: Final[tuple[Declaration, ...]] = (
    Usable(
        rule="command-re-roll",
        cost=1,
        moment=Threw,
        targets=_rerollable,
        effect=_reroll,
        worth=lambda play, unit, threw: threw.stake,
        window="re-roll",
    ),
    Usable(
        rule="epic-challenge",
        cost=1,
        moment=Choosing,
        phases=("fight",),
        targets=_challengers,
        effect=_challenge,
        worth=_challenge_worth,
    ),
    Usable(
        rule="insane-bravery",
        cost=1,
        moment=Shaking,
        turn="own",
        targets=itself,
        effect=_brave,
        worth=_holds_ground,
        once=True,
    ),
    Usable(
        rule="explosives",
        cost=1,
        moment=Choosing,
        phases=("shooting",),
        turn="own",
        targets=_bombers,
        effect=_bomb,
        worth=lambda play, unit, _: 3 * max(_unit_worth(play, enemy) for enemy in _bombable(play, unit)),
    ),
    Usable(
        rule="crushing-impact",
        cost=1,
        moment=Moved,
        phases=("charge",),
        turn="own",
        targets=_rammers,
        effect=_ram,
        worth=_ram_worth,
    ),
    Usable(
        rule="rapid-ingress",
        cost=1,
        moment=PhaseEnds,
        phases=("movement",),
        turn="enemy",
        targets=_in_reserves,
        effect=_ingress,
        worth=_ingress_worth,
        window="reactions",
    ),
    Usable(
        rule="fire-overwatch",
        cost=1,
        moment=PhaseEnds,
        phases=("movement",),
        turn="enemy",
        targets=_watchers,
        effect=lambda play, unit, _: shooting.shoot(play, unit, snap=True),
        worth=_overwatch_worth,
        window="reactions",
    ),
    Usable(
        rule="smokescreen",
        cost=1,
        moment=PhaseBegins,
        phases=("shooting",),
        turn="enemy",
        targets=lambda play, seat, _: (u for u in play.on_table(seat) if "SMOKE" in play.keywords(u)),
        effect=_grant("smokescreen"),
        worth=lambda play, unit, _: threatened_by_guns(play, unit) / 5,
        window="reactions",
    ),
    _intervention("heroic-intervention", 1, _is_leap, charge.CHARGE_RANGE),
    _intervention("into-the-fray", 2, _is_fray, FRAY_RANGE),
    Usable(
        rule="counteroffensive",
        cost=2,
        moment=Attacked,
        phases=("fight",),
        turn="enemy",
        targets=_counterers,
        effect=_grant("counteroffensive"),
        worth=_counter_worth,
        window="reactions",
    ),
)

# What the stratagems above leave on a unit.
LASTING: Final[tuple[Declaration, ...]] = (
    attacking("epic-challenge", gains("PRECISION"), when=MELEE, bearer=True),
    attacked("smokescreen", plus("cover", 0), when=RANGED),
    having("counteroffensive", may("fights-first"), may(permits.MUST_FIGHT_NEXT)),
)
