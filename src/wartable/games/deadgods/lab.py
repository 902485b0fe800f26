"""Dead Gods, as the lab sees it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Final

import msgspec

from wartable.engine.files import Document
from wartable.engine.forms import Draft
from wartable.engine.schema import overlaid
from wartable.engine.studying import Fielded, Part, Purchase, Subject
from wartable.games.deadgods.content import GAME_ID, PROFILES
from wartable.games.deadgods.house import House, read_house
from wartable.games.deadgods.play import Play
from wartable.games.deadgods.state import State
from wartable.games.deadgods.warcults import Member, cost, limit_of, read_warcult


class Lab(Subject[Play]):
    def fielded(self, origin: Play, seat: int) -> list[Fielded]:
        models = (model for model in origin.state.models if model.seat == seat)
        return [Fielded(model.name, cost(model.member, origin.house)) for model in models]

    def parts(self, play: Play) -> Iterator[Part]:
        for seat in (0, 1):
            for n, model in enumerate(model for model in play.state.models if model.seat == seat):
                yield Part(model.id, seat, n, cost(model.member, play.house), model.where != "fallen")

    def round(self, state: State) -> tuple[int, int | None]:
        return state.round, state.turn

    def budget(self, army: Document, house: Document | None) -> int:
        """Every warcult pays for one Leader, so that is left out of purchases."""
        rules = read_house(house)
        return limit_of(read_warcult(army, rules), house).points - rules.leader_points

    def bought(self, army: Document, house: Document | None) -> list[Purchase]:
        rules = read_house(house)
        return [_purchase(member, rules) for member in read_warcult(army, rules).members]

    def market(self, army: Document, house: Document | None) -> list[Purchase]:
        rules = read_house(house)
        return [_purchase(Member(id, leader), rules) for id in rules.profiles for leader in (False, True)]

    def rebuilt(self, army: Document, house: Document | None, units: Sequence[Purchase]) -> Draft:
        """The Leader is the last to have been bought as one, or else the last model."""
        warcult = read_warcult(army, read_house(house))
        leader = max(range(len(units)), key=lambda n: (not units[n].plain, n), default=0)
        rows = [unit.row | ({"leader": True} if n == leader else {}) for n, unit in enumerate(units)]
        limit = {} if warcult.points_limit is None else {"points_limit": warcult.points_limit}
        return {"game": GAME_ID, "name": warcult.name, **limit, "units": rows}

    def repriced(
        self, armies: Sequence[Document], house: Document | None, costs: Mapping[str, int]
    ) -> tuple[list[Document], Document | None]:
        profiles = {
            PROFILES[id].name: msgspec.to_builtins(profile)
            | {"points": costs.get(profile.name, profile.points)}
            for id, profile in read_house(house).profiles.items()
        }
        data = overlaid(house.data if house else {}, {"profiles": profiles})
        return list(armies), Document(dict(data), "The changed costs")


def _purchase(member: Member, house: House) -> Purchase:
    profile = house.profiles[member.profile]
    # A profile that the house rules rename is still found by its id.
    usual = PROFILES[member.profile].name
    row = {"profile": profile.name if profile.name == usual else member.profile}
    row |= {"name": member.name} if member.name else {}
    label = profile.name + " as Leader" * member.leader
    return Purchase(profile.name, label, profile.points, row, plain=not member.leader)


LAB: Final = Lab()
