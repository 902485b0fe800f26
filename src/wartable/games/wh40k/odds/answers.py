"""Answers an odds query."""

from collections.abc import Sequence
from typing import Final

from msgspec import field
from msgspec.structs import asdict, replace

from wartable.engine.errors import InputError, at
from wartable.engine.files import Document
from wartable.engine.game import Odds
from wartable.engine.names import find, fold, unknown
from wartable.engine.schema import convert_file
from wartable.games.wh40k.attacks.defences import Defence
from wartable.games.wh40k.attacks.numbers import attack_of, gathering_of
from wartable.games.wh40k.keywords import Keywords, keywords
from wartable.games.wh40k.odds import queries
from wartable.games.wh40k.odds.exact import Pool, Stages, outcome
from wartable.games.wh40k.odds.parties import party_of
from wartable.games.wh40k.odds.queries import AttackerQuery, Query, TargetQuery
from wartable.games.wh40k.odds.sides import Attacker, Defender, all_pools

SURELY_QUICK: Final = 20  # attacks
MOST_WORK: Final = 4e9  # a few seconds


class AttackOdds(Odds, frozen=True):
    slain: list[float]
    mean_slain: float
    wiped: float
    leader_slain: float | None
    mean_damage_wasted: float
    stages: dict[str, float]
    mean_hazard_wounds: float = 0.0
    applied: list[str] = field(default_factory=list)
    not_applied: list[str] = field(default_factory=list)
    toggles: dict[str, list[str]] = field(default_factory=dict)


def odds(document: Document) -> AttackOdds:
    query = convert_file(document, Query)
    with at(document.source):
        with at("situation"):
            situation = queries.situation_of(query.situation)
        with at("target"):
            defender = _defender(query.target)
        typed, chosen = [], query.situation
        for n, weapon in enumerate(query.weapons, 1):
            with at(f"weapons #{n}"):
                profile = queries.profile_of(weapon)
            typed.append(Pool(profile, weapon.count, situation, chosen.lethal_hits, chosen.precision))
        if query.attacker or defender.party or query.target.active or not typed or _is_hazardous(typed):
            return _with_rules(query, typed, defender)
        with at("target"):
            models = queries.changed(defender.typed, situation.changes)
        return _answer(typed, models)


def _is_hazardous(pools: Sequence[Pool]) -> bool:
    return any(pool.holds("hazardous") for pool in pools)


def _with_rules(query: Query, typed: Sequence[Pool], defender: Defender) -> AttackOdds:
    from wartable.games.wh40k.odds.contests import Contest  # plain numbers need not wait for the factions

    attackers = (
        [Attacker("", 0, given={f"Weapon {n}": pool for n, pool in enumerate(typed, 1)})] if typed else []
    )
    if query.attacker:
        with at("attacker"):
            attackers.append(_attacker(query.attacker))
    active = {"attacker": query.attacker.active if query.attacker else (), "target": query.target.active}
    with at("target"):
        contest = Contest(attackers, [defender], query.situation, list(active.values()))
    volleys = {each: list(contest.pools(each, defender).values()) for each in attackers}
    if not any(volleys.values()):
        raise InputError('It needs "weapons", or an "attacker" that has some.')
    toggles = {}
    for (side, names), offered in zip(active.items(), contest.switches.offered, strict=True):
        toggles[side] = [switch.name for switch in offered.values()]
        if idle := next((name for name in names if fold(name) not in offered), None):
            with at(side):
                raise InputError(unknown(idle, toggles[side], "toggle for this attack called"))
    left_out = (*contest.manual().items(), *contest.uncounted().items())
    return replace(
        _answer([pool for pools in volleys.values() for pool in pools], contest.models[defender]),
        mean_hazard_wounds=sum(contest.hazard(each, pools) for each, pools in volleys.items()),
        applied=list(contest.applied().values()),
        not_applied=[f"{owner}: {name}" for owner, names in left_out for name in names],
        toggles=toggles,
    )


def _answer(volley: Sequence[Pool], models: Sequence[Defence]) -> AttackOdds:
    check_size([volley], models)
    found = outcome(models, [volley])
    stages = {key: sum(getattr(each, key) for each in found.stages) for key in asdict(Stages())}
    return AttackOdds(
        wounds_lost=found.wounds_lost.tolist(),
        mean_wounds_lost=found.mean_wounds_lost,
        slain=found.slain.tolist(),
        mean_slain=found.mean_slain,
        wiped=found.wiped,
        leader_slain=found.target.character_slain(found.state),
        mean_damage_wasted=stages.pop("wasted"),
        stages=stages,
    )


def _defender(query: TargetQuery) -> Defender:
    if bool(query.unit) == bool(query.models):
        raise InputError('Give either "models" or a "unit".')
    if query.models:
        return Defender("", 0, typed=queries.defences_of(query))
    party, given = party_of(query), keywords(query.keywords)
    recruits = tuple(
        replace(each, models=tuple(replace(model, keywords=model.keywords | given) for model in each.models))
        for each in party.recruits
    )
    return Defender(party.name, party.points, replace(party, recruits=recruits))


def _attacker(query: AttackerQuery) -> Attacker:
    party = party_of(query)
    known = all_pools(party, None)
    names = {name: name for name in known}
    picked = (find(name, names, f"{party.name} weapon") for name in query.weapons)
    melee = query.melee or not all_pools(party, False)
    return Attacker(party.name, party.points, party, melee, {name: known[name] for name in picked} or None)


def check_size(volleys: Sequence[Sequence[Pool]], models: Sequence[Defence], times: int = 1) -> None:
    """`times` is about how often they will be worked out."""
    held = frozenset().union(*(model.keywords for model in models))
    attacks, work = 0, 0.0
    for pool in (pool for volley in volleys for pool in volley):
        dice = gathering_of(pool.profile, pool.situation, held, len(models))
        most = pool.count * (dice.after(dice.attacks.most) + sum(extra.most for _, extra in dice.extra))
        if (attacks := attacks + most) > queries.MOST_ATTACKS:
            raise InputError(
                f"The weapons could make more than the limit of {queries.MOST_ATTACKS:,} attacks."
            )
        if most > SURELY_QUICK:
            work += _work(pool, most, models, held)
    if work * times > MOST_WORK:
        raise InputError("That is too much to work out exactly. Use fewer attacks, or a smaller target.")


def _work(pool: Pool, attacks: int, models: Sequence[Defence], held: Keywords) -> float:
    """About how many sums the kernels will do."""
    attack = attack_of(pool.profile, pool.situation, held)
    spread = 1 + (attack.sustained.most if attack.sustained else 0)
    hits = attacks * (
        1 + (attack.sustained.mean * (7 - attack.hit.critical) / 6 if attack.sustained and attack.hit else 0)
    )
    heroes = sum(model.wounds for model in models if model.character) * attack.precision
    states = (sum(model.wounds for model in models) - heroes + 1) * (heroes + 1)
    saves = len({attack.save_needs(model) for model in models})
    table = attacks * hits * spread * (hits * spread / 4 if attack.devastating else 1)
    return table + states * hits * (attack.damage.most + (hits * (saves - 1)))
