"""The built-in armies."""

from typing import Any, Final

from wartable.engine.files import Document
from wartable.engine.schema import packaged
from wartable.games.wh40k.content import GAME_ID, PACKAGE

READY: Final = {
    id: Document({"game": GAME_ID} | army, army["name"])
    for id, army in packaged(PACKAGE, "armies.toml", dict[str, dict[str, Any]]).items()
}
