"""Actions (16)."""

from collections.abc import Iterator

from wartable.engine.decisions import Option
from wartable.engine.flow import Flow, Offer
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.announcing import announce
from wartable.games.wh40k.abilities.declaring import Action
from wartable.games.wh40k.abilities.holding import any_has, control_of
from wartable.games.wh40k.abilities.moments import Acting
from wartable.games.wh40k.content import RULES
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Deed, Unit


class Start(Offer):
    group = "action"

    def __init__(self, play: Play, unit: Unit, action: Action, site: str, name: str) -> None:
        self.id = f"action:{action.rule}:{site}"
        self.play = play
        self.unit = unit
        self.action = action
        self.site = site
        self.name = name

    def describe(self) -> Option:
        label = f"{RULES[self.action.rule].name}: {self.name}"
        return Option(
            self.id,
            label,
            self.action.rule,
            detail="An action: it gives up shooting and charging.",
            icon="action",
        )

    def worth(self) -> float:
        return self.action.worth(self.play, self.unit, self.site)

    def carry_out(self) -> Flow[None]:
        play, unit, action = self.play, self.unit, self.action
        unit.action = (action.rule, self.site)
        unit.mark("acted", "no-charge")
        play.state.deeds += (Deed(action.rule, unit.id, self.site),)
        play.changed()
        play.cited.append("actions")
        play.report(
            action.rule, "{} starts {}: {}.", unit, RULES[action.rule].name, self.name, seat=unit.seat
        )
        yield from announce(play, Acting(unit))
        if not action.completes:
            unit.action = None
            yield from _finish(play, action, unit, self.site)


def _finish(play: Play, action: Action, unit: Unit, site: str) -> Flow[None]:
    play.state.deeds += (Deed(action.rule, unit.id, site, done=True),)
    play.changed()
    yield from action.done(play, unit, site) or ()


def can_act(play: Play, unit: Unit) -> bool:
    keywords = play.keywords(unit)
    if (
        unit.place != "table"
        or unit.has("acted", "fell-back", "shot")
        or not keywords.isdisjoint(("AIRCRAFT", "FORTIFICATION"))
    ):
        return False
    if unit.has("advanced") and not any_has(play, unit, permits.ACT_AFTER_ADVANCING):
        return False
    is_free = "TITANIC" in keywords or not play.survey.foes(unit)
    if unit.shocked and any_has(play, unit, permits.ACT_WHILE_SHOCKED):
        return is_free and any(play.miniature(m).characteristics.control for m in play.models(unit))
    return is_free and any(control_of(play, model) for model in play.models(unit))


def starts(play: Play, unit: Unit) -> Iterator[Start]:
    actions = [action for action in play.book.actions if action.held(play, unit.seat)]
    if actions and can_act(play, unit):
        yield from (
            Start(play, unit, action, *site) for action in actions for site in action.sites(play, unit)
        )


def complete(play: Play) -> Flow[None]:
    """As the turn ends."""
    for unit in play.on_table(play.state.active):
        if unit.action:
            rule, site = unit.action
            unit.action = None
            action = next(each for each in play.book.actions if each.rule == rule)
            if action.completes and action.completes(play, unit, site):
                play.report(rule, "{} completes {}.", unit, RULES[rule].name, seat=unit.seat, tone="good")
                yield from _finish(play, action, unit, site)
            else:
                play.report(rule, "{} fails to complete {}.", unit, RULES[rule].name, seat=unit.seat)
