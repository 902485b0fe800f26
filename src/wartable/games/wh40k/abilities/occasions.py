"""Says what is happening, for a player who is asked whether to use a rule."""

from wartable.games.wh40k.abilities import moments
from wartable.games.wh40k.play import Play


def occasion(play: Play, seat: int, moment: moments.Moment) -> str:
    whose = "your" if play.state.active == seat else "the enemy's"
    phase = f"{whose} {play.state.phase.title()} phase"
    match moment:
        case moments.Targeted(unit=unit, targets=targets, melee=melee):
            return f"{unit} {'strikes' if melee else 'shoots at'} {' and '.join(map(str, targets))}."
        case moments.Attacked(unit=unit):
            return f"{unit} has attacked."
        case moments.Moved(unit=unit, kind=kind):
            return f"{unit} has {'charged' if kind == 'charge' else 'moved'}."
        case moments.FallingBack(unit=unit):
            return f"{unit} is about to fall back."
        case moments.Shaking(unit=unit):
            return f"{unit} must test its nerve."
        case moments.Faltering(unit=unit):
            return f"{unit} is about to be battle-shocked."
        case moments.Acting(unit=unit):
            return f"{unit} has started an action."
        case moments.Fell(model=model):
            return f"{play.miniature(model).name} is destroyed."
        case moments.Destroyed(unit=unit):
            return f"{unit} is destroyed."
        case moments.PhaseBegins():
            return f"Start of {phase}."
        case moments.PhaseEnds():
            return f"End of {phase}."
        case moments.ShockStep() | moments.Commanding():
            return f"It is {phase}."
        case moments.TurnEnds():
            return f"End of {whose} turn."
    return ""
