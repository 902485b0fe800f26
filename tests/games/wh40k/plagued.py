"""For tests of datasheet abilities: real units beside typed-in ones, and attacks played to their end."""

from msgspec.structs import replace

from tests.games.wh40k.attacking import blade, gun, model, recruits
from tests.games.wh40k.battles import Battle, Placed, listed, real, unit
from wartable.games.wh40k.catalogue.factions import faction

GIFT = (listed("Typhus"), ())  # as `rules`: in round 2, enemies within 6″ of our DEATH GUARD are Afflicted
GUARD = "INFANTRY, DEATH GUARD"
FIGHTING = {"marks": ("was-engaged",)}


def trooper(**numbers):
    """It hits on 3+, and wounds its like on 4+."""
    return model(gun(), blade(), **numbers)


def dummy(*places, **numbers):
    """It is unarmed, has no save, and outlasts any attack."""
    return unit(model(**{"w": 99, "sv": 7} | numbers), *places)


def led_by(leader, squad, *places, **fields):
    """A typed-in squad, and a real leader who takes the last place."""
    squad = squad if isinstance(squad, list) else [squad]
    return Placed((*recruits(squad), replace(listed(leader).recruits[0], attached_to=0)), places, fields)


def carrying(name, *wargear):
    """An entry. A lone model has just this wargear, and a squad's first has it beside its own."""
    (sheet,) = (each for each in faction("death-guard").with_allies if each.name == name)
    first, *others = sheet.kinds
    models = [{"name": first.name, "wargear": [*(first.standards[0] if others else ()), *wargear]}]
    models += (
        {"name": kind.name, "count": size[0]} for kind, size in zip(others, sheet.sizes[0][1:], strict=True)
    )
    return {"profile": name, "models": models}


def badges(battle, id):
    (card,) = (item for item in battle.match.scene().items if item.id == f"card-{id}")
    return [label.rule for label in card.status]


def is_afflicted(battle, id):
    return "afflicted" in badges(battle, id)


def daemon(entry, *places, **fields):
    return real(entry, *places, detachment="Tallyband Summoners", **fields)


def roll_out(battle, face=6, **faces):
    """Rolls until somebody must decide, or the step ends. `faces` are by rule, such as `hit_rolls=1`.

    Returns each rule with the number of dice that it first rolled.
    """
    counts, step = {}, len(battle.match.steps)
    while "dice" in battle.options and len(battle.match.steps) == step:
        rule = battle.asking[1]
        counts.setdefault(rule, battle.dice)
        battle.roll_all(faces.get(rule.replace("-", "_"), face))
    return counts


def attack(battle, attacker="a1", target="b1", face=6, **faces):
    """Takes whichever of the steps to an attack are asked for, and rolls it out."""
    for option in (f"unit:{attacker}", f"shoot:{target}", f"fight:{target}"):
        if option in battle.options:
            battle.do(option)
    if battle.asking[1] == "select-targets":
        battle.do("pass")
    return roll_out(battle, face, **faces)


def close_in(battle):
    """Declines the pile-in moves."""
    while battle.state.stage == "pile_in":
        battle.do("pass")
    return battle


def needed(battle, rule="hit-rolls"):
    return battle.events(rule)[0].working.needs


def reach(battle, id):
    """The label of a unit's normal move."""
    return battle.pick(id).options["normal"].label


def nerve(ours, theirs, **more):
    """What the enemy's first unit, which is shocked, needs in its Command phase."""
    theirs.fields["shocked"] = True
    battle = Battle(ours, theirs, "command", active=1, **more).roll(11)
    return needed(battle, "battle-shock")
