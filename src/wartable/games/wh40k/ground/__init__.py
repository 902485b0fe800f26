"""The battlefield: terrain, distance, sight, and where a unit's models can go."""
