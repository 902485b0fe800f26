"""Attacks and what follows from them."""
