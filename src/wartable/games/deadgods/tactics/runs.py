"""The odds of relic runs, and of winning with them."""

from math import exp, inf, sqrt
from typing import Final

import numpy as np

from wartable.games.deadgods.state import BASE_RADIUS, RELICS_TO_WIN
from wartable.games.deadgods.tactics.attrition import band, chance_to_win, fight
from wartable.games.deadgods.tactics.rows import Rows, apart
from wartable.games.deadgods.travel import DOUBLE, EXTRA_MOVE
from wartable.table.compiling import kernel, leaf
from wartable.table.kernels import Floats

CLAIMING: Final = 2.0  # the actions that a claim takes, on average
SINGLED_OUT: Final = 0.15  # added to the hazard of each wound, and shared among the models that could take it
HUNTING_RANGE: Final = 8.0  # an enemy further from a relic counts for less
MARGIN_PER_ROUND: Final = 0.008
LONG_SHOT: Final = 0.9  # a run is weighed only if its odds are above this share of the fight's
SURE: Final = 0.97  # a side this likely to win the fight gets on with it
CARRIERS_ESCAPE: Final = 0.5  # the chance that the enemy scores the relics that it holds

# `running` has an item for each of a side's models: the chance that its run succeeds, or this.
FIGHTS: Final = -1.0
NO_SITE: Final = -1
# Where a run home would start: x, y, z, and how far that is from home.
Site = tuple[float, float, float, float]
# The side's score, the enemy's, and whether a survivor always wins.
Score = tuple[int, int, bool]
# The rounds left, and the chance that a run is stopped for each wound that the enemy could deal.
Hazards = tuple[int, float]


@leaf
def openness(chance: float) -> float:
    """1 for an even game and 0 for a decided one, where any slim chance is better than none."""
    return 2 * sqrt(max(chance * (1 - chance), 0.0))


@leaf
def run(own: Rows, enemies: Rows, runner: int, site: Site, hazards: Hazards) -> tuple[float, float]:
    """The rounds that a run takes, and its chance of success. One that cannot run `FIGHTS`."""
    model, (x, y, z, from_home), (rounds_left, waylaid) = own[runner], site, hazards
    if not model.move or not model.actions:
        return inf, FIGHTS
    saved = BASE_RADIUS + EXTRA_MOVE * model.momentum
    # A carrier moves at half speed.
    actions = 1 + 2 * (from_home - saved) / model.move if from_home > saved else 1.0
    if not model.carries:
        climb = DOUBLE * max(z - model.z, 0.0)
        actions += CLAIMING + (apart(model.x, model.y, x, y) + climb) / model.move
    rounds = actions / model.actions
    threat = 0.0  # the hits that the enemy could deal at the site each round
    for enemy in enemies:
        threat += enemy.attack / max(apart(x, y, enemy.x, enemy.y) / HUNTING_RANGE, 1.0)
    risk = model.unsaved * (waylaid + SINGLED_OUT / len(own))
    return rounds, (model.survives * exp(-risk * threat)) ** rounds if rounds <= rounds_left else 0.0


@kernel
def chance(own: Rows, enemies: Rows, running: Floats, score: Score) -> float:
    """The chance of winning if some models run and the rest fight to the end."""
    fighting, runners = np.empty(len(own), np.bool_), 0
    arrivals = np.zeros(len(own) + 1)  # the chance that exactly n runs succeed
    arrivals[0] = 1.0
    for model, success in enumerate(running):
        fighting[model] = success == FIGHTS
        if success != FIGHTS:
            runners += 1
            for n in range(runners, -1, -1):
                arrivals[n] = arrivals[n] * (1 - success) + (arrivals[n - 1] if n else 0.0) * success
    ours, staying, carriers = band(own, fighting), np.empty(len(enemies), np.bool_), 0
    for enemy in enemies:
        carriers += enemy.carries
    total, (scored, against, survivor_always_wins) = 0.0, score
    for escape in range(2 if carriers else 1):
        likelihood = CARRIERS_ESCAPE if escape else 1 - CARRIERS_ESCAPE * (carriers > 0)
        for n, enemy in enumerate(enemies):
            staying[n] = not (escape and enemy.carries)
        ending = fight(ours, band(enemies, staying))
        for n in range(runners + 1):
            relics = (min(scored + n, RELICS_TO_WIN), against + escape * carriers)
            total += likelihood * arrivals[n] * chance_to_win(ending, survivor_always_wins, *relics)
    return total


@leaf
def _site(sites: Floats, n: int) -> Site:
    return sites[n, 0], sites[n, 1], sites[n, 2], sites[n, 3]


@kernel
def _fetches(
    own: Rows, enemies: Rows, sites: Floats, above: float, hazards: Hazards
) -> list[tuple[int, int, float, float]]:
    """The model, site, rounds and success of each free model's runs that are likelier than `above`.

    The likeliest comes first.
    """
    found = [(0, 0, 0.0, 0.0)][:0]  # tells numba the type
    for model in range(len(own)):
        for n in range(0 if own[model].carries else len(sites)):
            rounds, success = run(own, enemies, model, _site(sites, n), hazards)
            if success > above:
                rank = len(found)
                while rank and found[rank - 1][3] < success:
                    rank -= 1
                found.insert(rank, (model, n, rounds, success))
    return found


@leaf
def _gain(with_runs: float, as_it_stands: float, rounds: float, margin: float) -> float:
    """What runs add to the chance of winning, less the doubt of them."""
    return with_runs - as_it_stands - (margin + MARGIN_PER_ROUND * rounds) * openness(as_it_stands)


@kernel
def site_for(
    runner: int,
    own: Rows,
    enemies: Rows,
    sites: Floats,
    under_way: Floats,
    score: Score,
    hazards: Hazards,
    margin: float,
) -> int:
    """Where a model should go for a relic, if it is one of the best team to send."""
    as_it_stands, likeliest = chance(own, enemies, under_way, score), FIGHTS
    # Most models have no run worth weighing, and then their friends' runs need not be found.
    for n in range(0 if as_it_stands >= SURE or own[runner].carries else len(sites)):
        likeliest = max(likeliest, run(own, enemies, runner, _site(sites, n), hazards)[1])
    if likeliest <= LONG_SHOT * as_it_stands:
        return NO_SITE
    fetches = _fetches(own, enemies, sites, LONG_SHOT * as_it_stands, hazards)
    running, most, best = under_way.copy(), 0.0, NO_SITE

    tried = np.zeros(len(own), np.bool_)  # each model alone on its best run
    for model, site, rounds, success in fetches:
        if not tried[model]:
            tried[model], running[model] = True, success
            gain = _gain(chance(own, enemies, running, score), as_it_stands, rounds, margin)
            running[model] = FIGHTS
            if gain > most:
                most, best = gain, site if model == runner else NO_SITE

    wanted = RELICS_TO_WIN - score[0]  # then the best two and three on different relics
    for success in under_way:
        wanted -= success != FIGHTS
    taken: list[int] = []
    spent, own_site = 0.0, NO_SITE
    for model, site, rounds, success in fetches:
        if len(taken) < wanted and running[model] == FIGHTS and site not in taken:
            taken.append(site)
            running[model], spent, own_site = success, spent + rounds, site if model == runner else own_site
            gain = _gain(chance(own, enemies, running, score), as_it_stands, spent, margin)
            if len(taken) > 1 and gain > most:
                most, best = gain, own_site
    return best
