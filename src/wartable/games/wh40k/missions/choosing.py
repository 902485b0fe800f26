"""Steps 2 to 6 of the mission sequence: what each side is fighting for, and where."""

from wartable.engine.events import Die
from wartable.engine.flow import Choice, Flow, ask, roll
from wartable.engine.rolloff import roll_off
from wartable.games.wh40k.catalogue import dispositions
from wartable.games.wh40k.catalogue.layouts import layout, layout_ids
from wartable.games.wh40k.catalogue.source import grouped
from wartable.games.wh40k.content import RULES
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Objective

DEPLOYMENTS = (
    "dawn-of-war",
    "hammer-and-anvil",
    "tipping-point",
    "sweeping-engagement",
    "crucible-of-battle",
    "search-and-destroy",
)


def primary_for(own: str, other: str) -> str:
    mission: str = grouped("mission_matchups", "id")[f"{own}-vs-{other}",][0]["mission_id"]
    return mission


def choose_dispositions(play: Play) -> Flow[None]:
    """Each is kept out of the state until both are chosen."""
    names, terms, chosen = {id: name for name, id in dispositions().items()}, play.setup.terms, []
    for seat, army in enumerate(play.setup.armies):
        allowed = list(army.dispositions) or list(names)
        if terms.dispositions or (terms.event and army.disposition):
            allowed = [terms.dispositions[seat] if terms.dispositions else army.disposition]
        offers = [Choice(id, names[id], "force-disposition") for id in allowed]
        taken, _ = yield from ask(
            seat,
            "force-disposition",
            lambda: "Pick your Force Disposition, in secret.",
            offers.copy,
            setup=True,
        )
        chosen.append(taken.id)
    for side in play.state.sides:
        side.disposition, side.primary = (
            chosen[side.seat],
            primary_for(chosen[side.seat], chosen[1 - side.seat]),
        )
        name = RULES[side.primary].name if side.primary in RULES else side.primary
        play.report(
            "primary-missions",
            "{} picks {}, and its mission is {}.",
            play.side(side.seat),
            names[side.disposition],
            name,
            seat=side.seat,
        )


def choose_battlefield(play: Play) -> Flow[None]:
    state, terms = play.state, play.setup.terms
    ids = [terms.layout] if terms.layout else layout_ids(*(side.disposition for side in state.sides))
    if not terms.layout and not terms.event:
        (face,) = yield from roll(0, "battlefield", "The deployment is drawn")
        patterns = grouped("terrain_layouts", "deployment_pattern_id")[DEPLOYMENTS[face - 1],]
        ids = [record["id"] for record in patterns]
    faces = yield from roll(
        0, "battlefield", "The terrain layout is drawn", int(len(ids) > 1), sides=len(ids)
    )
    state.layout = layout(ids[faces[0] - 1 if faces else 0])
    state.objectives = [Objective(site.id) for site in state.layout.sites]
    play.changed()
    play.report("battlefield", "The deployment is {}.", state.layout.deployment, dice=tuple(map(Die, faces)))
    winner = yield from roll_off(play, "attacker-and-defender", "picks the roles")
    offers = [
        Choice("defend", "Be the Defender", "attacker-and-defender", "You deploy first."),
        Choice("attack", "Be the Attacker", "attacker-and-defender"),
    ]
    taken, _ = yield from ask(
        winner, "attacker-and-defender", lambda: "Attack or defend?", offers.copy, setup=True
    )
    state.defender = state.picker = winner if taken.id == "defend" else 1 - winner
    play.report(
        "attacker-and-defender", "{} is the Defender.", play.side(state.defender), seat=state.defender
    )


def choose_secondaries(play: Play) -> Flow[None]:
    yield from ()
