"""Nurgle's Gift: Contagion Range, Afflicted and the three Plagues."""

from collections.abc import Iterator
from typing import Final

from wartable.engine.flow import Choice, Flow, ask
from wartable.engine.scene import Ring
from wartable.games.wh40k.abilities.declaring import (
    Confers,
    Declaration,
    Holder,
    Seen,
    Shown,
    Triggers,
    attacking,
    having,
    plus,
)
from wartable.games.wh40k.abilities.facts import MELEE, RANGED
from wartable.games.wh40k.abilities.holding import holds, own_changes
from wartable.games.wh40k.abilities.moments import Formations
from wartable.games.wh40k.attacks.changes import net, on
from wartable.games.wh40k.content import RULES
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Model, Unit

GIFT: Final = "nurgles-gift"
AFFLICTED: Final = "afflicted"
PLAGUES: Final = ("skullsquirm-blight", "rattlejoint-ague", "scabrous-soulrot")
CHOSEN: Final = "chosen:"  # before a Plague's id, among a side's rules
BY_ROUND: Final = (3, 3, 6, 9)
LONGEST: Final = 12

TARGET_AFFLICTED: Final = Seen(
    "The target is Afflicted", lambda s: s.other and holds(s.play, s.other, AFFLICTED)
)


def is_contagious(play: Play, unit: Unit) -> bool:
    return "DEATH GUARD" in play.keywords(unit) or holds(play, unit, "contagious")


def contagion_range(play: Play, model: Model) -> int:
    return min(
        LONGEST,
        BY_ROUND[min(play.state.round, 3)] + net(on("contagion", own_changes(play, model, "contagion"))),
    )


def in_contagion_range(play: Play, source: Unit, enemy: Unit) -> bool:
    survey = play.survey
    if not (survey.within(source, enemy, LONGEST) and is_contagious(play, source)):
        return False
    pairs = zip(play.models(source), survey.gaps(source, enemy), strict=True)
    return any(gap <= contagion_range(play, model) + 0.01 for model, gap in pairs)


def _spreads(play: Play, seat: int, unit: Unit) -> bool:
    return unit.seat != seat and any(in_contagion_range(play, source, unit) for source in play.on_table(seat))


def _plague(plague: str) -> Confers:
    def reaches(play: Play, seat: int, unit: Unit) -> bool:
        return (
            unit.seat != seat
            and CHOSEN + plague in play.state.sides[seat].rules
            and holds(play, unit, AFFLICTED)
        )

    return Confers(GIFT, plague, reaches)


def pick_plague(play: Play, seat: int, rule: str, setup: bool = False) -> Flow[str]:
    offers = [Choice(id, RULES[id].name, id, RULES[id].summary) for id in PLAGUES]
    taken, _ = yield from ask(seat, rule, lambda: "Pick a Plague.", offers.copy, setup=setup)
    play.report(taken.id, "{} picks {}.", play.side(seat), RULES[taken.id].name, seat=seat)
    return taken.id


def _choose(play: Play, holder: Holder, moment: Formations) -> Flow[None]:
    play.state.sides[holder.seat].rules += (
        CHOSEN + (yield from pick_plague(play, holder.seat, GIFT, setup=True)),
    )
    play.changed()


def _rings(play: Play, unit: Unit) -> Iterator[Ring]:
    if GIFT in play.setup.armies[unit.seat].rules and is_contagious(play, unit):
        yield Ring(max(contagion_range(play, model) for model in play.models(unit)), "Contagion Range")


NURGLES_GIFT: Final[tuple[Declaration, ...]] = (
    Triggers(GIFT, Formations, _choose, on="army"),
    Confers(GIFT, AFFLICTED, _spreads),
    *map(_plague, PLAGUES),
    Shown(GIFT, AFFLICTED, "plague", _rings),
    having(AFFLICTED, plus("toughness", -1)),
    attacking("skullsquirm-blight", plus("cover", 0), when=RANGED),
    attacking("skullsquirm-blight", plus("hit", -1), when=MELEE),
    having("rattlejoint-ague", plus("save", -1)),
    having("scabrous-soulrot", plus("move", -1), plus("leadership", -1), plus("control", -1)),
)
