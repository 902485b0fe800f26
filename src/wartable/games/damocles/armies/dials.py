"""Each number in an army file: its bounds, and how the builder labels it."""

from typing import Final

from msgspec import Struct

from wartable.games.damocles.armies.sheets import MOST_UNITS


class Dial(Struct, frozen=True):
    key: str
    label: str
    low: int
    high: int
    rule: str | None = None
    note: str = ""

    def clamp(self, value: int) -> int:
        return min(max(value, self.low), self.high)


MAIN_STATS: Final = (
    Dial("move", "Movement (M)", 0, 30, "move"),
    Dial("dodge", "Dodge (G)", 0, 30, "dodge-or-block"),
    Dial("toughness", "Toughness (T)", 0, 30, "dodge-or-block"),
    Dial("wounds", "Wounds (W)", 1, 200, "wounds", "For each model"),
    Dial("bravery", "Bravery (B)", 0, 30, "rout-roll"),
    Dial("save", "Save (Sv)", 0, 30, "save-roll"),
)
SECOND_VALUES: Final = (
    Dial("far_dodge", "G beyond 1″", 0, 30, "dodge-or-block", "0 if it has one G"),
    Dial("far_toughness", "T beyond 1″", 0, 30, "dodge-or-block", "0 if it has one T"),
    Dial("control", "B for control rolls", 0, 30, "control-roll", "0 if it has one B"),
)
BASE: Final = Dial("base", "Base width", 10, 250, "measuring", "In mm, for one model")
BASE_LENGTH: Final = Dial("base_length", "Base length", 0, 250, "measuring", "0 for a round base")
CHANGES: Final = tuple(Dial(dial.key, dial.label, -30, 30, dial.rule) for dial in MAIN_STATS)

RANGE: Final = Dial("range", "Range (Rg)", 0, 120, "shooting", "0 for a melee weapon")
ATTACKS: Final = Dial("attacks", "Attacks (A)", 0, 60, "attack-roll", "For each model")
PRECISION: Final = Dial("precision", "Precision (P)", -12, 12, "precision", "Lower is better")
STRENGTH: Final = Dial("strength", "Strength (S)", -12, 12, "strength", "Lower is better")
IMPACT: Final = Dial("impact", "S when charging", -12, 12, "strength", "0 if it has one S")
RANK: Final = Dial("rank", "Rank (Rk)", 0, 9, "melee", "Lower strikes sooner")

MODELS: Final = Dial("models", "Models", 1, 10, "squad", "In one group, or 1 for a single model")
POINTS: Final = Dial("points", "Points", 0, 10_000, "cost")
OPTION_POINTS: Final = Dial("points", "Points", -1000, 3000, "cost")
LIMIT: Final = Dial(
    "limit", "Most in an army", 0, 200, "recruitment", "Groups or single models; 0 is no limit"
)

GROUPS: Final = Dial("groups", "Groups", 1, 2, "squad")
COUNT: Final = Dial("count", "How many", 1, MOST_UNITS, "recruitment")
WARBAND: Final = Dial("warband", "Warband", 1, 20, "warband")
POINTS_LIMIT: Final = Dial("points_limit", "Points limit", 0, 100_000, "recruitment", "0 is no limit")
X: Final = Dial("x", "X", 1, 20)
