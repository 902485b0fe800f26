"""Arriving from reserve."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from wartable.engine.events import Die
from wartable.engine.flow import Flow, roll
from wartable.games.damocles import vocabulary as v
from wartable.games.damocles.actions import Deed
from wartable.games.damocles.play import Play
from wartable.games.damocles.setting_down import Landing, has_room, in_zone, set_down
from wartable.games.damocles.sites import POSITIONS
from wartable.games.damocles.situation import bare
from wartable.games.damocles.state import Unit
from wartable.games.damocles.zones import Box
from wartable.table import inches

FAR_FROM_ENEMIES: Final = 9
_SAID: Final = {
    "stays": "{} stays in reserve.",
    "idle": "{} arrives, but can only react this round.",
    "ready": "{} arrives.",
}


def anywhere(play: Play, rule: str, outposts: tuple[str, ...] = ()) -> Landing:
    away = FAR_FROM_ENEMIES * play.scale
    where = f"over {inches(away)} from enemies" + ", or on an empty floor of a Position" * bool(outposts)
    return Landing(rule, where, (play.table,), away, outposts)


def landings(play: Play, unit: Unit) -> Iterator[Landing]:
    if unit.edges:
        table, depth = play.table, play.scale + 2 * (unit.body.radius + unit.body.stretch)
        strips = (
            Box(0, 0, depth, table.bottom),
            Box(0, 0, table.right, depth),
            Box(table.right - depth, 0, table.right, table.bottom),
            Box(0, table.bottom - depth, table.right, table.bottom),
        )
        away = FAR_FROM_ENEMIES * play.scale
        yield Landing(
            "retreat",
            f"by the edge that it left, over {inches(away)} from enemies",
            tuple(strips[n] for n in unit.edges),
            away,
        )
        return
    # A Character goes along only if it has the same rule.
    rules = [play.book.modifiers(v.Infiltration, bare(play, member)) for member in play.party(unit)]
    if all(rules):
        positions = (site for site in play.state.sites if site.kind in POSITIONS)
        empty = (
            s.id for s in positions if any(not play.occupants(s, floor) for floor in range(len(s.rooms)))
        )
        yield anywhere(play, rules[0][0].rule, tuple(empty))
    yield in_zone(play, unit, "reserve")


def arrivals(play: Play, unit: Unit) -> Iterator[Deed]:
    if unit.where == "reserve" and not unit.squad and play.state.round >= unit.due:
        for number, landing in enumerate(landings(play, unit), 1):
            if has_room(play, unit, landing):
                chance = 1 - play.house.arrival.count("stays") / 3
                run = partial(arrive, play, unit, landing)
                yield Deed(
                    play,
                    unit,
                    f"arrive:{number}",
                    f"Arrive {landing.where}",
                    landing.rule,
                    run,
                    chance=chance,
                    chance_of="to arrive",
                    icon="reserve",
                )


def arrive(play: Play, unit: Unit, landing: Landing) -> Flow[None]:
    (face,) = yield from roll(unit.seat, "arrival-roll", f"{unit}'s arrival roll", sides=3)
    result = play.house.arrival[face - 1]
    play.report("arrival-roll", _SAID[result], unit, seat=unit.seat, dice=(Die(face, result != "stays"),))
    if result == "stays":
        return
    yield from set_down(play, unit, landing, "{} takes the field.")
    play.cited += ["stealth-infiltration"] * (unit.site in landing.outposts)
    for member in play.party(unit):
        # Arriving does not stop it from reacting.
        member.idle, member.activated, member.edges = result == "idle", False, ()
        member.activations = max(member.activations, int(member.idle))
    play.changed()
