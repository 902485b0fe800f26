"""What a rule remembers: that a side, or a unit, has picked or spent something."""

from collections.abc import Iterator

from wartable.engine.state import Effect
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit

Owner = int | Unit  # a seat, or a unit


def _prefix(owner: Owner) -> str:
    return f"{owner.id if isinstance(owner, Unit) else owner}>"


def _notes(play: Play, rule: str, owner: Owner) -> Iterator[Effect]:
    prefix = _prefix(owner)
    return (effect for effect in play.granted(rule) if effect.target.startswith(prefix))


def note(play: Play, rule: str, owner: Owner, id: str, until: str = "phase") -> None:
    """`id` may be a unit's, an objective's or a terrain area's."""
    if id not in noted(play, rule, owner):
        play.grant(rule, _prefix(owner) + id, until)


def noted(play: Play, rule: str, owner: Owner) -> list[str]:
    return [effect.target.partition(">")[2] for effect in _notes(play, rule, owner)]


def forget(play: Play, rule: str, owner: Owner) -> None:
    if old := list(_notes(play, rule, owner)):
        play.state.effects = tuple(effect for effect in play.state.effects if effect not in old)
        play.changed()


def spend(play: Play, rule: str, seat: int, until: str, by: str = "army") -> None:
    """For a rule that an army, or the model with the id `by`, has only once in that time."""
    note(play, rule, seat, by, until)


def is_spent(play: Play, rule: str, seat: int, by: str = "army") -> bool:
    return by in noted(play, rule, seat)
