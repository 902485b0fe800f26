"""The warcult builder and the house-rules editor."""

from msgspec import structs

from wartable.engine.files import Document
from wartable.engine.forms import Addition, Draft, Form, Number, Row, Rows, Text, Toggle, Total
from wartable.engine.scene import Label
from wartable.engine.schema import overlaid
from wartable.games.deadgods.cards import profile_card
from wartable.games.deadgods.content import GAME_ID
from wartable.games.deadgods.house import House, read_house, sets_points_limit
from wartable.games.deadgods.warcults import (
    NAME_LENGTH,
    Member,
    Warcult,
    cost,
    limit_of,
    problems,
    read_warcult,
    total,
)


def army_form(draft: Draft) -> Form:
    house = read_house(None)
    warcult = read_warcult(Document(draft, "The warcult"), house)
    limit, points = limit_of(warcult, None), total(warcult, house)
    models = Rows(
        key="units",
        label="Models",
        rows=tuple(_row(number, member, house) for number, member in enumerate(warcult.members)),
        additions=tuple(_addition(id, warcult, house, limit.points - points) for id in house.profiles),
    )
    return Form(
        _as_file(warcult, house),
        (
            Text(key="name", label="Name", value=warcult.name, max_length=NAME_LENGTH),
            Number(
                key="points_limit", label="Points limit", rule="points", value=limit.points, low=0, high=1000
            ),
            models,
        ),
        (
            Total(Label("Points", "points"), points, limit.points),
            Total(Label("Models", "warcult"), len(warcult.members), house.max_models),
        ),
        tuple(Label(problem.reason, problem.rule) for problem in problems(warcult, house, limit)),
    )


def house_form(draft: Draft) -> Form:
    document = Document(draft, "The house rules")
    house = read_house(document)
    fields = (
        Number(
            key="round_limit",
            label="Last round",
            rule="round-limit",
            value=house.round_limit,
            low=1,
            high=200,
        ),
        Toggle(
            key="survivor_always_wins",
            label="The last side on the table always wins",
            rule="wiped-out",
            value=house.survivor_always_wins,
        ),
        Toggle(
            key="unliving_after_scoring",
            label="Unliving models may return after scoring",
            rule="unliving",
            value=house.unliving_after_scoring,
        ),
    )
    limit = Number(
        key="points_limit",
        label="Points limit",
        rule="points",
        value=house.points_limit,
        low=0,
        high=1000,
        note="Once set here, it replaces the warcults' own",
    )
    # The limit stays out of the draft until it is set, or it would always replace theirs.
    given = (*fields, limit) if sets_points_limit(document) else fields
    return Form(dict(overlaid(draft, {field.key: field.value for field in given})), (*fields, limit))


def _row(number: int, member: Member, house: House) -> Row:
    card = profile_card(f"unit-{number}", structs.replace(member, name=""), house)
    leader = f"Leader (+{house.leader_points})"
    return Row(
        card,
        (
            Toggle(key="leader", label=leader, rule="leader", value=member.leader, exclusive=True),
            Text(key="name", label="Own name", value=member.name, max_length=NAME_LENGTH),
        ),
    )


def _addition(profile: str, warcult: Warcult, house: House, spare: int) -> Addition:
    # The first model leads until the player says otherwise.
    member = Member(profile, leader=not warcult.members)
    barred = ""
    if len(warcult.members) >= house.max_models:
        barred = "The warcult is full"
    elif cost(member, house) > spare:
        barred = "Not enough points left"
    return Addition(profile_card(profile, Member(profile), house), _as_unit(member, house), barred)


def _as_unit(member: Member, house: House) -> Draft:
    unit = {"profile": house.profiles[member.profile].name, "leader": member.leader, "name": member.name}
    return {key: value for key, value in unit.items() if value}


def _as_file(warcult: Warcult, house: House) -> Draft:
    optional = {"summary": warcult.summary or None, "points_limit": warcult.points_limit}
    return {
        "game": GAME_ID,
        "name": warcult.name,
        **{key: value for key, value in optional.items() if value is not None},
        "units": [_as_unit(member, house) for member in warcult.members],
    }
