"""Answers that a player is thinking about: drags, reach overlays and suggestions."""

from random import Random

import msgspec

from wartable.engine.decisions import Answer, Preview
from wartable.engine.errors import InputError
from wartable.engine.flow import Spatial
from wartable.engine.question import MAX_COORDINATE
from wartable.engine.scene import Label
from wartable.engine.view import View
from wartable.server.messages import Drag, Proposal, Reach


def for_drag(view: View, drag: Drag) -> Proposal:
    numbers = (*msgspec.structs.astuple(drag.at), *(number for point in drag.via for number in point))
    if not all(abs(number) <= MAX_COORDINATE for number in numbers):
        raise InputError(f"Coordinates must be finite numbers no larger than {MAX_COORDINATE}.")
    if drag.nudging:
        held, model = drag.nudging
        held = view.question.well_formed(held)
        return proposal(view, _spatial(view, held.option).nudge(held, model, drag.at))
    for id in drag.options:
        if answer := _spatial(view, id).fit(drag.at, tuple(drag.via)):
            return proposal(view, answer)
    raise InputError("None of these options can end there.")


def suggested(view: View, random: Random, placed: bool = False) -> Proposal:
    suggestion, offers = view.suggest(random), view.question.offers
    spatial = [id for id, offer in offers.items() if isinstance(offer, Spatial)]
    if placed and spatial and suggestion.answer.option not in spatial:
        return proposal(view, Answer(spatial[0]))
    return proposal(view, suggestion.answer, suggestion.reason)


def reach(view: View, option: str) -> Reach:
    return Reach(_spatial(view, option).region())


def _spatial(view: View, id: str) -> Spatial:
    offer = view.question.offers.get(id)
    if not isinstance(offer, Spatial):
        raise InputError("That option is not a move or a placing.")
    return offer


def proposal(view: View, answer: Answer, reason: str = "") -> Proposal:
    offer = view.question.offers[answer.option]
    answer = offer.complete(answer)
    refusal = view.check(answer)
    # A refused placing is still drawn, so that the player sees what is wrong with it.
    preview = (
        offer.preview(answer)
        if isinstance(offer, Spatial) and (answer.pose or answer.models or not refusal)
        else Preview()
    )
    return Proposal(
        answer, preview, Label(refusal.reason, refusal.rule, tone="bad") if refusal else None, reason
    )
