"""The house rules that set a battle's terms, and their form."""

from typing import Final

from wartable.engine.errors import at
from wartable.engine.files import Document
from wartable.engine.forms import Draft, Form, Pick, Select, Toggle
from wartable.engine.names import find
from wartable.engine.schema import overlaid
from wartable.games.wh40k.armies.pricing import House, Prices
from wartable.games.wh40k.catalogue import dispositions
from wartable.games.wh40k.catalogue.source import grouped, records
from wartable.games.wh40k.content import RULES
from wartable.games.wh40k.state import Terms

HOME_MADE: Final = "home-made"
# The missions that Mirrored World can share, in the order of its D6.
MIRRORED: Final = ("battlefield-dominance", "meatgrinder", "outmanoeuvre", "gather-intel", "sabotage")


def _twists() -> list[Pick]:
    return [Pick(rule.id, rule.name, rule=rule.id) for rule in RULES if rule.chapter == "Twists"]


def _missions() -> list[Pick]:
    return [Pick(id, RULES[id].name, rule=id) for id in MIRRORED]


def _dispositions() -> list[Pick]:
    return [Pick(id, name) for name, id in dispositions().items()]


def _layouts() -> list[Pick]:
    patterns = grouped("deployment_patterns", "id")
    picks = [
        Pick(record["id"], record["name"], patterns[record["deployment_pattern_id"],][0]["name"])
        for record in records("terrain_layouts")
        if "mission_matchup_id" in record
    ]
    return [
        Pick(HOME_MADE, "Home-made", rule="home-made-layout"),
        *sorted(picks, key=lambda pick: pick.heading),
    ]


def _id(name: str, picks: list[Pick], what: str) -> str:
    """A file may give an id or a name."""
    if not name or any(pick.value == name for pick in picks):
        return name
    return find(name, {pick.label: pick.value for pick in picks}, what)


def terms_of(house: House, event: bool = False) -> Terms:
    twist = _id(house.twist, _twists(), "twist")
    first = _id(house.first_disposition, _dispositions(), "Force Disposition")
    second = _id(house.second_disposition, _dispositions(), "Force Disposition")
    return Terms(
        event=event,
        twist="" if event else twist,
        mission=_id(house.mission, _missions(), "shared mission"),
        layout=_id(house.layout, _layouts(), "layout"),
        dispositions=(first, second) if first or second else None,
        painted=(house.first_painted, house.second_painted),
    )


def house_form(draft: Draft) -> Form:
    """The draft's other keys, such as its points, stay as they are."""
    house = Prices(Document(draft, "The house rules")).house
    with at("The house rules"):
        terms = terms_of(house)
    first, second = terms.dispositions or ("", "")

    def select(key: str, label: str, rule: str, value: str, usual: str, picks: list[Pick]) -> Select:
        return Select(key=key, label=label, rule=rule, value=value, picks=(Pick("", usual), *picks))

    fields: list[Select | Toggle] = [
        select("twist", "Twist", "mission-sequence", terms.twist, "None", _twists())
    ]
    if terms.twist == "mirrored-world":
        fields.append(select("mission", "Shared mission", terms.twist, terms.mission, "Rolled", _missions()))
    fields.append(select("layout", "Terrain layout", "battlefield", terms.layout, "Drawn", _layouts()))
    for side, disposition, is_painted in zip(
        ("first", "second"), (first, second), terms.painted, strict=True
    ):
        army = f"{side.title()} army"
        fields += (
            select(
                f"{side}_disposition",
                f"{army}'s Force Disposition",
                "force-disposition",
                disposition,
                "Picked in secret",
                _dispositions(),
            ),
            Toggle(
                key=f"{side}_painted", label=f"{army} is painted", rule="victory-points", value=is_painted
            ),
        )
    values = {field.key: field.value for field in fields}
    return Form(dict(overlaid(draft, values)), tuple(fields))
