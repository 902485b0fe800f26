"""Shooting reaches only the models that are in sight, unless Explosive Clearance says otherwise."""

from collections.abc import Sequence
from typing import Final

from wartable.engine.flow import Choice, Flow, ask
from wartable.games.wh40k.abilities.holding import held
from wartable.games.wh40k.abilities.moments import Moment
from wartable.games.wh40k.abilities.stratagems import stratagem
from wartable.games.wh40k.abilities.timings import SELECTED_TO_SHOOT
from wartable.games.wh40k.abilities.weighing import cost_of_wounds
from wartable.games.wh40k.attacks import aiming
from wartable.games.wh40k.attacks.numbers import MODELS_TO_A_BLAST
from wartable.games.wh40k.attacks.sequence import Blind, Shot
from wartable.games.wh40k.attacks.volleys import harm_of, has
from wartable.games.wh40k.boarding.ship import survey
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Model, Unit

CLEARANCE: Final = "explosive-clearance"


def _unseen(play: Play, who: Unit | Model, target: Unit) -> frozenset[str]:
    def work_out() -> frozenset[str]:
        models, found = play.living(target), survey(play)
        seen = found.views(found.of(who), found.of(models)).sum(axis=0).tolist()
        return frozenset(model.id for model, is_seen in zip(models, seen, strict=True) if not is_seen)

    return play.cached(("unseen", who.id, target.id), work_out)


def blind_spots(play: Play, unit: Unit, shots: Sequence[Shot]) -> dict[Shot, Blind]:
    clearing = held(play, unit).get(CLEARANCE, ())
    return {
        shot: Blind(len(_unseen(play, shot.model, shot.target)), _unseen(play, unit, shot.target))
        for shot in shots
        if not shot.profile.is_melee and not (shot.model in clearing and has(play, shot, "blast"))
    }


def _blasts(play: Play, unit: Unit) -> list[Shot]:
    kind = aiming.kind_for(play, unit)
    shots = (s for e in play.on_table(1 - unit.seat) if kind for s in aiming.shots_at(play, unit, e, kind))
    return [shot for shot in shots if has(play, shot, "blast")]


def _gain(play: Play, shot: Shot) -> float:
    """The attacks that unseen models would add, and the wounds that would find nobody in sight."""
    target = shot.target
    living, unseen = play.living(target), _unseen(play, shot.model, target)
    seen = [model for model in living if model.id not in unseen]
    wounds, extra = harm_of(play, shot), len(living) // MODELS_TO_A_BLAST
    added = wounds * (extra - len(seen) // MODELS_TO_A_BLAST) / (shot.profile.attacks.mean + extra)
    wasted = max(0.0, wounds - sum(model.wounds for model in seen))
    return cost_of_wounds(play, target, added + wasted)


def _clear(play: Play, unit: Unit, moment: Moment) -> Flow[None]:
    """The model with most to gain is offered first."""
    shots = sorted(_blasts(play, unit), key=lambda shot: -_gain(play, shot))
    labels = {shot.model.id: f"{play.miniature(shot.model).name}: {shot.name(play)}" for shot in shots}
    offers = [Choice(id, label, CLEARANCE) for id, label in labels.items()]
    taken, _ = yield from ask(unit.seat, CLEARANCE, lambda: "Whose BLAST weapon clears the way?", offers.copy)
    play.grant(CLEARANCE, play.model(taken.id))


EXPLOSIVE_CLEARANCE: Final = stratagem(
    CLEARANCE,
    1,
    SELECTED_TO_SHOOT,
    _blasts,
    effect=_clear,
    worth=lambda play, unit, moment: max(_gain(play, shot) for shot in _blasts(play, unit)),
)
