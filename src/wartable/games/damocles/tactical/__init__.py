"""The Tactical phase."""
