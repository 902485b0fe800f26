"""Characters joining squads, and hiding in them."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from wartable.games.damocles.actions import Deed
from wartable.games.damocles.ground import engaged, gap
from wartable.games.damocles.play import Play
from wartable.games.damocles.state import Unit

SMALL_BASE: Final = 25  # mm


def can_join(play: Play, character: Unit, squad: Unit) -> bool:
    own, theirs = play.profile(character), play.profile(squad)
    if not own.is_character or own.is_group or character.squad or not theirs.is_group:
        return False
    alike = own.category == theirs.category and sorted(own.base) == sorted(theirs.base)
    places = squad.groups * (2 if max(theirs.base) <= SMALL_BASE else 1)
    return alike and own.category in ("infantry", "rider", "monster") and len(play.characters(squad)) < places


def join(play: Play, character: Unit, squad: Unit) -> None:
    # Joining on the move, it starts to lead only next round.
    character.squad, character.leads_from = squad.id, play.state.round + (play.state.phase == "movement")
    character.body = character.body.moved(squad.at, squad.body.facing)
    character.site, character.floor, character.room = squad.site, squad.floor, squad.room
    play.changed()
    play.cited.append("character-and-squad")
    play.report("join-in", "{} joins {}.", character, squad, seat=squad.seat)


def joinings(play: Play, unit: Unit) -> Iterator[Deed]:
    """Either the Character or the squad can be the one that is activated."""
    profile = play.profile(unit)
    if play.skirmish or unit.squad or not (profile.is_character or profile.is_group):
        return
    loners = play.cached(
        ("loners", unit.seat), lambda: [u for u in play.bases(unit.seat) if play.profile(u).is_character]
    )
    for other in loners if profile.is_group else play.bases(unit.seat):
        character, squad = (other, unit) if profile.is_group else (unit, other)
        if not can_join(play, character, squad) or gap(play, unit, other) > play.engagement:
            continue
        # Joining is no way to slip out of a melee.
        if unit.floor == other.floor and all(foe in engaged(play, squad) for foe in engaged(play, character)):
            label, run = (
                f"Take in {other}" if profile.is_group else f"Join {other}",
                partial(join, play, character, squad),
            )
            yield Deed(play, unit, f"join:{other.id}", label, "join-in", run, target=other.id, icon="general")


def hidings(play: Play, unit: Unit) -> Iterator[Deed]:
    if unit.hidden:
        yield Deed(
            play,
            unit,
            "reveal",
            "Come out of hiding",
            "hide",
            partial(_hide, play, unit, False),
            icon="general",
        )
    elif unit.squad and (not play.profile(unit).is_leader or unit.wounds < play.most_wounds(unit)):
        detail = "No Character can pick it out, and it has no attacks"
        yield Deed(
            play,
            unit,
            "hide",
            "Hide in the squad",
            "hide",
            partial(_hide, play, unit, True),
            detail=detail,
            icon="general",
        )


def _hide(play: Play, unit: Unit, hidden: bool) -> None:
    unit.hidden = hidden
    play.changed()
    play.report(
        "hide", "{} hides in its squad." if hidden else "{} comes out of hiding.", unit, seat=unit.seat
    )
