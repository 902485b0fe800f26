"""Table rulings, which are how the players apply a manual rule."""

from collections.abc import Callable, Mapping
from typing import Final, Literal

from msgspec.structs import replace

from wartable.engine.flow import Flow
from wartable.engine.rulings import TABLE_RULING, Grounds, Kinds, RulingKind
from wartable.engine.state import Effect, Ruling
from wartable.games.wh40k import (
    deaths,
    durations,
    manual_rules,
    morale,
    objectives,
    redeploying,
    replacing,
    returning,
    splitting,
)
from wartable.games.wh40k.abilities.announcing import gain_cp
from wartable.games.wh40k.abilities.holding import AGAINST
from wartable.games.wh40k.ground.terrain import Site
from wartable.games.wh40k.moves import lift
from wartable.games.wh40k.phases import move_types
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.ruling_words import (
    ABILITIES,
    ATTACK_REROLLS,
    MODIFIERS,
    NEXT_TURN,
    ONES,
    REROLLS,
    SET_DICE,
    UNTILS,
    WARDS,
)
from wartable.games.wh40k.state import Score, Unit


def _sides(play: Play) -> dict[str, str]:
    return {str(seat): play.side(seat) for seat in (0, 1)}


def _units(play: Play) -> dict[str, str]:
    return {unit.id: f"{unit} ({play.side(seat)})" for seat in (0, 1) for unit in play.units(seat)}


def _units_or_armies(play: Play) -> dict[str, str]:
    return _units(play) | {seat: f"Every unit of {name}" for seat, name in _sides(play).items()}


def _named(play: Play, ruling: Ruling) -> list[Unit]:
    return play.units(int(ruling.target)) if ruling.target.isdigit() else [play.unit(ruling.target)]


def _on_table(play: Play) -> dict[str, str]:
    return {
        id: name for id, name in _units(play).items() if play.state.round and play.unit(id).place == "table"
    }


def _deployed(play: Play) -> dict[str, str]:
    return {
        id: name
        for id, name in _units(play).items()
        if not play.state.round and play.unit(id).place == "table"
    }


def _those(test: Callable[[Play, Unit], bool]) -> Callable[[Play], dict[str, str]]:
    return lambda play: {id: name for id, name in _units(play).items() if test(play, play.unit(id))}


def _in_play(play: Play) -> dict[str, str]:
    return _units(play) if play.state.round else {}


def _change_cp(play: Play, ruling: Ruling) -> None:
    side = play.state.sides[int(ruling.target)]
    if ruling.ground and ruling.value > 0:  # an event caps a rule's CP, and not a correction
        gain_cp(play, side.seat, TABLE_RULING, ruling.value)
    else:
        side.cp = max(0, side.cp + ruling.value)


def _change_vp(play: Play, ruling: Ruling) -> None:
    play.state.sides[int(ruling.target)].scores += (
        Score(TABLE_RULING, "other", play.state.round, ruling.value),
    )


def _lasting(kind: Literal["modifier", "reroll", "ability"]) -> Callable[[Play, Ruling], None]:
    def apply(play: Play, ruling: Ruling) -> None:
        name, value, until = ruling.name.removesuffix(ONES), ruling.value, ruling.until
        if kind == "reroll":
            value = 1 if ruling.name.endswith(ONES) else 2
        if until == NEXT_TURN:
            until = durations.next_turn(manual_rules.gainer(play, ruling))
        units = _named(play, ruling)
        play.state.effects += tuple(Effect(TABLE_RULING, u.id, kind, name, value, until) for u in units)

    return apply


def _held_by(play: Play, unit: Unit) -> list[Site]:
    return [site for site in play.layout.sites if objectives.is_controlling(play, unit, site)]


def _holders(play: Play) -> dict[str, str]:
    return {id: name for id, name in _on_table(play).items() if _held_by(play, play.unit(id))}


def _secure(play: Play, ruling: Ruling) -> None:
    for site in _held_by(play, play.unit(ruling.target)):
        objectives.secure(play, site, TABLE_RULING)


def _owe(play: Play, ruling: Ruling) -> None:
    play.state.owed += (ruling,)


def _owed(
    id: str,
    label: str,
    text: str,
    targets: Callable[[Play], Mapping[str, str]],
    values: tuple[int, int, int] | None = None,
) -> RulingKind[Play]:
    return RulingKind(id=id, label=label, text=text, targets=targets, apply=_owe, waits=True, values=values)


def _move_again(play: Play, unit: Unit, extra: int) -> Flow[None]:
    had_moved = unit.has("moved")
    unit.unmark("moved")
    yield from move_types.make_move(
        play, unit, "fall-back" if move_types.is_pinned_down(play, unit) else "normal", extra
    )
    if had_moved:
        unit.mark("moved")


def pay(play: Play) -> Flow[None]:
    """Carries out a ruling that needs dice or decisions."""
    ruling, play.state.owed = play.state.owed[0], play.state.owed[1:]
    unit = play.unit(ruling.target)
    if unit.place == "gone":
        return
    match ruling.kind:
        case "mortal-wounds" | "psychic-wounds":
            is_psychic = ruling.kind == "psychic-wounds"
            yield from deaths.suffer(play, unit, ruling.value, TABLE_RULING, psychic=is_psychic)
        case "heal":
            yield from returning.heal(play, unit, ruling.value, "healing")
        case "return":
            dead = returning.dead_of(play, unit)[: ruling.value]
            yield from returning.bring_back(play, unit, dead, returning.RULE)
        case "shock-roll":
            yield from morale.battle_shock_roll(play, unit)
        case "rally":
            unit.shocked = False
        case "move" if unit.place == "table":
            yield from _move_again(play, unit, ruling.value)
        case "surge":
            yield from move_types.surge(play, unit, ruling.value)
        case "redeploy" if unit.place == "table":
            yield from redeploying.redeploy(play, unit)
        case "split" if splitting.can_split(play, unit):
            yield from splitting.split(play, unit)
        case "replace" if replacing.can_be_replaced(play, unit):
            yield from replacing.replace_in(play, unit)
        case "reserves" if unit.place == "table" and not play.state.round:
            redeploying.hold_back(play, unit)
        case "reserves" if unit.place == "table":
            lift(play, unit)
    play.changed()


_KINDS: Final[tuple[RulingKind[Play], ...]] = (
    RulingKind(
        id="modifier",
        label="Give a modifier",
        text="{target} has {value:+} to {name} {until}.",
        targets=_units_or_armies,
        apply=_lasting("modifier"),
        names=MODIFIERS,
        untils=UNTILS,
        values=(-6, 1, 6),
    ),
    RulingKind(
        id="reroll",
        label="Give a re-roll",
        text="{target} may re-roll {name} {until}.",
        targets=_units_or_armies,
        apply=_lasting("reroll"),
        names=REROLLS,
        untils=UNTILS,
    ),
    RulingKind(
        id="quarry",
        label="Give re-rolls against a unit",
        text="Attacks on {target} may re-roll {name} {until}.",
        targets=_units,
        apply=_lasting("reroll"),
        names={AGAINST + name: label for name, label in ATTACK_REROLLS.items()},
        untils=UNTILS,
    ),
    RulingKind(
        id="ability",
        label="Give an ability",
        text="{target} has {name} {until}.",
        targets=_units_or_armies,
        apply=_lasting("ability"),
        names=ABILITIES,
        untils=UNTILS,
    ),
    RulingKind(
        id="ward",
        label="Give an invulnerable save or Feel No Pain",
        text="{target} has {name} {value}+ {until}.",
        targets=_units_or_armies,
        apply=_lasting("modifier"),
        names=WARDS,
        untils=UNTILS,
        values=(2, 5, 6),
    ),
    RulingKind(
        id="die",
        label="Set a die",
        text="The lowest die of the next {name} of {target} {until} is treated as a {value}.",
        targets=_units,
        apply=_lasting("modifier"),
        names=SET_DICE,
        untils=UNTILS,
        values=(1, 6, 6),
    ),
    _owed(
        "mortal-wounds",
        "Deal mortal wounds",
        "{target} suffers {value} mortal wound{s}.",
        _in_play,
        (1, 1, 20),
    ),
    _owed(
        "psychic-wounds",
        "Deal mortal wounds by a Psychic ability",
        "{target} suffers {value} mortal wound{s} from a Psychic ability.",
        _in_play,
        (1, 1, 20),
    ),
    _owed("heal", "Heal a unit", "{target} heals {value} wound{s}.", _in_play, (1, 1, 20)),
    _owed("return", "Return models", "{target} regains {value} model{s}.", _in_play, (1, 1, 20)),
    _owed("shock-roll", "Call for a battle-shock roll", "{target} makes a battle-shock roll.", _in_play),
    _owed("rally", "End a battle-shock", "{target} is no longer battle-shocked.", _in_play),
    _owed("move", "Make an extra move", "{target} may move, with {value:+}″.", _on_table, (-12, 0, 12)),
    _owed("surge", "Make a surge move", "{target} may surge {value}″.", _on_table, (1, 6, 12)),
    _owed(
        "replace", "Replace a model", "A model of {target} is replaced.", _those(replacing.can_be_replaced)
    ),
    _owed("split", "Split a unit", "{target} splits in two.", _those(splitting.can_split)),
    _owed("redeploy", "Redeploy a unit", "{target} is deployed again.", _deployed),
    _owed(
        "reserves",
        "Put into reserves",
        "{target} goes into reserves.",
        lambda play: _on_table(play) | _deployed(play),
    ),
    RulingKind(
        id="secure",
        label="Secure an objective",
        text="{target} secures the ground that it controls.",
        targets=_holders,
        apply=_secure,
    ),
    RulingKind(
        id="cp",
        label="Change CP",
        text="{target} has {value:+} CP.",
        targets=_sides,
        apply=_change_cp,
        values=(-5, -1, 5),
    ),
    RulingKind(
        id="vp",
        label="Change VP",
        text="{target} has {value:+} VP.",
        targets=_sides,
        apply=_change_vp,
        values=(-15, 1, 15),
    ),
    RulingKind(
        id="note",
        label="Change nothing else",
        text="{target} applies it by hand.",
        targets=_sides,
        apply=lambda play, ruling: None,
    ),
)
_GROUNDS: Final = Grounds(manual_rules.grounds, manual_rules.why_not_pay, manual_rules.pay)
KINDS: Final[Kinds] = {kind.id: replace(kind, grounds=_GROUNDS) for kind in _KINDS}
