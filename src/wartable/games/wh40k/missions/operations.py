"""What some primaries do besides scoring. Where there is a choice, the best is offered first."""

from typing import Final

from wartable.engine.flow import Flow
from wartable.games.wh40k import objectives
from wartable.games.wh40k.abilities.declaring import Holder, Triggers
from wartable.games.wh40k.abilities.moments import BattleBegins, Destroyed, Moved, Scoring, TurnBegins
from wartable.games.wh40k.missions import tokens
from wartable.games.wh40k.missions.asking import accepts, pick_place
from wartable.games.wh40k.missions.positions import is_at
from wartable.games.wh40k.missions.reckoning import Reckoning
from wartable.games.wh40k.picking import pick_unit
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Deed, Unit

MOST_CONDEMNED: Final = 3
RELICS: Final = 5


def _note_purge(play: Play, holder: Holder, moment: Destroyed) -> None:
    """The killer may leave its objective before the turn ends."""
    killer = moment.by
    if killer and killer.seat == holder.seat != moment.unit.seat and objectives.sites_of(play, killer):
        play.state.deeds += (Deed("purge-and-secure", killer.id, moment.unit.id, done=True),)


def _frailty(play: Play, unit: Unit) -> float:
    """Lower for an enemy that is nearer and has fewer wounds left."""
    gap = min((play.survey.gap(unit, own) for own in play.on_table(1 - unit.seat)), default=0)
    toughness = sum(m.wounds * play.miniature(m).characteristics.toughness for m in play.models(unit))
    return toughness + 4 * gap


def _condemn(play: Play, holder: Holder, moment: TurnBegins) -> Flow[None]:
    seat, state = holder.seat, play.state
    tokens.forget(play, "punishment", seat)
    enemies = sorted(play.on_table(1 - seat), key=lambda unit: _frailty(play, unit))
    killers = {loss.by for loss in state.losses if loss.turn == state.turn - 1 and not loss.model}
    guilty = [unit for unit in enemies if unit.id in killers or objectives.sites_of(play, unit)]
    most = MOST_CONDEMNED if guilty else 1
    choices = guilty or enemies
    chosen = choices[:most]
    prompt = f"Condemn {'up to three enemy units' if guilty else 'an enemy unit'}."
    if len(choices) > most and not (yield from accepts(seat, "punishment", prompt, map(str, chosen))):
        chosen = []
        while len(chosen) < most:
            left = [unit for unit in choices if unit not in chosen]
            unit = yield from pick_unit(
                play, seat, "punishment", prompt, left.copy, decline="No more" if chosen else ""
            )
            if not unit:
                break
            chosen.append(unit)
    for unit in chosen:
        tokens.name(play, "punishment", seat, unit.id)
        play.report("punishment", "{} is condemned.", unit, seat=seat)


def _anoint(play: Play, holder: Holder, moment: Destroyed) -> None:
    killer = moment.by
    if killer and killer.seat == holder.seat != moment.unit.seat:
        tokens.forget(play, "consecrate", holder.seat, killer.id)
        tokens.name(play, "consecrate", holder.seat, killer.id)
        play.report("consecrate", "{} may now consecrate an objective.", killer, seat=holder.seat)


def _consecrate(play: Play, holder: Holder, moment: Scoring) -> Flow[None]:
    seat = holder.seat
    if moment.at != "turn":
        return
    for token in Reckoning.of(play, seat).named("consecrate"):
        now, unit = Reckoning.of(play, seat), play.unit(token.on)
        sites = [
            s.id for s in objectives.sites_of(play, unit) if s.home != now.half and s.id not in now.marked
        ]
        prompt = f"Does {unit} consecrate an objective?"
        if site := (yield from pick_place(play, seat, "consecrate", prompt, sites, "Not yet", "consecrate")):
            tokens.forget(play, "consecrate", seat, unit.id)
            tokens.put_marker(play, "consecrate", seat, site)


def _from_home(now: Reckoning, area: str) -> float:
    return float(now.regions.zones[now.half].distance(now.regions.shapes[area]))


def _hide_relics(play: Play, holder: Holder, moment: BattleBegins) -> Flow[None]:
    now = Reckoning.of(play, holder.seat)
    areas = [area for area in now.regions.areas if area not in now.regions.in_zone[now.half]]
    areas.sort(key=lambda area: _from_home(now, area))
    proposal = [now.regions.names[area] for area in areas[:RELICS]]
    prompt = "Put a marker in each of five terrain areas outside your deployment zone."
    is_settled = len(areas) <= RELICS or (yield from accepts(now.seat, "locate-and-deny", prompt, proposal))
    for _ in proposal:
        area = (
            areas[0]
            if is_settled
            else (yield from pick_place(play, now.seat, "locate-and-deny", prompt, areas))
        )
        assert area
        areas.remove(area)
        tokens.put_marker(play, "locate-and-deny", now.seat, area)


def sweep(play: Play, unit: Unit) -> Flow[None]:
    """A Sensor Sweep takes one marker. It is best to leave one near home."""
    now = Reckoning.of(play, unit.seat)
    areas = sorted(now.relics, key=lambda area: -_from_home(now, area))
    area = yield from pick_place(play, unit.seat, "sensor-sweep", "Which marker is removed?", areas)
    if markers := [token for token in now.tokens if token.rule == "locate-and-deny" and token.on == area]:
        tokens.remove_markers(play, "sensor-sweep", unit, markers)


def _clear_markers(play: Play, holder: Holder, moment: Moved) -> None:
    if holder.unit is None or moment.kind == "deploy":
        return
    for site in play.layout.sites:
        theirs = (token for token in play.state.tokens if token.marker and token.seat != holder.seat)
        markers = [token for token in theirs if token.on == site.id or token.on in site.areas]
        if markers and is_at(play, holder.unit, site.id):
            tokens.remove_markers(play, "surveil-the-foe", holder.unit, markers)


OPERATIONS: Final = (
    Triggers("purge-and-secure", Destroyed, _note_purge, on="mission"),
    Triggers("punishment", TurnBegins, _condemn, on="mission", turn="own"),
    Triggers("consecrate", Destroyed, _anoint, on="mission"),
    Triggers("consecrate", Scoring, _consecrate, on="mission", turn="own"),
    Triggers("locate-and-deny", BattleBegins, _hide_relics, on="mission"),
    Triggers("surveil-the-foe", Moved, _clear_markers, on="mission"),
)
