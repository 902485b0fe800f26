"""The switches for the optional rules. Other house numbers come from a file."""

from wartable.engine.files import Document
from wartable.engine.forms import Draft, Form, Number, Toggle
from wartable.engine.schema import overlaid
from wartable.games.damocles.house import read_house


def house_form(draft: Draft) -> Form:
    house = read_house(Document(draft, "The house rules"))
    fields = (
        Toggle(
            key="munitions",
            label="Ranged weapons run out of munitions",
            rule="munitions",
            value=house.munitions,
        ),
        Toggle(
            key="beginners_terrain",
            label="Beginners' terrain: no Covers",
            rule="terrain-roll",
            value=house.beginners_terrain,
        ),
        Number(
            key="secondary_objectives",
            label="Secondary objectives that each player picks",
            rule="personalization",
            value=house.secondary_objectives,
            low=0,
            high=5,
        ),
        Number(
            key="round_limit",
            label="Last round",
            rule="end-of-battle",
            value=house.round_limit,
            low=1,
            high=100,
        ),
    )
    return Form(overlaid(draft, {field.key: field.value for field in fields}), fields)
