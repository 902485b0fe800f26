"""Converts a unit's records to a datasheet."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Final, Literal

from rapidfuzz import fuzz, process

from wartable.dice import Dice
from wartable.engine.names import fold
from wartable.games.wh40k.catalogue.armoury import Armoury, bare_name
from wartable.games.wh40k.catalogue.corrections import Facts, corrections, facts, shape_of
from wartable.games.wh40k.catalogue.source import Record, grouped, lookup
from wartable.games.wh40k.catalogue.types import Budget, Datasheet, Gain, Kind, Price, Swap
from wartable.games.wh40k.keywords import Keywords, keyword, keywords
from wartable.games.wh40k.printed import CORE_ABILITIES
from wartable.games.wh40k.profiles import NO_SAVE, Ability, Capacity, Characteristics, Manual, Miniature

ANY_NUMBER: Final = 99
_CORE: Final = re.compile(rf"({'|'.join(CORE_ABILITIES)})(?:-(\d*d\d(?:-(?:plus-)?\d)?|\d+)(?:-plus)?)?")


@cache
def datasheet(faction: str, id: str) -> Datasheet:
    (unit,) = grouped("units", "faction_id", "id")[faction, id]
    mended = facts().get(faction, {}).get(id, Facts())
    ability_ids = [each for each in (*unit.get("ability_ids", ()), *mended.core) if each not in mended.drop]
    held = keywords((*unit["keywords"], *unit["faction_keywords"], unit["name"]))
    armoury = Armoury(faction, id, unit.get("weapon_ids", ()))
    composition = _composition(unit)
    options = grouped("wargear_options", "faction_id", "unit_id").get((faction, id), [])
    rows: dict[str, list[Record]] = defaultdict(list)
    for row in composition["models"]:
        rows[row["name"]].append(row)
    swaps = tuple(_swap(option, list(rows), armoury) for option in options)
    swaps += corrections().swaps.get(id, ())
    budgets = tuple(_budgets(unit, armoury))
    if own := corrections().options.get(faction, {}).get(id):
        swaps, budgets = own.swaps, own.budgets
    for row in composition["models"]:  # so that every item is named before any kind's weapons are listed
        armoury.loadout(row.get("default_weapon_ids", ()))
    core = tuple(_core(ability_ids))
    if mended.damaged:
        core += (Ability("damaged", Dice(mended.damaged)),)
    if mended.damaged_oc:
        core += (Ability("damaged-control", Dice(mended.damaged_oc)),)
    kinds = tuple(
        _kind(unit, same, _own_keywords(id, held, n), core, options, armoury)
        for n, same in enumerate(rows.values())
    )
    attachment = _attachment(faction, id)
    return Datasheet(
        id=id,
        faction=faction,
        name=unit["name"],
        keywords=held,
        faction_keywords=keywords(unit["faction_keywords"]),
        kinds=kinds,
        sizes=tuple(_size(tier["models"], list(rows)) for tier in composition.get("tiers") or [composition]),
        wargear=armoury.names,
        swaps=swaps,
        budgets=budgets,
        prices=tuple(_prices([*unit.get("allied_points", ()), *unit.get("points", ())])),
        wargear_costs={armoury.name(each["item_id"]): each["cost"] for each in unit.get("wargear_costs", ())},
        role=unit.get("attachment_role") or "",
        joins=frozenset((*attachment.get("eligible_bodyguard_ids", ()), *corrections().joins.get(id, ()))),
        joins_keywords=tuple(attachment.get("eligible_bodyguard_keywords", ())),
        abilities=tuple(_abilities(faction, ability_ids, mended, armoury, kinds)),
        gains=tuple(map(_gain, unit.get("conditional_keywords", ()))),
        barred_from=keywords(unit.get("excluded_faction_keywords", ())),
        capacity=_capacity(unit, mended),
        warlord="never" if mended.never_warlord else "must" if "supreme-commander" in ability_ids else "may",
        second_leader=mended.second_leader,
        two_leaders=mended.two_leaders,
        aliases=tuple(unit.get("aliases", ())),
    )


def manual(faction: str, id: str, kind: Literal["ability", "army", "detachment"]) -> Manual:
    record = lookup("abilities", faction, id, "ability_id")
    name = bare_name(record["name"]) if record else id.replace("-", " ").title()
    phases = next(iter(grouped("phase_mappings", "source_id").get((id,), ())), {}).get("phases", ())
    return Manual(fold(name), name, kind, phases=tuple(phases))


def _attachment(faction: str, id: str) -> Record:
    """The records name no faction, so where several share a leader's id, its own has its bodyguards."""
    units = grouped("units", "faction_id", "id")
    found = grouped("leader_attachments", "leader_id").get((id,), [{}])
    return max(
        found, key=lambda each: sum((faction, one) in units for one in each.get("eligible_bodyguard_ids", ()))
    )


def _composition(unit: Record) -> Record:
    if found := grouped("unit_compositions", "faction_id", "unit_id").get((unit["faction_id"], unit["id"])):
        return found[0]
    return {"models": [{"name": unit["name"], **unit["model_count"]}]}


def _own_keywords(id: str, held: Keywords, place: int) -> Keywords:
    is_retinue = place > 0 and id not in corrections().all_characters
    return held - {"CHARACTER", "EPIC HERO"} if is_retinue else held


def _core(ability_ids: list[str]) -> Iterator[Ability]:
    for found in filter(None, map(_CORE.fullmatch, ability_ids)):
        yield Ability(found[1], Dice.parse(re.sub("-(?:plus-)?", "+", found[2])) if found[2] else None)


def _abilities(
    faction: str, ids: list[str], mended: Facts, armoury: Armoury, kinds: tuple[Kind, ...]
) -> Iterator[Manual]:
    """One that shares its name with a standard weapon, as Death's Heads does, is the unit's own."""
    standard = {fold(name) for kind in kinds for name in kind.standards[0] if name in kind.weapons}
    items = {fold(name) for name in armoury.names} - (standard - set(map(fold, corrections().weapons)))
    named = (Manual(fold(bare_name(name)), bare_name(name), "ability") for name in mended.abilities)
    listed = (
        manual(faction, id, "ability")
        for id in ids
        if id not in corrections().silent and not _CORE.fullmatch(id)
    )
    for each in {each.id: each for each in (*listed, *named)}.values():
        yield Manual(each.id, each.name, "wargear" if each.id in items else "ability", phases=each.phases)


def _kind(
    unit: Record,
    rows: list[Record],
    held: Keywords,
    core: tuple[Ability, ...],
    options: list[Record],
    armoury: Armoury,
) -> Kind:
    row = rows[0]
    name = row["name"][0].upper() + row["name"][1:]
    base = row.get("base_size_mm") or unit.get("base_size_mm") or {}
    if not {"diameter", "width"} & set(base):
        base = unit.get("base_size_mm") or base
    own = [option for option in options if option["model_constraint"].get("model_name") == row["name"]]
    mended = corrections().standards.get(unit["id"], {}).get(name)
    standard = mended or [each.get("default_weapon_ids", []) for each in rows]
    variants = [variant["weapon_ids"] for each in rows for variant in each.get("loadout_variants", ())]
    named = [id for ids in (*standard, *(c for option in own for c in _choices(option))) for id in ids]
    return Kind(
        name=name,
        bare=Miniature(
            name, _characteristics(unit, row), shape_of(unit["id"], base, held), held, abilities=core
        ),
        standards=tuple(map(armoury.loadout, standard)),
        variants=frozenset(map(armoury.loadout, variants)),
        weapons=armoury.weapons(named),
    )


def _characteristics(unit: Record, row: Record) -> Characteristics:
    mended = corrections().profiles.get(unit["id"], {})
    wanted = mended.get(row["name"]) or row.get("profile_name") or row["name"]
    profile = unit["profiles"][_closest(wanted, [each["name"] for each in unit["profiles"]])]
    return Characteristics(
        *(profile[key] for key in ("M", "T", "Sv", "W", "Ld", "OC")),
        *(profile.get(f"invuln_sv_{key}") or profile["invuln_sv"] or NO_SAVE for key in ("ranged", "melee")),
    )


def _closest(name: str, names: list[str]) -> int:
    """Where a record names a model in two ways, such as Nob and Boss Nob."""
    found = process.extractOne(name, names, scorer=fuzz.ratio, processor=fold)
    assert found
    return found[2]


def _size(rows: list[Record], kinds: list[str]) -> tuple[tuple[int, int], ...]:
    places = [_closest(row["name"], kinds) for row in rows]
    ranges = ([row for row, place in zip(rows, places, strict=True) if place == n] for n in range(len(kinds)))
    return tuple((sum(row["min"] for row in same), sum(row["max"] for row in same)) for same in ranges)


def _choices(option: Record) -> list[list[str]]:
    return option.get("replacement_choice") or [option["replacement"]]


def _swap(option: Record, kinds: list[str], armoury: Armoury) -> Swap:
    limits = option["model_constraint"]
    wanted, every = fold(limits.get("model_name", "")), limits.get("per_n_models", 0)
    named = [kind for kind in kinds if fold(kind) == wanted] or [
        kind for kind in kinds if wanted in fold(kind)
    ]
    freely = limits.get("any_number", False)
    return Swap(
        replaces=armoury.loadout(option.get("replaces") or ()),
        choices=tuple(map(armoury.loadout, _choices(option))),
        kinds=frozenset(kind[0].upper() + kind[1:] for kind in named or kinds),
        per_model=limits.get("max_count", 1) if freely else 1,
        every=every,
        most=0 if freely else limits.get("max_count", 0 if every else 1),
    )


def _budgets(unit: Record, armoury: Armoury) -> Iterator[Budget]:
    for budget in unit.get("wargear_budgets", ()):
        items = tuple(dict.fromkeys(armoury.loadout(budget["items"])))
        yield Budget(items, budget["count"], budget["per_models"])
        if "duplicate_limit" in budget:
            yield from (Budget((item,), budget["duplicate_limit"], budget["per_models"]) for item in items)


def _prices(tiers: list[Record]) -> Iterator[Price]:
    """A size between two pays the higher, though a few records stretch the lowest price over it."""
    least = min((tier["models"] for tier in tiers), default=0)
    has_more = any(tier["models"] > least for tier in tiers)
    return (
        _price(tier | {"models_max": least} if has_more and tier["models"] == least else tier)
        for tier in tiers
    )


def _price(tier: Record) -> Price:
    copies = (tier.get("unit_count_min") or 1, tier.get("unit_count_max") or ANY_NUMBER)
    models = (tier["models"], tier.get("models_max") or tier["models"])
    return Price(tier["cost"], models, copies, tier.get("host_faction", ""))


def _gain(record: Record) -> Gain:
    faction = keyword(record.get("required_faction_keyword", ""))
    return Gain(keyword(record["keyword"]), record.get("required_detachment_id", ""), faction)


def _capacity(unit: Record, mended: Facts) -> Capacity | None:
    given = unit.get("transport_capacity") or {}
    if not (models := given.get("capacity", mended.capacity) or corrections().capacities.get(unit["id"])):
        return None
    bars = tuple(dict.fromkeys(map(keyword, (*mended.bars, *given.get("exclusion_keywords", ())))))
    return Capacity(models, mended.carries or ("INFANTRY",), bars, tuple(mended.bulky.items()))
