"""The daemons that Tallyband Summoners may take."""

from typing import Final

from wartable.engine.flow import Flow
from wartable.games.wh40k import durations, objectives
from wartable.games.wh40k.abilities.declaring import (
    Confers,
    Declaration,
    Holder,
    Seen,
    Shown,
    Triggers,
    attacked,
    attacking,
    having,
    plus,
    rerolls,
    triggered,
    when_allocated,
)
from wartable.games.wh40k.abilities.effects import pick, return_bodyguards
from wartable.games.wh40k.abilities.facts import MELEE, against
from wartable.games.wh40k.abilities.moments import Attacked, Fighting, PhaseBegins, PhaseEnds
from wartable.games.wh40k.abilities.patterns import (
    after_shooting,
    enemy_aura,
    friendly_aura,
    leaves,
    picks,
    within,
)
from wartable.games.wh40k.abilities.reach import around, bearers, bearers_near
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.returning import fallen, heal_model
from wartable.games.wh40k.state import Unit

# The data has one datasheet for each daemon, whichever army it is in.
DAEMONS: Final = ("PLAGUE LEGIONS", "NURGLE LEGIONES DAEMONICA")
GREATER_DAEMON: Final = "greater-daemon-of-nurgle"
SUMMONS: Final = "reverberating-summons"


def _is_in_shadow(play: Play, seat: int, unit: Unit) -> object:
    has_shadow = unit.seat == seat and play.setup.armies[seat].faction == "chaos-daemons"
    return has_shadow and play.is_a(unit, *DAEMONS) and bearers_near(play, seat, GREATER_DAEMON, unit, 6)


def _summon(play: Play, holder: Holder, moment: Attacked) -> Flow[None]:
    def bereft() -> list[Unit]:
        near = around(play, holder.models, 12, holder.seat)
        return [unit for unit in near if play.is_a(unit, "PLAGUEBEARERS") and fallen(play, unit)]

    tolls = (each for each in moment.strikes if each.shots[0].name(play) == "Doomsday bell")
    for _ in range(sum(len(each.slain) for each in tolls)):
        if unit := (yield from pick(play, holder.seat, SUMMONS, bereft)):
            yield from return_bodyguards(play, unit, 1, SUMMONS)


def _regenerate(play: Play, holder: Holder, moment: PhaseEnds) -> None:
    for beast in holder.models:
        heal_model(play, beast, play.miniature(beast).characteristics.wounds, "grotesque-regeneration")


def _is_among_nurglings(play: Play, seat: int, unit: Unit) -> bool:
    foes = play.survey.foes(unit) if unit.seat != seat else ()
    return any(bearers(play, foe, "mischief-makers") for foe in foes) and not play.is_a(unit, "TITANIC")


def _will_be_pestered(play: Play, seat: int, unit: Unit) -> bool:
    return not unit.has("fought") and _is_among_nurglings(play, seat, unit)


def _pester(play: Play, holder: Holder, moment: Fighting) -> None:
    if _is_among_nurglings(play, holder.seat, moment.unit):
        play.grant("pestered", moment.unit, source="mischief-makers")


def _infect(play: Play, unit: Unit, moment: PhaseEnds) -> None:
    for site in objectives.held_by(play, unit.seat):
        if objectives.in_range(play, unit, site):
            objectives.secure(play, site, "infected-outbreak")


def _has_leadership(printed: int) -> Seen:
    return Seen(
        f"The model's own Ld is {printed}+",
        lambda s: s.model and s.play.miniature(s.model).characteristics.leadership == printed,
    )


PLAGUE_LEGIONS: Final[tuple[Declaration, ...]] = (
    # Great Unclean One
    Confers(GREATER_DAEMON, "in-the-shadow", _is_in_shadow),
    Shown(GREATER_DAEMON, "in-the-shadow", "plague"),
    friendly_aura("daemon-lord-of-nurgle", 6, *DAEMONS),
    having("daemon-lord-of-nurgle", plus("toughness", 1)),
    picks("nurgles-rot", PhaseEnds, within(12), leaves("rotting", durations.next_turn), "movement"),
    having("rotting", plus("toughness", -1)),
    Triggers(SUMMONS, Attacked, _summon),
    # Rotigus
    picks("virulent-blessing", PhaseBegins, within(24, visible=True), leaves("festering"), "fight", "either"),
    attacked("festering", when_allocated(plus("damage", 1)), when=against(*DAEMONS)),
    enemy_aura("deluge-of-nurgle", 6, "deluged"),
    having("deluged", plus("move", -2), plus("control", -1)),
    # Beasts of Nurgle
    Triggers("grotesque-regeneration", PhaseEnds, _regenerate, on="each"),
    # Nurglings
    Triggers("mischief-makers", Fighting, _pester, on="army"),
    Confers("mischief-makers", "pestered", _will_be_pestered),  # so that odds and bots foresee it
    attacking("pestered", plus("hit", -1), when=MELEE),
    # Plaguebearers
    triggered("infected-outbreak", PhaseEnds, _infect, on="each", phases=("command",), turn="own"),
    # Plague Drones
    after_shooting("plague-drone-deaths-heads", leaves("spattered", durations.TURN)),
    attacked("spattered", rerolls("wound"), when=against(*DAEMONS)),
    # The wargear of both
    *(having("daemonic-icon", plus("leadership", own - 6), when=_has_leadership(own)) for own in (7, 8)),
    having("instrument-of-chaos", plus("charge", 1)),
)
