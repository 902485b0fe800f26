"""Turning armies into units and models."""

from collections import Counter
from collections.abc import Iterator, Sequence

from wartable.games.wh40k.profiles import Army, Shape
from wartable.games.wh40k.state import Model, Setup, Side, State, Unit
from wartable.table import Body


def body_of(shape: Shape) -> Body:
    """An oval or a hull is a circle drawn out along its facing."""
    return Body(0.0, 0.0, 0.0, shape.width / 2, shape.height, 0.0, (shape.length - shape.width) / 2)


def mustered(setup: Setup) -> State:
    """Units are a1, a2… and b1, b2…, by their bodyguard's place in the army. Models are a1.1, a1.2…"""
    pairs = [pair for seat, army in enumerate(setup.armies) for pair in _units(seat, army)]
    models = [model for _, models in pairs for model in models]
    return State(units=[unit for unit, _ in pairs], models=models, sides=[Side(0), Side(1)])


def spare_id(setup: Setup, state: State, seat: int) -> str:
    """For a unit that a rule adds."""
    taken = (int(unit.id[1:]) for unit in state.units if unit.seat == seat)
    return f"{'ab'[seat]}{1 + max(len(setup.armies[seat].recruits), *taken)}"


def new_unit(id: str, name: str, seat: int, army: Army, party: Sequence[int]) -> tuple[Unit, list[Model]]:
    """`party` is the places of its recruits in the army."""
    members = [(m, *each) for m in party for each in enumerate(army.recruits[m].models)]
    models = [
        Model(f"{id}.{k}", id, seat, m, number, mini.characteristics.wounds, body_of(mini.shape))
        for k, (m, number, mini) in enumerate(members, 1)
    ]
    return Unit(id, seat, name, tuple(model.id for model in models)), models


def _units(seat: int, army: Army) -> Iterator[tuple[Unit, list[Model]]]:
    parties = {
        n: [n, *(m for m, other in enumerate(army.recruits) if other.attached_to == n)]
        for n, recruit in enumerate(army.recruits)
        if recruit.attached_to is None and not recruit.summoned
    }
    names = {n: " and ".join(army.recruits[m].name for m in (*party[1:], n)) for n, party in parties.items()}
    copies, seen = Counter(names.values()), Counter[str]()
    for n, party in parties.items():
        name = names[n]
        seen[name] += 1
        yield new_unit(
            f"{'ab'[seat]}{n + 1}", f"{name} {seen[name]}" if copies[name] > 1 else name, seat, army, party
        )
