"""Damocles Wars at a real table."""
