"""The characters who lead Plague Marines and Poxwalkers."""

from typing import Final

from wartable.engine.flow import Flow
from wartable.games.wh40k import durations, objectives
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.announcing import gain_cp
from wartable.games.wh40k.abilities.declaring import (
    Declaration,
    Holder,
    Seen,
    Triggers,
    Usable,
    attacking,
    gains,
    having,
    may,
    needs,
    plus,
    rerolls,
    triggered,
)
from wartable.games.wh40k.abilities.effects import passes, pick, return_bodyguards, shake_in_step
from wartable.games.wh40k.abilities.facts import LEADING
from wartable.games.wh40k.abilities.holding import holds
from wartable.games.wh40k.abilities.moments import (
    Attacked,
    Commanding,
    Moment,
    PhaseBegins,
    ShockStep,
)
from wartable.games.wh40k.abilities.notes import is_spent, spend
from wartable.games.wh40k.abilities.patterns import after_shooting, engaged, leaves, picks
from wartable.games.wh40k.abilities.reach import around, bearers, holders
from wartable.games.wh40k.attacks.changes import Change
from wartable.games.wh40k.boarding.leaders import LENT
from wartable.games.wh40k.factions.death_guard.gift import TARGET_AFFLICTED
from wartable.games.wh40k.morale import is_below_half
from wartable.games.wh40k.phases.fight import fights_first
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit
from wartable.games.wh40k.tactics.worth import melee_worth

EXTRACTION: Final = "extraction-of-fresh-disease"
SPRAY: Final = "blinding-spray"
ICON: Final = "blessed-icon-of-disease"
TOCSIN: Final = "tocsin-of-misery"
NARTHECIUM: Final = "tainted-narthecium"
CHANT: Final = "sevenfold-chant"

INFLAMED: Final = Seen(
    "The Plague Surgeon has picked the target", lambda s: s.other and holds(s.play, s.other, "inflamed")
)
BELOW_HALF: Final = Seen(
    "The target is below half-strength", lambda s: s.other and is_below_half(s.play, s.other)
)


def _extract(play: Play, holder: Holder, moment: Attacked) -> None:
    has_destroyed = any(harm.slain and not play.living(harm.unit) for harm in moment.harms)
    if moment.melee and has_destroyed and not holds(play, moment.unit, "fresh-disease"):
        for putrifier in holder.models:
            play.grant("fresh-disease", putrifier, durations.BATTLE, EXTRACTION)
        play.report(EXTRACTION, "{} extracts a fresh disease.", moment.unit, seat=holder.seat, tone="good")


def _sprayers(play: Play, seat: int, moment: Moment) -> list[Unit]:
    able = [] if is_spent(play, SPRAY, seat) else holders(play, seat, SPRAY)
    return [unit for unit in able if play.survey.foes(unit)]


def _spray(play: Play, unit: Unit, moment: Moment) -> None:
    spend(play, SPRAY, unit.seat, durations.PHASE)
    play.grant("spraying", unit, source=SPRAY)


def _spray_worth(play: Play, unit: Unit, moment: Moment) -> float:
    """About what it loses by striking second."""
    if fights_first(play, unit):
        return 0
    return (
        max(min(melee_worth(play, unit, e), melee_worth(play, e, unit)) for e in play.survey.foes(unit)) / 2
    )


def _shaken(play: Play, unit: Unit) -> list[Unit]:
    near = around(play, bearers(play, unit, ICON), 12, unit.seat)
    return [friend for friend in near if friend.shocked and play.is_a(friend, "DEATH GUARD")]


def _icon_bearers(play: Play, seat: int, moment: Moment) -> list[Unit]:
    if not any(unit.shocked for unit in play.on_table(seat)):
        return []
    return [unit for unit in holders(play, seat, ICON) if _shaken(play, unit)]


def _rally(play: Play, unit: Unit, moment: Moment) -> Flow[None]:
    if friend := (yield from pick(play, unit.seat, ICON, lambda: _shaken(play, unit))):
        friend.shocked = False
        play.changed()
        play.report(ICON, "{} is no longer battle-shocked.", friend, seat=unit.seat, tone="good")


def _rally_worth(play: Play, unit: Unit, moment: Moment) -> float:
    """It is kept for a unit that could hold an objective."""
    friends, sites = _shaken(play, unit), play.layout.sites
    return 30 if any(objectives.in_range(play, friend, site) for friend in friends for site in sites) else 0


def _toll(play: Play, holder: Holder, moment: ShockStep) -> Flow[None]:
    for enemy in around(play, holder.models, 9, 1 - holder.seat):
        left, full = play.strength(enemy)
        if left < full and not enemy.has("shock-rolled"):
            play.report(TOCSIN, "The bell tolls for {}.", enemy, seat=holder.seat)
            yield from shake_in_step(play, enemy, TOCSIN, -1 if play.is_a(enemy, "PSYKER") else 0)


def _operate(play: Play, unit: Unit, moment: Commanding) -> Flow[None]:
    yield from return_bodyguards(play, unit, 1, NARTHECIUM)


def _chant(play: Play, unit: Unit, moment: Commanding) -> Flow[None]:
    if unit.place == "table" and (yield from passes(play, unit.seat, CHANT, unit, 7, dice=2)):
        gain_cp(play, unit.seat, CHANT)


VIRION: Final[tuple[Declaration, ...]] = (
    # Biologus Putrifier
    attacking("foul-infusion", gains("LETHAL HITS"), needs("critical-hit", 5), when=LEADING),
    Triggers(EXTRACTION, Attacked, _extract),
    having("fresh-disease", plus("control", 6), bearer=True),
    # Foul Blightspawn
    Usable(
        rule=SPRAY,
        cost=None,
        moment=PhaseBegins,
        phases=("fight",),
        targets=_sprayers,
        effect=_spray,
        worth=_spray_worth,
        once=True,
    ),
    having("spraying", may("fights-first")),
    having("putrefying-stink", may(permits.NO_ADVANCE_WITHIN, 9), bearer=True),
    # Icon Bearer
    having("unclean-icon", plus("control", 1), when=LEADING),
    Usable(
        rule=ICON,
        cost=None,
        moment=PhaseBegins,
        targets=_icon_bearers,
        effect=_rally,
        worth=_rally_worth,
        once=True,
    ),
    # Malignant Plaguecaster
    attacking("gift-of-contagion", gains("SUSTAINED HITS 1"), when=(LEADING, TARGET_AFFLICTED)),
    after_shooting(
        "pestilent-fallout",
        leaves("enfeebled", durations.next_turn),
        only=("INFANTRY",),
        weapon="Plague Wind",
    ),
    having("enfeebled", plus("move", -2)),
    # Noxious Blightbringer
    having("sickening-vitality", plus("move", 1), rerolls("advance"), rerolls("charge"), when=LEADING),
    Triggers(TOCSIN, ShockStep, _toll, on="each", turn="enemy"),
    # Plague Surgeon
    triggered(NARTHECIUM, Commanding, _operate, on="each", turn="own"),
    triggered(LENT + NARTHECIUM, Commanding, _operate, on="each", turn="own"),
    picks("inflamed-infections", PhaseBegins, engaged, leaves("inflamed"), "fight", "either"),
    attacking("inflamed-infections", needs("critical-hit", 5), when=INFLAMED, bearer=True),
    attacking("inflamed-infections", needs("critical-hit", 4), when=(INFLAMED, BELOW_HALF), bearer=True),
    # Tallyman
    attacking(
        "malicious-calculations",
        Change("", "skill", how="ignore"),
        Change("", "hit", how="ignore"),
        when=LEADING,
    ),
    triggered(CHANT, Commanding, _chant, on="each", turn="own"),
)
