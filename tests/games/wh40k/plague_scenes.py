"""For each Death Guard stratagem, a table on which it is offered to our unit a1 and is worth its cost."""

from dataclasses import dataclass, field, replace

import msgspec

from tests.games.wh40k.attacking import blade, gun, hero, model
from tests.games.wh40k.battles import Battle, area, real, site, unit, wall
from wartable.games.wh40k.abilities.declaring import Action

GUARD = "DEATH GUARD, INFANTRY"
LORD = "DEATH GUARD, INFANTRY, CHARACTER"
TANK = "DEATH GUARD, VEHICLE"
TERMINATOR = "DEATH GUARD, INFANTRY, TERMINATOR"
MARINES = "DEATH GUARD, INFANTRY, PLAGUE MARINES"
POX = "DEATH GUARD, INFANTRY, POXWALKERS"
ENGINE = "DEATH GUARD, VEHICLE, CONTAGION ENGINES"
DAEMONS = "PLAGUE LEGIONS, INFANTRY"
GIFT = "nurgles-gift"

GUN, BLADE = gun(a=24, skill=4), blade(a=24, skill=4)
FIGHTING = ("was-engaged",)
THEIR_SITE = site("theirs", 18, 20)
ACT = "action:actions:here"
ERRAND = Action(
    rule="actions",
    held=lambda play, seat: True,
    sites=lambda play, unit: [("here", "here")],
    done=lambda play, unit, site: None,
    worth=lambda play, unit, site: 0,
)
WALLED = area("ruin", 12, 10, 14, 30, wall(13, 10, 30))


def champion(has="INFANTRY", *places, weapons=(GUN, BLADE), count=1, own=None, **fields):
    """A model of 300 points with 12 wounds and no save, whose 24 attacks hit and wound its like on 4+."""
    numbers = {"w": 12, "sv": 7, **(own or {})}
    placed = unit([model(*weapons, has=has, **numbers)] * count, *places, **fields)
    placed.recruits = (msgspec.structs.replace(placed.recruits[0], points=300), *placed.recruits[1:])
    return placed


@dataclass
class Scene:
    """a1 has the keywords `has`, and b1 is `gap` to its east. `ours` and `theirs` are more for `champion`."""

    has: str
    stage: str
    steps: tuple = ()
    cp: int = 1
    gap: float = 6
    active: int = 0
    ours: dict = field(default_factory=dict)
    theirs: dict = field(default_factory=dict)
    enemy: str = "INFANTRY"
    friends: tuple = ()
    others: tuple = ()
    rules: tuple = ()
    table: dict = field(default_factory=dict)
    at: tuple = ((10, 20),)
    placed: object = None  # in place of a1


def shooting(has, **more):
    return Scene(has, "shooting", ("unit:a1",), **more)


def fighting(has, **more):
    return Scene(has, "fight", gap=1, **more)


def shot_at(has, **more):
    return Scene(has, "shooting", ("unit:b1", "shoot:a1"), active=1, **more)


def struck(has, **more):
    return Scene(has, "fight", gap=1, active=1, **more)


def charging(has, **more):
    return Scene(has, "charge", ("unit:a1", 66, "charge:b1"), gap=4, **more)


def deserted(has, **more):
    return Scene(has, "movement", ("unit:b1", "retreat"), gap=1, active=1, **more)


LED = {"leaders": (hero(),)}
ADVANCED = {"marks": ("advanced",)}
ON_THEIR_SITE = {"sites": (THEIR_SITE,)}
BRUTE = {"weapons": (gun(a=24, skill=2, s=8), blade(a=24, skill=2, s=8))}
SQUAD = {"count": 10, "own": {"w": 1}}
SICKLY = {"theirs": {"own": {"ld": 8}}}

SCENES = {
    "creeping-blight": shooting(GUARD, rules=(GIFT,)),
    "disgustingly-resilient": shot_at(GUARD, cp=2, theirs={"weapons": (gun(a=12, skill=4, d=2),)}),
    "leechspore-eruption": Scene(GUARD, "command", ("pass", 66), cp=0, gap=3, ours={"wounds": (4,)}),
    "overwhelming-generosity": Scene(
        LORD, "shooting-start", ours={"weapons": (gun("TORRENT", a="D6", s=8, d=3),)}
    ),
    "plaguesurge": Scene(LORD, "command", gap=9, rules=(GIFT,), ours={"warlord": True}),
    "putrid-detonation": shot_at(
        TANK, ours={"own": {"deadly_demise": "D3"}}, friends=(champion(GUARD, (17, 29)),)
    ),
    "blighted-land": Scene(
        TANK, "movement-end", cp=2, gap=9, table={"areas": (area("mud", 22, 18, 26, 22),)}
    ),
    "drawn-to-despair": shooting(GUARD, at=((42, 20),)),
    "eyestinger-storm": Scene(TANK, "command", cp=0, active=1, rules=(GIFT,), table=ON_THEIR_SITE),
    "font-of-filth": shooting(TANK, ours=ADVANCED),
    "relentless-grind": Scene(TANK, "movement", ("unit:a1",), gap=9, table={"areas": (WALLED,)}),
    "stinking-mire": Scene(TANK, "charge-start", active=1),
    "blessings-of-filth": shooting(GUARD, ours={**LED, "weapons": (gun("SUSTAINED HITS 1", a=24, skill=6),)}),
    "deaths-heads-stratagem": Scene(f"{LORD}, BIOLOGUS PUTRIFIER", "shooting-start"),
    "grotesque-fortitude": shot_at(GUARD, ours=LED),
    "malignance-magnified": shooting(GUARD, cp=2, ours=LED, theirs={"wounds": (11,)}),
    "mobile-vector": Scene(
        LORD,
        "movement-start",
        gap=30,
        placed=real("Tallyman", (10, 20)),
        friends=(real("Plague Marines", (7, 20)),),
    ),
    "rabid-infusion": Scene(GUARD, "fight-start", gap=1, active=1, ours={"leaders": (hero(), hero())}),
    "all-is-rot": Scene(DAEMONS, "shooting-start", gap=1, friends=(champion(GUARD, (12, 30)),)),
    "avatars-of-decay": Scene(DAEMONS, "shooting-start"),
    "clutching-corruption": fighting(GUARD, friends=(champion(DAEMONS, (14, 20), marks=("fought",)),)),
    "fleshy-avalanche": Scene(
        "PLAGUE LEGIONS, MONSTER", "movement", ("unit:a1",), gap=9, table={"areas": (WALLED,)}
    ),
    "mireslick": deserted(DAEMONS),
    "persistent-pests": shot_at("PLAGUE LEGIONS, NURGLINGS"),
    "gnawing-hunger": Scene(POX, "command", cp=0, ours={"weapons": (blade(a=12, skill=4),)}),
    "grip-of-the-walking-pox": struck(
        POX, at=((10, 20), (8.8, 20), (7.6, 20), (6.4, 20), (2, 18)), ours=SQUAD, theirs=BRUTE
    ),
    "hidden-amongst-the-dead": Scene(
        POX, "movement", ("unit:a1",), at=(), table={"sites": (site("far", 40, 30),)}
    ),
    "shambling-wall": shot_at(GUARD, friends=(unit([model(has=POX)] * 5, (10, 23)),)),
    "shock-and-horror": charging(GUARD),
    "smeared-with-filth": struck(POX, friends=(champion(GUARD, (12, 30)),)),
    "blooming-pestilence": Scene(TERMINATOR, "shooting-start", gap=9, rules=(GIFT,)),
    "grim-reapers": fighting(TERMINATOR),
    "mortarions-teachings": shooting(TERMINATOR, ours=ADVANCED),
    "sickening-impact": charging(TERMINATOR),
    "signal-pox": Scene(f"{LORD}, LORD OF VIRULENCE", "command", cp=0, table=ON_THEIR_SITE),
    "undying-spite": struck(TERMINATOR),
    "aggravus-spasms": Scene(
        LORD,
        "shooting-start",
        friends=(champion(GUARD, (17, 39)),),
        table={"areas": (area("ruin", 16, 18, 20, 22, wall(19.5, 18, 22)),)},
    ),
    "territorial-infection": Scene(
        LORD, "command-start", gap=4, table={"sites": (site("middle", 12.5, 20),)}
    ),
    "droning-horror": shooting(MARINES),
    "eye-of-the-swarm": shooting(MARINES, gap=1),
    "nauseating-paroxysms": Scene(MARINES, "fight-start", gap=1),
    "bloodrust-deluge": shooting(ENGINE),
    "fresh-vectors": shooting(ENGINE),
    "soulrot-flux": deserted(ENGINE),
    "simultaneous-contamination": Scene(LORD, "shooting", ("unit:a1", ACT)),
}
# These are offered only once a1 has been destroyed.
POSTHUMOUS = {"putrid-detonation", "persistent-pests", "smeared-with-filth"}
ATTACK_ROLLS = {"hit-rolls": "hit", "wound-rolls": "wound", "save-rolls": "save", "re-rolls": "again"}


def arrange(rule, **changes):
    scene = replace(SCENES[rule], **changes)
    marks = {"marks": FIGHTING} if scene.stage == "fight" else {}
    x = (scene.at or [(10,)])[0][0] + 1 + scene.gap
    ours = scene.placed or champion(scene.has, *scene.at, **marks | scene.ours)
    theirs = champion(scene.enemy, (x, 20), **marks | scene.theirs)
    battle = Battle(
        [ours, *scene.friends],
        [theirs, *scene.others],
        scene.stage,
        cp=(scene.cp, 0),
        rules=((rule, *scene.rules), ()),
        active=scene.active,
        **scene.table,
    )
    if ACT in scene.steps:
        battle.play.book.actions.append(ERRAND)
    for step in scene.steps:
        if isinstance(step, int):
            battle.roll(step)
        elif step in battle.options:
            battle.do(step)
    return attack(battle) if rule in POSTHUMOUS else battle


def used(rule, **changes):
    battle = arrange(rule, **changes)
    return battle.do(f"use:{rule}:a1")


def attack(battle, hit=6, wound=6, save=1, again=6):
    """Takes the attack on offer, if one is, and types in its rolls. Each die of a roll shows the same."""
    faces = {"hit": hit, "wound": wound, "save": save, "again": again}
    if option := next((id for id in battle.options if id.startswith(("shoot:", "fight:"))), None):
        battle.do(option)
    has_begun = False
    while not battle.match.over and (rule := battle.decision.rule) in (*ATTACK_ROLLS, "command-re-roll"):
        if rule == "hit-rolls" and has_begun:
            break
        has_begun = True
        battle = battle.roll_all(faces[ATTACK_ROLLS[rule]]) if rule in ATTACK_ROLLS else battle.do("pass")
    return battle


def worth(battle, rule):
    return battle.match.run.question.offers[f"use:{rule}:a1"].worth()
