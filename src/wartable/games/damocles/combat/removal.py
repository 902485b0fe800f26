"""Taking a unit off the table, and what that leaves behind."""

from typing import Final, Literal

from wartable.engine.flow import Flow
from wartable.games.damocles import vocabulary as v
from wartable.games.damocles.actions import pick
from wartable.games.damocles.combat.wounds import Loss, hazard, top_wounder, wound
from wartable.games.damocles.ground import base, engaged
from wartable.games.damocles.play import Play
from wartable.games.damocles.rolls import score_roll
from wartable.games.damocles.situation import fighter
from wartable.games.damocles.standing import nearest_spot
from wartable.games.damocles.state import LOST, Sequel, Unit, with_seat
from wartable.games.damocles.units import reshape
from wartable.table import TOLERANCE, clearance, toward

Fate = Literal["destroyed", "fled", "retreated"]

_SAID: Final = {
    "destroyed": ("wounds", "{} is wiped out."),
    "fled": ("rout-roll", "{} flees the field."),
    "retreated": ("retreat", "{} retreats in good order."),
}


def lift(play: Play, unit: Unit, fate: Fate, melee: bool = False) -> None:
    """Removes one unit, with no roll and no choice. Its Characters must already be dealt with."""
    state, enemy, top = play.state, 1 - unit.seat, top_wounder(unit)
    victor = play.unit(top.by) if top and top.wounds and fate != "retreated" else None
    if unit.where == "table" and not unit.squad:
        for foe in engaged(play, unit):
            foe.fallen_foes += (unit.at,)
    unit.where, unit.squad, unit.site, unit.floor = fate, None, None, 0
    unit.falls, unit.boons, unit.despairing = unit.falls + 1, (), False
    for other in state.units:
        other.boons = tuple(
            b for b in other.boons if b.source != unit.id or play.special[b.rule].duration != "temporary"
        )
    play.changed()
    rule, text = _SAID[fate]
    play.report(rule, text, unit, seat=unit.seat, tone="bad")
    if unit.form != "summons":
        state.routed = with_seat(state.routed, enemy, state.routed[enemy] + (fate == "fled"))
        banner = melee and play.profile(unit).is_group
        state.banners = with_seat(state.banners, enemy, state.banners[enemy] + banner)
        if play.recruit(unit).general and unit.form != "mount":
            state.sequels += (Sequel("headless", unit.id),)
        if victor and is_dearest(play, unit) and has_fallen(play, unit):
            state.sequels += (Sequel("glorious", victor.id),)
    play.hook.removed(play, unit, victor, melee)


def lift_party(play: Play, unit: Unit, fate: Fate, melee: bool = False) -> None:
    for member in reversed(play.party(unit)):
        lift(play, member, fate, melee)


def is_dearest(play: Play, unit: Unit) -> bool:
    return play.recruit(unit).points == max(r.points for r in play.setup.forces[unit.seat].recruits)


def parts(play: Play, unit: Unit) -> list[Unit]:
    """All that has become of the unit that it deployed as."""
    return [u for u in play.army(unit.seat) if u.recruit == unit.recruit and u.form != "summons"]


def has_fallen(play: Play, unit: Unit) -> bool:
    """Whether all its parts have been removed, even if they have since been redeployed."""
    return all(part.falls for part in parts(play, unit))


def is_lost(play: Play, unit: Unit) -> bool:
    return all(part.where in LOST for part in parts(play, unit))


def clear_the_dead(play: Play, losses: list[Loss]) -> Flow[list[Unit]]:
    """Removes the units that have no W left, and adds any further losses. Returns Characters left alone."""
    alone: list[Unit] = []
    for loss in losses:
        unit = loss.unit
        if unit.wounds or unit.where != "table" or (yield from _returns(play, unit)):
            continue
        blast = play.book.modifiers(v.Blast, fighter(play, unit))
        body, characters, foes = base(play, unit), list(play.characters(unit)), engaged(play, unit)
        for character in characters:
            character.squad, character.hidden = None, False
        lift(play, unit, "destroyed", loss.melee)
        if characters:
            losses += yield from _leave_alone(play, loss, characters, foes)
            alone += characters
        if blast:
            reach = sum(modifier.value for modifier in blast) * play.scale + TOLERANCE
            play.report(blast[0].rule, "{} blows up.", unit, seat=unit.seat, tone="bad")
            for other in (*play.bases(0), *play.bases(1)):
                if clearance(body, base(play, other)) <= reach:
                    losses += yield from hazard(play, other)
    return [character for character in alone if character.where == "table"]


def _returns(play: Play, unit: Unit) -> Flow[bool]:
    for rule in play.book.modifiers(v.Undying, fighter(play, unit)):
        if rule.rule not in unit.uses:
            unit.uses += (rule.rule,)
            if (
                yield from score_roll(
                    play, unit.seat, rule.rule, f"{unit} rolls to return", rule.value, unit.id
                )
            ):
                routs = unit.routs
                reshape(play, unit, unit.form, unit.groups, (play.most_wounds(unit) + 1) // 2)
                unit.routs = routs
                play.report(
                    "returning-units",
                    "{} rises again, with {} W.",
                    unit,
                    unit.wounds,
                    seat=unit.seat,
                    tone="good",
                )
                return True
    return False


def stand_alone(play: Play, squad: Unit, characters: list[Unit], foes: list[Unit]) -> None:
    """Gives Characters places of their own where their squad stood, on the side nearest to its enemies."""
    outside = [character for character in characters if character.where == "table" and not character.site]
    for character in outside:
        character.where = "reserve"  # so that none is in another's way before it has a place
    play.changed()
    for character in outside:
        rim = squad.body.radius - character.body.radius - character.body.stretch
        near = toward(squad.at, foes[0].at, rim) if foes else squad.at
        start = character.start
        play.put(character, nearest_spot(play, character, near, None) or squad.at)
        character.start = start


def _leave_alone(play: Play, loss: Loss, characters: list[Unit], foes: list[Unit]) -> Flow[list[Loss]]:
    squad = loss.unit
    stand_alone(play, squad, characters, foes)
    for character in characters:
        play.report("left-alone", "{} is left alone.", character, seat=character.seat, tone="warn")
    losses, excess = [], loss.excess
    while excess and (living := [character for character in characters if character.wounds]):
        prompt = f"Who takes the {excess} wounds that {squad} could not?"
        bearer = yield from pick(play, squad.seat, "left-alone", prompt, living)
        bearer.harm = bearer.harm or squad.harm
        losses.append((yield from wound(play, bearer, excess, loss.melee)))
        excess = losses[-1].excess
    return losses
