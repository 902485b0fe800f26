"""The Daemon Princes, and the Lords of Contagion, Poxes and Virulence."""

from typing import Final

from wartable.engine.flow import Flow
from wartable.games.wh40k import durations
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.declaring import (
    Declaration,
    Holder,
    Known,
    Seen,
    Triggers,
    attacked,
    attacking,
    gains,
    having,
    may,
    plus,
    rerolls,
)
from wartable.games.wh40k.abilities.effects import passes, shake
from wartable.games.wh40k.abilities.facts import LEADING, MELEE, RANGED, against
from wartable.games.wh40k.abilities.moments import Discounted, Fell, Moved, PhaseBegins, PhaseEnds
from wartable.games.wh40k.abilities.notes import is_spent, spend
from wartable.games.wh40k.abilities.patterns import enemy_aura, engaged, friendly_aura, leaves, picks, within
from wartable.games.wh40k.abilities.reach import is_near_a
from wartable.games.wh40k.ground.formations import Terms
from wartable.games.wh40k.moves import bystanders, put, set_up
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Model, Unit

RESILIENCE: Final = "unholy-resilience"
STRATEGIST: Final = "fevered-strategist"
RISING: Final = "rising"  # on a Lord of Contagion who has yet to roll
RISEN_WOUNDS: Final = 3

BLAST: Final = Known(lambda clash: clash.profile and clash.profile.has("blast"))
SHOCKED: Final = Seen("The unit is battle-shocked", lambda s: s.unit.shocked)
UNUSED: Final = Seen(
    "Fevered Strategist is unused this round", lambda s: not is_spent(s.play, STRATEGIST, s.unit.seat)
)


def _scheme(play: Play, holder: Holder, moment: Discounted) -> None:
    spend(play, STRATEGIST, holder.seat, durations.ROUND)
    play.report(STRATEGIST, "The Daemon Prince saves 1 CP.", seat=holder.seat, tone="good")


def _charged(play: Play, models: tuple[Model, ...], moment: Moved) -> list[Unit]:
    return engaged(play, models, moment) if moment.kind == "charge" else []


def _horrify(play: Play, rule: str, unit: Unit, enemy: Unit) -> Flow[None]:
    yield from shake(play, enemy, rule, -1)


def _cling_on(play: Play, holder: Holder, moment: Fell) -> None:
    lord = moment.model
    if lord in holder.models and not is_spent(play, RESILIENCE, holder.seat):
        spend(play, RESILIENCE, holder.seat, durations.ROUND)
        if not is_spent(play, RESILIENCE, lord.seat, lord.id):
            play.grant(RISING, lord, RISING, RESILIENCE)


def _rise(play: Play, holder: Holder, moment: PhaseEnds) -> Flow[None]:
    for lord in [play.model(effect.target) for effect in play.granted(RISING)]:
        if lord.seat == holder.seat and lord.life == "dead":
            play.expire(RISING, lord.id)
            if (yield from passes(play, lord.seat, RESILIENCE, play.unit(lord.unit), 2)):
                _set_back_up(play, lord)


def _set_back_up(play: Play, lord: Model) -> None:
    """Unlike a returned model, he needs no unit to return to, and keeps clear of every enemy."""
    unit, body = play.unit(lord.unit), None
    lord.life = "alive"
    play.changed()
    if unit.place in ("table", "gone"):
        formation = set_up(play, unit, "deploy", bystanders(play, unit, "deploy"), Terms())
        alone = unit.place == "gone"
        body = formation.as_many_as_fit(lord.body.at)[0] if alone else formation.joining(lord.body.at)
    if body:
        lord.wounds, lord.slayer = RISEN_WOUNDS, ""
        put(play, unit, [lord], [body])
        spend(play, RESILIENCE, lord.seat, durations.BATTLE, lord.id)
    else:
        lord.life = "dead"
        play.changed()
    text = "The {} gets back up." if body else "The {} has no room to get back up."
    play.report(RESILIENCE, text, play.miniature(lord).name, seat=lord.seat)


LORDS: Final[tuple[Declaration, ...]] = (
    # Daemon Prince of Nurgle
    having(
        "death-guard-defenders",
        may("lone-operative"),
        when=Seen(
            "DEATH GUARD INFANTRY are within 3″",
            lambda s: is_near_a(s.play, s.unit, 3, "DEATH GUARD INFANTRY"),
        ),
    ),
    friendly_aura(STRATEGIST, 12, "DEATH GUARD"),
    having(STRATEGIST, plus("discount", 1), when=UNUSED),
    Triggers(STRATEGIST, Discounted, _scheme),
    friendly_aura("miasma-of-pestilence", 6, "DEATH GUARD"),
    attacked("miasma-of-pestilence", plus("cover", 0), when=RANGED),
    # Daemon Prince of Nurgle with Wings
    picks("horrifying-visage", Moved, _charged, _horrify, "charge", "either", on="self"),
    enemy_aura("enfeebling-miasma", 6, "choking", unless=("MONSTER", "VEHICLE")),
    having("choking", may(permits.MUST_ESCAPE)),
    having("choking", plus("escape", -1), when=SHOCKED),
    # Lord of Contagion
    attacking("vector-of-disease", gains("SUSTAINED HITS 1"), gains("LANCE"), when=(MELEE, LEADING)),
    Triggers(RESILIENCE, Fell, _cling_on),
    Triggers(RESILIENCE, PhaseEnds, _rise, on="army", only=lambda play, *_: any(play.granted(RISING))),
    # Lord of Poxes
    having("gift-of-poxes", plus("contagion", 3), bearer=True),
    having("shroud-of-disease", may(permits.SHOT_ONLY_WITHIN, 18), when=LEADING),
    # Lord of Virulence
    attacking("virulent-aura", rerolls("wound"), when=(RANGED, LEADING)),
    picks("blight-bombardment", PhaseBegins, within(30, visible=True), leaves("bombarded"), "shooting"),
    attacked("bombarded", rerolls("hit", "ones"), when=(RANGED, against("DEATH GUARD"))),
    attacked("bombarded", rerolls("hit"), when=(BLAST, against("DEATH GUARD"))),
)
