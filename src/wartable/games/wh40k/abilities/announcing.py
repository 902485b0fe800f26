"""Runs what a moment sets off, and offers what may be used at it (01.03, 15.01)."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise

from wartable.engine.decisions import PASS, Option
from wartable.engine.flow import Choice, Flow, Offer, ask
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.declaring import Holder, Triggers, Usable
from wartable.games.wh40k.abilities.holding import (
    any_has,
    army_rules,
    held,
    holds,
    number,
    roll_changes,
    unlike,
)
from wartable.games.wh40k.abilities.moments import (
    Attacked,
    Destroyed,
    Discounted,
    Faltering,
    Fell,
    Moment,
    Moved,
    OfUnit,
    Targeted,
    Tested,
    Threw,
)
from wartable.games.wh40k.abilities.occasions import occasion
from wartable.games.wh40k.attacks.changes import net, on
from wartable.games.wh40k.content import entry
from wartable.games.wh40k.ordering import Agenda
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit

EVENT_CP_CAP = 1
# Any other moment comes in the middle of a procedure, which its rules may change, so it cannot wait.
_AFTER_THE_FACT = (Attacked, Destroyed, Moved, Tested)
# By rule, what is yet to be resolved, each with the unit that it lapses without.
_Due = dict[str, list[tuple[Unit | None, Flow[None]]]]


class Use(Offer):
    """`discount` is the rule that has lowered its cost. One that is `in_full` keeps a discount for later."""

    group = "use"

    def __init__(
        self,
        play: Play,
        usable: Usable,
        unit: Unit,
        moment: Moment,
        cost: int | None,
        discount: str = "",
        in_full: bool = False,
    ) -> None:
        self.discount = discount
        self.in_full = in_full
        self.is_explained = False  # by an earlier option of the same question
        self.id = f"use:{usable.rule}:{unit.id}" + (":in-full" if in_full else "")
        self.play, self.usable, self.unit, self.moment, self.cost = play, usable, unit, moment, cost

    def describe(self) -> Option:
        usable, rule = self.usable, entry(self.play.setup, self.usable.rule)
        by = f", by {entry(self.play.setup, self.discount).name}" if self.discount else ""
        label = _name(self.play, usable) + ("" if self.cost is None else f" ({self.cost} CP{by})")
        summary = "" if self.is_explained else rule.summary
        detail = usable.detail(self.play, self.unit, self.moment) if usable.detail else summary
        is_own = isinstance(self.moment, OfUnit) and self.moment.unit is self.unit
        target = None if is_own or self.unit.place != "table" else self.unit.id
        label += "" if is_own or target else f": {self.unit}"
        return Option(
            self.id,
            label,
            usable.rule,
            target=target,
            detail="At its full cost, which keeps the discount for later." if self.in_full else detail,
            icon="stratagem",
            minor=self.in_full,
            spends=True,
        )

    def worth(self) -> float:
        return self.usable.worth(self.play, self.unit, self.moment)

    def carry_out(self) -> Flow[None]:
        play, usable, unit = self.play, self.usable, self.unit
        side = play.state.sides[unit.seat]
        side.cp = max(0, side.cp - (self.cost or 0))
        counted = "" if any_has(play, unit, permits.UNCOUNTED + usable.counted) else usable.counted
        side.used += ((counted, unit.id if self.cost is not None else f"own:{unit.id}"),)
        if usable.once:
            side.spent += (_once_key(usable, unit),)
        cost = "" if self.cost is None else f", for {self.cost} CP"
        if self.cost is not None:
            play.cited.append("stratagems")
        play.report(
            usable.rule, "{} uses {}{}.", unit, _name(play, usable), cost, seat=unit.seat, tone="good"
        )
        if self.discount:
            yield from announce(play, Discounted(unit))
        yield from usable.effect(play, unit, self.moment) or ()


def _name(play: Play, usable: Usable) -> str:
    return entry(play.setup, usable.rule).name.partition(" (")[0]


def _once_key(usable: Usable, unit: Unit) -> str:
    return usable.rule if usable.cost is not None else f"{usable.rule}:{unit.id}"


def _is_timely(play: Play, each: Triggers | Usable, seat: int) -> bool:
    state = play.state
    is_its_turn = each.turn == "either" or (each.turn == "own") == (state.active == seat)
    return is_its_turn and (not each.phases or state.phase in each.phases)


def may_target(play: Play, unit: Unit, even_shocked: bool = False) -> bool:
    """Whether its owner may pick it for a stratagem (01.07, 15.01)."""
    is_steady = even_shocked or not unit.shocked
    return is_steady and all(on != unit.id for _, on in play.state.sides[unit.seat].used)


def cost_after(printed: int, saved: int) -> int:
    """A negative saving raises a stratagem's cost, by 1 at most."""
    return max(0, printed - max(saved, -1))


def _affordable(play: Play, usable: Usable, unit: Unit, moment: Moment, printed: int) -> Iterator[Use]:
    """A destroyed unit has no model to have a discount."""
    models, cp = unlike(play, unit), play.state.sides[unit.seat].cp
    free = max((number(play, model, permits.FREE + usable.counted, 1) for model in models), default=0)
    changes = on("discount", roll_changes(play, unit, "discount"))
    cost = cost_after(printed, free + net(change for change in changes if change.value < 0))
    discounts = [change for change in changes if change.value > 0]
    less = cost_after(printed, free + net(changes))
    if less < cost and less <= cp:
        yield Use(play, usable, unit, moment, less, discounts[0].rule)
    if cost <= cp:
        yield Use(play, usable, unit, moment, cost, in_full=less < cost)


def uses(play: Play, seat: int, moment: Moment) -> Iterator[Use]:
    side = play.state.sides[seat]
    for owner, usable in play.book.usable.get(type(moment), ()):
        if owner != seat or not _is_timely(play, usable, seat):
            continue
        is_used = usable.cost is not None and any(
            rule == usable.counted and not on.startswith("own:") for rule, on in side.used
        )
        if is_used and permits.AGAIN + usable.counted not in play.book.permits:
            continue
        for unit in usable.targets(play, seat, moment):
            if unit.seat != seat or _once_key(usable, unit) in side.spent:
                continue
            if is_used and not any_has(play, unit, permits.AGAIN + usable.counted):
                continue
            if usable.cost is None:
                if holds(play, unit, usable.rule) and (usable.rule, f"own:{unit.id}") not in side.used:
                    yield Use(play, usable, unit, moment, None)
            elif may_target(play, unit, even_shocked=isinstance(moment, Faltering)):
                yield from _affordable(play, usable, unit, moment, usable.cost)


def announce(play: Play, moment: Moment) -> Flow[None]:
    """The active player's rules come first, and each player's compulsory ones before their optional ones.

    What one of them sets off waits for the rest (01.03.02).
    """
    kind = type(moment)
    book = play.book
    missions, triggers, usable = (
        book.missions.get(kind, ()),
        book.triggers.get(kind, ()),
        book.usable.get(kind),
    )
    if not (missions or triggers or usable):
        return
    if play.queues and kind in _AFTER_THE_FACT:
        play.queues[-1].append(moment)
        return
    # A unit's player is the active one while it moves or attacks, but not as it dies or tests (01.03).
    first = play.state.active
    if isinstance(moment, OfUnit) and not isinstance(moment, Fell | Destroyed | Tested):
        first = moment.unit.seat
    play.queues.append([])
    # What the missions do by themselves comes before either player's rules.
    for seat, due in [(seat, _begin(play, missions, seat, moment)) for seat in (first, 1 - first)]:
        if due := due | _begin(play, triggers, seat, moment):
            yield from _resolve(play, seat, due)
        if usable:
            yield from _window(play, seat, moment)
    for later in play.queues.pop():
        yield from announce(play, later)


def _begin(play: Play, triggers: Iterable[Triggers], seat: int, moment: Moment) -> _Due:
    """Those that neither roll nor ask take effect here."""
    due: _Due = {}
    for each in triggers:
        if _is_timely(play, each, seat):
            for holder in _holders(play, each, seat, moment):
                if each.only(play, holder, moment) and (flow := each.run(play, holder, moment)):
                    due.setdefault(each.rule, []).append((holder.unit if each.on == "each" else None, flow))
    return due


def _title(play: Play, rule: str) -> str:
    """A variant may put a prefix on a rule's id."""
    return entry(play.setup, rule.rpartition(":")[2]).name


def _resolve(play: Play, seat: int, due: _Due) -> Flow[None]:
    prompt = "Which of your rules comes next?"
    agenda = Agenda(seat, "simultaneous-rules", prompt, due, partial(_title, play))
    while agenda.left:
        for unit, flow in due[(yield from agenda.take())]:
            if not unit or unit.place != "gone":  # an earlier rule may have destroyed it
                yield from flow


def _holders(play: Play, each: Triggers, seat: int, moment: Moment) -> list[Holder]:
    subject = moment.unit if isinstance(moment, OfUnit) and moment.unit.seat == seat else None
    if each.on in ("army", "mission"):
        side = play.state.sides[seat]
        has_it = each.rule in play.book.brought[seat] or each.rule in (
            *army_rules(play, seat),
            side.primary,
            *side.hand,
        )
        return [Holder(seat, subject)] if has_it else []
    units = play.units(seat) if each.on == "each" else [subject] if subject else []
    return [
        Holder(seat, u, held(play, u).get(each.rule) or tuple(play.models(u)))
        for u in units
        if holds(play, u, each.rule)
    ]


def _window(play: Play, seat: int, moment: Moment) -> Flow[None]:
    """Each standing order has a question of its own."""
    declined: set[str] = set()
    attacker = moment.unit.id if isinstance(moment, Targeted) else None  # so that its weapons are in view
    while first := next((use for use in uses(play, seat, moment) if use.usable.window not in declined), None):
        window = first.usable.window

        def offers(window: str = window) -> list[Use | Choice]:
            found = [use for use in uses(play, seat, moment) if use.usable.window == window]
            for earlier, use in pairwise(found):
                use.is_explained = use.usable is earlier.usable
            return [*found, Choice(PASS, "No", "stratagems")]

        def prompt(first: Use = first) -> str:
            if isinstance(moment, Threw):
                return (
                    f"{moment.rolled.purpose}: {', '.join(map(str, sorted(moment.rolled.faces)))}. Re-roll?"
                )
            names = dict.fromkeys(
                _name(play, use.usable) for use in offers(first.usable.window) if isinstance(use, Use)
            )
            return f"{occasion(play, seat, moment)} Use {' or '.join(names)}?".lstrip()

        taken, _ = yield from ask(seat, first.usable.rule, prompt, offers, piece=attacker, window=window)
        if isinstance(taken, Use):
            yield from taken.carry_out()
        else:
            declined.add(window)


def cp_allowed(play: Play, seat: int, amount: int = 1) -> int:
    """Of CP other than Core CP, which an event caps."""
    return min(amount, EVENT_CP_CAP - play.state.sides[seat].gained) if play.setup.terms.event else amount


def gain_cp(play: Play, seat: int, rule: str, amount: int = 1) -> None:
    side, amount = play.state.sides[seat], cp_allowed(play, seat, amount)
    if amount > 0:
        side.cp, side.gained = side.cp + amount, side.gained + amount
        play.report(rule, "{} gains {} CP.", play.side(seat), amount, seat=seat, tone="good")
    else:
        play.report("event", "{} has already gained its extra CP this round.", play.side(seat), seat=seat)
