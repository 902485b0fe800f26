"""Scenario files."""

from typing import Any, Final

from wartable.engine.errors import InputError
from wartable.engine.files import Document
from wartable.engine.game import Scenario
from wartable.engine.names import fold, one_line
from wartable.engine.schema import convert, packaged
from wartable.games.damocles.content import PACKAGE
from wartable.games.damocles.terms import Terms

TUTORIAL: Final = "tutorial"
LEAST_ZONE: Final = 4  # inches deep
_USUAL_ARMIES: Final = ("brasswall-small", "saltwind-small")
_NEEDS: Final = {"treasure-hunt": "hiding-place", "fortification": "objective"}


def read_terms(document: Document) -> Terms:
    terms = convert(document.data, Terms, document.source)

    def refuse(place: str, why: str) -> InputError:
        return InputError(f"{document.source}: {place}: {why}")

    for key, zone in (("first_zone", terms.first_zone), ("second_zone", terms.second_zone)):
        for number, area in enumerate(zone, 1):
            if area.y[1] - area.y[0] < LEAST_ZONE or area.x[1] - area.x[0] < 0.2:
                raise refuse(
                    f"{key} #{number}",
                    f"From low to high, y must span at least {LEAST_ZONE}″ and x at least 0.2.",
                )
    if terms.river and terms.river[0] >= terms.river[1]:
        raise refuse("river", "Give the lower number first.")
    if (role := _NEEDS.get(terms.hook)) and not any(mark.role == role for mark in terms.landmarks):
        raise refuse("hook", f'It needs a landmark with the role "{role}".')
    if terms.hook == "profanation" and not any(purchase.method == "defensive" for purchase in terms.terrain):
        raise refuse("hook", 'It needs terrain with the method "defensive".')
    return terms


def read_scenario(document: Document, id: str | None = None) -> Scenario:
    terms = read_terms(document)
    name, roles = one_line(terms.name), ("Defender", "Attacker") if terms.has_defender else None
    own = id or f"own:{fold(name)}"
    return Scenario(
        own,
        name,
        one_line(terms.summary),
        terms.armies or _USUAL_ARMIES,
        id == TUTORIAL,
        roles,
        document.data,
    )


BUILT_IN: Final = tuple(
    read_scenario(Document(data, id), id)
    for id, data in packaged(PACKAGE, "scenarios.toml", dict[str, dict[str, Any]]).items()
)
