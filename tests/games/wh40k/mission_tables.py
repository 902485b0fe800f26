"""A table for testing missions, with five objectives and three other terrain areas.

We hold the west half, and our zone ends at x = 12. Theirs starts at x = 48. Each place is a 6″ square.
An objective has its place's name, and its area has that name in capitals.
"""

from tests.games.wh40k.attacking import gun, model
from tests.games.wh40k.battles import Battle, Placed, area, site, unit
from wartable.games.wh40k.state import Loss, Token

OBJECTIVES = {
    "home": (6, 22),
    "north": (20, 6),  # an expansion, in our territory
    "centre": (30, 22),
    "south": (40, 38),  # an expansion, in theirs
    "theirs": (54, 22),
}
PLACES = OBJECTIVES | {"yard": (6, 38), "near": (20, 38), "far": (40, 6)}
AREAS = [area(name.upper(), x - 3, y - 3, x + 3, y + 3) for name, (x, y) in PLACES.items()]
_ROLES = {"home": ("home", 0), "theirs": ("home", 1), "centre": ("central", None)}
SITES = [
    site(name, *at, role, (name.upper(),), home)
    for name, at in OBJECTIVES.items()
    for role, home in [_ROLES.get(name, ("expansion", None))]
]


def gunner(*places, **fields):
    """It kills a plain model on `shoot_dead`."""
    return unit(model(gun(ap=-4, range=60)), *places, **fields)


def shoot_dead(battle, shooter, target):
    return battle.pick(shooter).do(f"shoot:{target}").roll(6, 6).roll(1)


def slain(*began_in, models=None):
    """A unit that was destroyed this turn."""
    models = models or [model()]
    return unit(models, (58, 2), wounds=(0,) * len(models), place="gone", began_in=began_in)


def marked(rule, *places, seat=0):
    return tuple(Token(rule, seat, place, marker=True) for place in places)


def _force(entries, shift, edge):
    """A name is a model at that place. One more stands by the edge, so that every turn has a question."""
    entries = entries.split() if isinstance(entries, str) else entries
    force = []
    for n, entry in enumerate(entries):
        if isinstance(entry, str):
            x, y = PLACES[entry]
            entry = (x + shift, y + 1.5 * entries[:n].count(entry))
        force.append(entry if isinstance(entry, Placed) else unit(None, entry))
    return [*force, unit(None, edge)]


def mission(primary="", ours="", theirs="", stage="turn-end", *, side=None, enemy=None, **fields):
    """Unless `holders` says otherwise, each side began the turn holding the objectives that it stands on."""
    forces = _force(ours, -2, (1, 22)), _force(theirs, 2, (59, 22))
    round, active = fields.get("round", 2), fields.get("active", 0)
    turn = 2 * round - 1 + (active != fields.get("first", 0))
    losses = []
    for n, placed in enumerate(forces[1], 1):
        if placed.fields.get("place") == "gone":
            models = range(1, len(placed.recruits[0].models) + 1)
            losses += (*(Loss(f"b{n}", turn, model=f"b{n}.{m}") for m in models), Loss(f"b{n}", turn))
    holders = {
        name: seat
        for seat, entries in enumerate((ours, theirs))
        for name in (entries.split() if isinstance(entries, str) else entries)
        if isinstance(name, str)
    }
    fields = {"holders": holders, "areas": AREAS, **fields, "losses": (*losses, *fields.get("losses", ()))}
    sides = ({"primary": primary, **(side or {})}, enemy or {})
    battle = Battle(*forces, stage, sites=SITES, sides=sides, **fields)
    battle.turn = battle.state.turn if stage == "turn" else turn
    return battle


def holding(cards, *more, fixed=False, deck="", side=None, **fields):
    side = {"hand": tuple(cards.split()), "fixed": fixed, "deck": tuple(deck.split()), **(side or {})}
    return mission("", *more, side=side, **fields)


def vp(battle, round=None):
    """Our VP from missions. Those for the end of the battle are in round 0."""
    scores = (score for score in battle.state.sides[0].scores if score.kind != "other")
    return sum(score.points for score in scores if round in (None, score.round))


def end_turn(battle):
    """Passes what is left of the arranged turn, or if called again of the next. It stops where it cannot."""
    while not battle.match.over and battle.state.turn == battle.turn and "pass" in battle.options:
        battle.do("pass")
    battle.turn += 1
    return battle


def act(battle, id, action, place):
    return battle.pick(id).do(f"action:{action}:{place}")


def actions(battle, id):
    """Those that a unit could start now."""
    if battle.state.phase != "shooting" or f"unit:{id}" not in battle.options:
        return []
    fork = battle.match.fork()
    battle.pick(id)
    found = [option.partition(":")[2] for option in battle.options if option.startswith("action:")]
    battle.match = fork
    return found
