"""Weapon abilities and core abilities, to and from the words that a datasheet prints."""

import re
from functools import lru_cache
from typing import Final

from wartable.dice import Dice
from wartable.engine.errors import InputError
from wartable.engine.names import quote, unknown
from wartable.games.wh40k.keywords import keyword
from wartable.games.wh40k.profiles import Ability

# Each name has its rule, and its X where it is printed without one. None is for no X, and "" for a compulsory
# one.
WEAPON_ABILITIES: Final[dict[str, tuple[str, str | None]]] = {
    "ASSAULT": ("assault", None),
    "BLAST": ("blast", "1"),
    "CLEAVE": ("cleave", ""),
    "CLOSE-QUARTERS": ("close-quarters", None),
    "DEVASTATING WOUNDS": ("devastating-wounds", None),
    "EXTRA ATTACKS": ("extra-attacks", None),
    "HAZARDOUS": ("hazardous", None),
    "HEAVY": ("heavy", None),
    "IGNORES COVER": ("ignores-cover", None),
    "INDIRECT FIRE": ("indirect-fire", None),
    "LANCE": ("lance", None),
    "LETHAL HITS": ("lethal-hits", None),
    "MELTA": ("melta", ""),
    "ONE SHOT": ("one-shot", None),
    "PISTOL": ("close-quarters", None),
    "PRECISION": ("precision", None),
    "PSYCHIC": ("psychic", None),
    "RAPID FIRE": ("rapid-fire", ""),
    "SUSTAINED HITS": ("sustained-hits", ""),
    "TORRENT": ("torrent", None),
    "TWIN-LINKED": ("twin-linked", None),
}
# Each rule has how it is printed.
CORE_ABILITIES: Final = {
    "damaged": "Damaged {}",
    "damaged-control": "Damaged: −{} OC",
    "deadly-demise": "Deadly Demise {}",
    "deep-strike": "Deep Strike",
    "feel-no-pain": "Feel No Pain {}+",
    "fights-first": "Fights First",
    "firing-deck": "Firing Deck {}",
    "hover": "Hover",
    "infiltrators": "Infiltrators",
    "lone-operative": "Lone Operative",
    "scouts": "Scouts {}″",
    "stealth": "Stealth",
    "super-heavy-walker": "Super-heavy Walker",
}
MOST_X: Final = 20

_BY_WORDS: Final = {name.replace("-", " "): name for name in WEAPON_ABILITIES}
_ANTI: Final = re.compile(r"ANTI[- ](NON[- ])?(\D+?) ?([2-6])\+?")
_OTHER: Final = re.compile(r"(.*?) ?(\d*D\d+(?:\+\d+)?|\d+)?(?: ?: ?(NON[- ])?(.+))?")


@lru_cache(maxsize=1000)
def weapon_ability(printed: str) -> Ability:
    """Reads `SUSTAINED HITS D3`, `ANTI-VEHICLE 4+` or `LETHAL HITS: MONSTER/VEHICLE`."""
    text = keyword(printed[:100]).strip("[] ")
    if anti := _ANTI.fullmatch(text):
        return Ability("anti", Dice(int(anti[3])), _alternatives(anti[2]), bool(anti[1]))
    if text.startswith("ANTI"):
        raise InputError(
            f'{quote(printed)} needs a keyword and a roll from 2+ to 6+, as in "ANTI-VEHICLE 4+".'
        )
    found = _OTHER.fullmatch(text)
    assert found
    words, written, lacking, against = found.groups()
    if not (name := _BY_WORDS.get(words.replace("-", " "))):
        raise InputError(unknown(words, WEAPON_ABILITIES, "weapon ability"))
    rule, usual = WEAPON_ABILITIES[name]
    if usual is None and written:
        raise InputError(f"{name} takes no number.")
    if usual == "" and not written:
        raise InputError(f'{name} needs a number, as in "{name} 1".')
    return Ability(rule, _x(name, written or usual), _alternatives(against or ""), bool(lacking))


def printed(ability: Ability) -> str:
    if ability.rule in CORE_ABILITIES:
        return CORE_ABILITIES[ability.rule].format(ability.x)
    against = "NON-" * ability.lacking + "/".join(ability.against)
    if ability.rule == "anti":
        return f"ANTI-{against} {ability.x}+"
    name = next(name for name, (rule, _) in WEAPON_ABILITIES.items() if rule == ability.rule)
    has_x = ability.x and str(ability.x) != WEAPON_ABILITIES[name][1]
    return name + (f" {ability.x}" if has_x else "") + (f": {against}" if against else "")


def _x(name: str, written: str | None) -> Dice | None:
    try:
        x = Dice.parse(written) if written else None
    except ValueError as error:
        raise InputError(f"{name}: {error}") from None
    if x and x.most > MOST_X:
        raise InputError(f"{name}: the limit is {MOST_X}.")
    return x


def _alternatives(text: str) -> tuple[str, ...]:
    return tuple(filter(None, (part.strip() for part in re.split("/|,| OR ", text))))
