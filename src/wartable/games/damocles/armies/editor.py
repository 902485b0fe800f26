"""The part of the builder where players enter their own factions, profiles, weapons and options."""

from collections.abc import Iterator
from typing import Final

from msgspec import structs

from wartable.engine.declaring import NEW_NAME, several
from wartable.engine.forms import Addition, Draft, Field, Number, Pick, Row, Rows, Several, Toggle
from wartable.engine.scene import Card
from wartable.games.damocles.armies import dials
from wartable.games.damocles.armies.controls import folded, fresh_name, number, select, text
from wartable.games.damocles.armies.costs import IGNORED
from wartable.games.damocles.armies.edits import HAS, SUGGESTED, X_OF
from wartable.games.damocles.armies.entries import KINDS, Entry, Option, one_model
from wartable.games.damocles.armies.factions import listed
from wartable.games.damocles.armies.lists import ArmyList
from wartable.games.damocles.armies.mistakes import Mistakes
from wartable.games.damocles.armies.reading import ART, CATEGORIES, KEYWORDS, Reader
from wartable.games.damocles.armies.sheets import (
    MOST_OPTIONS,
    MOST_PROFILES,
    MOST_WEAPONS,
    NAME_LENGTH,
    OptionSheet,
    ProfileSheet,
    Statline,
    WeaponSheet,
    as_draft,
)
from wartable.games.damocles.cards import profile_card
from wartable.games.damocles.content import SPECIAL, WITH_X

_BLANK: Final = ProfileSheet(
    name="New profile",
    faction="My faction",
    category="infantry",
    models=8,
    move=5,
    dodge=5,
    toughness=5,
    wounds=3,
    bravery=8,
    weapons=(WeaponSheet("Hand weapons", attacks=1, precision=-1, strength=-1),),
)
_PARTS: Final = {"on_foot": "Profile on foot", "mount": "Monstrous mount", "rider": "Mounted profile"}
_HEADINGS: Final = ("Special rules", "Skills")
_CATEGORIES: Final = [Pick(word, word.capitalize(), rule=word) for word in CATEGORIES]
_KEYWORDS: Final = [Pick(word, word.replace("-", " ").capitalize(), rule=word) for word in KEYWORDS]
_ICONS: Final = [Pick("", "Its category's"), *(Pick(icon, icon.capitalize()) for icon in ART)]
_KINDS: Final = [Pick(kind, label) for kind, label in KINDS.items()]


def entry_card(id: str, entry: Entry, army: ArmyList, by_the_model: bool = False) -> Card:
    entity = one_model(entry.entity) if by_the_model else entry.entity
    profile, points = entity.profile, entry.share(entry.points) if by_the_model else entry.points
    notes = [f"{points} points" + f" for a group of {profile.models}" * profile.is_group]
    notes += [f"summons {entity.summons.name}"] if entity.summons else []
    return profile_card(id, profile, " · ".join(notes), army.declarations.rules)


def own_profiles(army: ArmyList) -> Rows:
    rows = []
    for n, (sheet, entry) in enumerate(zip(army.sheet.profiles, army.own, strict=True)):
        wrong = army.mistakes / "profiles" / n
        fields = (*_profile(sheet, entry, army.reader, wrong), *_summons(sheet, entry, army, wrong))
        rows.append(Row(entry_card(f"profile-{n}", entry, army), fields))
    additions = tuple(_starts(army)) if len(rows) < MOST_PROFILES else ()
    return Rows(key="profiles", label="Your own profiles", rows=tuple(rows), additions=additions)


def _starts(army: ArmyList) -> Iterator[Addition]:
    """A new profile joins the faction of the last one, so that a faction's name is typed once."""
    own = army.sheet.profiles

    def start(sheet: ProfileSheet, name: str, title: str, heading: str) -> Addition:
        faction = own[-1].faction if own else sheet.faction
        copy = structs.replace(sheet, name=fresh_name(name, [*army.entries]), faction=faction, points=None)
        return Addition(None, as_draft(copy), title=title, heading=heading)

    yield start(_BLANK, _BLANK.name, "A new profile", "")
    originals = [(sheet, "your own") for sheet in own[::-1]]
    for sheet, origin in originals + [(item.sheet, item.entry.faction) for item in listed().values()]:
        name = f"{sheet.name[: NAME_LENGTH - 10]} (copy)"
        yield start(sheet, name, f"Copy of {sheet.name}", f"Copy from {origin}")


def _profile(sheet: ProfileSheet, entry: Entry, reader: Reader, wrong: Mistakes) -> Iterator[Field]:
    yield structs.replace(text(sheet, "name", "Name", wrong), key=NEW_NAME)
    yield text(sheet, "faction", "Faction", wrong)
    yield select(sheet, "category", "Category", _CATEGORIES, wrong)
    yield number(sheet, dials.MODELS, wrong)
    yield from _cost(sheet, dials.POINTS, reader.suggested(entry.entity), wrong)
    yield from _statline(sheet, reader, wrong)
    yield folded(
        "Options and limit", [_options(sheet, entry, reader, wrong), number(sheet, dials.LIMIT, wrong)]
    )
    for key in ("on_foot", "mount"):
        yield from _part(sheet, key, entry.entity.profile.category == "rider", reader, wrong)


def _summons(sheet: ProfileSheet, entry: Entry, army: ArmyList, wrong: Mistakes) -> Iterator[Field]:
    if sheet.summons or army.reader.summoning_skill(entry):
        troops = (other for other in army.entries.values() if not other.entity.profile.is_character)
        picks = [Pick("", "Nothing"), *(Pick(other.name, other.name, other.faction) for other in troops)]
        yield structs.replace(select(sheet, "summons", "It summons", picks, wrong), rule="summoned-units")


def _cost(
    sheet: ProfileSheet | OptionSheet, dial: dials.Dial, suggested: int, wrong: Mistakes
) -> Iterator[Field]:
    value = suggested if sheet.points is None else sheet.points
    note = f"The book's formula suggests {suggested}. {IGNORED}"
    yield structs.replace(number(sheet, dial, wrong), value=value, note=note)
    if sheet.points is not None:
        yield Toggle(key=SUGGESTED, label="Go back to the suggested cost", value=False)


def _statline(sheet: Statline, reader: Reader, wrong: Mistakes) -> Iterator[Field]:
    yield folded("Stats", [number(sheet, dial, wrong) for dial in (*dials.MAIN_STATS, *dials.SECOND_VALUES)])
    yield folded("Weapons", [_weapons(sheet.weapons, ("melee", "ranged"), reader, wrong)])
    keywords = several("keywords", "Keywords", sheet.keywords, _KEYWORDS, wrong.at("keywords"))
    yield folded("Keywords and special rules", [keywords, *_rules(sheet.rules, reader, wrong)])
    base = [number(sheet, dial, wrong) for dial in (dials.BASE, dials.BASE_LENGTH)]
    yield folded("Base and icon", [*base, select(sheet, "icon", "Icon", _ICONS, wrong)])


def _part(
    owner: ProfileSheet | OptionSheet, key: str, offered: bool, reader: Reader, wrong: Mistakes
) -> Iterator[Field]:
    sheet: Statline | None = getattr(owner, key)
    if offered or sheet or wrong.at(key):
        label, rule = _PARTS[key], {"on_foot": "dismount", "mount": "monstrous-mounts"}.get(key)
        has = f"Has a {label.lower()}"
        yield Toggle(key=HAS + key, label=has, rule=rule, value=bool(sheet), problems=wrong.at(key))
        if sheet:
            name = text(sheet, "name", "Name, if it has its own", wrong / key)
            yield folded(label, [name, *_statline(sheet, reader, wrong / key)], key)


def _weapons(
    sheets: tuple[WeaponSheet, ...], kinds: tuple[str, ...], reader: Reader, wrong: Mistakes
) -> Rows:
    def start(kind: str) -> Addition:
        title = f"{kind.capitalize()} weapon"
        name = fresh_name(title, [sheet.name for sheet in sheets])
        return Addition(None, as_draft(WeaponSheet(name, 12 * (kind == "ranged"), 1)), title=title)

    rows = tuple(
        Row(None, tuple(_weapon(sheet, reader, wrong / "weapons" / n)), sheet.name or "Unnamed")
        for n, sheet in enumerate(sheets)
    )
    additions = tuple(map(start, kinds)) if len(sheets) < MOST_WEAPONS else ()
    return Rows(key="weapons", label="Weapons", rows=rows, additions=additions, problems=wrong.at("weapons"))


def _weapon(sheet: WeaponSheet, reader: Reader, wrong: Mistakes) -> Iterator[Field]:
    yield text(sheet, "name", "Name", wrong)
    yield number(sheet, dials.RANGE, wrong)
    yield structs.replace(number(sheet, dials.ATTACKS, wrong), step=0.5)
    yield from (number(sheet, dial, wrong) for dial in (dials.PRECISION, dials.STRENGTH))
    for dial in (dials.IMPACT, dials.RANK):
        if not sheet.range or wrong.at(dial.key):
            yield number(sheet, dial, wrong)
    if not sheet.range or sheet.secondary:
        problems = wrong.at("secondary")
        yield Toggle(
            key="secondary", label="Secondary", rule="melee-weapons", value=sheet.secondary, problems=problems
        )
    yield from _rules(sheet.rules, reader, wrong, skills=False)


def _rules(texts: tuple[str, ...], reader: Reader, wrong: Mistakes, skills: bool = True) -> Iterator[Field]:
    held = {found[0].id: (cited, found[1]) for cited in texts if (found := reader.cited(cited))}
    picks, numbers = [], []
    for rule in sorted(reader.by_name.values(), key=lambda rule: (rule.id not in SPECIAL, rule.is_skill)):
        value, x = held.get(rule.id, (f"{rule.name} 2" if rule.id in WITH_X else rule.name, None))
        if skills or not rule.is_skill or rule.id in held:
            heading = "Your own rules" if rule.id not in SPECIAL else _HEADINGS[rule.is_skill]
            picks.append(Pick(value, rule.name, heading, rule.id))
        if rule.id in held and (rule.id in WITH_X or x is not None):
            label, low, high = f"{rule.name} X", dials.X.low, dials.X.high
            numbers.append(Number(key=X_OF + rule.name, label=label, value=x or 0, low=low, high=high))
    offered = {pick.value for pick in picks}
    picks += (Pick(cited, cited) for cited in dict.fromkeys(texts) if cited not in offered)
    yield Several(
        key="rules", label="Special rules", value=texts, picks=tuple(picks), problems=wrong.at("rules")
    )
    yield from numbers


def _options(sheet: ProfileSheet, entry: Entry, reader: Reader, wrong: Mistakes) -> Rows:
    rows = tuple(
        Row(None, tuple(_option(own, option, entry, reader, wrong / "options" / n)), option.name)
        for n, (own, option) in enumerate(zip(sheet.options, entry.options, strict=True))
    )
    name = fresh_name("New option", [option.name for option in sheet.options])
    starts: dict[str, Draft] = {
        "melee": {"replaces": True, "weapons": [{"name": "Other melee weapon", "attacks": 1}]},
        "ranged": {"weapons": [{"name": "Other ranged weapon", "range": 12, "attacks": 1}]},
        "armour": {"save": 1},
        "mount": {HAS + "rider": True},
    }
    additions = tuple(
        Addition(None, {"name": name, "kind": kind, **starts.get(kind, {})}, title=label)
        for kind, label in KINDS.items()
        if len(rows) < MOST_OPTIONS
    )
    return Rows(key="options", label="Options", rule="options", rows=rows, additions=additions)


def _option(
    sheet: OptionSheet, option: Option, entry: Entry, reader: Reader, wrong: Mistakes
) -> Iterator[Field]:
    yield structs.replace(text(sheet, "name", "Name", wrong), key=NEW_NAME)
    kind = sheet if wrong.at("kind") else option
    yield select(kind, "kind", "Kind", _KINDS, wrong)
    yield from _cost(sheet, dials.OPTION_POINTS, reader.suggested(entry.entity, option), wrong)
    arms = (option.kind,) if option.kind in ("melee", "ranged") else ()
    if arms or sheet.replaces:
        yield Toggle(key="replaces", label="Replaces its weapons of this kind", value=sheet.replaces)
    if arms or sheet.weapons:
        yield _weapons(sheet.weapons, arms, reader, wrong)
    for key in ("rider", "mount"):
        yield from _part(sheet, key, option.kind == "mount", reader, wrong)
    yield from _rules(sheet.rules, reader, wrong)
    yield folded("Added to its stats", [number(sheet, dial, wrong) for dial in dials.CHANGES])
