"""A unit's characteristics as they stand in a battle."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from wartable.engine.scene import Label, Stat
from wartable.games.wh40k.abilities.holding import ability, control_of, leadership_of, move_of
from wartable.games.wh40k.abilities.permits import RANDOM_MOVE
from wartable.games.wh40k.attacks.situations import defence
from wartable.games.wh40k.display.cards import commonest, stats
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.profiles import NO_SAVE
from wartable.games.wh40k.state import Model


def stats_now(play: Play, models: Sequence[Model]) -> tuple[Stat, ...]:
    """Those of a unit's commonest model, with every modifier. It tests on the unit's best Ld."""
    usual = commonest([play.miniature(model) for model in models])
    model = next(model for model in models if play.miniature(model).characteristics == usual)
    own = defence(play, model)
    now = replace(
        usual,
        move=move_of(play, model),
        toughness=own.toughness,
        save=min(NO_SAVE, own.save),
        leadership=leadership_of(play, play.unit(model.unit)),
        control=control_of(play, model),
        invulnerable_ranged=own.invulnerable_ranged,
        invulnerable_melee=own.invulnerable_melee,
    )
    pace = ability(play, model, RANDOM_MOVE)
    if pace and not play.effects(model.unit, "modifier", RANDOM_MOVE):
        return tuple(replace(each, value=f"{pace.x}″") if each.label == "M" else each for each in stats(now))
    return stats(now)


def departures(datasheet: Sequence[Stat], now: Sequence[Stat]) -> Iterator[Label]:
    if changed := [f"{stat.label} {stat.value}" for stat in datasheet if stat not in now]:
        yield Label(f"Printed: {', '.join(changed)}", "datasheets")
