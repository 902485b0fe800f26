"""The game's data files."""

from typing import Annotated, Any, Final

from msgspec import Meta, Struct

from wartable.engine.rules import RulesIndex
from wartable.engine.scene import Label
from wartable.engine.schema import packaged
from wartable.table import Terrain

GAME_ID: Final = "deadgods"
PACKAGE: Final = "wartable.games.deadgods"

StatValue = Annotated[int, Meta(ge=0, le=12)]
Points = Annotated[int, Meta(ge=0, le=1000)]


class Profile(Struct, frozen=True):
    name: Annotated[str, Meta(min_length=1, max_length=40)]
    points: Points
    activation: StatValue
    move: StatValue
    battle: StatValue
    fire: StatValue  # 0 cannot shoot
    defence: StatValue
    momentum: StatValue
    rules: dict[str, Annotated[int, Meta(ge=1, le=6)]] = {}

    def __hash__(self) -> int:
        return hash(self.name)  # a dict has no hash


class _Catalogue(Struct):
    pieces: tuple[Terrain, ...]


RULES: Final = RulesIndex.of(PACKAGE)
PROFILES: Final = packaged(PACKAGE, "profiles.toml", dict[str, Profile])
HOUSE_DEFAULTS: Final = packaged(PACKAGE, "house.toml", dict[str, Any])
WARCULTS: Final = packaged(PACKAGE, "warcults.toml", dict[str, dict[str, Any]])
PRIMER: Final = tuple(packaged(PACKAGE, "primer.toml", dict[str, Label]).values())
ART: Final = packaged(PACKAGE, "art.toml", dict[str, str])
TERRAIN: Final = {piece.id: piece for piece in packaged(PACKAGE, "terrain.toml", _Catalogue).pieces}
