"""Resolving a unit's attacks, pool by pool (04.03, 05)."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec import Struct

from wartable.engine.decisions import PASS
from wartable.engine.events import Cue
from wartable.engine.flow import Choice, Flow, ask
from wartable.engine.names import count
from wartable.games.wh40k.abilities.announcing import announce
from wartable.games.wh40k.abilities.moments import Pending, Wounded
from wartable.games.wh40k.attacks.changes import Situation
from wartable.games.wh40k.attacks.defences import toughness_of
from wartable.games.wh40k.attacks.dice import Throws, roll_check
from wartable.games.wh40k.attacks.numbers import Attack, Gathering, abilities_of, attack_of, gathering_of
from wartable.games.wh40k.attacks.pooling import Hits, Wounds, of_hits, of_wounds
from wartable.games.wh40k.attacks.saves import inflict
from wartable.games.wh40k.attacks.situations import defence, situation
from wartable.games.wh40k.attacks.wounds import Harm, hazard_rolls, wound_worth
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.profiles import WeaponProfile
from wartable.games.wh40k.state import Model, Unit

Sees = Callable[[Model, Model], bool]


class Shot(Struct, frozen=True, eq=False):
    """One weapon of one model, and its target. It may be a melee weapon."""

    model: Model
    weapon: int
    profile: WeaponProfile
    target: Unit
    facts: frozenset[str] = frozenset()
    attacks: int = 0  # its share, where the weapon's attacks are split
    lender: Model | None = None  # the passenger whose weapon it is, for Firing Deck

    @property
    def source(self) -> tuple[str, int]:
        """The weapon, whatever its profile and target."""
        return (self.lender or self.model).id, self.weapon

    @property
    def key(self) -> tuple[tuple[str, int], WeaponProfile, str]:
        return self.source, self.profile, self.target.id

    def name(self, play: Play) -> str:
        return play.weapon(self.lender or self.model, self.weapon).name

    def title(self, play: Play) -> str:
        return play.weapon(self.lender or self.model, self.weapon).titled(self.profile)

    def situation(self, play: Play) -> Situation:
        return situation(play, self.model, self.name(play), self.profile, self.target, self.facts)


class Strike(Struct, frozen=True, eq=False):
    """What came of one pool of attacks."""

    shots: tuple[Shot, ...]
    target: Unit
    hits: int
    harms: tuple[Harm, ...]  # one for each pool of saves

    @property
    def slain(self) -> list[Model]:
        return [model for harm in self.harms for model in harm.slain]


class Blind(Struct, frozen=True):
    """What a weapon cannot reach of its target."""

    uncounted: int = 0  # the models that BLAST leaves out
    spared: frozenset[str] = frozenset()  # those that cannot be the next to be hurt


_NOT_BLIND = Blind()
Pool = list[tuple[Shot, Situation]]


def resolve(
    play: Play, unit: Unit, shots: Sequence[Shot], sees: Sees = lambda one, other: True
) -> Flow[list[Strike]]:
    """Targets are taken in the order of their first shots."""
    targets = {shot.target.id: shot.target for shot in shots}
    crowds = {id: len(play.living(target)) for id, target in targets.items()}
    blind = play.variant.blind_spots(play, unit, shots)
    hazards = _spend(play, shots)
    strikes = []
    for id, target in targets.items():
        left, delegated = [shot for shot in shots if shot.target is target], False
        while left and play.living(target):
            pools = _pools(play, left, target)
            attack = next(iter(pools))
            if len(pools) > 1 and not delegated:
                chosen = yield from _pick_pool(play, unit, target, pools)
                attack, delegated = chosen or attack, not chosen
            pool = pools[attack]
            strikes.append((yield from _attack(play, unit, target, attack, pool, crowds[id], sees, blind)))
            done = {shot for shot, _ in pool}
            left = [shot for shot in left if shot not in done]
    yield from hazard_rolls(play, unit, hazards, "hazardous")
    return strikes


def _spend(play: Play, shots: Sequence[Shot]) -> int:
    """Uses up ONE SHOT weapons, and counts the HAZARDOUS ones."""
    hazards = 0
    for shot in {shot.source: shot for shot in shots}.values():
        now = shot.situation(play)
        held = abilities_of(shot.profile, now, play.keywords(shot.target))
        hazards += "hazardous" in held
        if "one-shot" in held:
            shot.model.spent += (shot.weapon,)
            play.cited.append("one-shot")
    return hazards


def _pools(play: Play, shots: list[Shot], target: Unit) -> dict[Attack, Pool]:
    keywords = play.keywords(target)
    pools: dict[Attack, Pool] = {}
    known: dict[tuple[int, Situation], Attack] = {}
    for shot in shots:
        now = shot.situation(play)
        if not (attack := known.get((id(shot.profile), now))):
            attack = known[id(shot.profile), now] = attack_of(shot.profile, now, keywords)
        pools.setdefault(attack, []).append((shot, now))
    return pools


def weapons_of(play: Play, shots: Iterable[Shot]) -> str:
    names = Counter(shot.title(play) for shot in shots)
    return ", ".join(f"{n} × {name}" if n > 1 else name for name, n in names.items())


def _pick_pool(play: Play, unit: Unit, target: Unit, pools: dict[Attack, Pool]) -> Flow[Attack | None]:
    def offers() -> list[Choice]:
        names = [weapons_of(play, (shot for shot, _ in pool)) for pool in pools.values()]
        usual = Choice(PASS, "In the usual order", "resolve-attacks", "; ".join(names))
        return [
            usual,
            *(Choice(f"pool:{n}", f"{name} next", "resolve-attacks") for n, name in enumerate(names)),
        ]

    taken, _ = yield from ask(
        unit.seat,
        "resolve-attacks",
        lambda: f"Which attacks on {target} come next?",
        offers,
        window="pool-order",
    )
    return None if taken.id == PASS else list(pools)[int(taken.id.removeprefix("pool:"))]


def _attack(
    play: Play,
    unit: Unit,
    target: Unit,
    attack: Attack,
    pool: Pool,
    crowd: int,
    sees: Sees,
    blind: Mapping[Shot, Blind],
) -> Flow[Strike]:
    attacks = yield from _gather(play, unit, target, pool, crowd, blind, _stake(play, target, attack) / 3)
    hits = yield from _roll_to_hit(play, unit, target, attack, attacks)
    shots, harms = tuple(shot for shot, _ in pool), list[Harm]()

    def is_seen(model: Model) -> bool:
        return any(sees(shot.model, model) for shot in shots)

    def save_against(some: Wounds) -> Flow[None]:
        pending = Pending(some.saved)
        if pending.wounds and play.living(target):
            yield from announce(play, Wounded(target, unit, some.attack, shots, pending))
        if (pending.wounds or some.devastating) and play.living(target):
            spared = frozenset.intersection(*(blind.get(shot, _NOT_BLIND).spared for shot in shots))
            saves = inflict(
                play, unit, target, some.attack, pending.wounds, some.devastating, is_seen, spared
            )
            harms.append((yield from saves))

    for each in hits:
        passed, criticals = yield from _roll_to_wound(play, unit, target, each.attack, each.rolled)
        for some in (
            yield from of_wounds(play, unit, each.attack, passed + each.automatic - criticals, criticals)
        ):
            yield from save_against(some)
    return Strike(shots, target, sum(each.rolled + each.automatic for each in hits), tuple(harms))


def _gather(
    play: Play, unit: Unit, target: Unit, pool: Pool, crowd: int, blind: Mapping[Shot, Blind], stake: float
) -> Flow[int]:
    keywords, total = play.keywords(target), sum(shot.attacks for shot, _ in pool)
    alike = Counter(
        (shot.profile, now, blind.get(shot, _NOT_BLIND).uncounted) for shot, now in pool if not shot.attacks
    )
    gatherings = Counter[Gathering]()
    for (profile, now, uncounted), weapons in alike.items():
        gatherings[gathering_of(profile, now, keywords, crowd - uncounted)] += weapons
    dice = Throws(play, unit, "random-values", f"{unit} rolls for its number of attacks", stake=stake)
    for gathering, weapons in gatherings.items():
        dice.reroll, dice.kind = gathering.reroll, "attacks"
        total += sum(map(gathering.after, (yield from dice.values(gathering.attacks, weapons))))
        dice.reroll, dice.kind = "none", None
        for rule, extra in gathering.extra:
            total += sum((yield from dice.values(extra, weapons)))
            play.cited.append(rule)
        play.cited += (change.rule for change in gathering.changes)
    first = pool[0][0]
    aim = play.living(target)[0]
    cue = Cue("strike" if first.profile.is_melee else "shot", unit.id, (first.model.body.at, aim.body.at))
    names = weapons_of(play, (shot for shot, _ in pool)) if play.narrator else ""
    play.report(
        "resolve-attacks",
        "{} makes {} on {}: {}.",
        unit,
        count(total, "attack"),
        target,
        names,
        seat=unit.seat,
        dice=tuple(dice.shown),
        cue=cue,
    )
    return total


def _roll_to_hit(play: Play, unit: Unit, target: Unit, attack: Attack, attacks: int) -> Flow[list[Hits]]:
    if not (check := attack.hit):
        play.report("torrent", "They all hit.", seat=unit.seat)
        return [Hits(attack, attacks)]
    prize = "SUSTAINED HITS" if attack.sustained else "LETHAL HITS" if attack.lethal else ""
    prize = prize or ("critical hits" if attack.on_critical_hit else "")
    rolled = yield from roll_check(
        play, unit, "hit-rolls", f"{unit} rolls to hit {target}", attacks, check, prize
    )
    stake = _stake(play, target, attack) * (7 - check.needs) / 12
    yield from rolled.offer_reroll(
        play, "hit", rolled.fresh(lambda face: face < check.needs and not check.final), stake
    )
    hits, criticals = (sum(face >= least for face in rolled.faces) for least in (check.needs, check.critical))
    working = check.working("hit-rolls", f"{'WS' if attack.melee else 'BS'} {check.base}+")
    play.report(
        "hit-rolls",
        "{}.",
        count(hits, "hit"),
        seat=unit.seat,
        dice=rolled.shown(check.needs),
        working=working,
    )
    if criticals and attack.sustained:
        dice = Throws(play, unit, "sustained-hits", f"{unit} rolls for SUSTAINED HITS")
        extra = sum((yield from dice.values(attack.sustained, criticals)))
        play.report(
            "sustained-hits",
            "SUSTAINED HITS adds {}.",
            count(extra, "hit"),
            seat=unit.seat,
            dice=tuple(dice.shown),
        )
        hits += extra
    is_lethal = bool(criticals and attack.lethal) and (yield from _takes_lethal(unit, attack))
    if is_lethal:
        play.report(
            "lethal-hits", "LETHAL HITS makes {} with no roll.", count(criticals, "wound"), seat=unit.seat
        )
    return (yield from of_hits(play, unit, attack, hits - criticals, criticals, is_lethal))


def _stake(play: Play, target: Unit, attack: Attack) -> float:
    """About what one more wound is worth."""
    first = play.living(target)[0]
    unsaved = (attack.save_needs(defence(play, first)) - 1) / 6
    return min(attack.damage.mean, first.wounds) * wound_worth(play, first) * unsaved


def _takes_lethal(unit: Unit, attack: Attack) -> Flow[bool]:
    """Only the chance of a critical wound could make a roll better than a certain wound."""
    if not (attack.devastating or attack.on_critical_wound):
        return True
    offers = (
        Choice(PASS, "Wound automatically", "lethal-hits"),
        Choice("roll", "Roll to wound", "lethal-hits", "For a chance of a critical wound"),
    )
    taken, _ = yield from ask(
        unit.seat, "lethal-hits", lambda: "Use LETHAL HITS?", lambda: offers, window="lethal-hits"
    )
    return taken.id == PASS


def _roll_to_wound(play: Play, unit: Unit, target: Unit, attack: Attack, hits: int) -> Flow[tuple[int, int]]:
    """The wounds, and how many of them are critical."""
    if not (hits and play.living(target)):
        return 0, 0
    toughness = toughness_of(defence(play, model) for model in play.living(target))
    check = attack.wound(toughness)
    prize = (
        "DEVASTATING WOUNDS" if attack.devastating else "critical wounds" if attack.on_critical_wound else ""
    )
    rolled = yield from roll_check(
        play, unit, "wound-rolls", f"{unit} rolls to wound {target}", hits, check, prize
    )
    stake = _stake(play, target, attack) * (7 - check.needs) / 6
    yield from rolled.offer_reroll(play, "wound", rolled.fresh(lambda face: face < check.needs), stake)
    wounds, criticals = (
        sum(face >= least for face in rolled.faces) for least in (check.needs, check.critical)
    )
    working = check.working("wound-rolls", f"S {attack.strength} against T {toughness}: {check.base}+")
    play.report(
        "wound-rolls",
        "{}.",
        count(wounds, "wound"),
        seat=unit.seat,
        dice=rolled.shown(check.needs),
        working=working,
    )
    if criticals and attack.devastating:
        play.report("devastating-wounds", "{} of them will allow no save.", criticals, seat=unit.seat)
    return wounds, criticals
