"""Converts a faction's records, when it is first asked for."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Final

from wartable.engine.names import find, fold
from wartable.games.wh40k.catalogue.armoury import bare_name
from wartable.games.wh40k.catalogue.boarding import boarding_detachments, boarding_faction
from wartable.games.wh40k.catalogue.corrections import corrections
from wartable.games.wh40k.catalogue.datasheets import datasheet, manual
from wartable.games.wh40k.catalogue.source import Record, grouped, lookup, records
from wartable.games.wh40k.catalogue.types import Alliance, Datasheet, Detachment, Enhancement, Faction, Offer
from wartable.games.wh40k.keywords import Keywords, keyword, keywords
from wartable.games.wh40k.profiles import BattleSize, Manual, Turn

_TURNS: Final[dict[str, Turn]] = {"either": "either", "your-turn": "own", "opponent-turn": "enemy"}


@cache
def faction_names() -> dict[str, str]:
    """Each faction's id, by its name and then by its other names."""
    factions = records("factions")
    return {f["name"]: f["id"] for f in factions} | {name: f["id"] for f in factions for name in f["aliases"]}


def faction_titles() -> dict[str, str]:
    """Each faction's name, by its id."""
    return {record["id"]: record["name"] for record in records("factions")}


def find_faction(name: str) -> Faction:
    return faction(find(name, faction_names(), "faction"))


def faction_of(detachment: str) -> str:
    """The id of the first faction that has it."""
    found = grouped("detachments", "id").get((detachment,))
    return str(found[0]["faction_id"]) if found else boarding_faction(detachment)


@cache
def faction(id: str) -> Faction:
    (record,) = grouped("factions", "id")[id,]
    owner, held = record["parent_faction_id"] or id, keywords(record["keywords"])
    sheets = (datasheet(owner, unit["id"]) for unit in grouped("units", "faction_id")[owner,])
    # The parent faction may field the units of any one of its chapters.
    is_open = id != owner or not grouped("factions", "parent_faction_id").get((id,))
    own = (s for s in sheets if not is_open or (s.faction_keywords <= held and not s.barred_from & held))
    return Faction(
        id=id,
        name=record["name"],
        keywords=held,
        datasheets=tuple(sorted(own, key=lambda sheet: sheet.name)),
        detachments=(
            *sorted(map(_detachment, grouped("detachments", "faction_id")[id,]), key=lambda d: d.name),
            *boarding_detachments(id),
        ),
        alliances=tuple(_alliances(held)),
        rules=tuple(manual(owner, rule, "army") for rule in record["faction_rule_ids"]),
    )


def _detachment(record: Record) -> Detachment:
    id, owner = record["id"], record["faction_id"]
    rule_ids = record.get("detachment_rule_ids") or filter(None, [record.get("detachment_rule_id")])
    stratagems = (lookup("stratagems", owner, each) for each in record.get("stratagem_ids", ()))
    # A chapter's copy of a detachment can lack enhancements that its parent's has.
    parent = grouped("factions", "id")[owner,][0]["parent_faction_id"] or owner
    (original, *_) = grouped("detachments", "faction_id", "id").get((parent, id), [record])
    enhancements = (lookup("enhancements", owner, each) for each in original["enhancement_ids"])
    return Detachment(
        id=id,
        name=record["name"],
        points=record["detachment_points"],
        dispositions=tuple(record["force_dispositions"]),
        tags=frozenset((*(record.get("tags") or ()), *corrections().tags.get(id, ()))),
        needs=tuple(map(keyword, (record.get("restrictions") or {}).get("required_keywords", ()))),
        enhancements=tuple(_enhancement(each, id) for each in enhancements if each),
        rules=(
            *(manual(owner, each, "detachment") for each in rule_ids),
            *map(_stratagem, filter(None, stratagems)),
        ),
        offers=corrections().offers.get(id)
        or tuple(
            Offer(keyword(each["keyword"]), tuple(each["to_keywords"]), each.get("max_selected", 0))
            for each in record.get("granted_keywords", ())
        ),
        minimums=tuple((keyword(each["keyword"]), each["min"]) for each in record.get("unit_minimums", ())),
    )


def _stratagem(record: Record) -> Manual:
    name = (
        record["name"].title().replace("'S", "'s").replace("’S", "’s")
        if record["name"].isupper()
        else record["name"]
    )
    turn = _TURNS[record["player_turn"]]
    return Manual(
        fold(name), name, "stratagem", phases=tuple(record["phases"]), cost=record["cp_cost"], turn=turn
    )


def _enhancement(record: Record, detachment: str) -> Enhancement:
    name = bare_name(record["name"])
    mended = [[each] for each in corrections().bearers.get(name, ())]
    bearers = mended or record.get("keyword_restriction_groups") or [record.get("keyword_restrictions") or ()]
    return Enhancement(
        name=name,
        detachment=detachment,
        points=record["cost"],
        upgrade=record.get("upgrade_tag", False),
        bearers=tuple(map(tuple, bearers)),
        barred=tuple(record.get("exclusion_keywords", ())),
        joins=frozenset(record.get("attachment_bodyguard_ids", ())),
        rule=Manual(fold(name), name, "enhancement"),
    )


def _alliances(held: Keywords) -> Iterator[Alliance]:
    for record in records("allied_rules"):
        if held & keywords(record["army_keywords_any"]):
            counts: dict[BattleSize, dict[str, int]] = defaultdict(dict)
            for limit in record.get("keyword_limits", ()):
                counts[limit["battle_size"]][keyword(limit["keyword"])] = limit["max_count"]
            yield Alliance(
                name=record["name"],
                datasheets=tuple(_allies(record)),
                detachments=frozenset(record.get("detachment_ids", ())),
                points={
                    limit["battle_size"]: limit["max_points"] for limit in record.get("points_limits", ())
                },
                counts=dict(counts),
                enhancements=not record.get("cannot_take_enhancements"),
                warlords=corrections().warlords.get(record["id"], frozenset()),
                battleline_ratio=tuple(record.get("battleline_ratio_keywords", ())),
            )


def _allies(record: Record) -> Iterator[Datasheet]:
    for id in record["source_datasheet_ids"]:
        if unit := lookup("units", record.get("source_faction_id", ""), id):
            yield datasheet(unit["faction_id"], id)
