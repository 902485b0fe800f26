"""Operating a hatchway, and resisting that."""

from collections.abc import Iterator
from itertools import combinations
from typing import Final

from wartable.engine.decisions import PASS, Barred, Option
from wartable.engine.errors import Refusal
from wartable.engine.events import Die
from wartable.engine.flow import Choice, Flow, Offer, ask, roll
from wartable.games.wh40k.abilities.announcing import announce
from wartable.games.wh40k.abilities.holding import any_has
from wartable.games.wh40k.attacks.situations import defence
from wartable.games.wh40k.boarding.moments import Opened, Opening
from wartable.games.wh40k.boarding.ship import ship, ship_with, side_of
from wartable.games.wh40k.ground.kernels import detours
from wartable.games.wh40k.ground.terrain import Hatchway
from wartable.games.wh40k.picking import pick_unit
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit
from wartable.table import between_segments

OPERATING: Final = "operating-a-hatchway"
RESISTING: Final = "resisting-a-hatchway"
SECOND_HEAVE: Final = "second-heave"  # a permit: it re-rolls when an enemy holds a hatchway against it


def is_open(play: Play, hatchway: Hatchway) -> bool:
    return hatchway.id in play.state.opened


def toggled(play: Play, hatchway: Hatchway) -> tuple[str, ...]:
    return tuple(sorted({*play.state.opened} ^ {hatchway.id}))


def sides_held(play: Play, unit: Unit, hatchway: Hatchway) -> set[int]:
    """Those on which it has a model within 1″."""
    deck = ship(play)
    return {side_of(hatchway, m.body.at) for m in play.models(unit) if deck.is_by(m.body, hatchway)}


def resisters(play: Play, unit: Unit, hatchway: Hatchway) -> list[Unit]:
    own = sides_held(play, unit, hatchway)
    return [enemy for enemy in play.on_table(1 - unit.seat) if sides_held(play, enemy, hatchway) - own]


def in_the_way(play: Play, hatchway: Hatchway) -> Unit | None:
    """A unit that closing it would cut in two."""
    shut = ship_with(play.layout, toggled(play, hatchway))
    for unit in (*play.on_table(0), *play.on_table(1)):
        models = play.models(unit)
        lines = combinations((model.body.at for model in models), 2)
        if any(between_segments(a, b, hatchway.a, hatchway.b) == 0 for a, b in lines):
            return unit
        if not detours.coherent(shut.maze, play.survey.of(unit)) and play.survey.is_coherent(models):
            return unit
    return None


def _toughness(play: Play, unit: Unit) -> int:
    return max(defence(play, model).toughness for model in play.models(unit))


class Operate(Offer):
    group = "hatchway"

    def __init__(self, play: Play, unit: Unit, hatchway: Hatchway) -> None:
        self.opens = not is_open(play, hatchway)
        self.id = f"{'open' if self.opens else 'close'}:{hatchway.id}:{unit.id}"
        self.play = play
        self.unit = unit
        self.hatchway = hatchway

    def chance(self) -> float:
        """Against the toughest unit that could resist."""
        play, faces = self.play, range(1, 7)
        if not (enemies := resisters(play, self.unit, self.hatchway)):
            return 1.0
        lead = _toughness(play, self.unit) - max(_toughness(play, enemy) for enemy in enemies)
        return sum(own + lead > theirs for own in faces for theirs in faces) / 36

    def describe(self) -> Option:
        enemies = resisters(self.play, self.unit, self.hatchway)
        return Option(
            self.id,
            f"{'Open' if self.opens else 'Close'} it with {self.unit}",
            OPERATING,
            target=self.hatchway.id,
            chance=self.chance() if enemies else None,
            detail=f"{' or '.join(map(str, enemies))} may resist." if enemies else "",
            icon="hatchway",
        )

    def carry_out(self) -> Flow[None]:
        play, unit, hatchway = self.play, self.unit, self.hatchway
        unit.mark("operated")
        if self.opens:
            yield from announce(play, Opening(unit, hatchway))
        if unit.place != "table":
            return
        enemy = yield from pick_unit(
            play,
            1 - unit.seat,
            RESISTING,
            f"{unit} tries to {'open' if self.opens else 'close'} {hatchway.name}. Who resists?",
            lambda: resisters(play, unit, hatchway),
            decline="Nobody",
        )
        if enemy and not (yield from _struggle(play, unit, enemy, hatchway)):
            return
        play.state.opened = toggled(play, hatchway)
        play.changed()
        text = "{} opens {}." if self.opens else "{} closes {}."
        play.report(OPERATING, text, unit, hatchway.name, seat=unit.seat)
        if self.opens:
            yield from announce(play, Opened(unit))


def _struggle(play: Play, unit: Unit, enemy: Unit, hatchway: Hatchway) -> Flow[bool]:
    own, theirs = _toughness(play, unit), _toughness(play, enemy)
    (heave,) = yield from roll(unit.seat, RESISTING, f"{unit} heaves at {hatchway.name}: D6 + {own}")
    (hold,) = yield from roll(enemy.seat, RESISTING, f"{enemy} resists: D6 + {theirs}")
    was = None
    if heave + own <= hold + theirs and any_has(play, unit, SECOND_HEAVE):
        was = heave
        (heave,) = yield from roll(unit.seat, "re-rolls", f"{unit} heaves again: D6 + {own}")
    wins = heave + own > hold + theirs
    play.report(
        RESISTING,
        "{} overpowers {}, {} to {}." if wins else "{} is held back by {}, {} to {}.",
        unit,
        enemy,
        heave + own,
        hold + theirs,
        seat=unit.seat,
        dice=(Die(heave, wins, was, seat=unit.seat), Die(hold, not wins, seat=enemy.seat)),
    )
    return wins


def _attempts(play: Play, unit: Unit) -> Iterator[Operate | Barred]:
    if unit.place != "table" or unit.has("operated") or play.survey.foes(unit):
        return
    for hatchway in ship(play).deck.hatchways:
        if sides_held(play, unit, hatchway):
            offer = Operate(play, unit, hatchway)
            if not offer.opens and (astride := in_the_way(play, hatchway)):
                reason = Refusal(OPERATING, f"{astride} has models on both sides of it.")
                yield Barred(offer.id, "Close it", reason, hatchway.id)
            else:
                yield offer


def attempts(play: Play, unit: Unit) -> list[Operate]:
    return [each for each in _attempts(play, unit) if isinstance(each, Operate)]


def operate_now(play: Play, unit: Unit, only_opening: bool = False) -> Flow[None]:
    """For a rule that lets a unit make its attempt early."""

    def offers() -> list[Offer]:
        found: list[Offer] = [each for each in attempts(play, unit) if each.opens or not only_opening]
        return found or [Choice(PASS, "Go on", OPERATING)]

    taken, _ = yield from ask(unit.seat, OPERATING, lambda: f"Which hatchway does {unit} try?", offers)
    if isinstance(taken, Operate):
        yield from taken.carry_out()


def hatchway_step(play: Play) -> Flow[bool]:
    seat = play.state.active

    def offers() -> Iterator[Offer | Barred]:
        for unit in play.on_table(seat):
            yield from _attempts(play, unit)
        yield Choice(PASS, "Leave the hatchways", OPERATING)

    taken, _ = yield from ask(seat, OPERATING, lambda: "Open or close a hatchway?", offers)
    if isinstance(taken, Operate):
        yield from taken.carry_out()
    return isinstance(taken, Operate)
