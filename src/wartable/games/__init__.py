"""The games. Each is found through the `wartable.games` entry point."""
