"""Reading and checking warcults."""

from typing import Annotated, Final

from msgspec import Meta, Struct

from wartable.engine.errors import InputError, Refusal
from wartable.engine.files import Document
from wartable.engine.game import ArmyCheck, UnitRow
from wartable.engine.names import count, find, one_line
from wartable.engine.schema import convert
from wartable.games.deadgods.content import GAME_ID, WARCULTS, Points
from wartable.games.deadgods.house import House, read_house, sets_points_limit

NAME_LENGTH: Final = 60
UNNAMED: Final = "Unnamed warcult"

Name = Annotated[str, Meta(max_length=NAME_LENGTH)]

BUILT_IN: Final = {id: Document({"game": GAME_ID, **data}, id) for id, data in WARCULTS.items()}


class _Unit(Struct):
    profile: str
    name: Name = ""
    leader: bool = False
    count: Annotated[int, Meta(ge=1, le=50)] = 1


class _File(Struct):
    units: Annotated[list[_Unit], Meta(max_length=50)] = []
    game: str = GAME_ID
    name: Name = ""
    summary: Annotated[str, Meta(max_length=300)] = ""
    points_limit: Points | None = None
    points: Points | None = None


class Member(Struct, frozen=True):
    profile: str
    leader: bool = False
    name: str = ""


class Warcult(Struct, frozen=True):
    name: str
    members: tuple[Member, ...]
    summary: str = ""
    points_limit: int | None = None
    stated_points: int | None = None


class Limit(Struct, frozen=True):
    points: int
    origin: str


def read_warcult(document: Document, house: House) -> Warcult:
    file = convert(document.data, _File, document.source)
    ids = {profile.name: id for id, profile in house.profiles.items()}
    members: list[Member] = []
    for number, unit in enumerate(file.units, 1):
        try:
            profile = unit.profile if unit.profile in house.profiles else find(unit.profile, ids, "profile")
        except InputError as error:
            raise InputError(f"{document.source}: units #{number}, profile: {error}") from None
        members += [Member(profile, unit.leader, one_line(unit.name))] * unit.count
    return Warcult(
        one_line(file.name), tuple(members), one_line(file.summary), file.points_limit, file.points
    )


def cost(member: Member, house: House) -> int:
    return house.profiles[member.profile].points + house.leader_points * member.leader


def total(warcult: Warcult, house: House) -> int:
    return sum(cost(member, house) for member in warcult.members)


def limit_of(warcult: Warcult, house_rules: Document | None, whose: str = "this warcult's") -> Limit:
    """A limit that the house rules give comes before the warcult's own."""
    usual = read_house(house_rules).points_limit
    if sets_points_limit(house_rules):
        return Limit(usual, "The house rules set it.")
    if warcult.points_limit is None:
        return Limit(usual, f"That is the usual limit, as {whose} list states none.")
    return Limit(warcult.points_limit, f"That is the limit that {whose} list states.")


def problems(warcult: Warcult, house: House, limit: Limit) -> list[Refusal]:
    found = []
    size, leaders = len(warcult.members), sum(member.leader for member in warcult.members)
    if not house.min_models <= size <= house.max_models:
        allowed = f"{house.min_models} to {house.max_models}"
        found.append(Refusal("warcult", f"It has {count(size, 'model')}; a warcult has {allowed}."))
    if leaders != 1:
        has = count(leaders, "Leader") if leaders else "no Leader"
        found.append(Refusal("warcult", f"It has {has}; a warcult needs exactly one."))
    if (points := total(warcult, house)) > limit.points:
        reason = f"It costs {points} points; the limit is {limit.points}. {limit.origin}"
        found.append(Refusal("points", reason))
    return found


def check(document: Document, house_rules: Document | None) -> ArmyCheck:
    house = read_house(house_rules)
    warcult = read_warcult(document, house)
    broken = tuple(problem.reason for problem in problems(warcult, house, limit_of(warcult, house_rules)))
    units = tuple(
        UnitRow(m.name or house.profiles[m.profile].name, 1, cost(m, house), icon=m.profile, leader=m.leader)
        for m in warcult.members
    )
    return ArmyCheck(
        game=GAME_ID,
        name=warcult.name or UNNAMED,
        summary=warcult.summary,
        legal=not broken,
        points=total(warcult, house),
        stated_points=warcult.stated_points,
        units=units,
        problems=broken,
        unread=document.unread,
    )


def muster(documents: tuple[Document, Document], house_rules: Document | None) -> tuple[Warcult, Warcult]:
    """Both warcults, held to one points limit."""
    house = read_house(house_rules)
    first, second = (read_warcult(document, house) for document in documents)
    for document, warcult, other in zip(documents, (first, second), (second, first), strict=True):
        limits = (limit_of(warcult, house_rules), limit_of(other, house_rules, "the other warcult's"))
        if broken := problems(warcult, house, min(limits, key=lambda limit: limit.points)):
            raise InputError(f"{document.source} is not a legal warcult. {' '.join(map(str, broken))}")
    return first, second
