"""Mortarion."""

from collections.abc import Callable
from typing import Any, Final

from wartable.engine.flow import Flow
from wartable.games.wh40k import durations
from wartable.games.wh40k.abilities.declaring import (
    Declaration,
    Usable,
    attacking,
    plus,
    triggered,
)
from wartable.games.wh40k.abilities.effects import passes, pick
from wartable.games.wh40k.abilities.facts import RANGED
from wartable.games.wh40k.abilities.holding import move_of
from wartable.games.wh40k.abilities.moments import Attacked, Fell, Moment, Moved, OfUnit, PhaseEnds, Targeted
from wartable.games.wh40k.abilities.notes import is_spent, spend
from wartable.games.wh40k.abilities.patterns import mortal_wounds_on
from wartable.games.wh40k.abilities.reach import holders
from wartable.games.wh40k.content import RULES
from wartable.games.wh40k.factions.death_guard.datasheets.afflicting import easier_if_afflicted
from wartable.games.wh40k.phases.move_types import make_move
from wartable.games.wh40k.phases.shooting import shoot
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.profiles import Turn
from wartable.games.wh40k.state import Phase, Unit
from wartable.games.wh40k.tactics.worth import melee_worth, shooting_worth

LORD: Final = "lord-of-the-death-guard"
HOST: Final = "host-of-plagues"
BOON: Final = "boon-of-death"
REPRISAL: Final = "inflamed-reprisal"
WORTH_KEEPING: Final = 10  # a better use may come later in the turn


def _command(
    rule: str,
    moment: type[Moment],
    suits: Callable[[Play, Unit, Any], object],
    effect: Callable[[Play, Unit], Flow[None] | None],
    worth: Callable[[Play, Unit, Unit], float],
    phases: tuple[Phase, ...] = (),
    turn: Turn = "either",
) -> Usable:
    """One of the three that share his use in a turn. Each answers an enemy, for a friend within 6″."""

    def friends(play: Play, lord: Unit, now: OfUnit) -> list[Unit]:
        near = play.survey.near(lord, 6, lord.seat)
        return [friend for friend in near if suits(play, friend, now) and play.is_a(friend, "DEATH GUARD")]

    def lords(play: Play, seat: int, now: OfUnit) -> list[Unit]:
        if now.unit.seat == seat or is_spent(play, LORD, seat):
            return []
        return [lord for lord in holders(play, seat, LORD) if friends(play, lord, now)]

    def use(play: Play, lord: Unit, now: OfUnit) -> Flow[None]:
        spend(play, LORD, lord.seat, durations.TURN)
        if friend := (yield from pick(play, lord.seat, rule, lambda: friends(play, lord, now))):
            play.report(rule, "{} has {}.", friend, RULES[rule].name, seat=lord.seat)
            yield from effect(play, friend) or ()

    def gain(play: Play, lord: Unit, now: OfUnit) -> float:
        most = max(worth(play, friend, now.unit) for friend in friends(play, lord, now))
        return most if most > WORTH_KEEPING else 0

    return Usable(
        rule=LORD,
        cost=None,
        moment=moment,
        phases=phases,
        turn=turn,
        targets=lords,
        effect=use,
        worth=gain,
        window="reactions",
        detail=lambda play, lord, now: f"{RULES[rule].name}. {RULES[rule].summary}",
    )


def _is_approached(play: Play, friend: Unit, moment: Moved) -> bool:
    return (
        moment.kind in ("normal", "advance", "fall-back")
        and play.survey.within(friend, moment.unit, 8)
        and not play.survey.foes(friend)
        and any(move_of(play, model) for model in play.models(friend))
    )


def _is_targeted(play: Play, friend: Unit, moment: Targeted) -> bool:
    return friend in moment.targets


def _escape_worth(play: Play, friend: Unit, enemy: Unit) -> float:
    return (melee_worth(play, enemy, friend) - melee_worth(play, friend, enemy)) / 3


def _boon_worth(play: Play, friend: Unit, enemy: Unit) -> float:
    """The blows of the share of it that is about to die."""
    doomed = min(1, melee_worth(play, enemy, friend) / max(1, play.points(friend)))
    return 0 if friend.has("fought") else doomed * melee_worth(play, friend, enemy)


def _linger(play: Play, unit: Unit, moment: Fell) -> Flow[None]:
    model = moment.model
    if model.slayer and not unit.has("fought") and (yield from passes(play, unit.seat, BOON, unit, 2)):
        model.life = "lingering"
        play.cited.append("fight-on-death")


def _shoot_back(play: Play, unit: Unit, moment: Attacked) -> Flow[None]:
    if moment.unit.seat != unit.seat:
        yield from shoot(play, unit, only=moment.unit)
        play.expire(REPRISAL)


def _host(play: Play, lord: Unit, moment: PhaseEnds) -> Flow[None]:
    for enemy in play.survey.near(lord, 6, 1 - lord.seat):
        yield from mortal_wounds_on(easier_if_afflicted(3), "D3")(play, HOST, lord, enemy) or ()


MORTARION: Final[tuple[Declaration, ...]] = (
    triggered(HOST, PhaseEnds, _host, on="each", phases=("movement",), turn="own"),
    _command(
        "diseased-influence",
        Moved,
        _is_approached,
        lambda play, friend: make_move(play, friend, "normal", reach=5),
        _escape_worth,
    ),
    _command(
        BOON, Targeted, _is_targeted, lambda play, friend: play.grant(BOON, friend), _boon_worth, ("fight",)
    ),
    triggered(BOON, Fell, _linger),
    _command(
        REPRISAL,
        Targeted,
        _is_targeted,
        lambda play, friend: play.grant(REPRISAL, friend, until=REPRISAL),
        lambda play, friend, enemy: (
            shooting_worth(play, friend, enemy, play.survey.gap(friend, enemy)) * 2 / 3
        ),
        ("shooting",),
        "enemy",
    ),
    triggered(REPRISAL, Attacked, _shoot_back, on="each", phases=("shooting",), turn="enemy"),
    attacking(REPRISAL, plus("skill", -1), when=RANGED),
)
