"""Boarding Actions: patrols of 500 points, in the corridors of a ship. `variant` puts the parts together."""
