"""The whole table, as a scene. Damocles Wars has no secrets, so every seat sees the same."""

from collections.abc import Iterator
from copy import copy
from functools import partial

from wartable.engine.rulings import TABLE_RULING
from wartable.engine.scene import Bout, Item, Label, Marker, Notice, Scene, Track, Zone
from wartable.games.damocles.combat.reactions import is_surprised
from wartable.games.damocles.display.briefing import briefing
from wartable.games.damocles.display.coaching import advice
from wartable.games.damocles.display.pieces import piece
from wartable.games.damocles.display.status import card
from wartable.games.damocles.display.terrain import feature, river
from wartable.games.damocles.play import Play
from wartable.games.damocles.rulings import KINDS
from wartable.games.damocles.scenarios import TUTORIAL
from wartable.games.damocles.scenarios.treasure import TOKEN_RADIUS
from wartable.games.damocles.state import SETUP_PHASES, Unit
from wartable.games.damocles.terms import DEFENDER
from wartable.games.damocles.victory.objectives import scores
from wartable.games.damocles.victory.panic import FIRST_COUNT

_PHASES = {
    "landmarks": Label("Set-up", "battlefield"),
    "terrain": Label("Terrain", "terrain-placement"),
    "anticipation": Label("Skills", "anticipatory-skills"),
    "objectives": Label("Objectives", "victory-points"),
    "muster": Label("Characters", "character-deployment"),
    "deployment": Label("Deployment", "deployment"),
    "initiative": Label("Initiative", "initiative"),
    "reinforcement": Label("Initiative", "initiative"),
    "tactical": Label("Tactical", "tactical-phase"),
    "bombardment": Label("Bombardment", "bombardment"),
    "movement": Label("Movement", "move"),
    "shooting": Label("Shooting", "shooting"),
    "melee": Label("Melee", "melee"),
    "consolidation": Label("Consolidation", "consolidation"),
    "objective": Label("Objective", "victory-points"),
    "retreat": Label("Objective", "retreat"),
}


def scene(play: Play) -> Scene:
    return Scene((play.table.right, play.table.bottom), tuple(_items(play)))


def _items(play: Play) -> Iterator[Item]:
    state = play.state
    situation = _situation(play)
    yield from play.recalled("ground", situation, lambda: tuple(_ground(play)))
    for unit in (*play.army(0), *play.army(1)):
        basis = (situation, copy(unit), unit.squad and copy(play.host(unit)))
        yield from play.recalled(("unit", unit.id), basis, partial(_unit, play, unit))
    wounds = [unit.wounds for unit in state.units]
    yield from play.recalled("scores", (situation, wounds), lambda: (*_score(play, 0), *_score(play, 1)))
    if state.treasure and not state.treasure.carrier:
        yield Marker(
            "treasure", Label("The treasure", play.hook.rule, "vp"), *state.treasure.at, 0.0, TOKEN_RADIUS
        )
    if state.phase not in SETUP_PHASES:
        yield Track("round", Label("Round", "round"), max(state.round, 0), play.house.round_limit)
    if state.duel:
        yield Bout("duel", Label("Duel", "duel", "melee"), state.duel)
    yield from play.remembered("briefing", lambda: briefing(play))
    yield from _notices(play)


def _situation(play: Play) -> object:
    """The same object for as long as nothing changes that could show on any unit but its own."""
    state = play.state.copy()
    state.turn, state.held, state.batch = None, (False, False), (1, 1)
    for unit in state.units:
        unit.activations = unit.last_active = unit.wounds = 0
        unit.activated = unit.fresh = unit.exhausted = unit.fought = False
        unit.shots = unit.loaded = unit.uses = unit.harm = ()
    return play.recalled("situation", state, object)


def _ground(play: Play) -> Iterator[Item]:
    yield from river(play)
    yield from (feature(play, site) for site in play.state.sites)
    for seat in (0, 1):
        yield from _zones(play, seat)


def _unit(play: Play, unit: Unit) -> tuple[Item, ...]:
    return (card(play, unit), piece(play, unit)) if unit.where == "table" else (card(play, unit),)


def _zones(play: Play, seat: int) -> Iterator[Zone]:
    """Several objectives are measured from the zones, so they stay drawn. The tutorial has none."""
    if play.setup.scenario == TUTORIAL:
        return
    role = (" (defender)", " (attacker)")[seat] * play.terms.has_defender
    label = Label(play.side(seat) + role, "deployment")
    for number, box in enumerate(play.zones[seat]):
        yield Zone(f"zone-{seat}-{number}", "area", box.outline, label, seat)


def _score(play: Play, seat: int) -> Iterator[Track]:
    state = play.state
    if state.phase == "terrain":
        yield Track(f"scenery-{seat}", Label("Scenery", "terrain-placement"), state.scenery[seat], 0, seat)
    elif play.hook.counts_vp and play.setup.scenario != TUTORIAL:
        details = tuple(scores(play, seat))
        note = Label(
            f"This is how things stand. VP are first counted at the end of round {FIRST_COUNT}.",
            "victory-points",
        )
        total = sum(label.count or 0 for label in details)
        yield Track(
            f"score-{seat}",
            Label("VP", "victory-points"),
            total,
            0,
            seat,
            details + (note,) * (state.round < FIRST_COUNT),
        )


def _notices(play: Play) -> Iterator[Notice]:
    state = play.state
    yield Notice("phase", _PHASES[state.phase], "phase")
    if state.phase not in SETUP_PHASES:
        if state.round <= state.night_until:
            yield Notice("night", Label(f"Night, to the end of round {state.night_until}", "night"))
        if is_surprised(play, DEFENDER):
            yield Notice("surprise", Label(f"{play.side(DEFENDER)} is surprised until round 2", "surprise"))
    if play.setup.scenario == TUTORIAL and (said := advice(play)):
        yield Notice("advice", said, "advice")
    for number, ruling in enumerate(state.waiting):
        text = f"Waiting for this activation to end: {KINDS[ruling.kind].describe(play, ruling)}"
        yield Notice(f"waiting-{number}", Label(text, TABLE_RULING, tone="warn"))
