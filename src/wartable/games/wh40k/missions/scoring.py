"""Victory points and their caps."""

from collections.abc import Iterable
from typing import Final, Literal

from wartable.games.wh40k.boarding.missions import BOARDING_MISSIONS
from wartable.games.wh40k.content import RULES
from wartable.games.wh40k.missions.clauses import Clause, Time, awards, due
from wartable.games.wh40k.missions.primaries import PRIMARIES
from wartable.games.wh40k.missions.reckoning import Reckoning
from wartable.games.wh40k.missions.secondaries import SECONDARIES
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Score, Side

GAME_CAP: Final = 45
ROUND_CAP: Final = 15
FIXED_CAP: Final = 20
PAINTED: Final = 10
_PRIMARIES: Final = PRIMARIES | BOARDING_MISSIONS
AFTER_THE_BATTLE: Final = 0  # the round of a score that no round's cap counts


def missions_of(side: Side) -> dict[str, tuple[Clause, ...]]:
    """The clauses of its primary and of each card that it holds."""
    found = {side.primary: _PRIMARIES[side.primary]} if side.primary else {}
    for card in side.hand:
        found[card] = SECONDARIES[card].fixed if side.fixed else SECONDARIES[card].tactical
    return found


def _kind(rule: str) -> Literal["primary", "secondary"]:
    return "primary" if rule in _PRIMARIES else "secondary"


def room(play: Play, seat: int, rule: str, this_round: bool = True) -> int:
    """How many more VP the caps let a mission give."""
    side, kind = play.state.sides[seat], _kind(rule)
    scores = [each for each in side.scores if each.kind == kind]
    limits = [play.variant.game_cap - _sum(scores)]
    if this_round:
        limits.append(
            play.variant.round_cap - _sum(each for each in scores if each.round == play.state.round)
        )
    if rule in SECONDARIES and side.fixed:
        limits.append(FIXED_CAP - _sum(each for each in scores if each.rule == rule))
    return max(0, min(limits))


def _sum(scores: Iterable[Score]) -> int:
    return sum(each.points for each in scores)


def earned(now: Reckoning, rule: str, at: Time) -> list[tuple[Clause, int]]:
    """The clauses of one of its missions that are due and met, with their VP before any cap."""
    clauses = missions_of(now.play.state.sides[now.seat])[rule]
    return awards(due(clauses, now, at), now)


def score(play: Play, seat: int, rule: str, at: Time) -> None:
    is_final = at == "battle"
    for clause, points in earned(Reckoning.of(play, seat), rule, at):
        allowed = min(points, room(play, seat, rule, this_round=not is_final))
        round = AFTER_THE_BATTLE if is_final else play.state.round
        play.state.sides[seat].scores += (Score(rule, _kind(rule), round, allowed),)
        play.changed()
        capped = ""
        if allowed < points:
            play.cited.append("victory-points")
            capped = f", capped from {points},"
        play.report(
            rule,
            "{} scores {} VP{} from {}, for {}.",
            play.side(seat),
            allowed,
            capped,
            RULES[rule].name,
            clause.condition.text,
            seat=seat,
            tone="good",
        )


def score_primaries(play: Play, at: Time) -> None:
    for seat in (play.state.active, 1 - play.state.active):
        if primary := play.state.sides[seat].primary:
            score(play, seat, primary, at)


def score_painting(play: Play) -> None:
    for side, is_painted in zip(play.state.sides, play.setup.terms.painted, strict=True):
        if is_painted:
            side.scores += (Score("victory-points", "other", AFTER_THE_BATTLE, PAINTED),)
            play.report(
                "victory-points",
                "{} scores {} VP for a painted army.",
                play.side(side.seat),
                PAINTED,
                seat=side.seat,
            )
