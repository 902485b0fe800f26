"""A profile, as a card."""

from wartable.engine.abilities import Held
from wartable.engine.scene import Card, Label, Stat
from wartable.games.deadgods.content import RULES
from wartable.games.deadgods.house import House
from wartable.games.deadgods.warcults import Member, cost

WITH_X = ("brute", "mighty", "sniper")


def rules_of(member: Member, house: House) -> Held:
    rules = house.profiles[member.profile].rules
    return {"leader": 1, **rules} if member.leader else rules


def rule_labels(held: Held) -> tuple[Label, ...]:
    return tuple(
        Label(f"{RULES[id].name} {x}" if id in WITH_X or x > 1 else RULES[id].name, id)
        for id, x in held.items()
    )


def profile_card(id: str, member: Member, house: House) -> Card:
    profile = house.profiles[member.profile]
    stats = (
        Stat("A", str(profile.activation), "activation"),
        Stat("M", f"{profile.move}″", "full-movement"),
        Stat("B", str(profile.battle), "melee"),
        Stat("F", str(profile.fire or "–"), "shooting"),
        Stat("D", str(profile.defence), "defence"),
        Stat("Mm", str(profile.momentum), "momentum"),
    )
    subtitle = f"{profile.name}, " * bool(member.name) + f"{cost(member, house)} points"
    rules = rule_labels(rules_of(member, house))
    return Card(id, member.name or profile.name, member.profile, subtitle, stats, rules)
