"""Counting VP, and panic rolls."""

from typing import Final

from wartable.engine.flow import Flow
from wartable.engine.state import Outcome
from wartable.games.damocles.combat.removal import lift_party, stand_alone
from wartable.games.damocles.ground import engaged, within
from wartable.games.damocles.play import Play
from wartable.games.damocles.rolls import score_roll
from wartable.games.damocles.state import LOST, Unit, with_seat
from wartable.games.damocles.victory.endings import end
from wartable.games.damocles.victory.objectives import scores, victory_points

FIRST_COUNT: Final = 6
PANIC_GAP: Final = 3
WARRIOR_KING: Final = 2


def count_and_panic(play: Play) -> Flow[None]:
    state = play.state
    play.hook.round_ends(play)
    if state.round < min(FIRST_COUNT, play.terms.panic_from - 1) or not play.hook.counts_vp:
        return
    before, state.vp = state.vp, victory_points(play)
    play.cited += (
        label.rule for seat in (0, 1) for label in scores(play, seat) if label.count and label.rule
    )
    play.report(
        "victory-points", "{} has {} VP, and {} has {}.", play.side(0), state.vp[0], play.side(1), state.vp[1]
    )
    for seat in (0, 1):
        losing = state.vp[1 - seat] - state.vp[seat] >= PANIC_GAP and before[1 - seat] > before[seat]
        if losing and state.round >= play.terms.panic_from and not (yield from _keeps_heart(play, seat, 0)):
            _rout(play, seat, "panic")


def general_of(play: Play, seat: int) -> Unit | None:
    main = play.setup.forces[seat].main_faction
    generals = (u for u in play.army(seat) if play.recruit(u).general and u.form in ("profile", "on_foot"))
    return next((unit for unit in generals if play.recruit(unit).faction == main), None)


def _keeps_heart(play: Play, seat: int, bonus: int) -> Flow[bool]:
    state, side, general = play.state, play.side(seat), general_of(play, seat)
    vp = victory_points(play)
    needed = max(2, vp[1 - seat] - vp[seat] - bonus)
    if general and general.where == "table" and within(play, general, WARRIOR_KING * play.scale):
        play.report(
            "warrior-king", "{} fights in the front rank, and {} does not panic.", general, side, seat=seat
        )
    elif play.hook.steadies(play, seat):
        play.report(play.hook.rule, "{} has the treasure, and does not panic.", side, seat=seat)
    elif needed <= state.steadied[seat]:
        play.report("heroic-resistance", "{} has come through as bad, and does not panic.", side, seat=seat)
    elif (yield from score_roll(play, seat, "panic", f"{side}'s panic roll", needed)):
        state.steadied = with_seat(state.steadied, seat, needed)
    else:
        return False
    return True


def _rout(play: Play, seat: int, rule: str) -> None:
    end(
        play,
        Outcome(
            1 - seat, rule, f"{play.side(1 - seat)} wins: {play.side(seat)} panics, and flees the field."
        ),
    )


def headless(play: Play, general: Unit) -> Flow[None]:
    seat, faction, terms = general.seat, play.recruit(general).faction, play.terms
    suspended = play.hook.spares_the_headless and play.state.round < terms.panic_from
    if suspended or not play.hook.counts_vp or all(unit.where in LOST for unit in play.army(seat)):
        return
    minor = faction != play.setup.forces[seat].main_faction
    play.report(
        "headless",
        "{} has lost {}, its general.",
        faction if minor else play.side(seat),
        general,
        seat=seat,
        tone="bad",
    )
    if (yield from _keeps_heart(play, seat, int(minor))):
        return
    if not minor:
        _rout(play, seat, "headless")
        return
    for unit in play.army(seat):
        if unit.where not in LOST and play.recruit(unit).faction == faction:
            _desert(play, unit)


def _desert(play: Play, unit: Unit) -> None:
    """It flees with its faction, and leaves behind any Characters of another."""
    faction, foes = play.recruit(unit).faction, engaged(play, unit)
    allies = [character for character in play.characters(unit) if play.recruit(character).faction != faction]
    for ally in allies:
        ally.squad, ally.hidden = None, False
    play.changed()
    lift_party(play, unit, "fled")
    stand_alone(play, unit, allies, foes)
