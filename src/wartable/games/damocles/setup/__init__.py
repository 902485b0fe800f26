"""Everything before round 0."""
