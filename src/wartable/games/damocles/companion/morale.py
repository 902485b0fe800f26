"""The rolls now owed: critical damage, rout, warband morale and panic."""

from collections.abc import Callable
from copy import copy
from functools import partial

from wartable.engine.companion import end
from wartable.engine.companion_panels import Filling, Pad
from wartable.engine.scene import Label
from wartable.engine.state import Outcome
from wartable.games.damocles import vocabulary as v
from wartable.games.damocles.attacks import needs
from wartable.games.damocles.combat.routs import _hearten, _warband_condition
from wartable.games.damocles.combat.wounds import _kill_model, _set_model, owed_routs
from wartable.games.damocles.companion import score
from wartable.games.damocles.companion.state import Play
from wartable.games.damocles.companion.units import fighter, set_fate
from wartable.games.damocles.fighters import CONDITIONS, quarters_lost
from wartable.games.damocles.nerves import rout
from wartable.games.damocles.state import LOST, Unit, with_seat
from wartable.games.damocles.victory.panic import FIRST_COUNT, PANIC_GAP


def fill(pad: Pad, play: Play) -> None:
    for unit in play.state.units:
        if unit.where == "waiting" and not _critical(pad, play, unit):
            _rout(pad, play, unit)
    if play.skirmish:
        for unit in {(unit.seat, play.recruit(unit).warband): unit for unit in play.state.units}.values():
            _warband(pad, play, unit)
    for unit in play.state.units:
        if unit.where in LOST and play.recruit(unit).general and unit.form in ("profile", "on_foot"):
            _headless(pad, play, unit)
    for seat in play.state.panics:
        _behind(pad, play, seat)


def _critical(pad: Pad, play: Play, unit: Unit) -> bool:
    """The first that one of its large models owes, if any does."""
    for model, (left, rolled) in enumerate(unit.large):
        if quarters_lost(left, play.profile(unit).wounds) > rolled:
            dice = rolled + 1
            title = Label(f"{unit}: critical damage, {dice}d6", "large-model")
            panel = pad.panel(
                "owed", f"critical-{unit.id}-{len(unit.large)}-{model}-{dice}", title, unit.seat
            )
            panel.note(Label("An unsaved 1 kills the model", "critical-damage"))
            panel.note(Label("Some attackers add dice", "dragon-slayer"))
            panel.press("lives", Label("It lives"), partial(_set_model, unit, model, left, dice))
            panel.press("dies", Label("It dies"), partial(_die, play, unit, model))
            return True
    return False


def _die(play: Play, unit: Unit, model: int) -> None:
    _kill_model(play, unit, model)
    set_fate(play, unit, None)


def _rout(pad: Pad, play: Play, unit: Unit) -> None:
    if not (owed := owed_routs(play, copy(unit), before=0)):
        return
    own = fighter(play, unit)
    nerve = rout(play.book, own)
    if unit.despairing:
        panel = pad.panel(
            "owed",
            f"rout-{unit.id}-{unit.routs}",
            Label(f"{unit} is past fear", "energy-of-despair"),
            unit.seat,
        )
        panel.press("spared", Label("No rout roll"), partial(_spare, unit, owed))
        return
    title = f"{unit}: rout roll, {nerve.dice}d6 under {nerve.bravery}"
    panel = pad.panel("owed", f"rout-{unit.id}-{unit.routs}", Label(title, "rout-roll"), unit.seat)
    panel.panel.working.append(nerve.working())
    panel.note(Label(f"{float(nerve.chance):.0%} to hold, before any Terror", "top-wounder"))
    if owed > 1:
        panel.note(Label(f"{owed} rolls are owed", "rout-roll", tone="warn"))
    if v.LED in own.facts and v.ENCIRCLED not in own.facts and not play.skirmish:
        panel.note(Label("Its Leader gives it a second try", "regroup"))
    panel.press("holds", Label("It holds"), partial(_hold, play, unit, nerve.dice))
    panel.press("flees", Label("It flees"), partial(set_fate, play, unit, "fled"))
    if play.state.phase == "melee":
        panel.press("spared", Label("Victorious", "victorious"), partial(_spare, unit, owed))


def _hold(play: Play, unit: Unit, dice: int) -> None:
    unit.routs += 1
    _hearten(play, unit, dice, surrounded=v.ENCIRCLED in fighter(play, unit).facts)


def _spare(unit: Unit, owed: int) -> None:
    unit.routs += owed


def _warband(pad: Pad, play: Play, member: Unit) -> None:
    state, number = play.state, play.recruit(member).warband
    step = _warband_condition(play, play.warband(member))
    if not step or (member.seat, number, step) in state.warbands:
        return

    def note_rolled() -> None:
        state.warbands += tuple((member.seat, number, each) for each in range(1, step + 1))

    dice = play.house.rout_dice[step] + (v.SURPRISED in fighter(play, member).facts)
    title = Label(f"Warband {number} is {CONDITIONS[step]}: rout roll, {dice}d6", "warband-morale")
    panel = pad.panel("owed", f"warband-{member.seat}-{number}-{step}", title, member.seat)
    panel.note(
        Label("Tick Fled on each model whose B it reaches", "warband-morale"),
        Label("−2 B for a model in a worse condition", "mismatched-condition"),
        Label("−2 B with no Warlord", "loss-of-the-warlord"),
    )
    panel.press("rolled", Label("Rolled"), note_rolled)


def counts_now(play: Play) -> bool:
    return play.hook.counts_vp and play.state.round >= min(FIRST_COUNT, play.terms.panic_from - 1)


def count_vp(play: Play) -> None:
    """As a round ends."""
    state = play.state
    if not counts_now(play):
        return
    before = state.vp
    state.vp = vp = score.totals(play)
    play.report("victory-points", "{} has {} VP, and {} has {}.", play.side(0), vp[0], play.side(1), vp[1])
    losing = (
        seat for seat in (0, 1) if vp[1 - seat] - vp[seat] >= PANIC_GAP and before[1 - seat] > before[seat]
    )
    state.panics = tuple(losing) if state.round >= play.terms.panic_from else ()


def _headless(pad: Pad, play: Play, general: Unit) -> None:
    state, seat, faction = play.state, general.seat, play.recruit(general).faction
    is_spared = play.hook.spares_the_headless and state.round < play.terms.panic_from
    if general.id in state.mourned or is_spared or not play.hook.counts_vp:
        return
    if all(unit.where in LOST for unit in play.army(seat)):
        return
    is_minor = faction != play.setup.forces[seat].main_faction

    def mourn() -> None:
        state.mourned += (general.id,)

    def desert() -> None:
        mourn()
        for unit in play.army(seat):
            if unit.where not in LOST and play.recruit(unit).faction == faction:
                set_fate(play, unit, "fled")

    panel = _panic(
        pad, play, seat, score.totals(play), "headless", general.id, mourn, desert if is_minor else None
    )
    panel.note(Label(f"{faction} has lost {general}, its general", "headless"))


def _behind(pad: Pad, play: Play, seat: int) -> None:
    def settle() -> None:
        play.state.panics = tuple(other for other in play.state.panics if other != seat)

    # The round has moved on since the count, and some objectives with it.
    _panic(pad, play, seat, play.state.vp, "panic", str(seat), settle, None)


def _panic(
    pad: Pad,
    play: Play,
    seat: int,
    vp: tuple[int, int],
    rule: str,
    id: str,
    settle: Callable[[], None],
    desert: Callable[[], None] | None,
) -> Filling:
    """With `desert` the roll is for a minor faction, and only that can flee."""
    state, side = play.state, play.side(seat)
    needed = max(2, vp[1 - seat] - vp[seat] - bool(desert))

    def stand() -> None:
        state.steadied = with_seat(state.steadied, seat, max(needed, state.steadied[seat]))
        settle()

    panel = pad.panel("owed", f"{rule}-{id}", Label(f"{side}: panic roll, {needs(needed)}", rule), seat)
    if needed <= state.steadied[seat]:
        panel.note(Label("It has come through as bad, and passes", "heroic-resistance", tone="good"))
        panel.press("stands", Label("It stands"), settle)
        return panel
    flight = Outcome(1 - seat, rule, f"{play.side(1 - seat)} wins: {side} panics, and flees the field.")
    panel.press("stands", Label("It stands"), stand)
    panel.press("flees", Label("It flees"), desert or partial(end, play, flight))
    # With no roll, there is none for Heroic Resistance to remember.
    spared = [Label("No roll if its general is within 2″ of an enemy", "warrior-king")] * bool(
        desert or rule == "panic"
    )
    spared += [Label("No roll if it has the treasure", play.hook.rule)] * (play.terms.hook == "treasure-hunt")
    if spared:
        panel.note(*spared)
        panel.press("spared", Label("No roll"), settle)
    return panel
