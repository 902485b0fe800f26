"""Answers an odds query."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from msgspec import Struct
from msgspec.structs import asdict, replace

from wartable.engine.errors import InputError, at
from wartable.engine.files import Document
from wartable.engine.game import Odds
from wartable.engine.names import fold, quote, unknown
from wartable.engine.schema import convert
from wartable.games.wh40k.armies import naming
from wartable.games.wh40k.armies.lists import ArmyFile, Entry
from wartable.games.wh40k.armies.pricing import Prices
from wartable.games.wh40k.armies.recruiting import recruit_of
from wartable.games.wh40k.armies.rosters import Roster
from wartable.games.wh40k.attacks.changes import Situation
from wartable.games.wh40k.attacks.defences import Defence
from wartable.games.wh40k.attacks.numbers import attack_of, gathering_of
from wartable.games.wh40k.catalogue import faction_titles
from wartable.games.wh40k.catalogue.datasheets import datasheet
from wartable.games.wh40k.catalogue.source import grouped
from wartable.games.wh40k.keywords import Keywords
from wartable.games.wh40k.odds import queries
from wartable.games.wh40k.odds.exact import Outcome, Pool, Stages, outcome
from wartable.games.wh40k.odds.queries import AttackerQuery, Query, SituationQuery, TargetQuery, UnitQuery
from wartable.games.wh40k.odds.sides import Party, named_pools
from wartable.games.wh40k.profiles import WeaponProfile

SURELY_QUICK: Final = 20  # attacks
MOST_WORK: Final = 4e9  # a few seconds


class AttackOdds(Odds, frozen=True):
    slain: list[float]
    mean_slain: float
    wiped: float
    leader_slain: float | None
    mean_damage_wasted: float
    stages: dict[str, float]
    not_applied: list[str]


class Victim(Struct, frozen=True):
    """A target, with the situation's changes to it applied."""

    name: str
    models: list[Defence]
    party: Party | None = None


def odds(document: Document) -> AttackOdds:
    query = convert(document.data, Query, document.source)
    with at(document.source):
        with at("situation"):
            situation = queries.situation_of(query.situation)
        with at("target"):
            victim = victim_of(query.target, situation)
        situation, pools, party = against(victim, situation), [], None
        for n, weapon in enumerate(query.weapons, 1):
            with at(f"weapons #{n}"):
                pools.append(Pool(queries.profile_of(weapon), weapon.count, situation))
        if query.attacker:
            with at("attacker"):
                party = party_of(query.attacker)
                pools += pools_of(party, query.attacker, situation, victim).values()
        if not pools:
            raise InputError('It needs "weapons", or an "attacker" that has some.')
        volley = as_chosen(pools, query.situation)
        check_size([volley], victim.models)
    return summary(outcome(victim.models, [volley]), not_applied(volley, party, victim.party))


def summary(found: Outcome, left_out: list[str]) -> AttackOdds:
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
        not_applied=left_out,
    )


def not_applied(pools: Sequence[Pool], *parties: Party | None) -> list[str]:
    rules = (name for party in parties if party for name in party.not_applied())
    return list(dict.fromkeys((*rules, *(name for pool in pools for name in pool.profile.manual))))


def as_chosen(pools: Sequence[Pool], query: SituationQuery) -> list[Pool]:
    return [replace(pool, lethal=query.lethal_hits, precise=query.precision) for pool in pools]


def against(victim: Victim, situation: Situation) -> Situation:
    return Situation(situation.facts, situation.changes + victim.party.cover()) if victim.party else situation


def victim_of(query: TargetQuery, situation: Situation) -> Victim:
    if bool(query.unit) == bool(query.models):
        raise InputError('Give either "models" or a "unit".')
    if query.unit:
        return real_victim(party_of(query), situation, query.keywords)
    return Victim("The target", _changed(queries.defences_of(query.models), situation, query.keywords))


def real_victim(party: Party, situation: Situation, keywords: Sequence[str] = ()) -> Victim:
    return Victim(party.name, _changed(party.defences(), situation, keywords), party)


def _changed(models: list[Defence], situation: Situation, keywords: Sequence[str]) -> list[Defence]:
    if len(models) > queries.MOST_MODELS or sum(model.wounds for model in models) > queries.MOST_WOUNDS:
        raise InputError(
            f"The limit is {queries.MOST_MODELS} models, with {queries.MOST_WOUNDS} wounds in all."
        )
    kinds = {model: model.changed(situation.changes) for model in dict.fromkeys(models)}
    return queries.with_keywords([kinds[model] for model in models], keywords)


def party_of(query: UnitQuery) -> Party:
    entries = (Entry(query.unit, count=query.count, models=query.loadout), *map(Entry, query.leaders))
    roster = Roster(ArmyFile(faction=query.faction or _faction_of(query), units=entries), Prices(), "unit")
    if problem := next((message for unit in roster.units for message in unit.unknown), None):
        raise InputError(problem)
    return Party(tuple(map(recruit_of, roster.units)))


def _faction_of(query: UnitQuery) -> str:
    units = [unit for some in grouped("units", "faction_id").values() for unit in some]
    owners = [
        {u["faction_id"] for u in units if naming.key(u["name"]) == naming.key(name)}
        for name in (query.unit, *query.leaders)
    ]
    if not owners[0]:
        raise InputError(unknown(query.unit, {unit["name"] for unit in units}, "unit"))
    shared = owners[0].intersection(*filter(None, owners[1:])) or owners[0]
    names = sorted(faction_titles()[id] for id in shared)
    if len(names) > 1:
        raise InputError(f'{quote(query.unit)} needs a "faction". Choose from: {", ".join(names)}.')
    return names[0]


def all_pools(party: Party, melee: bool | None, situation: Situation) -> dict[str, Pool]:
    """Every profile that the unit has, with all the weapons that have it."""
    profiles = Counter[tuple[str, WeaponProfile]](
        (weapon.titled(profile), profile)
        for model in party.models
        for weapon in model.weapons
        for profile in weapon.profiles
        if melee in (None, profile.is_melee)
    )
    return named_pools(profiles, situation)


def other_pools(party: Party, melee: bool) -> dict[str, Pool]:
    """One of each weapon that its datasheets allow, and that it does not carry."""
    carried = all_pools(party, melee, Situation())
    kinds = (
        kind for recruit in party.recruits for kind in datasheet(recruit.faction, recruit.datasheet).kinds
    )
    profiles = (
        (w.titled(p), p)
        for kind in kinds
        for w in kind.weapons.values()
        for p in w.profiles
        if p.is_melee == melee
    )
    return {name: Pool(profile, 1) for name, profile in profiles if name not in carried}


def pools_of(party: Party, query: AttackerQuery, situation: Situation, victim: Victim) -> dict[str, Pool]:
    if not query.weapons:
        can_shoot = any(
            not profile.is_melee for m in party.models for w in m.weapons for profile in w.profiles
        )
        return party.pools(query.melee or not can_shoot, situation, victim.models)
    known = all_pools(party, None, situation)
    folded = {fold(name): name for name in known}
    if stranger := next((name for name in query.weapons if fold(name) not in folded), None):
        raise InputError(unknown(stranger, known, f"{party.name} weapon"))
    return {name: known[name] for name in (folded[fold(name)] for name in query.weapons)}


def check_size(volleys: Sequence[Sequence[Pool]], models: Sequence[Defence], times: int = 1) -> None:
    """`times` is about how often they will be worked out."""
    keywords = frozenset().union(*(model.keywords for model in models))
    attacks, work = 0, 0.0
    for pool in (pool for volley in volleys for pool in volley):
        dice = gathering_of(pool.profile, pool.situation, keywords, len(models))
        most = pool.count * (dice.after(dice.attacks.most) + sum(extra.most for _, extra in dice.extra))
        if (attacks := attacks + most) > queries.MOST_ATTACKS:
            raise InputError(
                f"The weapons could make more than the limit of {queries.MOST_ATTACKS:,} attacks."
            )
        if most > SURELY_QUICK:
            work += _work(pool, most, models, keywords)
    if work * times > MOST_WORK:
        raise InputError("That is too much to work out exactly. Use fewer attacks, or a smaller target.")


def _work(pool: Pool, attacks: int, models: Sequence[Defence], keywords: Keywords) -> float:
    """About how many sums the kernels will do."""
    attack = attack_of(pool.profile, pool.situation, keywords)
    spread = 1 + (attack.sustained.most if attack.sustained else 0)
    hits = attacks * (
        1 + (attack.sustained.mean * (7 - attack.hit.critical) / 6 if attack.sustained and attack.hit else 0)
    )
    heroes = sum(model.wounds for model in models if model.character) * attack.precision
    states = (sum(model.wounds for model in models) - heroes + 1) * (heroes + 1)
    saves = len({attack.save_needs(model) for model in models})
    table = attacks * hits * spread * (hits * spread / 4 if attack.devastating else 1)
    return table + states * hits * (attack.damage.most + (hits * (saves - 1)))
