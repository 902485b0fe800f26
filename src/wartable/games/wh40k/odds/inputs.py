"""The controls of the odds page."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Final

from msgspec.structs import replace

from wartable.engine.drafts import Sheet
from wartable.engine.errors import InputError
from wartable.engine.files import Document
from wartable.engine.forms import Pick
from wartable.games.wh40k.armies import legality, loadouts
from wartable.games.wh40k.armies.lists import Entry
from wartable.games.wh40k.armies.recruiting import army_of
from wartable.games.wh40k.armies.rosters import Roster, Selection
from wartable.games.wh40k.catalogue import Faction, faction, faction_titles
from wartable.games.wh40k.odds import queries
from wartable.games.wh40k.odds.exact import Pool
from wartable.games.wh40k.odds.parties import fielded, party_of, roster_of
from wartable.games.wh40k.odds.queries import ModelQuery, SituationQuery, TargetQuery, UnitQuery, WeaponQuery
from wartable.games.wh40k.odds.sides import (
    Attacker,
    Defender,
    Party,
    all_pools,
    other_pools,
    parties_of,
    usual_counts,
)
from wartable.games.wh40k.printed import weapon_ability
from wartable.games.wh40k.profiles import NO_SAVE

Armies = Mapping[str, Document]
NUMBERS: Final = "numbers"

_TARGET_KEYWORDS: Final = ("INFANTRY", "VEHICLE", "MONSTER", "FLY", "PSYKER", "CHARACTER")
_ABILITIES: Final = (
    *(
        "LETHAL HITS",
        "DEVASTATING WOUNDS",
        "TWIN-LINKED",
        "TORRENT",
        "IGNORES COVER",
        "PRECISION",
        "HEAVY",
        "LANCE",
    ),
    *(
        "PSYCHIC",
        "INDIRECT FIRE",
        "HAZARDOUS",
        "CLOSE-QUARTERS",
        "BLAST",
        "BLAST 2",
        "BLAST 3",
        "CLEAVE 1",
        "CLEAVE 2",
    ),
    *(f"SUSTAINED HITS {x}" for x in (1, 2, 3, "D3")),
    *(f"RAPID FIRE {x}" for x in (1, 2, 3, 4, 6, "D3")),
    *(f"MELTA {x}" for x in (1, 2, 3, 4, 6)),
    *(f"ANTI-{keyword} {needs}+" for keyword in _TARGET_KEYWORDS for needs in range(2, 6)),
)
_ABILITY_PICKS: Final = tuple(Pick(name, name, rule=weapon_ability(name).rule) for name in _ABILITIES)
_TOGGLES: Final = {
    "cover": ("The target has cover", "cover"),
    "half_range": ("Within half range", "rapid-fire"),
    "stationary": ("Moved 3″ or less", "heavy"),
    "charged": ("Charged this turn", "lance"),
}
_RARE_TOGGLES: Final = {
    "plunging_fire": ("Plunging Fire", "plunging-fire"),
    "snap_shooting": ("Snap shooting", "snap-shooting"),
    "indirect": ("Indirect shooting", "indirect-shooting"),
    "spotted": ("…stationary, and a friend sees the target", "indirect-shooting"),
    "damaged": ("The attacker is Damaged", "damaged"),
    "engaged": ("The shooter or its target is an engaged MONSTER or VEHICLE", "engaged-monsters"),
    "both_engaged": ("…each of them is", "engaged-monsters"),
    "point_blank": ("…they are engaged with each other", "engaged-monsters"),
    "halve_damage": ("Halve damage", "modifiers"),
    "lethal_hits": ("Take LETHAL HITS", "lethal-hits"),
    "precision": ("Use PRECISION", "precision"),
}
_MODIFIERS: Final = {"hit": "To hit", "wound": "To wound"}
_RARE_MODIFIERS: Final = {
    "attacks": "Attacks",
    "skill": "BS or WS",
    "strength": "Strength",
    "ap": "AP",
    "damage": "Damage",
    "toughness": "Target's Toughness",
    "save": "Target's Save",
}
_REROLLS: Final = {
    "none": "None",
    "one": "A single die",
    "ones": "Ones",
    "failed": "Failures",
    "non-critical": "All but criticals",
}


def choose(sheet: Sheet, key: str, label: str, picks: Sequence[Pick], default: str = "") -> str:
    """A choice that goes back to its default when an edit elsewhere has taken its pick away."""
    if all(pick.value != sheet.sent.get(key) for pick in picks):
        sheet.forget(key)
    return sheet.select(key, label, picks, default=default)


def list_picks(armies: Armies) -> list[Pick]:
    return [
        Pick(f"list:{id}", str(army.data.get("name") or "Unnamed"), "Lists") for id, army in armies.items()
    ]


def list_parties(armies: Armies, pick: str) -> list[Party]:
    roster = Roster.read(armies[pick.removeprefix("list:")])
    return parties_of(army_of(roster)) if any(unit.sheet for unit in roster.units) else []


def numbered(names: Sequence[str]) -> list[str]:
    return [name + f" {names[: n + 1].count(name)}" * (names.count(name) > 1) for n, name in enumerate(names)]


def _party(sheet: Sheet, armies: Armies, source: str, unit: str) -> Party | None:
    factions = (Pick(f"faction:{id}", name, "Factions") for id, name in faction_titles().items())
    source = choose(
        sheet, "from", "From", (Pick(NUMBERS, "Type the numbers"), *list_picks(armies), *factions), source
    )
    if source.startswith("faction:"):
        return _standard_party(sheet, faction(source.removeprefix("faction:")), unit)
    if not (parties := list_parties(armies, source) if source != NUMBERS else []):
        return None
    names = numbered([party.name for party in parties])
    return parties[names.index(choose(sheet, "unit", "Unit", [Pick(name, name) for name in names]))]


def _standard_party(sheet: Sheet, army: Faction, default: str) -> Party:
    detachment = _optional(
        sheet, "detachment", "Detachment", "None", [each.name for each in army.detachments]
    )
    detachments = tuple(each for each in army.detachments if each.name == detachment)
    sheets = {each.name: each for each in fielded(army, detachments)}
    unit = sheets[choose(sheet, "unit", "Unit", [Pick(name, name) for name in sheets], default)]
    least, most = loadouts.size_range(unit)
    sizes = [Pick(str(n), str(n)) for n in range(least, most + 1)]
    models = int(choose(sheet, "size", "Models", sizes)) if least < most else least
    bodyguard = Selection(Entry(unit.name), unit)
    leaders = [
        name for name, each in sheets.items() if legality.may_join(Selection(Entry(name), each), bodyguard)
    ]
    leader = _optional(sheet, "leader", "Led by", "Nobody", leaders)
    query = UnitQuery(
        unit=unit.name,
        faction=army.name,
        count=models,
        leaders=(leader,) if leader else (),
        detachments=(detachment,) if detachment else (),
    )
    roster = roster_of(query)
    enhancements = [
        enhancement.name
        for each in detachments
        for enhancement in each.enhancements
        if not all(legality.why_not_enhanced(roster, member, enhancement) for member in roster.units)
    ]
    enhancement = _optional(sheet, "enhancement", "Enhancement", "None", enhancements)
    return party_of(replace(query, enhancement=enhancement))


def _optional(sheet: Sheet, key: str, label: str, none: str, names: Sequence[str]) -> str:
    """There is no field where there is nothing to pick."""
    return choose(sheet, key, label, (Pick("", none), *(Pick(name, name) for name in names))) if names else ""


def attacker(sheet: Sheet, armies: Armies, number: int) -> Attacker:
    party = _party(sheet, armies, "faction:death-guard", "Typhus")
    if not party:
        points = sheet.whole("points", "Points", None, 100, 1, 5000)
        with sheet.rows("weapons", "Weapons", "Weapon", 8, "weapons", default=1) as rows:
            typed = {f"Weapon {n}": _weapon(row) for n, row in enumerate(rows, 1)}
        return Attacker(f"Attacker {number}", points, given=typed)
    kinds = {"Shooting": False, "Melee": True}
    able = [Pick(name, name) for name, melee in kinds.items() if all_pools(party, melee)]
    melee = kinds[choose(sheet, "phase", "Attacks", able)] if able else False
    found = Attacker(party.name, party.points, party, melee)
    if sheet.toggle("own", "Pick the weapons myself", "select-weapons"):
        usual = usual_counts(party, melee)
        with sheet.group("counts", "How many of each") as counts:
            every = all_pools(party, melee) | other_pools(party, melee)
            numbers = {name: counts.whole(name, name, None, usual.get(name, 0), 0, 100) for name in every}
        found.given = {name: replace(every[name], count=n) for name, n in numbers.items() if n}
    return found


def _fault(most: int, typed: str) -> str:
    try:
        queries.dice_of(typed, most)
    except InputError as error:
        return str(error)
    return ""


def _weapon(sheet: Sheet) -> Pool:
    weapon = WeaponQuery(
        count=sheet.whole("count", "How many", None, 10, 1, 500),
        attacks=sheet.text("attacks", "Attacks", "2", partial(_fault, 500), "random-values"),
        skill=sheet.whole("skill", "BS or WS", "hit-rolls", 3, 2, 6),
        strength=sheet.whole("strength", "Strength", "wound-rolls", 4, 1, 30),
        ap=sheet.whole("ap", "AP", "save-rolls", -1, -6, 0),
        damage=sheet.text("damage", "Damage", "1", partial(_fault, queries.MOST_DAMAGE), "inflict-damage"),
        melee=sheet.toggle("melee", "Melee"),
        abilities=sheet.several("abilities", "Abilities", _ABILITY_PICKS),
    )
    return Pool(queries.profile_of(weapon), weapon.count)


def _needed(sheet: Sheet, key: str, label: str, rule: str, default: int = NO_SAVE, none: str = "None") -> int:
    picks = (Pick(str(NO_SAVE), none), *(Pick(str(n), f"{n}+") for n in range(6, 1, -1)))
    return int(sheet.select(key, label, picks, rule, str(default)))


def defender(sheet: Sheet, armies: Armies, number: int) -> Defender:
    if party := _party(sheet, armies, "faction:adeptus-astartes", "Terminator Squad"):
        return Defender(party.name, party.points, party)
    points = sheet.whole("points", "Points", None, 100, 1, 5000)
    with sheet.rows("models", "Models", "Profile", 5, "allocation-groups", default=1) as rows:
        models = tuple(
            ModelQuery(
                count=row.whole("count", "How many", None, 1 if n else 10, 1, 60),
                toughness=row.whole("toughness", "Toughness", "wound-rolls", 4, 1, 20),
                save=_needed(row, "save", "Save", "save-rolls", 3),
                wounds=row.whole("wounds", "Wounds", "inflict-damage", 2, 1, 100),
                invulnerable=_needed(row, "invulnerable", "Invulnerable save", "save-rolls"),
                feel_no_pain=_needed(row, "feel_no_pain", "Feel No Pain", "feel-no-pain"),
                character=row.toggle("character", "CHARACTER", "allocation-groups"),
            )
            for n, row in enumerate(rows)
        )
    keywords = sheet.several("keywords", "Keywords", [Pick(each, each) for each in _TARGET_KEYWORDS[:-1]])
    if not models:
        sheet.complain(f"Target {number} needs a profile.")
    return Defender(
        f"Target {number}", points, typed=queries.defences_of(TargetQuery(models=models, keywords=keywords))
    )


def situation(sheet: Sheet) -> SituationQuery:
    values: dict[str, object] = {}
    with sheet.group("situation", "Situation") as usual:
        _situation(usual, values, _TOGGLES, _MODIFIERS, {"hits": "hits", "wounds": "wounds"})
    with sheet.group("more", "More modifiers", folded=True) as rare:
        _situation(
            rare,
            values,
            _RARE_TOGGLES,
            _RARE_MODIFIERS,
            {"damage": "damage", "attacks": "the number of attacks", "saves": "saves"},
        )
        for key in ("hit", "wound"):
            values[f"critical_{key}"] = rare.whole(
                f"critical_{key}", f"Critical {key}s on", f"{key}-rolls", 6, 2, 6
            )
        values["invulnerable"] = _needed(rare, "invulnerable", "Give an invulnerable save", "save-rolls")
        values["feel_no_pain"] = _needed(rare, "feel_no_pain", "Give Feel No Pain", "feel-no-pain")
        values["abilities"] = rare.several("abilities", "Give every weapon", _ABILITY_PICKS)
    return replace(SituationQuery(), **values)


def _situation(
    sheet: Sheet,
    values: dict[str, object],
    toggles: dict[str, tuple[str, str]],
    modifiers: dict[str, str],
    rerolls: dict[str, str],
) -> None:
    for key, (label, rule) in toggles.items():
        values[key] = sheet.toggle(key, label, rule, getattr(SituationQuery(), key))
    for key, label in modifiers.items():
        values[f"{key}_modifier"] = sheet.whole(f"{key}_modifier", label, "modifiers", 0, -3, 3)
    for key, label in rerolls.items():
        names = _REROLLS | (
            {"ones": "The lowest", "failed": "Below average"} if key in ("damage", "attacks") else {}
        )
        picks = [Pick(each, names[each]) for each in queries.REROLL_KEYS[f"reroll_{key}"][1]]
        values[f"reroll_{key}"] = sheet.select(f"reroll_{key}", f"Re-roll {label}", picks, "re-rolls")
