"""The data files that the rules read."""

from typing import Final

from msgspec import structs

from wartable.engine.declarations import Declared
from wartable.engine.rules import RulesIndex
from wartable.engine.scene import Label
from wartable.engine.schema import packaged

GAME_ID: Final = "damocles"
PACKAGE: Final = "wartable.games.damocles"

RULES: Final = RulesIndex.of(PACKAGE)
PRIMER: Final = tuple(packaged(PACKAGE, "primer.toml", dict[str, Label]).values())
SPECIAL: Final = {
    id: structs.replace(rule, id=id)
    for id, rule in packaged(PACKAGE, "special.toml", dict[str, Declared]).items()
}
# The special rules that are printed with a number.
WITH_X: Final = (
    "crushing",
    "devastating",
    "venom",
    "piercing",
    "shielded",
    "ward",
    "terrifying",
    "volatile",
    "regeneration",
    "undying",
)
