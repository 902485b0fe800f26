"""The enhancements that any Boarding Patrol may take."""

from typing import Final

from wartable.engine.flow import Choice, Flow, ask
from wartable.games.wh40k import durations
from wartable.games.wh40k.abilities.announcing import gain_cp
from wartable.games.wh40k.abilities.declaring import (
    Known,
    Seen,
    attacking,
    declare,
    having,
    may,
    plus,
    rerolls,
    triggered,
)
from wartable.games.wh40k.abilities.facts import MELEE, RANGED
from wartable.games.wh40k.abilities.moments import BattleBegins, Formations, Moment
from wartable.games.wh40k.abilities.notes import note, noted
from wartable.games.wh40k.abilities.stratagems import stratagem
from wartable.games.wh40k.abilities.timings import SELECTED_TO_MOVE
from wartable.games.wh40k.boarding import hatchways
from wartable.games.wh40k.boarding.leaders import PEERLESS_LEADER
from wartable.games.wh40k.boarding.tactics.weighing import breach_worth
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit

TACTICS: Final = "superior-boarding-tactics"
TRADEMARK: Final = "trademark-weapon"

AIMED: Final = Known(lambda clash: clash.profile and not clash.profile.has("torrent"))
IS_TRADEMARK: Final = Seen(
    "It is the Trademark Weapon", lambda s: s.clash.weapon in noted(s.play, TRADEMARK, s.unit)
)


def _pick_trademark(play: Play, unit: Unit, moment: Moment) -> Flow[None]:
    names = dict.fromkeys(
        weapon.name
        for weapon in play.miniature(play.models(unit)[0]).weapons
        if any(profile.range and not profile.has("torrent") for profile in weapon.profiles)
    )
    if offers := [Choice(name, name, TRADEMARK) for name in names]:
        prompt = f"Which is the Trademark Weapon of {unit}?"
        taken, _ = yield from ask(unit.seat, TRADEMARK, prompt.__str__, offers.copy, setup=True)
        note(play, TRADEMARK, unit, taken.id, durations.BATTLE)
        play.report(TRADEMARK, "The Trademark Weapon of {} is its {}.", unit, taken.id, seat=unit.seat)


ENHANCEMENTS: Final = declare(
    triggered(TACTICS, BattleBegins, lambda play, unit, _: gain_cp(play, unit.seat, TACTICS, 2), on="each"),
    attacking("close-quarters-killer", rerolls("wound"), when=MELEE, bearer=True),
    PEERLESS_LEADER,
    stratagem(
        "expert-breacher",
        None,
        SELECTED_TO_MOVE,
        hatchways.attempts,
        effect=lambda play, unit, _: hatchways.operate_now(play, unit),
        worth=breach_worth,
    ),
    having("personal-teleporter", may("deep-strike")),
    triggered(TRADEMARK, Formations, _pick_trademark, on="each"),
    attacking(
        TRADEMARK, plus("strength", 1), plus("damage", 1), when=(RANGED, AIMED, IS_TRADEMARK), bearer=True
    ),
)
