"""Riders dismounting and remounting."""

from collections.abc import Iterator
from functools import partial

from wartable.engine.decisions import Answer
from wartable.engine.flow import Flow
from wartable.games.damocles.actions import Action, Deed
from wartable.games.damocles.combat.wounds import condition
from wartable.games.damocles.ground import adjacent, gap
from wartable.games.damocles.play import Play
from wartable.games.damocles.positions import barred_from
from wartable.games.damocles.standing import why_not_stand
from wartable.games.damocles.state import Form, Treasure, Unit
from wartable.games.damocles.tactical.splitting import Parting, shaken_by
from wartable.games.damocles.units import base_of, offshoot, reshape


def mountings(play: Play, unit: Unit) -> Iterator[Action]:
    recruit = play.recruit(unit)
    if not recruit.on_foot or unit.squad or adjacent(play, unit):
        return
    if unit.form == "profile" and "dismount" not in unit.uses:
        if recruit.mount:
            if unit.wounds > 1 and not unit.site and (parting := Unsaddle(play, unit)).fits():
                yield parting
        elif _has_room(play, unit, "on_foot"):
            most = recruit.on_foot.wounds * recruit.on_foot.models * unit.groups
            warning = "" if unit.wounds > most else "It will not be able to remount."
            yield Deed(
                play,
                unit,
                "dismount",
                "Dismount",
                "dismount",
                partial(_dismount, play, unit),
                warning=warning,
                icon="infantry",
                minor=True,
            )
    elif unit.form == "on_foot" and _may_remount(play, unit):
        if unit.dismounted and _has_room(play, unit, "profile"):
            yield Deed(
                play, unit, "remount", "Remount", "dismount", partial(_remount, play, unit), icon="rider"
            )
        for mount in _mounts_for(play, unit):
            run = partial(_saddle, play, unit, mount)
            yield Deed(
                play,
                unit,
                f"remount:{mount.id}",
                f"Mount {mount}",
                "monstrous-mounts",
                run,
                target=mount.id,
                icon="rider",
            )


def _has_room(play: Play, unit: Unit, form: Form, ignoring: tuple[Unit, ...] = ()) -> bool:
    body = base_of(play.house, getattr(play.recruit(unit), form), unit.groups, unit.body)
    return bool(unit.site) or not why_not_stand(play, unit, body, play.scale, ignoring)


def _may_remount(play: Play, unit: Unit) -> bool:
    site = play.site_of(unit)
    return not site or (
        unit.entered == play.state.round and not barred_from(play.recruit(unit).profile, site)
    )


def _dismount(play: Play, unit: Unit) -> None:
    """Its Characters follow if they have a profile on foot. Any that has none keeps its own."""
    for member in play.party(unit):
        if on_foot := play.recruit(member).on_foot:
            had, most, routs = member.wounds, on_foot.wounds * on_foot.models * member.groups, member.routs
            reshape(play, member, "on_foot", member.groups, min(had, most))
            member.uses += ("dismount",)
            member.dismounted, member.routs = (had, most) if had > most else None, routs
    play.report("dismount", "{} dismounts, with {} W.", unit, unit.wounds, seat=unit.seat)


def _remount(play: Play, unit: Unit) -> None:
    for member in play.party(unit):
        if member.dismounted:
            (had, then), routs = member.dismounted, member.routs
            most = play.recruit(member).profile.wounds * play.recruit(member).profile.models * member.groups
            reshape(play, member, "profile", member.groups, min(most, had - (then - member.wounds)))
            member.dismounted, member.routs = None, routs
    play.report("dismount", "{} remounts, with {} W.", unit, unit.wounds, seat=unit.seat)


class Unsaddle(Parting):
    rule, label = "monstrous-mounts", "Dismount, and part from the mounts"

    def __init__(self, play: Play, unit: Unit) -> None:
        recruit = play.recruit(unit)
        assert recruit.on_foot and recruit.mount
        super().__init__(play, unit, "dismount", (recruit.on_foot, recruit.mount), unit.groups)
        self.full = [
            profile.wounds * profile.models * unit.groups for profile in (recruit.on_foot, recruit.mount)
        ]
        self.mount_name = recruit.mount.name

    def perform(self, answer: Answer) -> Flow[None]:
        assert answer.facing is not None
        play, riders, (on_foot, beasts) = self.play, self.unit, self.full
        lost, share = play.most_wounds(riders) - riders.wounds, on_foot / (on_foot + beasts)
        riders_lose = int(lost * share + 0.5)
        riders.uses += ("dismount",)
        mounts = offshoot(play, riders, f"{self.mount_name} of {riders}")
        riders.points, mounts.points = riders.points * share, riders.points * (1 - share)
        reshape(play, riders, "on_foot", riders.groups, max(1, on_foot - riders_lose))
        reshape(play, mounts, "mount", riders.groups, max(1, beasts - (lost - riders_lose)))
        # Sharing wounds out causes no rout roll.
        yield from self.settle((riders, mounts), answer.facing, before=3)


def _mounts_for(play: Play, riders: Unit) -> Iterator[Unit]:
    kind = play.recruit(riders).mount
    for other in play.bases(riders.seat) if kind else ():
        same = other.form == "mount" and play.profile(other) == kind and other.groups == riders.groups
        if (
            not same
            or play.models(other) != play.models(riders)
            or gap(play, riders, other) > play.engagement
        ):
            continue
        free = not adjacent(play, other) and not play.characters(other)
        if free and _has_room(play, riders, "profile", (other,)):
            yield other


def _saddle(play: Play, riders: Unit, mounts: Unit) -> Flow[None]:
    lost = sum(play.most_wounds(part) - part.wounds for part in (riders, mounts))
    before, whole = min(condition(play, riders), condition(play, mounts)), play.recruit(riders).profile
    if play.carries(mounts):
        play.state.treasure = Treasure(riders.id, riders.at)
    riders.points, mounts.points, mounts.where, mounts.site = (
        riders.points + mounts.points,
        0.0,
        "merged",
        None,
    )
    reshape(
        play, riders, "profile", riders.groups, max(1, whole.wounds * whole.models * riders.groups - lost)
    )
    play.report("monstrous-mounts", "{} remounts, with {} W.", riders, riders.wounds, seat=riders.seat)
    yield from shaken_by(play, (riders,), before)
