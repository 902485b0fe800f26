"""When an effect ends."""

from typing import Final

PHASE: Final = "phase"
TURN: Final = "turn"
ROUND: Final = "round"
BATTLE: Final = "battle"


def next_turn(seat: int) -> str:
    """The start of that seat's next turn, which is also that of its next Command phase."""
    return f"turn-{seat}"
