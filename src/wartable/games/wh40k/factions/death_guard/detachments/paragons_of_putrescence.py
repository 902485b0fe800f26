"""Paragons of Putrescence."""

from typing import Final

from wartable.games.wh40k import durations, sight
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.declaring import attacked, declare, having, may, plus
from wartable.games.wh40k.abilities.facts import STRONGER_THAN_TOUGH, is_a
from wartable.games.wh40k.abilities.reach import all_bearers, visible_enemies
from wartable.games.wh40k.abilities.stratagems import aimed, inflicts, stratagem
from wartable.games.wh40k.abilities.timings import STARTING_AN_ACTION, YOUR_COMMAND, anywhere, start_of
from wartable.games.wh40k.abilities.weighing import curse_worth, its_ground, value
from wartable.games.wh40k.factions.death_guard.gift import add_plague, extra_plague, in_contagion_range
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit

SPASMS: Final = "aggravus-spasms"
HYBRID: Final = "host-of-the-hybridised-pox"
CHARACTER: Final = "DEATH GUARD CHARACTER"


def _in_sight_and_range(play: Play, unit: Unit) -> list[Unit]:
    return [enemy for enemy in visible_enemies(play, unit, 12) if in_contagion_range(play, unit, enemy)]


def _spasms_worth(play: Play, unit: Unit, enemy: Unit) -> float:
    is_hiding = any(sight.is_hidden(play, model) for model in play.models(enemy))
    return curse_worth(play, enemy, SPASMS) if is_hiding else 0.0


def _near_the_host(play: Play, seat: int, enemy: Unit) -> bool:
    return any(
        in_contagion_range(play, play.unit(host.unit), enemy) for host in all_bearers(play, seat, HYBRID)
    )


PARAGONS_OF_PUTRESCENCE: Final = declare(
    having("hypervirulent-strains", plus("contagion", 3), when=is_a(CHARACTER)),
    # Stratagems
    aimed(
        SPASMS,
        1,
        start_of("shooting", turn="own"),
        CHARACTER,
        at=_in_sight_and_range,
        effect=inflicts(SPASMS),
        worth=_spasms_worth,
    ),
    having(SPASMS, plus("detection", 6)),
    stratagem("simultaneous-contamination", 1, STARTING_AN_ACTION, CHARACTER),
    having("simultaneous-contamination", may(permits.SHOOT_WHILE_ACTING)),
    stratagem(
        "territorial-infection",
        1,
        anywhere(start_of("command")),
        CHARACTER,
        until=durations.TURN,
        measure=its_ground,
    ),
    having("territorial-infection", plus("control", 1)),
    # Enhancements
    stratagem(
        HYBRID,
        None,
        anywhere(YOUR_COMMAND),
        effect=lambda play, unit, _: add_plague(play, unit.seat, HYBRID),
        worth=lambda play, unit, _: value(play, unit) / 4,  # it lasts all battle, so waiting gains nothing
        once=True,
    ),
    extra_plague(HYBRID, _near_the_host),
    attacked("rejuvenating-swarm", plus("wound", -1), when=STRONGER_THAN_TOUGH),
)
