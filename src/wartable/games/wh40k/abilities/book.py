"""The declarations that one match may need, indexed."""

from collections import defaultdict
from collections.abc import Iterable

from wartable.games.wh40k.abilities.declaring import (
    Action,
    Alters,
    Confers,
    Declaration,
    Lure,
    Role,
    Shown,
    Triggers,
    Usable,
)
from wartable.games.wh40k.abilities.moments import Moment
from wartable.games.wh40k.profiles import Army


def rules_of(army: Army) -> frozenset[str]:
    """Every rule that it brings, on any unit."""
    units = (rule for recruit in army.recruits for rule in recruit.rules)
    models = (rule for recruit in army.recruits for model in recruit.models for rule in model.rules)
    return frozenset((*army.rules, *units, *models))


class Book:
    """`core` rules are every army's."""

    def __init__(
        self, core: Iterable[Declaration], others: Iterable[Declaration], armies: tuple[Army, ...]
    ) -> None:
        core, others = tuple(core), tuple(others)
        self.brought = [rules_of(army) | {each.rule for each in core} for army in armies]
        self.alters: dict[Role, dict[str, list[Alters]]] = {"attacking": {}, "attacked": {}, "having": {}}
        self.conferring: dict[str, list[tuple[int, Confers]]] = {}
        self.triggers: dict[type[Moment], list[Triggers]] = defaultdict(list)
        self.missions: dict[type[Moment], list[Triggers]] = defaultdict(list)
        self.usable: dict[type[Moment], list[tuple[int, Usable]]] = defaultdict(list)
        self.actions: list[Action] = []
        self.lures: tuple[list[Lure], ...] = tuple([] for _ in armies)
        self.permits: set[str] = set()  # those that these armies' rules could give
        # An army that may use a stratagem does not thereby hold what it grants.
        self.stratagems = {
            each.rule for each in (*core, *others) if isinstance(each, Usable) and each.cost is not None
        }
        self.army_wide = [tuple(r for r in army.rules if r not in self.stratagems) for army in armies]
        for each in (*core, *others):
            seats = [seat for seat, rules in enumerate(self.brought) if each.rule in rules]
            match each:
                case Alters():
                    self.alters[each.role].setdefault(each.rule, []).append(each)
                    self.permits.update(c.ability.rule for c in each.changes if c.ability and seats)
                case Confers() if seats:
                    self.conferring.setdefault(each.grants, []).extend((seat, each) for seat in seats)
                case Triggers():
                    (self.missions if each.on == "mission" else self.triggers)[each.moment].append(each)
                case Usable():
                    self.usable[each.moment] += ((seat, each) for seat in seats)
                case Action():
                    self.actions.append(each)
                case Lure():
                    for seat in seats:
                        self.lures[seat].append(each)
        shown = [e for e in others if isinstance(e, Shown) and any(e.rule in rules for rules in self.brought)]
        self.shown = {each.badge: each.icon for each in shown if each.badge}
        self.rings = [each.reach for each in shown if each.reach]
        self._shortlists: dict[tuple[str, ...], Shortlists] = {}

    def shortlists(self, own: tuple[str, ...]) -> "Shortlists":
        """For a unit with these rules."""
        if (found := self._shortlists.get(own)) is None:
            conferred = [rule for rule in self.conferring if rule not in own]
            found = self._shortlists[own] = Shortlists(self.alters, own, conferred)
        return found


class Shortlists(dict[tuple[Role, str], list[tuple[Alters, bool]]]):
    """By role and `what`: the declarations that could change it, each with whether it has to be conferred.

    `what` is a number's name, an ability's id, or empty for anything.
    """

    def __init__(
        self, alters: dict[Role, dict[str, list[Alters]]], own: tuple[str, ...], conferred: list[str]
    ) -> None:
        self._alters, self._own, self._conferred = alters, own, conferred

    def __missing__(self, key: tuple[Role, str]) -> list[tuple[Alters, bool]]:
        role, what = key
        declared = (
            each for rule in (*self._own, *self._conferred) for each in self._alters[role].get(rule, ())
        )
        found = self[key] = [(each, each.rule not in self._own) for each in declared if _bears_on(each, what)]
        return found


def _bears_on(declared: Alters, what: str) -> bool:
    return not what or any(c.what == what or (c.ability and c.ability.rule == what) for c in declared.changes)
