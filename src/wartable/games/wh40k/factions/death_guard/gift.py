"""Nurgle's Gift: Contagion Range, Afflicted and the three Plagues."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Final

from wartable.engine.flow import Flow, ask
from wartable.engine.scene import Ring
from wartable.games.wh40k import objectives
from wartable.games.wh40k.abilities.declaring import (
    Confers,
    Holder,
    Seen,
    Shown,
    Triggers,
    attacking,
    declare,
    having,
    plus,
)
from wartable.games.wh40k.abilities.facts import MELEE, RANGED
from wartable.games.wh40k.abilities.holding import holds, own_changes
from wartable.games.wh40k.abilities.moments import Formations
from wartable.games.wh40k.abilities.notes import noted
from wartable.games.wh40k.abilities.weighing import army_curse_worth, curse_worth
from wartable.games.wh40k.attacks.changes import net, on
from wartable.games.wh40k.content import RULES
from wartable.games.wh40k.ground.terrain import Site
from wartable.games.wh40k.picking import Weighed
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Model, Unit
from wartable.table import TOLERANCE

GIFT: Final = "nurgles-gift"
AFFLICTED: Final = "afflicted"
PLAGUES: Final = ("skullsquirm-blight", "rattlejoint-ague", "scabrous-soulrot")
CHOSEN: Final = "chosen:"  # before a Plague's id, among a side's rules
BY_ROUND: Final = (3, 3, 6, 9)
LONGEST: Final = 12

# Whether a rule of that seat's army reaches an enemy unit.
Reaches = Callable[[Play, int, Unit], object]

TARGET_AFFLICTED: Final = Seen("The target is Afflicted", lambda s: s.other and is_afflicted(s.play, s.other))
TARGET_IN_CONTAGION_RANGE: Final = Seen(
    "The target is in a friend's Contagion Range",
    lambda s: s.other and spreads_to(s.play, s.unit.seat, s.other),
)


def is_afflicted(play: Play, unit: Unit) -> bool:
    return holds(play, unit, AFFLICTED)


def is_contagious(play: Play, unit: Unit) -> bool:
    return "DEATH GUARD" in play.keywords(unit) or holds(play, unit, "contagious")


def contagion_range(play: Play, model: Model) -> int:
    extra = net(on("contagion", own_changes(play, model, "contagion")))
    return min(LONGEST, BY_ROUND[min(play.state.round, 3)] + extra)


def in_contagion_range(play: Play, source: Unit, enemy: Unit) -> bool:
    gap = play.survey.gap(source, enemy) - TOLERANCE
    if gap > LONGEST or not is_contagious(play, source):
        return False
    if gap <= BY_ROUND[min(play.state.round, 3)]:  # no rule shortens it
        return True
    ranges = play.cached(
        ("contagion", source.id), lambda: [contagion_range(play, model) for model in play.models(source)]
    )
    if gap > max(ranges):
        return False
    pairs = zip(play.survey.gaps(source, enemy), ranges, strict=True)
    return any(away <= reach + TOLERANCE for away, reach in pairs)


def reaches_marker(play: Play, source: Unit, site: Site) -> bool:
    return is_contagious(play, source) and any(
        play.space.to_site(model.body, site) <= contagion_range(play, model) + TOLERANCE
        for model in play.models(source)
    )


def spreads_to(play: Play, seat: int, enemy: Unit) -> bool:
    """Whether it is in the Contagion Range of any of that seat's units."""
    return any(in_contagion_range(play, source, enemy) for source in play.survey.near(enemy, LONGEST, seat))


def afflicts(rule: str, reaches: Reaches) -> Confers:
    return Confers(rule, AFFLICTED, lambda play, seat, unit: unit.seat != seat and reaches(play, seat, unit))


def afflicts_at_objectives(rule: str) -> Confers:
    """Those that the rule has noted for its side."""

    def reaches(play: Play, seat: int, enemy: Unit) -> bool:
        return any(
            objectives.in_range(play, enemy, objectives.site(play, id)) for id in noted(play, rule, seat)
        )

    return afflicts(rule, reaches)


def _plagues(rule: str, prefix: str, reaches: Reaches) -> Iterator[Confers]:
    def suffers(plague: str, play: Play, seat: int, unit: Unit) -> object:
        return (
            unit.seat != seat
            and prefix + plague in play.state.sides[seat].rules
            and reaches(play, seat, unit)
        )

    return (Confers(rule, plague, partial(suffers, plague)) for plague in PLAGUES)


def extra_plague(rule: str, reaches: Reaches) -> Iterator[Confers]:
    """The enemies that it reaches also suffer the Plague that `add_plague` has picked for it."""
    return _plagues(rule, f"{rule}:", reaches)


def _plague_offers(play: Play, seat: int) -> list[Weighed]:
    def worth(plague: str) -> float:
        return (
            0.0 if CHOSEN + plague in play.state.sides[seat].rules else army_curse_worth(play, seat, plague)
        )

    return [Weighed(id, RULES[id].name, id, partial(worth, id), RULES[id].summary) for id in PLAGUES]


def pick_plague(play: Play, seat: int, rule: str, setup: bool = False) -> Flow[str]:
    taken, _ = yield from ask(
        seat,
        rule,
        lambda: f"{RULES[rule].name}: pick a Plague for the enemy to suffer.",
        partial(_plague_offers, play, seat),
        setup=setup,
    )
    play.report(taken.id, "{} picks {}.", play.side(seat), RULES[taken.id].name, seat=seat)
    return taken.id


def add_plague(play: Play, seat: int, rule: str) -> Flow[None]:
    plague = yield from pick_plague(play, seat, rule, setup=play.state.phase == "setup")
    play.state.sides[seat].rules += (f"{rule}:{plague}",)
    play.changed()


def _choose(play: Play, holder: Holder, moment: Formations) -> Flow[None]:
    plague = yield from pick_plague(play, holder.seat, GIFT, setup=True)
    play.state.sides[holder.seat].rules += (CHOSEN + plague,)
    play.changed()


def affliction_worth(play: Play, enemy: Unit, lasting: bool = True) -> float:
    """For a turn, or else for this phase."""
    return 0.0 if is_afflicted(play, enemy) else curse_worth(play, enemy, AFFLICTED, lasting=lasting)


def spreading(play: Play, rule: str, units: list[Unit], lasting: bool = False) -> float:
    """What it is worth that these units should hold a rule, by the enemies that it would newly afflict."""
    if not (lasting or play.state.phase in ("shooting", "fight")):
        return 0.0
    enemies = play.on_table(1 - units[0].seat)
    near = (enemy for enemy in enemies if any(play.survey.within(unit, enemy, LONGEST) for unit in units))
    healthy = [enemy for enemy in near if not is_afflicted(play, enemy)]
    twin = play.supposing(rule, *units) if healthy else play
    return sum(affliction_worth(play, enemy, lasting) for enemy in healthy if is_afflicted(twin, enemy))


def _rings(play: Play, unit: Unit) -> Iterator[Ring]:
    if GIFT in play.setup.armies[unit.seat].rules and is_contagious(play, unit):
        yield Ring(max(contagion_range(play, model) for model in play.models(unit)), "Contagion Range")


NURGLES_GIFT: Final = declare(
    Triggers(GIFT, Formations, _choose, on="army"),
    afflicts(GIFT, spreads_to),
    _plagues(GIFT, CHOSEN, lambda play, seat, enemy: is_afflicted(play, enemy)),
    Shown(GIFT, AFFLICTED, "plague", _rings),
    (Shown(GIFT, plague) for plague in PLAGUES),
    having(AFFLICTED, plus("toughness", -1)),
    attacking("skullsquirm-blight", plus("cover", 0), when=RANGED),
    attacking("skullsquirm-blight", plus("hit", -1), when=MELEE),
    having("rattlejoint-ague", plus("save", -1)),
    having("scabrous-soulrot", plus("move", -1), plus("leadership", -1), plus("control", -1, least=1)),
)
