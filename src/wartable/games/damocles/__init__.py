"""Damocles Wars: squads on trays, with alternating activation and reactions."""
