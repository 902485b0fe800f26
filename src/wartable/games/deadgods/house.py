"""House rules: our numbers and profiles, with a user's file laid over them."""

from functools import cache
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from wartable.engine.errors import InputError
from wartable.engine.files import Document
from wartable.engine.names import find, fold
from wartable.engine.schema import convert, overlaid, refuse_skipped_keys
from wartable.games.deadgods.content import HOUSE_DEFAULTS, PROFILES, RULES, Points, Profile

ModelCount = Annotated[int, Meta(ge=1, le=12)]


class House(Struct, frozen=True):
    points_limit: Points
    leader_points: Points
    min_models: ModelCount
    max_models: ModelCount
    round_limit: Annotated[int, Meta(ge=1, le=200)]
    survivor_always_wins: bool
    unliving_after_scoring: bool
    profiles: dict[str, Profile]

    def __post_init__(self) -> None:
        if self.min_models > self.max_models:
            raise ValueError("min_models is more than max_models")


class _File(House, frozen=True):
    profiles: dict[str, Any] = {}
    game: str = ""


def read_house(document: Document | None) -> House:
    if not document:
        return _usual()
    refuse_skipped_keys(document, _File)
    return _read(document.data, document.source)


@cache
def _usual() -> House:
    return _read({}, "The house rules")


def _read(data: dict[str, Any], source: str) -> House:
    fields = msgspec.structs.asdict(convert(overlaid(HOUSE_DEFAULTS, data), _File, source))
    del fields["game"]
    profiles = dict(PROFILES)
    for name, changes in fields.pop("profiles").items():
        id, profile = _changed(name, changes, f"{source}: profiles")
        profiles[id] = profile
    return House(**fields, profiles=profiles)


def sets_points_limit(document: Document | None) -> bool:
    return document is not None and any(fold(str(key)) == "pointslimit" for key in document.data)


def _changed(name: str, changes: object, place: str) -> tuple[str, Profile]:
    special = {rule.name: rule.id for rule in RULES if rule.chapter == "Special rules"}
    try:
        id = find(name, {profile.name: id for id, profile in PROFILES.items()}, "profile")
        if not isinstance(changes, dict):
            raise InputError(f"{PROFILES[id].name}: Expected a table of keys, such as points = 7.")
        profile = convert(overlaid(msgspec.to_builtins(PROFILES[id]), changes), Profile, PROFILES[id].name)
        rules = {find(rule, special, "special rule"): x for rule, x in profile.rules.items()}
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
    return id, msgspec.structs.replace(profile, rules=rules)
