"""The daemons that Tallyband Summoners may take."""

from typing import Final

from wartable.games.wh40k import objectives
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
)
from wartable.games.wh40k.abilities.facts import MELEE, against
from wartable.games.wh40k.abilities.moments import PhaseBegins, PhaseEnds
from wartable.games.wh40k.abilities.patterns import (
    YOUR_NEXT_TURN,
    bearers,
    enemy_aura,
    friendly_aura,
    in_aura,
    leaves,
    picks,
    within,
)
from wartable.games.wh40k.deaths import heal_model
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit

# The data has one datasheet for each daemon, whichever army it is in.
DAEMONS: Final = ("PLAGUE LEGIONS", "NURGLE LEGIONES DAEMONICA")
GREATER_DAEMON: Final = "greater-daemon-of-nurgle"


def _is_in_shadow(play: Play, seat: int, unit: Unit) -> bool:
    has_shadow = unit.seat == seat and play.setup.armies[seat].faction == "chaos-daemons"
    return has_shadow and play.is_a(unit, *DAEMONS) and in_aura(play, unit, seat, GREATER_DAEMON, 6)


def _regenerate(play: Play, holder: Holder, moment: PhaseEnds) -> None:
    for beast in holder.models:
        heal_model(play, beast, play.miniature(beast).characteristics.wounds, "grotesque-regeneration")


def _is_pestered(play: Play, seat: int, unit: Unit) -> bool:
    foes = play.survey.foes(unit) if unit.seat != seat else ()
    return any(bearers(play, foe, "mischief-makers") for foe in foes) and not play.is_a(unit, "TITANIC")


def _infect(play: Play, holder: Holder, moment: PhaseEnds) -> None:
    for site in objectives.held_by(play, holder.seat):
        if holder.unit and objectives.in_range(play, holder.unit, site):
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
    picks("nurgles-rot", PhaseEnds, within(12), leaves("rotting", YOUR_NEXT_TURN), "movement"),
    having("rotting", plus("toughness", -1)),
    # Rotigus
    picks("virulent-blessing", PhaseBegins, within(24, visible=True), leaves("festering"), "fight", "either"),
    attacked("festering", plus("damage", 1), when=against(*DAEMONS)),
    enemy_aura("deluge-of-nurgle", 6, "deluged"),
    having("deluged", plus("move", -2), plus("control", -1)),
    # Beasts of Nurgle
    Triggers("grotesque-regeneration", PhaseEnds, _regenerate, on="each"),
    # Nurglings
    Confers("mischief-makers", "pestered", _is_pestered),
    attacking("pestered", plus("hit", -1), when=MELEE),
    # Plaguebearers and Plague Drones
    Triggers("infected-outbreak", PhaseEnds, _infect, on="each", phases=("command",), turn="own"),
    *(having("daemonic-icon", plus("leadership", own - 6), when=_has_leadership(own)) for own in (7, 8)),
    having("instrument-of-chaos", plus("charge", 1)),
)
