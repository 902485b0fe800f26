"""The Shooting phase (10), and snap shooting (15.09)."""

from collections.abc import Iterator
from functools import partial
from typing import Final, Literal

from wartable.engine.decisions import PASS, Barred
from wartable.engine.errors import Refusal
from wartable.engine.flow import Choice, Flow, Offer, ask
from wartable.games.wh40k import actions, sight
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.announcing import Use, uses
from wartable.games.wh40k.abilities.holding import any_has, number
from wartable.games.wh40k.abilities.moments import Choosing
from wartable.games.wh40k.attacks import changes as facts
from wartable.games.wh40k.attacks.changes import modified, on
from wartable.games.wh40k.attacks.sequence import Shot
from wartable.games.wh40k.attacks.situations import situation
from wartable.games.wh40k.attacks.volleys import Volley, by_hand, goes_with, make_attacks
from wartable.games.wh40k.deaths import bury
from wartable.games.wh40k.ground.terrain import STOREY
from wartable.games.wh40k.keywords import fits_any, is_big
from wartable.games.wh40k.picking import pick_unit
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.profiles import WeaponProfile
from wartable.games.wh40k.state import Model, Unit
from wartable.table import TOLERANCE, inches

Kind = Literal[
    "normal-shooting", "assault-shooting", "close-quarters-shooting", "indirect-shooting", "snap-shooting"
]
Gun = tuple[Model | None, int, str, WeaponProfile]  # who lends it, its place, its name and one profile

SNAP_RANGE: Final = 24
BRACED: Final = 3
TOWERING_RANGE: Final = 12
# No rule adds more than this to a weapon's range, so further targets need no look.
MOST_EXTRA_RANGE: Final = 12
BY_HAND: Final = "by-hand"
NONE: Final = frozenset[str]()


def kind_for(play: Play, unit: Unit) -> Kind | None:
    """Leaving aside indirect shooting, which is a choice."""
    if unit.place != "table" or unit.has("shot", "no-shooting"):
        return None
    if unit.has("fell-back") and not any_has(play, unit, permits.SHOOT_AFTER_FALLING_BACK):
        return None
    if (
        unit.has("acted")
        and "TITANIC" not in play.keywords(unit)
        and not any_has(play, unit, permits.SHOOT_WHILE_ACTING)
    ):
        return None
    if play.survey.foes(unit) and not any_has(play, unit, permits.SHOOT_WHILE_ENGAGED):
        return None if unit.has("advanced") else "close-quarters-shooting"
    return "assault-shooting" if unit.has("advanced") else "normal-shooting"


def _guns(play: Play, model: Model, lender: Model | None = None) -> list[Gun]:
    owner = lender or model
    weapons = enumerate(play.miniature(owner).weapons)
    return [
        (lender, n, weapon.name, profile)
        for n, weapon in weapons
        for profile in weapon.profiles
        if profile.range and n not in owner.spent and not (lender and profile.has("one-shot"))
    ]


def _arsenal(play: Play, unit: Unit, kind: Kind) -> list[list[Gun]]:
    """Each model's guns. A Firing Deck borrows those of its best-armed passengers."""
    found = [_guns(play, model) for model in play.models(unit)]
    first = play.models(unit)[0]
    if kind != "snap-shooting" and (deck := number(play, first, "firing-deck")):
        aboard = (m for each in play.passengers(unit) if not each.has("shot") for m in play.models(each))
        armed = [guns for passenger in aboard if (guns := _guns(play, first, passenger))]
        armed.sort(
            key=lambda guns: -max(p.attacks.mean * p.damage.mean * (p.strength - 2 * p.ap) for *_, p in guns)
        )
        found[0] += (gun for guns in armed[:deck] for gun in guns)
    return found


def shots_at(play: Play, unit: Unit, target: Unit, kind: Kind) -> list[Shot]:
    """Every weapon and profile that may target it."""
    return play.cached(
        ("shots", unit.id, target.id, kind, unit.marks), lambda: list(_shots_at(play, unit, target, kind))
    )


def _shots_at(play: Play, unit: Unit, target: Unit, kind: Kind) -> Iterator[Shot]:
    survey, arsenal = play.survey, play.cached(("arsenal", unit.id, kind), lambda: _arsenal(play, unit, kind))
    longest = max((profile.range for guns in arsenal for *_, profile in guns), default=-MOST_EXTRA_RANGE)
    gap, keywords = survey.gap(unit, target), play.keywords(target)
    if (
        gap > longest + MOST_EXTRA_RANGE
        or (kind == "snap-shooting" and gap > SNAP_RANGE)
        or not play.living(target)
    ):
        return
    is_close = target in survey.foes(unit)
    is_locked = any(foe is not unit or kind == "close-quarters-shooting" for foe in survey.foes(target))
    if is_locked and not is_close and (not is_big(keywords) or kind == "snap-shooting"):
        return
    shared = _shared_facts(play, unit, target, kind, is_close, is_locked)
    limit = min(
        number(play, play.models(target)[0], permits.SHOT_ONLY_WITHIN) or 999,
        sight.seen_only_within(play, target),
    )
    views: list[int] = []
    for n, (model, guns, away) in enumerate(
        zip(play.models(unit), arsenal, survey.gaps(unit, target), strict=True)
    ):
        is_small = kind == "close-quarters-shooting" and not is_big(play.miniature(model).keywords)
        if away > limit + TOLERANCE or (is_small and not is_close):
            continue
        for lender, place, name, profile in guns:
            if away > profile.range + MOST_EXTRA_RANGE or (
                profile.hunts and not fits_any(keywords, profile.hunts)
            ):
                continue
            now = situation(play, model, name, profile, target, NONE)
            reach = modified(profile.range, on("range", now.changes)) if now.changes else profile.range
            held = {a.rule for a in (*profile.abilities, *(c.ability for c in now.changes if c.ability))}
            needed = "assault" if kind == "assault-shooting" else "close-quarters" if is_small else None
            if away > reach + TOLERANCE or (needed and needed not in held) or (is_locked and "blast" in held):
                continue
            views = views or sight.views(play, unit, target)
            if views[n] == sight.UNSEEN and not (kind == "indirect-shooting" and "indirect-fire" in held):
                continue
            own = [facts.COVER] * (views[n] == sight.IN_COVER) + [facts.HALF_RANGE] * (
                away <= reach / 2 + TOLERANCE
            )
            own += [facts.PLUNGING] * (views[n] != sight.UNSEEN and _plunges(play, model, target, away))
            yield Shot(
                model,
                place,
                profile,
                target,
                shared.union(own) - {facts.ENGAGED} if is_small else shared.union(own),
                lender=lender,
            )


def _shared_facts(
    play: Play, unit: Unit, target: Unit, kind: Kind, is_close: bool, is_locked: bool
) -> frozenset[str]:
    if kind == "snap-shooting":
        return frozenset([facts.SNAP])
    found = [facts.ENGAGED] * (is_locked or kind == "close-quarters-shooting") + [
        facts.POINT_BLANK
    ] * is_close
    is_braced = unit.travelled <= BRACED + TOLERANCE and not unit.has("set-up") and not play.survey.foes(unit)
    found += [facts.STATIONARY] * is_braced
    if kind == "indirect-shooting":
        is_spotted = unit.has("stationary") and any(
            sight.sees(play, friend, target) for friend in play.on_table(unit.seat)
        )
        found += [facts.INDIRECT] + [facts.SPOTTED] * is_spotted
    return frozenset(found)


def _plunges(play: Play, model: Model, target: Unit, away: float) -> bool:
    keywords = play.miniature(model).keywords
    is_high = model.body.z >= STOREY or ("TOWERING" in keywords and away <= TOWERING_RANGE + TOLERANCE)
    if not is_high or "AIRCRAFT" in keywords or "AIRCRAFT" in play.keywords(target):
        return False
    return any(not each.body.z for each in play.models(target))


def _kinds(play: Play, unit: Unit) -> list[Kind]:
    if not (kind := kind_for(play, unit)):
        return []
    weapons = (weapon for model in play.models(unit) for weapon in play.miniature(model).weapons)
    lobs = kind == "normal-shooting" and any(
        p.has("indirect-fire") for weapon in weapons for p in weapon.profiles
    )
    return [kind, "indirect-shooting"] if lobs else [kind]


def has_target(play: Play, unit: Unit, kinds: list[Kind]) -> bool:
    enemies = sorted(play.on_table(1 - unit.seat), key=partial(play.survey.gap, unit))
    return any(any(_shots_at(play, unit, enemy, kind)) for kind in kinds for enemy in enemies)


def _has_something_to_do(play: Play, unit: Unit) -> bool:
    if unit.has("picked"):
        return False
    return (
        any(actions.starts(play, unit))
        or has_target(play, unit, _kinds(play, unit))
        or any(uses(play, unit.seat, Choosing(unit)))
    )


def shoot_step(play: Play) -> Flow[bool]:
    seat = play.state.active
    unit = yield from pick_unit(
        play,
        seat,
        "shooting-phase",
        "Shoot with a unit, or start an action.",
        lambda: (unit for unit in play.on_table(seat) if _has_something_to_do(play, unit)),
        decline="End the Shooting phase",
    )
    if unit:
        unit.mark("picked")
        yield from shoot(play, unit)
    return bool(unit)


def _volleys(play: Play, unit: Unit, kinds: list[Kind], taken: list[Shot]) -> Iterator[Volley]:
    for enemy in play.on_table(1 - unit.seat):
        for kind in kinds:
            shots = [
                shot
                for shot in shots_at(play, unit, enemy, kind)
                if not taken or goes_with(play, shot, taken)
            ]
            is_blind = kind == "indirect-shooting" and len(kinds) > 1
            if shots and not (is_blind and len(shots) == len(shots_at(play, unit, enemy, kinds[0]))):
                label = "Shoot indirectly" if is_blind else "Shoot the rest" if taken else "Shoot everything"
                yield Volley(
                    play, unit, enemy, shots, label, kind, f"{'lob' if is_blind else 'shoot'}:{enemy.id}"
                )


def _why_not(play: Play, unit: Unit, enemy: Unit) -> Refusal:
    if not kind_for(play, unit):
        return Refusal("shooting-phase", f"{unit} cannot shoot this turn.")
    if play.survey.foes(enemy) and not is_big(play.keywords(enemy)):
        return Refusal("select-targets", f"{enemy} is engaged.")
    gap = inches(play.survey.gap(unit, enemy))
    if sight.sees(play, unit, enemy):
        return Refusal(
            kind_for(play, unit) or "",
            f"{enemy} is {gap} away, and no weapon that {unit} may use now reaches it.",
        )
    if any(sight.is_hidden(play, model) for model in play.models(enemy)):
        return Refusal("hidden", f"{enemy} is hidden {gap} away, and cannot be seen.")
    return Refusal("visibility", f"{enemy} cannot be seen.")


def shoot(play: Play, unit: Unit, snap: bool = False, only: Unit | None = None) -> Flow[None]:
    """`only` is for a rule that has a unit shoot at one enemy, out of its usual turn to shoot."""
    taken: list[Shot] = []
    kinds: list[Kind] = ["snap-shooting"] if snap else []
    if only and not snap:
        kinds = ["close-quarters-shooting" if play.survey.foes(unit) else "normal-shooting"]

    def offers() -> Iterator[Offer]:
        volleys = list(_volleys(play, unit, kinds or _kinds(play, unit), taken))
        volleys = [volley for volley in volleys if not only or volley.target is only]
        yield from volleys
        if not (snap or only or taken):
            yield from actions.starts(play, unit)
            yield from uses(play, unit.seat, Choosing(unit))
        if not (snap or only) and any(len(volley.possible) > 1 for volley in volleys):
            yield Choice(BY_HAND, "Choose weapon by weapon", "select-weapons", minor=True)
        yield Choice(PASS, "Fire only those" if taken else "Hold fire", "shooting-phase")

    def remote() -> Iterator[Barred]:
        aimed = {volley.target.id for volley in _volleys(play, unit, kinds or _kinds(play, unit), taken)}
        others = (enemy for enemy in play.on_table(1 - unit.seat) if enemy.id not in aimed and not taken)
        return (Barred(f"shoot:{e.id}", "Shoot", _why_not(play, unit, e), e.id) for e in others)

    def prompt() -> str:
        return (
            f"Some weapons of {unit} cannot reach that. What do they shoot?"
            if taken
            else f"What does {unit} shoot?"
        )

    while unit.place == "table" and play.living(unit):
        chosen, _ = yield from ask(unit.seat, "select-targets", prompt, offers, piece=unit.id, remote=remote)
        if isinstance(chosen, Use | actions.Start):
            yield from chosen.carry_out()
            yield from bury(play)
            continue
        if isinstance(chosen, Volley):
            kinds = [next(kind for kind in kinds or _kinds(play, unit) if kind == chosen.rule)]
            taken += chosen.shots
        elif chosen.id == BY_HAND:
            kinds = kinds or _kinds(play, unit)[:1]
            possible = [
                shot
                for enemy in play.on_table(1 - unit.seat)
                for shot in shots_at(play, unit, enemy, kinds[0])
            ]
            taken = yield from by_hand(play, unit, possible, taken)
        if snap or only or not isinstance(chosen, Volley):
            break
    if taken:
        yield from _fire(play, unit, kinds[0], taken)


def _fire(play: Play, unit: Unit, kind: Kind, shots: list[Shot]) -> Flow[None]:
    if kind != "snap-shooting":
        unit.mark("shot")
    if any(shot.lender for shot in shots):
        play.cited.append("firing-deck")
        for passenger in play.passengers(unit):
            passenger.mark("shot")
    play.cited += (kind, "visibility")
    yield from make_attacks(play, unit, shots)
