"""The 14 special rules."""

from collections.abc import Iterator
from typing import Final

from wartable.engine.abilities import Abilities, Aura, Modifies, trigger
from wartable.engine.decisions import PASS
from wartable.engine.events import Cue
from wartable.engine.flow import Choice, Flow, ask
from wartable.games.deadgods.moments import (
    CARRYING,
    CONCEALED,
    FIRST_ACTION,
    FULL_FIRE,
    NEAR_RELIC,
    ActivationEnded,
    ActivationRoll,
    BattleRoll,
    DefenceRoll,
    DeploymentDepth,
    FireRoll,
    RoughCost,
    Sighting,
    WentOutOfAction,
)
from wartable.games.deadgods.play import Play
from wartable.games.deadgods.rolls import Check, roll_under


@trigger("self-flagellation", ActivationEnded)
def self_flagellation(play: Play, moment: ActivationEnded) -> Flow[None]:
    model, rule = moment.model, "self-flagellation"

    def offers() -> Iterator[Choice]:
        if model.momentum < play.profile(model).momentum:
            yield Choice("flagellate", "Take a wound, regain 1 Momentum", rule)
        yield Choice(PASS, "No", rule)

    prompt = f"Does {model} take a wound to regain Momentum?"
    choice, _ = yield from ask(model.seat, rule, lambda: prompt, offers, piece=model.id, window=rule)
    if choice.id != PASS:
        model.wounds += 1
        model.momentum += 1
        play.report(rule, "{} takes a wound and regains 1 Momentum.", model, seat=model.seat, tone="warn")


@trigger("unliving", WentOutOfAction)
def unliving(play: Play, moment: WentOutOfAction) -> Flow[None]:
    model = moment.model
    if model.where == "scored" and not play.house.unliving_after_scoring:
        return
    if (yield from roll_under(play, model, lambda: Check("unliving", "", 2), "to rise again", fatal=True)):
        play.put(model, model.at, model.z)
        model.wounds = 2
        cue = Cue("pulse", model.id)
        play.report(
            "unliving", "{} rises again, with 2 wounds.", model, seat=model.seat, tone="good", cue=cue
        )


ABILITIES: Final = Abilities(
    [
        Modifies("brute", DefenceRoll, by=-1),
        Modifies("graceful", RoughCost, by=-1),
        Modifies("holy-hand", ActivationRoll, by=-1, when=(CARRYING,)),
        Modifies("holy-shield", DefenceRoll, by=-1, when=(CARRYING,)),
        Modifies("horrifying", ActivationRoll, by=+1, on=Aura("enemies", within=3)),
        Modifies("leader", ActivationRoll, by=-1, on=Aura("allies", within=4)),
        Modifies("mighty", BattleRoll, by=-1, when=(FIRST_ACTION,)),
        Modifies("relic-guardian", BattleRoll, by=-1, when=(NEAR_RELIC,)),
        Modifies("scout", DeploymentDepth, by=+3),
        self_flagellation,
        Modifies("shadowy", Sighting, by=-1, when=(CONCEALED,), on="opposing"),
        Modifies("sniper", FireRoll, by=-1, when=(FULL_FIRE,)),
        Modifies("stealthy", FireRoll, by=+1, on="opposing"),
        unliving,
    ]
)
