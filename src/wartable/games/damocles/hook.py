"""Where a scenario's own rule can take hold. This base class changes nothing."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from wartable.engine.errors import Refusal
from wartable.engine.flow import Flow
from wartable.engine.scene import Label
from wartable.engine.state import Outcome
from wartable.games.damocles.sites import Role, Site
from wartable.games.damocles.state import Unit
from wartable.table import Body, Path, Point

if TYPE_CHECKING:
    from wartable.games.damocles.actions import Action
    from wartable.games.damocles.play import Play


class Hook:
    rule = ""
    counts_vp = True
    spares_the_headless = False  # until panic rolls begin
    objective_is_a_position_held = True  # for Home Field Advantage

    def role_wanted(self, play: "Play") -> Role:
        """What the next piece of terrain that is chosen must be."""
        return ""

    def why_not_terrain(self, play: "Play", site: Site) -> Refusal | None:
        return None

    def name_goals(self, play: "Play") -> Flow[None]:
        yield from ()

    def why_not_deployed(self, play: "Play", unit: Unit, body: Body, site: Site | None) -> Refusal | None:
        return None

    def must_deploy(self, play: "Play", unit: Unit) -> bool:
        """Whether it deploys before the rest of its army. An army's first unit cannot go into reserve."""
        return False

    def outposts(self, play: "Play", seat: int) -> Iterable[Site]:
        """Positions outside its zone that a side may deploy in."""
        return ()

    def looks_at(self, play: "Play", unit: Unit) -> Point | None:
        """What a unit must face as it deploys."""
        return None

    def usual_facing(self, play: "Play", at: Point) -> float:
        return 270.0 if at[1] >= play.table.bottom / 2 else 90.0

    def deployed(self, play: "Play", unit: Unit) -> None:
        return None

    def initiative(self, play: "Play") -> int | None:
        """The seat that has it, -1 for a roll-off, or None to leave it to the usual rule."""
        return None

    def most_move(self, play: "Play", unit: Unit) -> float | None:
        return None

    def actions(self, play: "Play", unit: Unit) -> Iterable["Action"]:
        """More for a unit to do in the Movement phase."""
        return ()

    def moved(self, play: "Play", unit: Unit, path: Path) -> None:
        return None

    def is_desperate(self, play: "Play", unit: Unit) -> bool:
        return False

    def removed(self, play: "Play", unit: Unit, by: Unit | None, melee: bool) -> None:
        return None

    def steadies(self, play: "Play", seat: int) -> bool:
        """Whether an army passes its panic rolls."""
        return False

    def round_ends(self, play: "Play") -> None:
        return None

    def scores(self, play: "Play", seat: int) -> Iterable[Label]:
        """More VP, as each label's `count`."""
        return ()

    def verdict(self, play: "Play", round_over: bool) -> Outcome | None:
        return None
