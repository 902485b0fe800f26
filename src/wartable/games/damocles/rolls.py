"""The rolls that are not attacks."""

from typing import Final

from wartable.engine.events import Die, Working
from wartable.engine.flow import Flow, roll
from wartable.games.damocles.attacks import needs
from wartable.games.damocles.nerves import Nerve, control
from wartable.games.damocles.play import Play
from wartable.games.damocles.situation import fighter
from wartable.games.damocles.state import Unit

IMPROVED: Final = 5  # added to the second die


def control_of(play: Play, unit: Unit, hard: bool = False) -> Nerve:
    return control(play.book, fighter(play, unit), hard)


def control_roll(play: Play, unit: Unit, rule: str, purpose: str, hard: bool = False) -> Flow[bool]:
    kind = "Hard control roll" if hard else "control roll"
    dice = control_of(play, unit, hard).dice
    faces = yield from roll(unit.seat, "control-roll", f"{unit}'s {kind} {purpose}", dice, unit.id)
    nerve = control_of(play, unit, hard)
    passed = nerve.holds(sum(faces))
    play.report(
        rule,
        "{} {} a {} {}.",
        unit,
        "passes" if passed else "fails",
        kind,
        purpose,
        seat=unit.seat,
        tone="plain" if passed else "warn",
        dice=tuple(Die(face, passed) for face in faces),
        working=nerve.working(),
    )
    play.cited.append("control-roll")
    return passed


def score_roll(
    play: Play, seat: int, rule: str, purpose: str, needed: int, piece: str | None = None
) -> Flow[bool]:
    """One die that must reach a score, improved like an attack if that is over 6."""
    (face,) = yield from roll(seat, rule, purpose, piece=piece)
    passed, faces = face >= min(needed, 6), [face]
    if passed and needed > 6:
        faces += yield from roll(seat, "improved-roll", f"{purpose}, improved", piece=piece)
        passed = faces[1] + IMPROVED >= min(needed, 11)
    working = Working(rule, f"{needed}+", (), needs(needed) if needed > 1 else "cannot fail")
    dice = tuple(Die(face, passed) for face in faces)
    play.report(
        rule, "{}: {}.", purpose, "passed" if passed else "failed", seat=seat, dice=dice, working=working
    )
    return passed


def superiority(play: Play, a: Unit, b: Unit, values: tuple[int, int]) -> Flow[Unit]:
    """Returns the winner."""
    while True:
        (first,) = yield from roll(a.seat, "superiority-roll", f"{a}'s superiority roll", piece=a.id)
        (second,) = yield from roll(b.seat, "superiority-roll", f"{b}'s superiority roll", piece=b.id)
        totals, dice = (
            (first + values[0], second + values[1]),
            (Die(first, seat=a.seat), Die(second, seat=b.seat)),
        )
        play.report(
            "superiority-roll",
            "Superiority: {} has {}, and {} has {}.",
            a,
            totals[0],
            b,
            totals[1],
            dice=dice,
        )
        if totals[0] != totals[1]:
            return a if totals[0] > totals[1] else b
