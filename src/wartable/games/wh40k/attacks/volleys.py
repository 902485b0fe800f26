"""Selecting weapons and targets (04.01, 04.02), for shooting and for melee alike."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from itertools import combinations
from typing import Final

from msgspec.structs import replace

from wartable.engine.assigning import Assigning
from wartable.engine.decisions import Bin, Option
from wartable.engine.flow import Flow, Offer, ask
from wartable.engine.scene import Mark
from wartable.games.wh40k.abilities.announcing import announce
from wartable.games.wh40k.abilities.holding import number
from wartable.games.wh40k.abilities.moments import Attacked, Targeted
from wartable.games.wh40k.attacks.defences import Defence, toughness_of
from wartable.games.wh40k.attacks.estimates import HAZARD_COST, mean_wounds
from wartable.games.wh40k.attacks.numbers import abilities_of
from wartable.games.wh40k.attacks.sequence import Shot, resolve, weapons_of
from wartable.games.wh40k.attacks.situations import defence
from wartable.games.wh40k.deaths import bury
from wartable.games.wh40k.keywords import Keywords, is_big
from wartable.games.wh40k.moves import middle
from wartable.games.wh40k.odds.exact import Outcome, Pool, outcome
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.sight import sees
from wartable.games.wh40k.state import Unit

HOLD: Final = "hold"
COSTLY: Final = {"hazardous": "HAZARDOUS", "one-shot": "ONE SHOT"}
Review = Callable[[list[Shot]], Flow[list[Shot]] | list[Shot]]


def has(play: Play, shot: Shot, rule: str) -> bool:
    """Whether a weapon has an ability for this attack, printed or granted."""
    now = shot.situation(play)
    return shot.profile.has(rule) or any(c.ability and c.ability.rule == rule for c in now.changes)


def _face(play: Play, target: Unit) -> tuple[Defence, int, Keywords, int]:
    def work_out() -> tuple[Defence, int, Keywords, int]:
        models = [defence(play, model) for model in play.living(target) or play.models(target)]
        first = next((model for model in reversed(models) if not model.character), models[0])
        return first, toughness_of(models), play.keywords(target), len(models)

    return play.cached(("face", target.id, len(play.living(target))), work_out)


def harm_of(play: Play, shot: Shot) -> float:
    """A quick mean of the wounds that it takes."""
    return mean_wounds(
        shot.profile, shot.situation(play), *_face(play, shot.target)
    ) - HAZARD_COST * shot.profile.has("hazardous")


def _by_weapon(shots: Iterable[Shot]) -> list[list[Shot]]:
    found: dict[tuple[str, int], list[Shot]] = {}
    for shot in shots:
        found.setdefault(shot.source, []).append(shot)
    return list(found.values())


def _best(play: Play, shots: list[Shot]) -> Shot:
    return max(shots, key=partial(harm_of, play)) if len(shots) > 1 else shots[0]


def best_together(play: Play, shots: Iterable[Shot], taken: Sequence[Shot] = ()) -> list[Shot]:
    """For each model, the best of these that it may use together, and with those already `taken`."""
    by_model: dict[str, list[Shot]] = {}
    for some in _by_weapon(shot for shot in shots if goes_with(play, shot, taken)):
        by_model.setdefault(some[0].model.id, []).append(_best(play, some))
    return [shot for own in by_model.values() for shot in _best_set(play, own, taken)]


def _best_set(play: Play, shots: list[Shot], taken: Sequence[Shot]) -> list[Shot]:
    """Of one model's weapons."""
    if all(not shot.lender for shot in shots) and all(
        _compatible(play, *pair) for pair in combinations(shots, 2)
    ):
        return shots
    harms = {shot: harm_of(play, shot) for shot in shots}
    ranked = sorted(shots, key=harms.__getitem__, reverse=True)

    def led_by(first: Shot) -> list[Shot]:
        found = [first]
        for shot in ranked:
            if goes_with(play, shot, (*taken, *found)):
                found.append(shot)
        return found

    best = max(map(led_by, ranked), key=lambda some: sum(map(harms.__getitem__, some)))
    return [shot for shot in shots if shot in best]


def goes_with(play: Play, shot: Shot, taken: Iterable[Shot]) -> bool:
    own = [other for other in taken if other.model is shot.model]
    if shot.lender and sum(bool(other.lender) for other in own) >= number(play, shot.model, "firing-deck"):
        return False
    return all(_compatible(play, shot, other) for other in own)


def _compatible(play: Play, one: Shot, other: Shot) -> bool:
    """Whether one model may make both attacks (24.07, 24.11)."""
    if one.lender is other.lender and (one.weapon == other.weapon or one.lender):
        return False
    if one.profile.is_melee:
        return has(play, one, "extra-attacks") or has(play, other, "extra-attacks")
    if is_big(play.miniature(one.model).keywords):
        return True
    return has(play, one, "close-quarters") == has(play, other, "close-quarters")


def odds_of(play: Play, shots: Sequence[Shot], target: Unit) -> tuple[Outcome, int]:
    """The exact odds, and the wounds that the target has left.

    A hurt model counts as one with that many wounds.
    """
    living = sorted(
        play.living(target), key=lambda m: (not play.is_hurt(m), not play.is_bodyguard(m), -m.number)
    )
    models = [
        replace(defence(play, m), wounds=m.wounds) if play.is_hurt(m) else defence(play, m) for m in living
    ]
    pools = Counter((shot.profile, shot.situation(play)) for shot in shots if shot.target is target)
    found = outcome(models, [[Pool(profile, n, now) for (profile, now), n in pools.items()]])
    return found, sum(model.wounds for model in models)


class Volley(Offer):
    """Everything that can attack one target."""

    group = "attack"

    def __init__(
        self, play: Play, unit: Unit, target: Unit, shots: list[Shot], label: str, rule: str, id: str = ""
    ) -> None:
        self.id = id or f"attack:{target.id}"
        self.play, self.unit, self.target = play, unit, target
        self.possible = shots
        self.label, self.rule = label, rule

    @cached_property
    def shots(self) -> list[Shot]:
        return best_together(self.play, self.possible)

    @cached_property
    def odds(self) -> tuple[Outcome, int]:
        return odds_of(self.play, self.shots, self.target)

    @property
    def warning(self) -> str:
        """Names the abilities that make a weapon costly to use."""
        keywords = self.play.keywords(self.target)
        held = {
            rule for s in self.shots for rule in abilities_of(s.profile, s.situation(self.play), keywords)
        }
        return ", ".join(name for rule, name in COSTLY.items() if rule in held)

    def describe(self) -> Option:
        play = self.play
        found, wounds = self.odds
        weapons = weapons_of(play, self.shots)
        is_one = len(play.living(self.target)) == 1
        mean = f"{found.mean_wounds_lost:.1f} wounds" if is_one else f"{found.mean_slain:.1f} slain"
        return Option(
            self.id,
            self.label,
            self.rule,
            target=self.target.id,
            chance=found.mean_wounds_lost / wounds,
            chance_of="of its wounds",
            detail=f"{mean} on average, and {found.wiped:.0%} to destroy it. {weapons}.",
            warning=self.warning,
            icon="melee" if self.shots[0].profile.is_melee else "shoot",
            marks=(Mark("sight", (middle(play, self.unit), middle(play, self.target))),),
        )


def by_hand(play: Play, unit: Unit, possible: list[Shot], taken: Sequence[Shot] = ()) -> Flow[list[Shot]]:
    """Shares out each kind of weapon in turn."""
    kinds: dict[str, list[Shot]] = {}
    for shot in possible:
        kinds.setdefault(shot.title(play), []).append(shot)
    chosen = list(taken)
    # The usual weapons come first, or accepting a pistol's proposal would put its bearer's rifle aside.
    usual = {shot.title(play) for shot in best_together(play, possible, taken)}
    for title in sorted(kinds, key=lambda title: title not in usual):
        weapons = _by_weapon(shot for shot in kinds.pop(title) if goes_with(play, shot, chosen))
        if weapons := _within_the_deck(play, weapons, chosen):
            later = [shot for shots in kinds.values() for shot in shots]
            chosen += yield from _share_out(play, unit, title, weapons, later)
    return chosen


def _within_the_deck(play: Play, weapons: list[list[Shot]], chosen: list[Shot]) -> list[list[Shot]]:
    """Of weapons that are alike, no more are borrowed than a Firing Deck has room left for."""
    kept: list[list[Shot]] = []
    for some in weapons:
        if not some[0].lender or goes_with(play, some[0], (*chosen, *(each[0] for each in kept))):
            kept.append(some)
    return kept


def _share_out(
    play: Play, unit: Unit, title: str, weapons: list[list[Shot]], later: list[Shot]
) -> Flow[list[Shot]]:
    """Each of `weapons` has a shot for each of its targets. `later` are those yet to be asked about."""
    is_melee = weapons[0][0].profile.is_melee
    if is_melee:  # a model needs only one of a kind, and puts that aside only to use another
        weapons = [
            some for n, some in enumerate(weapons) if goes_with(play, some[0], (w[0] for w in weapons[:n]))
        ]
    spare = [some for some in weapons if not (is_melee and goes_with(play, some[0], later))]
    most = Counter(shot.target.id for some in weapons for shot in some)
    usual = Counter(_best(play, some).target.id for some in weapons)
    least = Counter(some[0].target.id for some in weapons if len(some) == 1 and some not in spare)
    bins = [Bin(id, play.unit(id).name, least[id], n, usual[id]) for id, n in most.items()]
    if spare:
        bins.append(Bin(HOLD, "Use something else" if is_melee else "Hold fire", 0, len(spare), 0))
    offers = [Assigning("assign", f"Targets for {title}", "select-targets", tuple(bins))]
    prompt = f"What does each {title} attack?"
    _, answer = yield from ask(unit.seat, "select-targets", prompt.__str__, offers.copy, piece=unit.id)
    wanted = Counter(dict(answer.shares) if answer.shares else usual)
    chosen: list[Shot] = []
    for some in sorted(weapons, key=lambda some: (some in spare, len(some))):  # those with least choice first
        if shot := next((s for s in some if wanted[s.target.id] > 0 and goes_with(play, s, chosen)), None):
            wanted[shot.target.id] -= 1
            chosen.append(shot)
    return chosen


def _targets(shots: Iterable[Shot]) -> tuple[Unit, ...]:
    return tuple({shot.target.id: shot.target for shot in shots}.values())


def make_attacks(play: Play, unit: Unit, shots: Sequence[Shot], review: Review = list) -> Flow[None]:
    """`review` gives the attacks that stand, once rules have reacted to the choice of targets."""
    melee = shots[0].profile.is_melee
    play.cited += ("select-weapons", "select-targets")
    told: list[Unit] = []
    while fresh := tuple(target for target in _targets(shots) if target not in told):
        told += fresh
        aimed = tuple(shot for shot in shots if shot.target in fresh)
        yield from announce(play, Targeted(unit, fresh, melee, aimed))
        reviewed = review(list(shots))
        shots = reviewed if isinstance(reviewed, list) else (yield from reviewed)
    if not shots:
        return
    strikes = yield from resolve(play, unit, shots, partial(sees, play))
    if not melee:
        unit.last_shot = play.state.turn
    play.changed()
    yield from bury(play)
    yield from announce(play, Attacked(unit, _targets(shots), melee, tuple(strikes)))
