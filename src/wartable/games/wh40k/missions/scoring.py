"""Victory points and their caps."""

from typing import Final, Literal

from wartable.games.wh40k.content import RULES
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Score

GAME_CAP: Final = 45
ROUND_CAP: Final = 15
FIXED_CAP: Final = 20
PAINTED: Final = 10
AFTER_THE_BATTLE: Final = 0  # the round of a score that no round's cap counts


def room(play: Play, seat: int, kind: str, rule: str = "", final: bool = False) -> int:
    side = play.state.sides[seat]
    scores = [each for each in side.scores if each.kind == kind]
    limits = [GAME_CAP - sum(each.points for each in scores)]
    limits += (
        [] if final else [ROUND_CAP - sum(each.points for each in scores if each.round == play.state.round)]
    )
    if kind == "secondary" and side.fixed:
        limits.append(FIXED_CAP - sum(each.points for each in scores if each.rule == rule))
    return max(0, min(limits))


def score(
    play: Play,
    seat: int,
    kind: Literal["primary", "secondary"],
    rule: str,
    points: int,
    why: str,
    final: bool = False,
) -> None:
    """`why` reads on from "for". `final` is for the end of the battle."""
    if points > 0:
        allowed = min(points, room(play, seat, kind, rule, final))
        play.state.sides[seat].scores += (
            Score(rule, kind, AFTER_THE_BATTLE if final else play.state.round, allowed),
        )
        play.cited += ["victory-points"] * (allowed < points)
        capped = f", capped from {points}" * (allowed < points)
        play.report(
            rule,
            "{} scores {} VP{} from {}, for {}.",
            play.side(seat),
            allowed,
            capped,
            RULES[rule].name,
            why,
            seat=seat,
            tone="good",
        )
