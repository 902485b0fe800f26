"""Steps 2 to 6 of the mission sequence: what each side is fighting for, and where.

A secret choice is one question whatever its answer, and stays out of the state until both are made.
"""

from itertools import combinations
from typing import Final

from wartable.engine.events import Die
from wartable.engine.flow import Choice, Flow, ask, roll
from wartable.engine.rolloff import roll_off
from wartable.games.wh40k.catalogue import dispositions
from wartable.games.wh40k.catalogue.layouts import layout, layout_ids
from wartable.games.wh40k.catalogue.source import grouped
from wartable.games.wh40k.content import RULES
from wartable.games.wh40k.house import HOME_MADE, MIRRORED
from wartable.games.wh40k.missions import laying_out
from wartable.games.wh40k.missions.secondaries import SECONDARIES
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Objective

DEPLOYMENTS: Final = (
    "dawn-of-war",
    "hammer-and-anvil",
    "tipping-point",
    "sweeping-engagement",
    "crucible-of-battle",
    "search-and-destroy",
)
TACTICAL: Final = "tactical"


def primary_for(own: str, other: str) -> str:
    mission: str = grouped("mission_matchups", "id")[f"{own}-vs-{other}",][0]["mission_id"]
    return mission


def choose_dispositions(play: Play) -> Flow[None]:
    first = yield from _disposition(play, 0)
    second = yield from _disposition(play, 1)
    names = {id: name for name, id in dispositions().items()}
    for side, chosen in zip(play.state.sides, (first, second), strict=True):
        side.disposition = chosen
        play.report("force-disposition", "{} picks {}.", play.side(side.seat), names[chosen], seat=side.seat)
    primaries = yield from _twisted(play, primary_for(first, second), primary_for(second, first))
    for side, primary in zip(play.state.sides, primaries, strict=True):
        side.primary = primary
        play.cited.append("primary-missions")
        play.report(
            primary, "The mission of {} is {}.", play.side(side.seat), RULES[primary].name, seat=side.seat
        )


def _disposition(play: Play, seat: int) -> Flow[str]:
    army, terms = play.setup.armies[seat], play.setup.terms
    if terms.dispositions and terms.dispositions[seat]:
        return terms.dispositions[seat]
    if terms.event and army.disposition:
        play.cited.append("event")
        return army.disposition
    offers = [
        Choice(id, name, "force-disposition", _missions_for(play, seat, id))
        for name, id in dispositions().items()
        if id in army.dispositions or not army.dispositions
    ]
    taken, _ = yield from ask(
        seat, "force-disposition", lambda: "Pick your Force Disposition, in secret.", offers.copy, setup=True
    )
    return taken.id


def _missions_for(play: Play, seat: int, disposition: str) -> str:
    """The primaries that it could lead to, from what the enemy's list allows."""
    theirs = play.setup.armies[1 - seat].dispositions or dispositions().values()
    return " or ".join(RULES[primary_for(disposition, other)].name for other in theirs)


def _twisted(play: Play, first: str, second: str) -> Flow[tuple[str, str]]:
    terms = play.setup.terms
    if terms.twist:
        play.report(terms.twist, "The twist is {}.", RULES[terms.twist].name)
    if terms.twist == "scrambled-communications":
        return second, first
    if terms.twist != "mirrored-world":
        return first, second
    shared = terms.mission
    while not shared:
        (face,) = yield from roll(0, terms.twist, "The shared mission is drawn")
        if face <= len(MIRRORED):
            shared = MIRRORED[face - 1]
    return shared, shared


def choose_battlefield(play: Play) -> Flow[bool]:
    """A step for the layout, one for each terrain area of a home-made one, and one for the roles."""
    if play.state.layout is None:
        yield from _draw_layout(play)
        return True
    if play.setup.terms.layout == HOME_MADE and (yield from laying_out.place_area(play)):
        return True
    yield from choose_roles(play)
    return False


def _draw_layout(play: Play) -> Flow[None]:
    state, terms = play.state, play.setup.terms
    dice: tuple[int, ...] = ()
    if terms.layout not in ("", HOME_MADE):
        ids = [terms.layout]
    elif terms.event and not terms.layout:
        ids = layout_ids(*(side.disposition for side in state.sides))
    else:
        dice = yield from roll(0, "battlefield", "The deployment is drawn")
        records = grouped("terrain_layouts", "deployment_pattern_id")[DEPLOYMENTS[dice[0] - 1],]
        ids = [record["id"] for record in records]
    if terms.layout == HOME_MADE:
        state.layout = yield from laying_out.bare_table(play, DEPLOYMENTS[dice[0] - 1], layout(ids[0]))
    elif len(ids) > 1:
        dice += yield from roll(0, "battlefield", "The terrain layout is drawn", sides=len(ids))
        state.layout = layout(ids[dice[-1] - 1])
    else:
        state.layout = layout(ids[0])
    state.objectives = [Objective(site.id) for site in play.layout.sites]
    play.changed()
    play.report("battlefield", "The deployment is {}.", play.layout.deployment, dice=tuple(map(Die, dice)))
    if terms.layout == HOME_MADE:
        state.picker = yield from roll_off(play, "home-made-layout", "places the first terrain area")


def choose_roles(play: Play) -> Flow[None]:
    state = play.state
    winner = yield from roll_off(play, "attacker-and-defender", "picks the roles")
    offers = [
        Choice("defend", "Be the Defender", "attacker-and-defender", "You deploy first."),
        Choice("attack", "Be the Attacker", "attacker-and-defender"),
    ]
    taken, _ = yield from ask(
        winner, "attacker-and-defender", lambda: "Attack or defend?", offers.copy, setup=True
    )
    state.defender = state.picker = winner if taken.id == "defend" else 1 - winner
    play.changed()
    play.report(
        "attacker-and-defender", "{} is the Defender.", play.side(state.defender), seat=state.defender
    )


def choose_secondaries(play: Play) -> Flow[None]:
    first = yield from _fixed_cards(0)
    second = yield from _fixed_cards(1)
    for side, cards in zip(play.state.sides, (first, second), strict=True):
        side.fixed = bool(cards)
        side.hand = cards
        name = play.side(side.seat)
        if cards:
            play.report("fixed-missions", "{} plays Fixed missions: {}.", name, _both(cards), seat=side.seat)
        else:
            side.deck = tuple(sorted(SECONDARIES))
            play.report("tactical-missions", "{} plays Tactical missions.", name, seat=side.seat)


def _both(cards: tuple[str, ...]) -> str:
    return " and ".join(RULES[card].name for card in cards)


def _fixed_cards(seat: int) -> Flow[tuple[str, ...]]:
    """None, for Tactical missions."""
    eligible = [id for id, card in SECONDARIES.items() if card.fixed]
    pairs = {"+".join(pair): pair for pair in combinations(eligible, 2)}
    offers = [
        Choice(TACTICAL, "Tactical", "tactical-missions", "Draw two cards in each of your turns."),
        *(Choice(id, f"Fixed: {_both(pair)}", "fixed-missions") for id, pair in pairs.items()),
    ]
    taken, _ = yield from ask(
        seat,
        "secondary-missions",
        lambda: "Pick your secondary missions, in secret.",
        offers.copy,
        setup=True,
    )
    return pairs.get(taken.id, ())
