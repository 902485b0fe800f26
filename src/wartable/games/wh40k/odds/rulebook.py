"""The declarations that bear on an attack, and the ways in which a unit comes to hold each."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Final

from wartable.games.wh40k.abilities.declaring import Alters, Confers, Declaration, Gives, Triggers, Usable
from wartable.games.wh40k.attacks.changes import ON_CRITICAL_HIT, ON_CRITICAL_WOUND, Change
from wartable.games.wh40k.boarding.odds import BOARDING, BOARDING_GIFTS
from wartable.games.wh40k.core_stratagems import CORE, LASTING
from wartable.games.wh40k.factions import FACTIONS
from wartable.games.wh40k.factions.giving import GIVING
from wartable.games.wh40k.printed import WEAPON_ABILITIES

EVERY_ARMYS: Final = frozenset(each.rule for each in CORE)

_OF_ATTACKS: Final = frozenset(
    (
        *("attacks", "skill", "strength", "ap", "damage", "hit", "wound", "save-roll"),
        *("critical-hit", "critical-if-hit", "critical-wound", *ON_CRITICAL_HIT, *ON_CRITICAL_WOUND),
        *("cover", "anti"),
        *(rule for rule, _ in WEAPON_ABILITIES.values() if rule != "assault"),
    )
)
_OF_DEFENCE: Final = frozenset(
    (
        *("toughness", "save", "invulnerable", "damage", "stealth"),
        *("feel-no-pain", "mortal-feel-no-pain", "psychic-feel-no-pain"),
    )
)


def _what(change: Change) -> str:
    return change.ability.rule if change.ability else change.what


def _bears_on_attacks(declared: Alters) -> bool:
    counted = _OF_DEFENCE if declared.role == "having" else _OF_ATTACKS
    return any(_what(change) in counted for change in declared.changes)


class Rulebook:
    def __init__(self, declarations: Iterable[Declaration]) -> None:
        self.declarations = every = tuple(declarations)
        self.alters = [each for each in every if isinstance(each, Alters) and _bears_on_attacks(each)]
        self.altering = {each.rule for each in self.alters}
        stratagems = [each for each in every if isinstance(each, Usable) and each.cost is not None]
        self.costs = {each.rule: each.cost for each in stratagems}
        gifts = (
            *GIVING,
            *BOARDING_GIFTS,
            *(e.gives for e in every if isinstance(e, Confers | Triggers) and e.gives),
        )
        self.ways: dict[str, list[Gives | Usable]] = defaultdict(list)
        for gift in gifts:
            self.ways[gift.grants].append(gift)
        for stratagem in stratagems:
            if stratagem.rule in self.altering:
                self.ways[stratagem.rule].append(stratagem)
        self.gifts = gifts
        deeds = {each.rule for each in every if isinstance(each, Triggers | Usable)}
        # These do something of their own, such as mortal wounds, which the odds do not count.
        self.left_out = deeds - self.altering - {gift.rule for gift in gifts}


RULEBOOK: Final = Rulebook((*CORE, *LASTING, *FACTIONS, *BOARDING))
