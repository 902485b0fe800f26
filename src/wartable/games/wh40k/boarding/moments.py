"""What Boarding Actions announces, beside the core moments."""

from wartable.games.wh40k.abilities.moments import Moment, OfUnit, Verdict
from wartable.games.wh40k.ground.terrain import Hatchway, Site


class Opening(OfUnit, frozen=True):
    """It is trying to open a hatchway, and nobody has resisted yet."""

    hatchway: Hatchway


class Opened(OfUnit, frozen=True):
    """It has opened a hatchway."""


class Reinforcing(Moment, frozen=True):
    """Units have moved and tried their hatchways, and none has arrived yet."""


class Manoeuvring(OfUnit, frozen=True):
    """It is selected for a Tactical Manoeuvre. A rule stops that by overturning `verdict`."""

    verdict: Verdict


class Contested(Moment, frozen=True):
    """A turn is ending, and a Secured marker is about to fall to the enemy."""

    site: Site
