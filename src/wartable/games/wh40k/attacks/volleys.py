"""Selecting weapons and targets (04.01, 04.02), for shooting and for melee alike."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from msgspec.structs import replace

from wartable.engine.assigning import Assigning
from wartable.engine.decisions import Bin, Option
from wartable.engine.flow import Flow, Offer, ask
from wartable.engine.scene import Mark
from wartable.games.wh40k.abilities.announcing import announce
from wartable.games.wh40k.abilities.moments import Attacked, Targeted
from wartable.games.wh40k.attacks.defences import Defence, toughness_of
from wartable.games.wh40k.attacks.estimates import HAZARD_COST, mean_wounds
from wartable.games.wh40k.attacks.numbers import abilities_of
from wartable.games.wh40k.attacks.sequence import Shot, resolve
from wartable.games.wh40k.attacks.situations import defence
from wartable.games.wh40k.deaths import bury
from wartable.games.wh40k.keywords import Keywords, is_big
from wartable.games.wh40k.moves import middle
from wartable.games.wh40k.odds.exact import Outcome, Pool, outcome
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.sight import sees
from wartable.games.wh40k.state import Unit

HOLD = "hold"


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


def best_together(play: Play, shots: Iterable[Shot], taken: Sequence[Shot] = ()) -> list[Shot]:
    """For each model, the best of these that it may use together, and with those already `taken`."""
    by_model: dict[str, dict[tuple[str, int], list[Shot]]] = {}
    for shot in shots:
        if goes_with(play, shot, taken):
            by_model.setdefault(shot.model.id, {}).setdefault(
                ((shot.lender or shot.model).id, shot.weapon), []
            ).append(shot)
    chosen = []
    for weapons in by_model.values():
        best = [
            max(some, key=lambda shot: harm_of(play, shot)) if len(some) > 1 else some[0]
            for some in weapons.values()
        ]
        if len(best) > 1:
            sets = [
                [one, *(other for other in best if other is not one and _compatible(play, one, other))]
                for one in best
            ]
            sets = [[shot for n, shot in enumerate(some) if goes_with(play, shot, some[:n])] for some in sets]
            best = (
                max(sets, key=lambda some: sum(harm_of(play, shot) for shot in some))
                if len(sets[0]) < len(best)
                else best
            )
        chosen += best
    return chosen


def goes_with(play: Play, shot: Shot, taken: Iterable[Shot]) -> bool:
    return all(_compatible(play, shot, other) for other in taken if other.model is shot.model)


def _compatible(play: Play, one: Shot, other: Shot) -> bool:
    """Whether one model may make both attacks (24.07, 24.11)."""
    if one.lender is other.lender and (one.weapon == other.weapon or one.lender):
        return False
    if one.profile.is_melee:
        return has(play, one, "extra-attacks") or has(play, other, "extra-attacks")
    return is_big(play.miniature(one.model).keywords) or has(play, one, "close-quarters") == has(
        play, other, "close-quarters"
    )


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
        self.play, self.unit, self.target, self.possible, self.label, self.rule = (
            play,
            unit,
            target,
            shots,
            label,
            rule,
        )

    @cached_property
    def shots(self) -> list[Shot]:
        return best_together(self.play, self.possible)

    @cached_property
    def odds(self) -> tuple[Outcome, int]:
        return odds_of(self.play, self.shots, self.target)

    def describe(self) -> Option:
        play, (found, wounds) = self.play, self.odds
        names = Counter(shot.title(play) for shot in self.shots)
        weapons = ", ".join(f"{n} × {name}" if n > 1 else name for name, n in names.items())
        is_one = len(play.living(self.target)) == 1
        mean = f"{found.mean_wounds_lost:.1f} wounds" if is_one else f"{found.mean_slain:.1f} slain"
        is_hazardous = any(
            "hazardous" in abilities_of(s.profile, s.situation(play), play.keywords(s.target))
            for s in self.shots
        )
        return Option(
            self.id,
            self.label,
            self.rule,
            target=self.target.id,
            chance=found.mean_wounds_lost / wounds,
            chance_of="of its wounds",
            detail=f"{mean} on average, and {found.wiped:.0%} to destroy it. {weapons}.",
            warning="HAZARDOUS" * is_hazardous,
            icon="melee" if self.shots[0].profile.is_melee else "shoot",
            marks=(Mark("sight", (middle(play, self.unit), middle(play, self.target))),),
        )


def by_hand(play: Play, unit: Unit, possible: list[Shot], taken: Sequence[Shot] = ()) -> Flow[list[Shot]]:
    """Shares out each kind of weapon in turn. In melee, a model that is given none uses its best."""
    chosen = list(taken)
    for title in dict.fromkeys(shot.title(play) for shot in possible):
        open_now = [s for s in possible if s.title(play) == title and goes_with(play, s, chosen)]
        weapons: dict[tuple[str, int], list[Shot]] = {}
        for shot in open_now:
            weapons.setdefault(((shot.lender or shot.model).id, shot.weapon), []).append(shot)
        if not weapons:
            continue
        most = Counter(shot.target.id for shot in open_now)
        usual = Counter(
            max(some, key=lambda shot: harm_of(play, shot)).target.id for some in weapons.values()
        )
        bins = [Bin(id, play.unit(id).name, 0, n, usual[id]) for id, n in most.items()]
        offers = [
            Assigning(
                "assign",
                f"Targets for {title}",
                "select-targets",
                (*bins, Bin(HOLD, "Not used", 0, len(weapons), 0)),
            )
        ]
        prompt = f"What does each {title} attack?"
        _, answer = yield from ask(unit.seat, "select-targets", prompt.__str__, offers.copy, piece=unit.id)
        wanted = Counter(dict(answer.shares))
        for some in sorted(weapons.values(), key=len):  # those with fewest targets go first
            shot_for = next((s for s in some if wanted[s.target.id] > 0 and goes_with(play, s, chosen)), None)
            if shot_for:
                wanted[shot_for.target.id] -= 1
                chosen.append(shot_for)
    return chosen


def make_attacks(play: Play, unit: Unit, shots: Sequence[Shot]) -> Flow[None]:
    melee, targets = (
        shots[0].profile.is_melee,
        tuple({shot.target.id: shot.target for shot in shots}.values()),
    )
    play.cited += ("select-weapons", "select-targets")
    yield from announce(play, Targeted(unit, targets, melee))
    harms = yield from resolve(play, unit, shots, lambda model, other: melee or sees(play, model, other))
    if not melee:
        unit.last_shot = play.state.turn
        play.changed()
    yield from bury(play)
    yield from announce(play, Attacked(unit, targets, melee, tuple(harms)))
