"""Victory points. What follows from the losses is counted, and the players tick what only the table shows."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from msgspec import Struct

from wartable.engine.companion import end, offer_ending
from wartable.engine.companion_panels import Feed, Filling, Pad
from wartable.engine.scene import Label
from wartable.engine.state import Outcome
from wartable.games.damocles.companion.state import Play
from wartable.games.damocles.content import RULES
from wartable.games.damocles.state import with_seat
from wartable.games.damocles.terms import Objective
from wartable.games.damocles.victory.objectives import SECONDARY, STANDARD, scores
from wartable.games.damocles.victory.panic import FIRST_COUNT

MOST_VP: Final = 9999
_NEED_A_TABLE: Final = (
    *("land-domination", "cut-retreat", "home-field-advantage", "strategic-position"),
    *("symbolic-victory", "fortification"),
)
_NEED_BOTH_LISTS: Final = ("disorganization", "instill-fear")
# Those that can be met more than once: how often, and for what.
_REPEATED: Final = {
    "destruction": (10, "for each tenth removed"),
    "cut-retreat": (2, "2 from a Cover or a hill"),
    "fortification": (100, "for each round in a row"),
}


class Claim(Struct, frozen=True):
    """An objective that the players judge. It is worth `vp` each time that it is met."""

    objective: str
    vp: int
    times: int


def is_judged(play: Play, seat: int, objective: str | None) -> bool:
    if objective in _NEED_A_TABLE:
        return True
    is_of_losses = objective in STANDARD or objective in SECONDARY
    unlisted = play.setup.unlisted
    return unlisted is not None and is_of_losses and (seat != unlisted or objective in _NEED_BOTH_LISTS)


def in_play(play: Play) -> dict[Objective, int]:
    """Each with its multiplier. A house rule lets each side pick secondary objectives of its own."""
    picked = int(bool(play.house.secondary_objectives))
    usual = dict.fromkeys(STANDARD, 1) | dict.fromkeys(SECONDARY, picked)
    if play.hook.rule == "fortification":
        usual["strategic-position"] = 1
    return {objective: times for objective, times in (usual | play.terms.objectives).items() if times}


def _claims(play: Play, seat: int) -> Iterator[Claim]:
    made = {objective: times for owner, objective, times in play.state.claims if owner == seat}
    for objective, times in in_play(play).items():
        if is_judged(play, seat, objective):
            worth = getattr(play.house.victory_points, objective.replace("-", "_"), 1)
            yield Claim(objective, times * worth, made.get(objective, 0))
    if play.hook.rule in _NEED_A_TABLE:
        yield Claim(play.hook.rule, 1, made.get(play.hook.rule, 0))


def _counted(play: Play, seat: int) -> list[Label]:
    return [label for label in scores(play, seat) if not is_judged(play, seat, label.rule)]


def totals(play: Play) -> tuple[int, int]:
    first, second = (
        sum(label.count or 0 for label in _counted(play, seat))
        + sum(claim.vp * claim.times for claim in _claims(play, seat))
        for seat in (0, 1)
    )
    return first, second


def fill(pad: Pad, play: Play) -> None:
    if play.hook.counts_vp:
        for seat, total in enumerate(totals(play)):
            _side(pad.panel("score", f"side-{seat}", play.side(seat), seat), play, seat, total)
    ending = offer_ending(pad, "end-of-battle")
    if play.hook.rule:
        ending.note(Label(RULES[play.hook.rule].name, play.hook.rule, "vp"))


def _side(panel: Filling, play: Play, seat: int, total: int) -> None:
    state = play.state

    def adjust(wanted: int) -> None:
        state.ruled_vp = with_seat(state.ruled_vp, seat, state.ruled_vp[seat] + wanted - total)

    note = f"first counted after round {FIRST_COUNT}" if state.round < FIRST_COUNT else "as things stand"
    label = Label("VP", "victory-points", "vp")
    panel.dial("vp", label, total, (min(0, total), max(MOST_VP, total)), adjust, note=note, headline=True)
    panel.note(*_counted(play, seat))
    for claim in _claims(play, seat):
        id, feed = claim.objective, Feed(f"side-{seat}/vp", claim.vp)
        label, set_to = Label(f"{RULES[id].name}: {claim.vp} VP", id), partial(_claim, play, seat, id)
        if id in _REPEATED:
            most, each = _REPEATED[id]
            panel.dial(id, label, claim.times, (0, most), set_to, note=each, feed=feed)
        else:
            panel.tick(id, label, bool(claim.times), set_to, feed=feed)


def _claim(play: Play, seat: int, objective: str, times: int) -> None:
    others = (each for each in play.state.claims if each[:2] != (seat, objective))
    play.state.claims = (*others, (seat, objective, int(times)))


def finish(play: Play) -> None:
    """On points, after the last round."""
    first, second = totals(play)
    winner = None if first == second else int(second > first)
    result = f"wins, by {max(first, second)} VP to {min(first, second)}."
    text = "The battle is a draw." if winner is None else f"{play.side(winner)} {result}"
    end(play, Outcome(winner, "end-of-battle", text))
