"""Defence, wounds, falls and going Out of Action."""

from typing import Final

from wartable.engine.events import Cue
from wartable.engine.flow import Flow
from wartable.engine.names import count
from wartable.games.deadgods.abilities import ABILITIES
from wartable.games.deadgods.checks import defence_check
from wartable.games.deadgods.moments import WentOutOfAction
from wartable.games.deadgods.play import Play
from wartable.games.deadgods.rolls import roll_under
from wartable.games.deadgods.situation import fighter
from wartable.games.deadgods.state import Model, Relic
from wartable.table import TOLERANCE, inches

FALL: Final = 3.0


def defend(play: Play, model: Model, dice: int = 1) -> Flow[None]:
    saved = yield from roll_under(play, model, lambda: defence_check(fighter(play, model)), "to defend", dice)
    if wounds := dice - saved:
        model.wounds += wounds
        play.dealt.append((play.state.active or "", model.id, wounds))
        text = "{} is wounded, and now has {}."
        cue = Cue("pulse", model.id)
        play.report("wounds", text, model, count(model.wounds, "wound"), seat=model.seat, tone="bad", cue=cue)
    else:
        play.report("defence", "{} is unhurt.", model, seat=model.seat, tone="good")


def fall_dice(height: float) -> int:
    return int((height + TOLERANCE) // FALL)


def fall(play: Play, model: Model, height: float) -> Flow[None]:
    if dice := fall_dice(height):
        play.report("falling", "{} falls {}.", model, inches(height), seat=model.seat, tone="warn")
        yield from defend(play, model, dice)


def let_go(play: Play, model: Model) -> None:
    """Leaves a model's relic, if it has one, where the model stands."""
    if model.relic:
        play.state.relics += (Relic(model.relic, model.x, model.y, model.z),)
        model.relic = None
        play.report("drop", "{} drops the relic.", model, seat=model.seat)


def go_out_of_action(play: Play, model: Model) -> Flow[None]:
    let_go(play, model)
    play.lift(model)
    text = "{} is Unruly while wounded, and is Out of Action."
    play.report("out-of-action", text, model, seat=model.seat, tone="bad")
    yield from ABILITIES.announce(play, WentOutOfAction(model), play.rules(model))
