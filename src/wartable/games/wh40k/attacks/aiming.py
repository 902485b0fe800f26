"""Which guns may shoot at which units, in each type of shooting (04.02, 10, 17.03)."""

from collections.abc import Iterator
from functools import partial
from math import inf
from typing import Final, Literal, NamedTuple

from wartable.engine.errors import Refusal
from wartable.games.wh40k import sight
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.holding import any_has, is_loosely_held, number
from wartable.games.wh40k.attacks import changes as facts
from wartable.games.wh40k.attacks.changes import modified, on
from wartable.games.wh40k.attacks.numbers import abilities_of
from wartable.games.wh40k.attacks.sequence import Shot
from wartable.games.wh40k.attacks.situations import situation
from wartable.games.wh40k.ground.terrain import STOREY
from wartable.games.wh40k.keywords import fits_any, is_big
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.profiles import WeaponProfile
from wartable.games.wh40k.state import Model, Unit
from wartable.table import TOLERANCE, inches

Kind = Literal[
    "normal-shooting", "assault-shooting", "close-quarters-shooting", "indirect-shooting", "snap-shooting"
]

SNAP_RANGE: Final = 24
BRACED: Final = 3
TOWERING_RANGE: Final = 12
# No rule adds more than this to a weapon's range, so further targets need no look.
MOST_EXTRA_RANGE: Final = 12


class Gun(NamedTuple):
    """One profile of a ranged weapon."""

    lender: Model | None  # the passenger whose weapon it is, for Firing Deck
    place: int
    name: str
    profile: WeaponProfile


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


def kinds_for(play: Play, unit: Unit) -> list[Kind]:
    if not (kind := kind_for(play, unit)):
        return []
    guns = (gun for guns in _arsenal(play, unit) for gun in guns)
    if kind == "normal-shooting" and any(gun.profile.has("indirect-fire") for gun in guns):
        return [kind, "indirect-shooting"]
    return [kind]


def is_own_phase(play: Play, unit: Unit) -> bool:
    """Rules for "your Shooting phase" do nothing for a unit that shoots at any other time (07.02.01)."""
    return play.state.phase == "shooting" and play.state.active == unit.seat


def _guns(play: Play, owner: Model, lent: bool = False) -> list[Gun]:
    return [
        Gun(owner if lent else None, n, weapon.name, profile)
        for n, weapon in enumerate(play.miniature(owner).weapons)
        for profile in weapon.profiles
        if profile.range and n not in owner.spent and not (lent and profile.has("one-shot"))
    ]


def _arsenal(play: Play, unit: Unit) -> list[list[Gun]]:
    """Each model's guns. A Firing Deck has the pick of its passengers' too."""

    def work_out() -> list[list[Gun]]:
        models = play.models(unit)
        found = [_guns(play, model) for model in models]
        if is_own_phase(play, unit) and number(play, models[0], "firing-deck"):
            aboard = (m for each in play.passengers(unit) if not each.has("shot") for m in play.models(each))
            found[0] += (gun for passenger in aboard for gun in _guns(play, passenger, lent=True))
        return found

    return play.cached(("arsenal", unit.id), work_out)


def shots_at(play: Play, unit: Unit, target: Unit, kind: Kind) -> list[Shot]:
    """Every weapon and profile that may target it."""
    return play.cached(
        ("shots", unit.id, target.id, kind, unit.marks), lambda: list(_shots_at(play, unit, target, kind))
    )


def has_target(play: Play, unit: Unit, kinds: list[Kind]) -> bool:
    enemies = sorted(play.on_table(1 - unit.seat), key=partial(play.survey.gap, unit))
    return any(any(_shots_at(play, unit, enemy, kind)) for kind in kinds for enemy in enemies)


def _is_locked(play: Play, unit: Unit, target: Unit, kind: Kind) -> bool:
    """Whether a target counts as engaged. A unit that may shoot while engaged does not count itself."""
    is_free = kind not in ("close-quarters-shooting", "snap-shooting")
    foes = (foe for foe in play.survey.foes(target) if not any_has(play, foe, permits.NO_SHIELD))
    return any(foe is not unit or not is_free for foe in foes)


def _is_shielded(play: Play, unit: Unit, target: Unit, kind: Kind) -> bool:
    """By a fight, in which only its foes may shoot it, unless it is a MONSTER or VEHICLE."""
    if not _is_locked(play, unit, target, kind) or is_loosely_held(play, target):
        return False
    if kind == "snap-shooting":
        return True
    stands_out = is_big(play.keywords(target)) and is_own_phase(play, unit)
    return not (stands_out or target in play.survey.foes(unit))


def is_exposed(play: Play, unit: Unit, target: Unit) -> bool:
    """Whether it could pick that target, with a gun that had the range."""
    kind: Kind = "close-quarters-shooting" if play.survey.foes(unit) else "normal-shooting"
    return (
        play.survey.within(unit, target, _shot_only_within(play, target))
        and not _is_shielded(play, unit, target, kind)
        and sight.sees(play, unit, target)
    )


def _shot_only_within(play: Play, target: Unit) -> float:
    return number(play, play.models(target)[0], permits.SHOT_ONLY_WITHIN) or inf


def _longest(arsenal: list[list[Gun]]) -> float:
    return max((gun.profile.range + MOST_EXTRA_RANGE for guns in arsenal for gun in guns), default=-inf)


def _shots_at(play: Play, unit: Unit, target: Unit, kind: Kind) -> Iterator[Shot]:
    if unit.place != "table" or target.place != "table" or not play.living(target):
        return
    survey, arsenal = play.survey, _arsenal(play, unit)
    longest = play.cached(("longest", unit.id), _longest, arsenal)
    if kind == "snap-shooting":
        longest = min(longest, SNAP_RANGE)
    if not survey.within(unit, target, longest) or _is_shielded(play, unit, target, kind):
        return
    is_close = target in survey.foes(unit)
    is_locked = _is_locked(play, unit, target, kind)
    limit = min(_shot_only_within(play, target), sight.seen_only_within(play, target))
    keywords, shared = play.keywords(target), _shared_facts(play, unit, target, kind)
    for n, (model, away) in enumerate(zip(play.models(unit), survey.gaps(unit, target), strict=True)):
        is_small = kind == "close-quarters-shooting" and not is_big(play.miniature(model).keywords)
        if away > limit + TOLERANCE or (is_small and not is_close):
            continue
        needed = "assault" if kind == "assault-shooting" else "close-quarters" if is_small else None
        for lender, place, name, profile in arsenal[n]:
            if away > profile.range + MOST_EXTRA_RANGE:
                continue
            if profile.hunts and not fits_any(keywords, profile.hunts):
                continue
            view = sight.views(play, unit, target)[n]
            if view == sight.UNSEEN and kind != "indirect-shooting":
                break
            now = situation(play, model, name, profile, target, shared)
            reach = modified(profile.range, on("range", now.changes)) if now.changes else profile.range
            held = abilities_of(profile, now, keywords)
            if away > reach + TOLERANCE or (needed and needed not in held) or (is_locked and "blast" in held):
                continue
            if view == sight.UNSEEN and ("indirect-fire" not in held or "torrent" in held):
                continue
            own = {
                facts.COVER: view == sight.IN_COVER,
                facts.HALF_RANGE: away <= reach / 2 + TOLERANCE,
                facts.PLUNGING: view != sight.UNSEEN and _plunges(play, model, target, away),
            }
            yield Shot(model, place, profile, target, shared | _those(own), lender=lender)


def _those(holding: dict[str, bool]) -> frozenset[str]:
    return frozenset(fact for fact, holds in holding.items() if holds)


def _shared_facts(play: Play, unit: Unit, target: Unit, kind: Kind) -> frozenset[str]:
    foes, is_in_phase = play.survey.foes(unit), is_own_phase(play, unit)
    is_hampered = kind == "close-quarters-shooting"
    is_locked = _is_locked(play, unit, target, kind)
    is_braced = unit.travelled <= BRACED + TOLERANCE and not unit.has("set-up") and not foes
    is_spotted = (
        kind == "indirect-shooting"
        and unit.has("stationary")
        and any(sight.sees(play, friend, target) for friend in play.on_table(unit.seat))
    )
    return _those(
        {
            facts.OUT_OF_PHASE: not is_in_phase,
            facts.SNAP: kind == "snap-shooting",
            facts.ENGAGED: is_hampered or is_locked,
            facts.BOTH_ENGAGED: is_hampered and is_locked and is_big(play.keywords(target)),
            facts.POINT_BLANK: target in foes or (not foes and is_loosely_held(play, target)),
            facts.STATIONARY: is_braced and is_in_phase,
            facts.INDIRECT: kind == "indirect-shooting",
            facts.SPOTTED: is_spotted,
        }
    )


def _plunges(play: Play, model: Model, target: Unit, away: float) -> bool:
    keywords = play.miniature(model).keywords
    is_high = model.body.z >= STOREY or ("TOWERING" in keywords and away <= TOWERING_RANGE + TOLERANCE)
    if not is_high or "AIRCRAFT" in keywords or "AIRCRAFT" in play.keywords(target):
        return False
    return any(not each.body.z for each in play.models(target))


def why_not(play: Play, unit: Unit, enemy: Unit, kind: Kind | None) -> Refusal:
    """For an enemy that none of a unit's guns may target."""
    gap = play.survey.gap(unit, enemy)
    if not kind:
        return Refusal("shooting-phase", f"{unit} cannot shoot this turn.")
    if _is_shielded(play, unit, enemy, kind):
        return Refusal("select-targets", f"{enemy} is engaged.")
    if gap > (limit := _shot_only_within(play, enemy)) + TOLERANCE:
        return Refusal("select-targets", f"{enemy} can be shot only from within {inches(limit)}.")
    if not sight.sees(play, unit, enemy):
        if any(sight.is_hidden(play, model) for model in play.models(enemy)):
            return Refusal("hidden", f"{enemy} is hidden {inches(gap)} away, and cannot be seen.")
        return Refusal("visibility", f"{enemy} cannot be seen.")
    if kind == "close-quarters-shooting" and not is_big(play.keywords(unit)):
        return Refusal(kind, f"{unit} is engaged, so it fires only CLOSE-QUARTERS weapons, at its foes.")
    if kind == "snap-shooting" and gap > SNAP_RANGE + TOLERANCE:
        return Refusal(kind, f"{enemy} is {inches(gap)} away, and snap shooting reaches {SNAP_RANGE}″.")
    weapon = "ASSAULT weapon" if kind == "assault-shooting" else "weapon"
    return Refusal(kind, f"{enemy} is {inches(gap)} away, and {unit} has no {weapon} that can target it.")
