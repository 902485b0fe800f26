"""Datasheets as cards."""

from collections import Counter
from collections.abc import Iterator, Sequence

from wartable.engine.rules import Rule
from wartable.engine.scene import Card, Label, Line, Stat
from wartable.games.wh40k.content import RULES
from wartable.games.wh40k.printed import printed
from wartable.games.wh40k.profiles import (
    NO_SAVE,
    Characteristics,
    Manual,
    Miniature,
    Recruit,
    Weapon,
    WeaponProfile,
)

_KINDS = {
    "ability": "An ability",
    "wargear": "A wargear ability",
    "enhancement": "An enhancement",
    "army": "An army rule",
    "detachment": "A detachment rule",
    "stratagem": "A stratagem",
}


def manual_id(rule: Manual) -> str:
    return f"manual:{rule.id}"


def manual_entry(rule: Manual) -> Rule:
    """For the rules index of a match or a form."""
    cost = f", for {rule.cost} CP" * (rule.kind == "stratagem")
    missing = (
        f"{_KINDS[rule.kind]}{cost}. The data has no wording for it: see your codex, or paste it in the"
        " army builder."
    )
    return Rule(manual_id(rule), rule.name, "Your armies", rule.text or missing, "book", "manual")


def stats(own: Characteristics) -> tuple[Stat, ...]:
    ranged, melee = (
        f"{n}+" if n < NO_SAVE else "–" for n in (own.invulnerable_ranged, own.invulnerable_melee)
    )
    values = {
        "M": f"{own.move}″" if own.move else "–",
        "T": str(own.toughness),
        "Sv": f"{own.save}+",
        "InSv": ranged if ranged == melee else f"{ranged}/{melee}",
        "W": str(own.wounds),
        "Ld": f"{own.leadership}+",
        "OC": str(own.control),
    }
    return tuple(
        Stat(label, value, "datasheets") for label, value in values.items() if (label, value) != ("InSv", "–")
    )


def weapon_line(weapon: Weapon, profile: WeaponProfile, count: int = 1) -> Line:
    values = {
        "Range": "Melee" if profile.is_melee else f"{profile.range}″",
        "A": str(profile.attacks),
        "WS" if profile.is_melee else "BS": f"{profile.skill}+" if profile.skill else "N/A",
        "S": str(profile.strength),
        "AP": str(profile.ap),
        "D": str(profile.damage),
    }
    rules = [Label(printed(ability), ability.rule) for ability in profile.abilities]
    rules += [Label(f"Only against {'/'.join(profile.hunts)}", "select-weapons")] * bool(profile.hunts)
    rules += (Label(name, "manual-rules") for name in profile.manual)
    name = f"{count} × " * (count > 1) + weapon.titled(profile)
    return Line(name, tuple(Stat(label, value, "weapons") for label, value in values.items()), tuple(rules))


def lines(models: Sequence[Miniature]) -> Iterator[Line]:
    """The profiles of those unlike the commonest model, and then every weapon."""
    usual = commonest(models)
    yield from {
        m.characteristics: Line(m.name, stats(m.characteristics))
        for m in models
        if m.characteristics != usual
    }.values()
    weapons = Counter(weapon for model in models for weapon in model.weapons)
    profiles = [(weapon, profile, n) for weapon, n in weapons.items() for profile in weapon.profiles]
    yield from (weapon_line(*each) for each in sorted(profiles, key=lambda each: each[1].is_melee))


def commonest(models: Sequence[Miniature]) -> Characteristics:
    return Counter(model.characteristics for model in models).most_common(1)[0][0]


def rules_of(recruit: Recruit) -> Iterator[Label]:
    core = dict.fromkeys(ability for model in recruit.models for ability in model.abilities)
    yield from (Label(printed(ability), ability.rule) for ability in core)
    enforced = dict.fromkeys((*recruit.rules, *(id for model in recruit.models for id in model.rules)))
    own = {rule.id: rule for rule in recruit.declared}
    yield from (Label((own.get(id) or RULES[id]).name, id) for id in enforced)
    yield from (Label(rule.name, manual_id(rule)) for rule in recruit.manual)


def recruit_card(id: str, recruit: Recruit, subtitle: str, weapons: bool = True) -> Card:
    keywords = sorted(frozenset().union(*(model.keywords for model in recruit.models)))
    words = Line("Keywords", (), tuple(Label(each.title()) for each in keywords))
    return Card(
        id,
        recruit.name,
        recruit.icon,
        subtitle,
        stats(commonest(recruit.models)),
        tuple(rules_of(recruit)),
        lines=(*lines(recruit.models), words) if weapons else (),
    )
