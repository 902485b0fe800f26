"""Armies: their files, the sample factions, the restrictions on recruiting, and the builder."""

from wartable.games.damocles.armies.builder import army_form
from wartable.games.damocles.armies.factions import BUILT_IN, catalogue
from wartable.games.damocles.armies.mustering import check, muster
from wartable.games.damocles.armies.reading import ART

__all__ = ["ART", "BUILT_IN", "army_form", "catalogue", "check", "muster"]
