"""What each model may carry, and how a squad's wargear is shared among its models."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice, product
from typing import Final

from msgspec import Struct

from wartable.engine.names import count
from wartable.games.wh40k.catalogue import Datasheet, Kind, Loadout

# The options that a model has taken: each is a swap's index and its choice's.
Way = tuple[tuple[int, int], ...]
# Searches stop here, far past any real datasheet's needs.
MOST_TRIES: Final = 5000


class Group(Struct, frozen=True):
    """Models that are alike."""

    kind: Kind
    count: int
    loadout: Loadout


def merged(groups: Sequence[Group]) -> list[Group]:
    totals: dict[tuple[str, Loadout], Group] = {}
    for group in groups:
        earlier = totals.get((group.kind.name, group.loadout))
        total = group.count + (earlier.count if earlier else 0)
        totals[group.kind.name, group.loadout] = Group(group.kind, total, group.loadout)
    return [group for group in totals.values() if group.count]


def standard(kind: Kind, models: int) -> list[Group]:
    return merged([Group(kind, 1, kind.standards[min(n, len(kind.standards) - 1)]) for n in range(models)])


def size_range(sheet: Datasheet) -> tuple[int, int]:
    return min(sum(low for low, _ in size) for size in sheet.sizes), max(
        sum(high for _, high in size) for size in sheet.sizes
    )


def composed(sheet: Datasheet, models: int = 0) -> list[tuple[Kind, int]]:
    """How many of each kind a unit of that size has. 0 is the smallest size."""
    models = models or size_range(sheet)[0]
    size = min(
        sheet.sizes,
        key=lambda size: max(sum(a for a, _ in size) - models, models - sum(b for _, b in size), 0),
    )
    counts = [low for low, _ in size]
    widest = sorted(range(len(size)), key=lambda n: -size[n][1])
    for n in widest:
        counts[n] += max(0, min(size[n][1] - counts[n], models - sum(counts)))
    for n in widest:  # an illegal size, which is reported later
        counts[n] = max(0, counts[n] + models - sum(counts))
    return [(kind, n) for kind, n in zip(sheet.kinds, counts, strict=True) if n]


def standard_unit(sheet: Datasheet, models: int = 0) -> list[Group]:
    return [group for kind, n in composed(sheet, models) for group in standard(kind, n)]


def swapped(loadout: Loadout, out: Loadout, taken: Loadout) -> Loadout | None:
    left = Counter(loadout)
    left.subtract(out)
    return None if min(left.values(), default=0) < 0 else tuple(sorted((*left.elements(), *taken)))


def keeps_enough(sheet: Datasheet, way: Way, loadout: Loadout) -> bool:
    """Whether it still has what its options are fitted to, such as an icon bearer's boltgun."""
    kept = [item for n, _ in way if (item := sheet.swaps[n].keeps)]
    return all(loadout.count(item) >= kept.count(item) for item in kept)


def reachable(sheet: Datasheet, kind: Kind, wanted: Counter[str]) -> dict[Loadout, list[Way]]:
    """The loadouts that the options lead to, leaving out any choice that gives more than is `wanted`."""
    swaps = [(n, swap) for n, swap in enumerate(sheet.swaps) if kind.name in swap.kinds]
    passing = {item for _, swap in swaps for item in swap.replaces}
    fixed = Counter(item for item in kind.standards[0] if item not in passing)
    queue: list[tuple[Loadout, Way]] = [(loadout, ()) for loadout in dict.fromkeys(kind.standards)]
    seen, found = set(queue), dict[Loadout, list[Way]]()
    for loadout, way in islice(queue, MOST_TRIES):
        if keeps_enough(sheet, way, loadout):
            found.setdefault(loadout, []).append(way)
        for n, swap in swaps:
            if sum(used == n for used, _ in way) >= swap.per_model:
                continue
            for m, choice in enumerate(swap.choices):
                after = swapped(loadout, swap.replaces, choice)
                if after is None or any(
                    item not in passing and after.count(item) > max(wanted[item], fixed[item])
                    for item in choice
                ):
                    continue
                if (step := (after, tuple(sorted((*way, (n, m)))))) not in seen:
                    seen.add(step)
                    queue.append(step)
    for loadout in kind.variants:
        found.setdefault(loadout, [()])
    return found


def ways(sheet: Datasheet, kind: Kind, loadout: Loadout) -> list[Way]:
    """Empty if it is illegal. Exporters often leave out standard wargear that is not a weapon."""
    given = Counter(item for item in loadout if item in sheet.wargear)
    options = reachable(sheet, kind, given)
    return options.get(tuple(sorted(given.elements()))) or [
        way
        for other, some in options.items()
        if not given - Counter(other) and all(_goes_unsaid(kind, item) for item in Counter(other) - given)
        for way in some
    ]


def with_fixed_wargear(sheet: Datasheet, group: Group) -> Group:
    """Adds what no option replaces, if that is all that the loadout lacks."""
    kind = group.kind
    passing = {item for swap in sheet.swaps if kind.name in swap.kinds for item in swap.replaces}
    fixed = Counter(item for item in kind.standards[0] if item not in passing)
    whole = tuple(sorted((Counter(group.loadout) | fixed).elements()))
    is_mended = not ways(sheet, kind, group.loadout) and ways(sheet, kind, whole)
    return Group(kind, group.count, whole) if is_mended else group


def _goes_unsaid(kind: Kind, item: str) -> bool:
    return item in kind.standards[0] and (item not in kind.weapons or kind.weapons[item].name != item)


def faults(sheet: Datasheet, groups: Sequence[Group]) -> Iterator[str]:
    models = sum(group.count for group in groups)
    found = [(group, ways(sheet, group.kind, group.loadout)) for group in groups]
    for group in (group for group, some in found if not some):
        yield f"no wargear option lets its {group.kind.name} have {_difference(group)}."
    legal = [(group, some) for group, some in found if some]
    excesses = (
        list(_overused(sheet, models, [(group, way) for (group, _), way in zip(legal, chosen, strict=True)]))
        for chosen in islice(product(*(some for _, some in legal)), MOST_TRIES)
    )
    yield from min(excesses, key=len)
    for budget in sheet.budgets:
        had = sum(group.count for group in groups for item in group.loadout if item in budget.items)
        if had > (allowed := budget.allowance(models)):
            yield (
                f"it has {had} of {' or '.join(budget.items)}, and {count(models, 'model')} may have"
                f" {allowed}."
            )


def _difference(group: Group) -> str:
    usual, has = Counter(group.kind.standards[0]), Counter(group.loadout)
    extra, missing = (", ".join(items.elements()) for items in (has - usual, usual - has))
    return (
        f"{extra} in place of {missing}"
        if extra and missing
        else f"an extra {extra}"
        if extra
        else f"no {missing}"
    )


def _overused(sheet: Datasheet, models: int, chosen: list[tuple[Group, Way]]) -> Iterator[str]:
    uses = Counter(n for group, way in chosen for n, _ in way * group.count)
    for n, used in uses.items():
        if used > (allowed := sheet.swaps[n].allowance(models)):
            items = " or ".join(" and ".join(choice) for choice in sheet.swaps[n].choices)
            yield (
                f"it takes {items} {used} times, and {count(models, 'model')} may take that"
                f" {count(allowed, 'time')}."
            )


def shared_out(sheet: Datasheet, models: Sequence[tuple[Kind, int]], pile: Counter[str]) -> list[Group]:
    """Turns a squad's totals into each model's own wargear, by its options where they explain the totals."""
    if not pile:
        return [group for kind, n in models for group in standard(kind, n)]
    if sum(n for _, n in models) == 1:
        return [Group(models[0][0], 1, tuple(sorted(pile.elements())))]
    listed = Counter({item: n for item, n in pile.items() if item in sheet.wargear})
    covers = list(islice(_covers(sheet, models, listed), 20))
    if not covers:
        return _spread([Group(kind, n, ()) for kind, n in models], pile)
    return _spread(min(covers, key=lambda groups: len(list(faults(sheet, groups)))), pile - listed)


def _covers(
    sheet: Datasheet, models: Sequence[tuple[Kind, int]], pile: Counter[str]
) -> Iterator[list[Group]]:
    """Each way to use up the pile exactly. Those with the most standard models come first."""
    items = sorted(pile)
    slots = []
    for place, (kind, _) in enumerate(models):
        for loadout in reachable(sheet, kind, pile):
            said = tuple(item for item in loadout if item in pile or not _goes_unsaid(kind, item))
            if not Counter(said) - pile:
                slots.append((place, said, tuple(said.count(item) for item in items)))
    tries = iter(range(MOST_TRIES * 4))

    @cache
    def fill(slot: int, left: tuple[int, ...], stock: tuple[int, ...]) -> list[tuple[int, ...]]:
        if slot == len(slots) or next(tries, None) is None:
            return [] if any(left) or any(stock) else [()]
        place, _, needs = slots[slot]
        most = min([left[place], *(have // need for have, need in zip(stock, needs, strict=True) if need)])
        found: list[tuple[int, ...]] = []
        for n in range(most, -1, -1):
            fewer = (*left[:place], left[place] - n, *left[place + 1 :])
            rest = tuple(have - n * need for have, need in zip(stock, needs, strict=True))
            found += ((n, *others) for others in fill(slot + 1, fewer, rest))
        return found[:20]

    slots = slots[:300]
    for numbers in fill(0, tuple(n for _, n in models), tuple(pile[item] for item in items)):
        yield merged(
            [Group(models[place][0], n, said) for (place, said, _), n in zip(slots, numbers, strict=False)]
        )


def _spread(groups: Sequence[Group], pile: Counter[str]) -> list[Group]:
    """Deals each item to whoever holds least."""
    hands = [(group.kind, [*group.loadout]) for group in groups for _ in range(group.count)]
    for item, n in pile.most_common():
        for _ in range(n):
            min(hands, key=lambda hand: (hand[1].count(item), len(hand[1])))[1].append(item)
    return merged([Group(kind, 1, tuple(sorted(hand))) for kind, hand in hands])


def handed_to_someone(sheet: Datasheet, groups: list[Group], item: str) -> list[Group]:
    """Gives a unit's item, such as its icon, to a model that may carry it."""
    trials = (
        merged(
            [
                *groups[:n],
                Group(g.kind, g.count - 1, g.loadout),
                Group(g.kind, 1, tuple(sorted((*g.loadout, item)))),
                *groups[n + 1 :],
            ]
        )
        for n, g in enumerate(groups)
    )
    return min(trials, key=lambda trial: len(list(faults(sheet, trial))))
