"""Epic Challenge (15.03) and Counteroffensive (15.12)."""

from typing import Final

from wartable.engine.flow import Choice, Flow, ask
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.declaring import Usable, attacking, gains, having, may
from wartable.games.wh40k.abilities.facts import MELEE
from wartable.games.wh40k.abilities.moments import Attacked, Choosing, Moment
from wartable.games.wh40k.phases import fight
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Model, Unit
from wartable.games.wh40k.tactics.worth import melee_worth


def _quarries(play: Play, unit: Unit) -> list[Unit]:
    """The foes in which there is a CHARACTER to pick out from other models."""
    return [f for f in play.survey.foes(unit) if "CHARACTER" in play.keywords(f) and len(play.living(f)) > 1]


def _heroes(play: Play, unit: Unit) -> dict[str, Model]:
    able = (blow.model for foe in _quarries(play, unit) for blow in fight.blows_at(play, unit, foe))
    return {model.id: model for model in able if "CHARACTER" in play.miniature(model).keywords}


def _challenge(play: Play, unit: Unit, moment: Moment) -> Flow[None]:
    heroes = _heroes(play, unit)
    offers = [Choice(id, play.miniature(model).name, "epic-challenge") for id, model in heroes.items()]
    taken, _ = yield from ask(unit.seat, "epic-challenge", lambda: "Who makes the challenge?", offers.copy)
    play.grant("epic-challenge", heroes[taken.id])


def _challenge_worth(play: Play, unit: Unit, moment: Moment) -> float:
    guarded = (foe for foe in _quarries(play, unit) if len(play.living(foe)) > 2)
    return max((melee_worth(play, unit, foe) / 3 for foe in guarded), default=0)


EPIC_CHALLENGE: Final = Usable(
    rule="epic-challenge",
    cost=1,
    moment=Choosing,
    phases=("fight",),
    targets=lambda play, seat, moment: [moment.unit] if _heroes(play, moment.unit) else [],
    effect=_challenge,
    worth=_challenge_worth,
)
CHALLENGING: Final = attacking("epic-challenge", gains("PRECISION"), when=MELEE, bearer=True)


def _counterers(play: Play, seat: int, moment: Attacked) -> list[Unit]:
    """Leaving out those that could be picked next for nothing."""
    if play.state.stage != "fight" or moment.unit.seat == seat:
        return []
    _, due = fight.next_to_pick(play)
    return [unit for unit in fight.ready(play, seat) if unit not in due]


def _counter_worth(play: Play, unit: Unit, moment: Moment) -> float:
    """Only if it gets in before a foe that would strike first."""
    foes = (foe for foe in play.survey.foes(unit) if fight.is_eligible(play, foe))
    ahead = (foe for foe in foes if fight.fights_first(play, foe))
    return max((min(melee_worth(play, unit, foe), melee_worth(play, foe, unit)) for foe in ahead), default=0)


COUNTEROFFENSIVE: Final = Usable(
    rule="counteroffensive",
    cost=2,
    moment=Attacked,
    phases=("fight",),
    turn="enemy",
    targets=_counterers,
    effect=lambda play, unit, moment: play.grant("counteroffensive", unit),
    worth=_counter_worth,
    window="reactions",
)
COUNTERING: Final = having("counteroffensive", may("fights-first"), may(permits.MUST_FIGHT_NEXT))
