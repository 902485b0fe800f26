"""Warhammer 40,000 at a real table."""
