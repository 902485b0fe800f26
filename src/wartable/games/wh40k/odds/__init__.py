"""Exact odds for the attack sequence."""
