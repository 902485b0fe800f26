"""Scenario files."""

from collections.abc import Iterator, Mapping
from typing import Any, Final, get_args

from msgspec import structs

from wartable.engine.errors import InputError
from wartable.engine.files import Document, check_limits, where
from wartable.engine.game import Scenario
from wartable.engine.names import find, fold, one_line, quote
from wartable.engine.schema import convert, packaged, refuse_skipped_keys
from wartable.games.damocles.armies import BUILT_IN as ARMIES
from wartable.games.damocles.content import PACKAGE
from wartable.games.damocles.sites import BUILDINGS, COVERS, KINDS, POSITIONS, Role, name_of, sizes
from wartable.games.damocles.terms import (
    MOST_TIMES,
    Deployment,
    HookName,
    Landmark,
    Method,
    Night,
    Objective,
    Terms,
)
from wartable.table import TOLERANCE

TUTORIAL: Final = "tutorial"
LEAST_ZONE: Final = 4  # inches each way
LEAST_SHARE: Final = 0.2  # of the frontage
_USUAL_ARMIES: Final = ("brasswall-small", "saltwind-small")
_USUAL_WARBANDS: Final = ("brasswall-warband", "mirebrood-warband")
_NEEDS: Final = {"treasure-hunt": "hiding-place", "fortification": "objective"}
_OBJECTIVES: Final = {id: id for id in get_args(Objective)} | {"priority-threat": "priority-target"}
# The keys that take a name: what it is the name of, and those that there are.
_NAMED: Final[Mapping[str, tuple[str, tuple[str, ...]]]] = {
    "armies": ("built-in army", tuple(ARMIES)),
    "kind": ("kind of terrain", KINDS),
    "role": ("role", get_args(Role)),
    "method": ("way to buy terrain", get_args(Method)),
    "deployment": ("deployment", get_args(Deployment)),
    "night": ("kind of night", get_args(Night)),
    "hook": ("hook", get_args(HookName)),
}

Place = tuple[str | int, ...]


def read_terms(document: Document) -> Terms:
    source = document.source
    check_limits(document.data, source)
    refuse_skipped_keys(document, Terms)
    try:
        data = _respelt(document.data, "", ())
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
    terms = convert(data, Terms, source)
    for place, why in _faults(terms):
        raise InputError(f"{source}: {where(place)}: {why}")
    return structs.replace(terms, name=one_line(terms.name), summary=one_line(terms.summary))


def _respelt(value: object, key: str, place: Place) -> object:
    """Names may be typed as the book prints them, such as "No Man's Land"."""
    if isinstance(value, dict) and key == "objectives":
        times = {}
        for name, item in value.items():
            if (objective := _name(str(name), _OBJECTIVES, "objective", place)) in times:
                raise InputError(f"{where(place)}: The objective {quote(name)} appears twice.")
            if str(item).strip() not in map(str, range(MOST_TIMES + 1)):
                raise InputError(f"{where((*place, str(name)))}: Give a whole number from 0 to {MOST_TIMES}.")
            times[objective] = item
        return times
    if isinstance(value, dict):
        return {name: _respelt(item, fold(str(name)), (*place, str(name))) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_respelt(item, key, (*place, n)) for n, item in enumerate(value)]
    if isinstance(value, bool) and key == "night":
        return "always" if value else "never"
    if isinstance(value, int | float) and key == "x" and value > 1:
        raise InputError(f"{where(place)}: x is a share of the frontage, from 0 to 1, and not inches.")
    if isinstance(value, str) and key in _NAMED and value not in _NAMED[key][1]:
        what, names = _NAMED[key]
        return _name(value, {name: name for name in names if name}, what, place)
    return value


def _name(typed: str, among: Mapping[str, str], what: str, place: Place) -> str:
    try:
        return find(typed, among, what)
    except InputError as error:
        raise InputError(f"{where(place)}: {error}") from None


def _faults(terms: Terms) -> Iterator[tuple[Place, str]]:
    """Those that show on any battlefield. The rest are found when its size is known."""
    if not fold(one_line(terms.name)):
        yield ("name",), "It needs a letter or a digit."
    for key, zone in (("first_zone", terms.first_zone), ("second_zone", terms.second_zone)):
        for n, area in enumerate(zone):
            if area.y[1] - area.y[0] < LEAST_ZONE - TOLERANCE:
                yield (key, n, "y"), f"Give the lower number first, and at least {LEAST_ZONE}″ between them."
            if area.x[1] - area.x[0] < LEAST_SHARE - 1e-9:
                yield (key, n, "x"), f"Give the lower number first, and at least {LEAST_SHARE} between them."
            if 0 < area.width < LEAST_ZONE:
                yield (key, n, "width"), f"It must be at least {LEAST_ZONE}″."
    if terms.river and terms.river[1] - terms.river[0] < 1 - TOLERANCE:
        yield ("river",), "Give the lower number first, and at least 1″ between them."
    for n, mark in enumerate(terms.landmarks):
        yield from ((("landmarks", n, key), why) for key, why in _faults_of(mark))
    roles = [mark.role for mark in terms.landmarks]
    if roles.count("objective") > 1:
        yield ("landmarks",), 'Only one can have the role "objective".'
    if (role := _NEEDS.get(terms.hook)) and role not in roles:
        yield ("hook",), f'It needs a landmark with the role "{role}".'
    if terms.hook == "convoy" and terms.first_zone and all(a.x[0] or a.width for a in terms.first_zone):
        yield ("hook",), "The carrier starts at the left edge, so first_zone must reach x = 0."
    bought = any(purchase.method == "defensive" for purchase in terms.terrain)
    if terms.hook == "profanation" and not bought and "objective" not in roles:
        yield (
            ("hook",),
            'It needs terrain with the method "defensive", or a landmark with the role "objective".',
        )


def _faults_of(mark: Landmark) -> Iterator[tuple[str, str]]:
    kind = name_of(mark.kind)
    if mark.rooms not in sizes(mark.kind):
        yield "rooms", f"A {kind} has 1 or 2. Only a Building can have more."
    if mark.tall and mark.kind not in BUILDINGS:
        yield "tall", f"A {kind} has no floors. Only a Building does."
    if mark.role and mark.kind not in POSITIONS:
        yield "role", f"No unit can occupy a {kind}. Use a hill or a Cover, such as {COVERS[0]}."
    if mark.or_kind:
        if mark.or_kind == mark.kind or not {mark.kind, mark.or_kind} <= set(POSITIONS):
            yield "or_kind", "The choice must be between two different hills or Covers."
        else:
            yield from _faults_of(structs.replace(mark, kind=mark.or_kind, or_kind=None, role=""))
    if mark.role == "objective" and mark.x is None:
        yield "x", "The objective needs one, such as 0.5 for the middle."


def read_scenario(document: Document, id: str | None = None) -> Scenario:
    terms = read_terms(document)
    name, roles = terms.name, ("Defender", "Attacker") if terms.has_defender else None
    armies = terms.armies or (_USUAL_WARBANDS if terms.skirmish else _USUAL_ARMIES)
    own = id or f"own:{fold(name)}"
    return Scenario(own, name, terms.summary, armies, id == TUTORIAL, roles, document.data)


BUILT_IN: Final = tuple(
    read_scenario(Document(data, id), id)
    for id, data in packaged(PACKAGE, "scenarios.toml", dict[str, dict[str, Any]]).items()
)
