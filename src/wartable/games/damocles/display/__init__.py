"""The battle, as a scene."""
