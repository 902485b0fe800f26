"""What skills put on the table: summoned units, and redeployed ones."""

from collections.abc import Callable

from wartable.engine.decisions import PASS
from wartable.engine.declarations import Declared
from wartable.engine.flow import Choice, Flow, ask
from wartable.games.damocles.ground import base, engaged
from wartable.games.damocles.play import Play
from wartable.games.damocles.setting_down import Landing, has_room, in_zone
from wartable.games.damocles.standing import nearest_spot
from wartable.games.damocles.state import LOST, Unit
from wartable.games.damocles.tactical.arrivals import anywhere, arrive
from wartable.games.damocles.units import base_of, reshape
from wartable.games.damocles.zones import around
from wartable.table import inches

Announce = Callable[[Unit], None]


def can_summon(play: Play, unit: Unit) -> bool:
    return bool(play.recruit(unit).summons) and unit.form != "summons"


def summon(play: Play, unit: Unit, rule: Declared, announce: Announce) -> Flow[None]:
    profile = play.recruit(unit).summons
    assert profile
    id, reach, own = play.new_id("u"), rule.within * play.scale, base(play, unit)
    number = 1 + sum(other.form == "summons" and other.seat == unit.seat for other in play.state.units)
    body = base_of(play.house, profile, 1)
    new = Unit(id, unit.seat, f"{profile.name} {number}", unit.recruit, "summons", 1, 0.0, 0, body, "reserve")
    box = around(own.at, own.radius + own.stretch + reach + 2 * (body.radius + body.stretch))
    where = f"within {inches(reach)} of {unit}"
    play.state.units.append(new)
    reshape(play, new, "summons", 1, profile.wounds * profile.models)
    announce(new)
    yield from _bring_on(play, new, Landing("summoned-units", where, (box,), play.scale, near=(own, reach)))


def can_redeploy(play: Play, unit: Unit) -> bool:
    if unit.where != "table":
        return unit.where in LOST
    return not (unit.squad or engaged(play, unit) or play.carries(unit))


def redeploy(play: Play, unit: Unit, rule: Declared, announce: Announce) -> Flow[None]:
    if unit.where in LOST:
        reshape(play, unit, unit.form, unit.groups, play.most_wounds(unit))
        unit.harm = unit.exalted = unit.loaded = unit.shots = ()
        unit.hidden, unit.dismounted, homeward = False, None, True
    else:
        homeward = yield from _part_from_characters(play, unit, rule)
    for member in play.party(unit):
        member.where, member.site, member.floor = "reserve", None, 0
    play.changed()
    announce(unit)
    landing = in_zone(play, unit, "redeployed-units") if homeward else anywhere(play, "redeployed-units")
    yield from _bring_on(play, unit, landing)


def _bring_on(play: Play, unit: Unit, landing: Landing) -> Flow[None]:
    """If it does not arrive now, it is an ordinary reserve from the next round."""
    unit.activations, unit.due = 1, play.state.round + 1
    if has_room(play, unit, landing):
        yield from arrive(play, unit, landing)
    else:
        play.report(landing.rule, "{} has no room, and goes into reserve.", unit, seat=unit.seat)


def _part_from_characters(play: Play, squad: Unit, rule: Declared) -> Flow[bool]:
    """Returns whether a Character goes along that lacks the rule, and so keeps the squad to its zone."""
    homeward, staying = False, []
    for character in play.characters(squad):
        able = rule.id in play.profile(character).rules
        if (yield from _follows(squad, character, able)):
            homeward = homeward or not able
        else:
            staying.append(character)
    # They are lifted first, so that none is in another's way before it has a place.
    for member in play.party(squad):
        member.where = "reserve"
    for character in staying:
        character.squad, character.hidden = None, False
    play.changed()
    for character in staying:
        if character.site:
            character.where = "table"
            play.changed()
        else:
            play.put(character, nearest_spot(play, character, squad.at, play.scale) or squad.at)
    return homeward


def _follows(squad: Unit, character: Unit, able: bool) -> Flow[bool]:
    rule, prompt = "delayed-characters", f"Does {character} go with {squad}?"
    offers = (
        Choice("follow", "Go along", rule, "" if able else "The squad must then arrive in your zone"),
        Choice(PASS, "Stay here", rule),
    )
    taken, _ = yield from ask(squad.seat, rule, lambda: prompt, lambda: offers, piece=character.id)
    return taken.id != PASS
