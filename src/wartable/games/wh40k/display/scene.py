"""The battle as the client draws it."""

from collections.abc import Iterator
from copy import copy
from functools import lru_cache, partial
from typing import Final

from msgspec.structs import replace

from wartable.engine.rulings import TABLE_RULING
from wartable.engine.scene import Card, Feature, Item, Label, Marker, Notice, Scene, Squad, Track, Zone
from wartable.games.wh40k import manual_rules
from wartable.games.wh40k.abilities.holding import holds
from wartable.games.wh40k.content import RULES, entry
from wartable.games.wh40k.display import cards, modified
from wartable.games.wh40k.display.pieces import piece_of
from wartable.games.wh40k.ground.terrain import STOREY, Layout, Wall
from wartable.games.wh40k.missions import standing
from wartable.games.wh40k.moves import middle
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.profiles import Miniature, Recruit
from wartable.games.wh40k.ruling_words import described
from wartable.games.wh40k.sight import is_hidden
from wartable.games.wh40k.state import ROUNDS, Side, Unit
from wartable.games.wh40k.transports import capacity_of
from wartable.table import Part, along, bearing

_PHASES: Final = {
    "setup": Label("Set-up", "mission-sequence"),
    "round": Label("New round", "battle-round"),
    "command": Label("Command", "command-points"),
    "movement": Label("Movement", "movement-phase"),
    "shooting": Label("Shooting", "shooting-phase"),
    "charge": Label("Charge", "charge"),
    "fight": Label("Fight", "fight-order"),
    "end": Label("End of turn", "battle-round"),
}
_MARKS: Final = {
    "advanced": Label("Advanced", "advance", "advance"),
    "fell-back": Label("Fell back", "fall-back", "retreat"),
    "charged": Label("Charged", "charge-move", "charge"),
}


def scene(play: Play) -> Scene:
    state = play.state
    items: list[Item] = [
        Track("round", Label("Round", "battle-round"), state.round, ROUNDS),
        Notice("phase", _PHASES[state.phase], "phase", state.active if state.turn else None),
    ]
    battle, table = _situations(play)
    for side in state.sides:
        items += _tracks(play, side)
    items += play.recalled("goals", battle, lambda: tuple(_goals(play)))
    items += manual_rules.reminders(play)
    for unit in state.units:
        basis = (table, copy(unit), _is_spent(play, unit), [(m.wounds, m.spent) for m in play.models(unit)])
        items += play.recalled(("unit", unit.id), basis, partial(_unit, play, unit))
    if state.layout:
        items += play.variant.scenery(play)
    return Scene(state.layout.size if state.layout else play.variant.table_size(play), tuple(items))


def battlefield(play: Play) -> tuple[Item, ...]:
    return (*_terrain(play.layout), *_zones(play), *objective_markers(play), *standing.markers(play))


def _situations(play: Play) -> tuple[object, object]:
    """Objects that stay the same while only a turn's bookkeeping changes, and also the scoring."""
    state = play.state.copy()
    state.stage, state.picker = "", 0
    for unit in state.units:
        unit.marks, unit.last_shot = (), 0
    for side in state.sides:
        side.cp, side.gained, side.used = 0, 0, ()
    table = state.copy()
    table.deeds = table.losses = ()
    for model in table.models:  # these show only on its own unit
        model.wounds, model.spent = 0, ()
    for side in table.sides:
        side.scores = side.deck = side.hand = ()
    return play.recalled("battle", state, object), play.recalled("table", table, object)


def _unit(play: Play, unit: Unit) -> tuple[Item, ...]:
    status = tuple(_status(play, unit))
    card = _card(play, unit, status)
    # A wreck stays in sight, as its passengers are set up round it.
    models = [model for model in play.models(unit) if model.life != "dying" or capacity_of(play, unit)]
    if unit.place != "table" or not models:
        return (card,)
    x, y = middle(play, unit)
    badges = tuple(label for label in status if label.icon)
    auras = tuple(ring for aura in play.book.rings for ring in aura(play, unit))
    squad = Squad(
        unit.id, unit.seat, unit.name, round(x, 2), round(y, 2), badges, _is_spent(play, unit), auras
    )
    pieces = play.recalled(
        ("pieces", unit.id), [*map(copy, models)], lambda: [piece_of(play, m) for m in models]
    )
    return (card, squad, *pieces)


def _goals(play: Play) -> Iterator[Notice]:
    for seat in (0, 1):
        for n, label in enumerate(standing.standing(play, seat)):
            yield Notice(f"goal-{seat}-{n:02}", label, "goal", seat)


def _is_spent(play: Play, unit: Unit) -> bool:
    if play.state.stage == "fight":
        return unit.has("fought")
    return unit.has("picked") and play.state.phase in ("movement", "shooting", "charge")


def _tracks(play: Play, side: Side) -> Iterator[Item]:
    details = [
        Label(
            f"{RULES[score.rule].name}, " + (f"round {score.round}" if score.round else "at the end"),
            score.rule,
            count=score.points,
        )
        for score in side.scores
    ]
    yield Track(f"vp-{side.seat}", Label("VP", "victory-points"), side.vp, 0, side.seat, tuple(details))
    yield Track(f"xcp-{side.seat}", Label("CP", "command-points"), side.cp, 0, side.seat)


def _status(play: Play, unit: Unit) -> Iterator[Label]:
    if unit.shocked:
        yield Label("Battle-shocked", "battle-shock", "shocked", "bad")
    if unit.place == "table":
        for rule, icon in play.book.shown.items():
            if holds(play, unit, rule):
                yield Label(RULES[rule].name, rule, icon, "warn")
        if unit.action:
            yield Label(RULES[unit.action[0]].name, unit.action[0], "action")
        if all(is_hidden(play, model) for model in play.models(unit)):
            yield Label("Hidden", "hidden", "hidden")
        yield from (label for mark, label in _MARKS.items() if mark in unit.marks)
    elif unit.place == "reserves" or (unit.place == "waiting" and play.state.round):
        yield Label("In reserves", "strategic-reserves", "reserve")
    elif unit.place == "embarked":
        yield Label(f"In {play.unit(unit.transport)}", "transports", "transport")
    for effect in play.state.effects:
        if effect.target == unit.id and effect.name not in play.book.shown:
            if effect.rule == TABLE_RULING:
                yield Label(described(effect), TABLE_RULING, tone="warn")
            elif effect.name in RULES or effect.name in play.book.stratagems:
                yield Label(entry(play.setup, effect.name).name, effect.name)
            elif effect.kind == "ability" and effect.rule in RULES:
                yield Label(RULES[effect.rule].name, effect.rule)


@lru_cache(maxsize=2000)
def _profile_card(recruits: tuple[Recruit, ...], models: tuple[Miniature, ...]) -> Card:
    rules = dict.fromkeys(label for recruit in recruits for label in cards.rules_of(recruit))
    return Card(
        "",
        "",
        recruits[-1].icon,
        "",
        cards.stats(cards.commonest(models)),
        tuple(rules),
        lines=tuple(cards.lines(models)),
    )


def _card(play: Play, unit: Unit, status: tuple[Label, ...]) -> Card:
    living = play.living(unit)
    models = tuple(play.miniature(model) for model in living or map(play.model, unit.models))
    left, full = play.strength(unit)
    strength = Label(
        f"{left} of {full} {'models' if len(unit.models) > 1 else 'wounds'}",
        "half-strength",
        "models" if len(unit.models) > 1 else "wound",
        count=left,
    )
    recruits = tuple(play.recruits(unit))
    card = play.recalled(("profile", unit.id), (recruits, models), partial(_profile_card, recruits, models))
    # Auras measure, which they cannot until the battlefield is laid out.
    stats = modified.stats_now(play, living) if living and play.state.layout else card.stats
    return replace(
        card,
        stats=stats,
        id=f"card-{unit.id}",
        name=unit.name,
        subtitle=f"{play.points(unit)} points" + " · Warlord" * any(each.warlord for each in recruits),
        status=(strength, *status, *modified.departures(card.stats, stats)) if living else (),
        piece=unit.id,
        seat=unit.seat,
        gone=not living,
    )


def _slab(wall: Wall) -> Part:
    facing, half = bearing(wall.a, wall.b), wall.thickness / 2
    a, b = along(wall.a, facing, -half), along(wall.b, facing, half)
    corners = (
        along(a, facing - 90, half),
        along(b, facing - 90, half),
        along(b, facing + 90, half),
        along(a, facing + 90, half),
    )
    outline = tuple((round(x, 2), round(y, 2)) for x, y in corners)
    return Part(
        outline, "wall" if wall.windows else "stone" if wall.dense else "fence", wall.height, solid=wall.dense
    )


@lru_cache(maxsize=64)
def _terrain(layout: Layout) -> tuple[Item, ...]:
    items: list[Item] = []
    for area in layout.areas:
        parts = (*(Part(floor, "steps", STOREY) for floor in area.floors), *map(_slab, area.walls))
        traits = [Label("Obscuring", "obscuring")] * area.obscuring + [Label("Cover for infantry", "cover")]
        items.append(Zone(f"ground-{area.id}", "ground", area.outline, Label(area.name, "terrain-areas")))
        items += [Feature(area.id, area.name, parts, tuple(traits))] * bool(parts)
    return tuple(items)


def _zones(play: Play) -> Iterator[Item]:
    has_roles = play.state.stage != "battlefield"
    for seat in (0, 1):
        yield Zone(
            f"deployment-{seat}",
            "area",
            play.layout.zones[play.half(seat)],
            Label("Deployment zone", "deployment"),
            seat if has_roles else None,
        )


def objective_markers(play: Play) -> Iterator[Item]:
    for site in play.layout.sites:
        objective = play.objective(site.id)
        held = (
            "uncontrolled"
            if objective.holder is None
            else f"{'secured' if objective.secured else 'held'} by {play.side(objective.holder)}"
        )
        label = Label(f"{site.name} ({site.role}): {held}", "objective-control", "objective")
        yield Marker(site.id, label, *site.at, 0.0, 0.9, site.name[-1])
        for n, outline in enumerate(play.space.outlines(site)):
            yield Zone(f"{site.id}-{n}", "objective", outline, label, objective.holder)
