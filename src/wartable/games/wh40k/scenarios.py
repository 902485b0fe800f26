"""The kinds of battle, and turning one with two lists into a set-up."""

from typing import Final

from msgspec.structs import replace

from wartable.engine.errors import InputError, at
from wartable.engine.files import Document
from wartable.engine.game import Scenario
from wartable.engine.scene import Label
from wartable.engine.schema import packaged
from wartable.games.wh40k.armies.lists import SIZES
from wartable.games.wh40k.armies.recruiting import army_of
from wartable.games.wh40k.armies.rosters import Roster
from wartable.games.wh40k.boarding.boards import BOARDS
from wartable.games.wh40k.boarding.patrols import aboard
from wartable.games.wh40k.content import PACKAGE
from wartable.games.wh40k.display.cards import manual_entry
from wartable.games.wh40k.house import terms_of
from wartable.games.wh40k.own.reading import OwnRules, index_entry
from wartable.games.wh40k.state import Setup, Terms

PRIMERS: Final = packaged(PACKAGE, "primer.toml", dict[str, tuple[Label, ...]])
SCENARIOS: Final = (
    Scenario(
        "incursion",
        "Incursion",
        "1,000 points a side, on a drawn deployment.",
        ("death-guard-1000", "space-marines-1000"),
    ),
    Scenario(
        "strike-force",
        "Strike Force",
        "2,000 points a side, on a drawn deployment.",
        ("death-guard-2000", "space-marines-2000"),
    ),
    Scenario(
        "event",
        "Event",
        (
            "As at a tournament: each list's own Force Disposition, one of that pairing's three"
            " layouts, and 1 extra CP a round at most."
        ),
        ("tyranids-2000", "necrons-2000"),
    ),
    *(
        Scenario(
            f"boarding-{id}",
            f"Boarding Action: {board.name}",
            board.summary,
            board.armies,
            primer=PRIMERS["boarding"],
            has_companion=False,
        )
        for id, board in BOARDS.items()
    ),
    Scenario(
        "tutorial",
        "First battle",
        "Typhus and two squads a side. Each round brings in a new phase.",
        ("tutorial-death-guard", "tutorial-space-marines"),
        lesson=True,
    ),
)


def _check_mode(scenario: Scenario, roster: Roster, needs_patrol: bool) -> None:
    if needs_patrol and not roster.is_patrol:
        raise InputError(f"{scenario.name} is for Boarding Patrols, and {roster.name} is not one.")
    if roster.is_patrol and not needs_patrol:
        raise InputError(f"{roster.name} is a Boarding Patrol, and can only fight a Boarding Action.")


def set_up(scenario: Scenario, armies: tuple[Document, Document], house: Document | None) -> Setup:
    """A list that breaks a rule of mustering still plays, as points change under real lists."""
    rosters = [Roster.read(army, house) for army in armies]
    board = scenario.id.removeprefix("boarding-") if scenario.id.startswith("boarding-") else ""
    for roster in rosters:
        _check_mode(scenario, roster, needs_patrol=bool(board))
    size = max((roster.size for roster in rosters), key=lambda size: SIZES[size].points)
    first, second = (replace(army_of(roster), size=size) for roster in rosters)  # a battle has one size
    with at(house.source if house else "The house rules"):
        terms = terms_of(rosters[0].prices.house, event=scenario.id == "event")
    if board:
        first, second = aboard(first), aboard(second)
        terms = Terms(board=board, painted=terms.painted)
    manual = (
        rule
        for army in (first, second)
        for rule in (*army.manual, *(r for each in army.recruits for r in each.manual))
    )
    for roster in rosters:
        with at(roster.name):
            OwnRules(roster).require_sound()
    declared = map(index_entry, (*first.all_declared, *second.all_declared))
    return Setup(
        scenario=scenario.id,
        sides=(first.name, f"{second.name} II" if second.name == first.name else second.name),
        own_rules=tuple({rule.id: rule for rule in (*map(manual_entry, manual), *declared)}.values()),
        armies=(first, second),
        terms=Terms(lesson=True) if scenario.lesson else terms,
    )
