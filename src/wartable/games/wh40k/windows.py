"""The optional decisions that a standing order can answer."""

from typing import Final

from wartable.engine.game import Order, Window

_OPTIONAL: Final[dict[Order, str]] = {"ask": "Ask me", "advised": "Ask if it is worth it", "never": "Never"}


def _usual(label: str) -> dict[Order, str]:
    return {"never": label, "ask": "Ask me"}


WINDOWS: Final = (
    Window("re-roll", "Command Re-roll", "command-re-roll", "advised", _OPTIONAL),
    Window(
        "reactions", "Overwatch and other stratagems in the enemy's turn", "stratagems", "advised", _OPTIONAL
    ),
    Window("stratagems", "Other stratagems and abilities", "stratagems", "advised", _OPTIONAL),
    Window(
        "closing",
        "Pile in, and close up after a fight",
        "pile-in",
        "always",
        {"always": "As the referee proposes", "ask": "Ask me"},
    ),
    Window(
        "consolidation",
        "Consolidate into a new fight or onto an objective",
        "consolidation",
        "advised",
        _OPTIONAL,
    ),
    Window(
        "manual",
        "Stop for pasted stratagems when a unit is attacked",
        "manual-rules",
        "ask",
        {"ask": "Ask me", "never": "Never"},
    ),
    Window("skies", "Take to the skies to charge", "flying", "advised", _OPTIONAL),
    Window("advance", "A free re-roll of an advance", "re-rolls", "advised", _OPTIONAL),
    Window("casualties", "Casualties", "inflict-damage", "never", _usual("The plainest, from the back")),
    Window(
        "repositioning",
        "Placing returned models, and the passengers of a wreck",
        "returned-models",
        "ask",
        _usual("As the referee proposes"),
    ),
    Window(
        "allocation",
        "The order of allocation groups",
        "allocation-groups",
        "never",
        _usual("The usual order"),
    ),
    Window(
        "order",
        "The order of pile-ins and other rules",
        "simultaneous-rules",
        "never",
        _usual("The usual order"),
    ),
    Window("pool-order", "The order of attack pools", "resolve-attacks", "never", _usual("The usual order")),
    Window(
        "precision",
        "PRECISION",
        "precision",
        "always",
        {"always": "Pick out the CHARACTER", "ask": "Ask me", "never": "Never"},
    ),
    Window(
        "lethal-hits",
        "LETHAL HITS with DEVASTATING WOUNDS",
        "lethal-hits",
        "never",
        _usual("Wound automatically"),
    ),
    Window("fishing", "Re-rolling for criticals", "re-rolls", "never", _usual("Re-roll only failures")),
    Window(
        "scoring",
        "Scoring a Tactical card",
        "tactical-missions",
        "advised",
        {"advised": "Score it, but ask if waiting would pay", "never": "Always score it", "ask": "Ask me"},
    ),
    Window("redraw", "Exchanging a card as it is drawn", "tactical-missions", "advised", _OPTIONAL),
    Window("swap", "Swapping a card for 1 CP", "swapping-a-card", "advised", _OPTIONAL),
    Window("discard", "Discarding cards for 1 CP", "discarding-cards", "advised", _OPTIONAL),
    Window(
        "proposals",
        "Naming guards, condemned units and marked areas",
        "mission-sequence",
        "ask",
        _usual("As the referee proposes"),
    ),
    Window(
        "consecrate",
        "Consecrating an objective",
        "consecrate",
        "always",
        {"always": "At once", "ask": "Ask me"},
    ),
)
