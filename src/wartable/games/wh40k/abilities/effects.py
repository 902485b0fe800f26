"""Things that many rules do: picking, rolling, healing, slaying and summoning."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from wartable.dice import Dice
from wartable.engine.events import Die, Modifier
from wartable.engine.flow import Choice, Flow, ask, roll
from wartable.games.wh40k.abilities.announcing import announce
from wartable.games.wh40k.abilities.moments import Shaking
from wartable.games.wh40k.attacks.dice import Throws
from wartable.games.wh40k.attacks.wounds import Harm
from wartable.games.wh40k.content import RULES
from wartable.games.wh40k.morale import battle_shock_roll
from wartable.games.wh40k.mustering import new_unit, spare_id
from wartable.games.wh40k.picking import pick_unit
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.returning import fallen, heal_model, revive, set_up_returned
from wartable.games.wh40k.state import Model, Unit

# One of `durations`, or a function of the user's seat such as `durations.next_turn`.
Until = str | Callable[[int], str]


def ending(until: Until, seat: int) -> str:
    return until if isinstance(until, str) else until(seat)


def pick(play: Play, seat: int, rule: str, units: Callable[[], Iterable[Unit]]) -> Flow[Unit | None]:
    """The dearest is offered first."""

    def ranked() -> list[Unit]:
        return sorted(filter(play.living, units()), key=play.points, reverse=True)

    return (yield from pick_unit(play, seat, rule, f"Pick a unit for {RULES[rule].name}.", ranked))


def successes(play: Play, seat: int, rule: str, dice: int, needs: int) -> Flow[int]:
    """Rolls some D6, and counts those that show `needs` or more."""
    faces = yield from roll(seat, rule, f"{RULES[rule].name}: {needs}+", dice)
    if faces:
        shown = tuple(Die(face, face >= needs) for face in faces)
        play.report(rule, "{} needs {}+.", RULES[rule].name, needs, seat=seat, dice=shown)
    return sum(face >= needs for face in faces)


def passes(play: Play, seat: int, rule: str, about: Unit, needs: int, dice: int = 1) -> Flow[bool]:
    """Whether the dice add up to `needs`."""
    name = RULES[rule].name
    faces = yield from roll(seat, rule, f"{name}: {about}", dice)
    passed = sum(faces) >= needs
    shown = tuple(Die(face, passed) for face in faces)
    play.report(rule, "{} needs {}+ for {}.", name, needs, about, seat=seat, dice=shown)
    return passed


def random_value(play: Play, unit: Unit, rule: str, dice: str) -> Flow[int]:
    throws = Throws(play, unit, rule, RULES[rule].name)
    total = yield from throws.value(Dice.parse(dice))
    play.report(
        rule, "{}: {} gives {}.", RULES[rule].name, dice, total, seat=unit.seat, dice=tuple(throws.shown)
    )
    return total


def shake(play: Play, unit: Unit, rule: str, modifier: int = 0, clears: bool = False) -> Flow[None]:
    """A battle-shock roll that a rule forces."""
    play.cited.append(rule)
    modifiers = [Modifier(rule, modifier)] if modifier else []
    yield from battle_shock_roll(play, unit, *modifiers, clears=clears)


def shake_in_step(play: Play, unit: Unit, rule: str, modifier: int = 0) -> Flow[None]:
    """One that replaces its roll of the Battle-shock step (08.03.01), so Insane Bravery may answer it."""
    if not unit.has("shock-rolled"):
        yield from announce(play, Shaking(unit))
    if not unit.has("shock-rolled"):
        yield from shake(play, unit, rule, modifier, clears=True)


def wounds_lost(play: Play, model: Model) -> int:
    return play.miniature(model).characteristics.wounds - model.wounds


def mend(play: Play, unit: Unit, rule: str, dice: str) -> Flow[None]:
    """Its most hurt model regains wounds."""
    if hurt := [model for model in play.living(unit) if play.is_hurt(model)]:
        wounds = yield from random_value(play, unit, rule, dice)
        heal_model(play, max(hurt, key=lambda model: wounds_lost(play, model)), wounds, rule)


def slay_bodyguards(play: Play, unit: Unit, rule: str, most: int, cause: Unit | None = None) -> Flow[None]:
    """They are destroyed outright, with no save and no Feel No Pain. The caller buries them."""
    harm = Harm(play, unit, cause)
    while len(harm.slain) < most and (left := living_bodyguards(play, unit)):
        model = yield from harm.pick(left)
        harm.lost += model.wounds
        play.dealt.append((cause.id if cause else "", model.id, model.wounds))
        harm.slain.append(model)
        model.wounds = 0
        model.life = "dying"
        model.slayer = cause.id if cause else ""
    harm.report(rule)


def return_bodyguards(play: Play, unit: Unit, most: int, rule: str) -> Flow[None]:
    """Its owner chooses among the dead only where they differ."""
    returned = []
    for _ in range(most):
        kinds = {play.miniature(model): model for model in fallen(play, unit) if play.is_bodyguard(model)}
        if not kinds or unit.place == "gone":
            break
        offers = [
            Choice(model.id, kind.name, rule, ", ".join(weapon.name for weapon in kind.weapons))
            for kind, model in kinds.items()
        ]
        taken, _ = yield from ask(unit.seat, rule, lambda: f"Which model returns to {unit}?", offers.copy)
        if not revive(play, play.model(taken.id), rule):
            play.report(rule, "{} has no room for another model.", unit, seat=unit.seat)
            break
        returned.append(play.model(taken.id))
    yield from set_up_returned(play, unit, returned)


def living_bodyguards(play: Play, unit: Unit) -> list[Model]:
    return [model for model in play.living(unit) if play.is_bodyguard(model)]


def summon(play: Play, seat: int, recruit: int, rule: str) -> None:
    """Adds a new unit in strategic reserves, of the recruit that has that place in the army."""
    army = play.setup.armies[seat]
    own = [unit for unit in play.state.units if unit.seat == seat]
    name = army.recruits[recruit].name
    copies = sum(play.recruits(unit)[0].name == name for unit in own)
    id = spare_id(play.setup, play.state, seat)
    unit, models = new_unit(id, f"{name} {copies + 1}", seat, army, [recruit])
    unit.place = "reserves"
    play.add(unit, models)
    play.report(rule, "{} joins the army, in reserves.", unit, seat=seat, tone="good")


def attach(play: Play, leader: Unit, bodyguard: Unit, rule: str) -> None:
    """The two become one unit, under the bodyguard's id. What was on the leader is now on that."""
    state = play.state

    def renamed(id: str) -> str:
        return bodyguard.id if id == leader.id else id

    play.report(rule, "{} joins {}.", leader, bodyguard, seat=leader.seat, tone="good")
    bodyguard.name = f"{leader} and {bodyguard}"
    bodyguard.models += leader.models
    bodyguard.last_shot = max(bodyguard.last_shot, leader.last_shot)
    # Distances come in the order of the state's models, which must be that of each unit's.
    state.models.sort(key=lambda model: model.unit == leader.id)
    for model in state.models:
        model.unit = renamed(model.unit)
        model.slayer = renamed(model.slayer)
    state.effects = tuple(replace(each, target=renamed(each.target)) for each in state.effects)
    state.tokens = tuple(replace(each, on=renamed(each.on)) for each in state.tokens)
    state.losses = tuple(replace(each, unit=renamed(each.unit), by=renamed(each.by)) for each in state.losses)
    side = state.sides[leader.seat]
    side.spent = tuple(":".join(map(renamed, key.split(":"))) for key in side.spent)
    play.discard(leader)
