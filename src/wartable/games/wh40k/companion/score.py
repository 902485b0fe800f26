"""VP, by ticking the clauses of each mission. Every turn so far stays open, for a tick that comes late."""

from collections.abc import Iterator
from dataclasses import replace as amended
from functools import partial
from itertools import groupby
from typing import Final, get_args

from msgspec.structs import replace

from wartable.engine.companion import offer_ending
from wartable.engine.companion_panels import Feed, Filling, Pad
from wartable.engine.scene import Label
from wartable.games.wh40k.companion.hands import bank_scored
from wartable.games.wh40k.companion.state import Claim, Play, State
from wartable.games.wh40k.content import RULES
from wartable.games.wh40k.missions.clauses import Clause, Time, awards
from wartable.games.wh40k.missions.reckoning import Reckoning
from wartable.games.wh40k.missions.scoring import AFTER_THE_BATTLE, _kind, missions_of, room
from wartable.games.wh40k.state import Score, Side

MOST_TIMES: Final = 20
MOST_VP: Final = 200


def _as_of(state: State, turn: int) -> State:
    active = state.first if turn % 2 else 1 - state.first
    return replace(state, turn=turn, round=(turn + 1) // 2, active=active)


def _clauses(side: Side, mission: str) -> tuple[Clause, ...]:
    return missions_of(replace(side, hand=() if mission == side.primary else (mission,)))[mission]


def _time_of(clause: Clause, then: State, seat: int) -> Time | None:
    """When it scores in that turn, if it does."""
    times = (at for at in get_args(Time) if at != "battle" or then.is_last_turn)
    return next((at for at in times if clause.when.is_now(then, seat, at)), None)


def _missions(play: Play, side: Side, turn: int) -> list[str]:
    """Its primary, and the cards that it held. A Tactical card scores in one turn only."""
    state = play.state
    then = [card for seat, when, card in state.held if (seat, when) == (side.seat, turn)]
    gone = {c.mission for c in state.claims if c.seat == side.seat and c.turn != turn and not side.fixed}
    return [side.primary, *(card for card in (side.hand if turn == state.turn else then) if card not in gone)]


def is_due(play: Play) -> bool:
    """Whether a mission scores as this phase ends."""
    state = play.state
    times = {"command": ("command",), "end": ("turn", "battle")}.get(state.phase, ())
    return any(
        _time_of(clause, state, side.seat) in times
        for side in state.sides
        for mission in _missions(play, side, state.turn)
        for clause in _clauses(side, mission)
    )


def fill(pad: Pad, play: Play) -> None:
    state = play.state
    for side in state.sides:
        panel = pad.panel("score", f"side-{side.seat}", play.side(side.seat), side.seat)
        limits = (min(0, side.vp), max(MOST_VP, side.vp))
        panel.dial(
            "vp", Label("VP", "victory-points"), side.vp, limits, partial(_adjust, play, side), headline=True
        )
        panel.note(*_standing(play, side))
        if state.turn:
            _ticks(panel, play, side, state.turn)
    for turn in range(state.turn - 1, 0, -1):
        then = _as_of(state, turn)
        for side in state.sides:
            whose = "its own" if then.active == side.seat else "the enemy's"
            title = Label(f"Round {then.round}, {whose} turn", "victory-points")
            panel = pad.panel("score", f"turn-{turn}-{side.seat}", title, side.seat, folded=True)
            _ticks(panel, play, side, turn)
            if not panel.panel.controls:
                pad.panels.pop()
    offer_ending(pad, "victory-points")


def _standing(play: Play, side: Side) -> Iterator[Label]:
    for kind, example in (("primary", side.primary), ("secondary", next(iter(side.hand), ""))):
        points = sum(score.points for score in side.scores if score.kind == kind)
        left = room(play, side.seat, example) if example else None
        note = "" if left is None or (side.fixed and kind == "secondary") else f", room for {left} this round"
        yield Label(f"{kind.title()} {points}{note}", "victory-points", tone="warn" if left == 0 else "plain")


def _ticks(panel: Filling, play: Play, side: Side, turn: int) -> None:
    then = _as_of(play.state, turn)
    made = {
        (c.mission, c.clause): c.times for c in play.state.claims if (c.seat, c.turn) == (side.seat, turn)
    }
    for mission in _missions(play, side, turn):
        for number, clause in enumerate(_clauses(side, mission)):
            if not (at := _time_of(clause, then, side.seat)):
                continue
            key, times = f"claim-{side.seat}-{turn}/{mission}-{number}", made.get((mission, number), 0)
            when = {"command": "Command phase", "turn": "end of turn", "battle": "end of battle"}[at]
            text = f"{RULES[mission].name}, {when}: {'instead, ' if clause.instead else ''}{clause.text}"
            label, feed = Label(text, mission), Feed(f"side-{side.seat}/vp", clause.vp)
            set_to = partial(_claim, play, Claim(side.seat, turn, mission, number, 0))
            if clause.condition.each:
                panel.dial(key, label, times, (0, MOST_TIMES), set_to, feed=feed)
            else:
                panel.tick(key, label, bool(times), set_to, feed=feed)


def _claim(play: Play, blank: Claim, times: int) -> None:
    state, side = play.state, play.state.sides[blank.seat]
    others = tuple(claim for claim in state.claims if replace(claim, times=0) != blank)
    state.claims = (*others, replace(blank, times=int(times))) if times else others
    bank_scored(play, side, before=state.turn)
    _recount(play, side)
    play.report("victory-points", "{} has {} VP.", play.side(side.seat), side.vp, seat=side.seat)


def _adjust(play: Play, side: Side, wanted: int) -> None:
    ruled = list(play.state.ruled_vp)
    ruled[side.seat] += wanted - side.vp
    play.state.ruled_vp = (ruled[0], ruled[1])
    _recount(play, side)


def _recount(play: Play, side: Side) -> None:
    """In the order of the battle, so that the caps bite alike in whatever order the ticks came."""
    side.scores = ()
    claims = sorted((c for c in play.state.claims if c.seat == side.seat), key=lambda c: (c.turn, c.mission))
    for (turn, mission), group in groupby(claims, key=lambda claim: (claim.turn, claim.mission)):
        then, times = play.at(_as_of(play.state, turn)), {claim.clause: claim.times for claim in group}
        clauses = [_met(clause, times.get(n, 0)) for n, clause in enumerate(_clauses(side, mission))]
        for clause, points in awards(clauses, Reckoning.of(then, side.seat)):
            is_final = clause.when.at == "battle"
            allowed = min(points, room(then, side.seat, mission, this_round=not is_final))
            round = AFTER_THE_BATTLE if is_final else then.state.round
            side.scores += (Score(mission, _kind(mission), round, allowed),)
    if ruled := play.state.ruled_vp[side.seat]:
        side.scores += (Score("table-ruling", "other", AFTER_THE_BATTLE, ruled),)


def _met(clause: Clause, times: int) -> Clause:
    return amended(clause, condition=amended(clause.condition, test=lambda now: times))
