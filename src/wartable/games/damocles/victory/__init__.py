"""Victory points, panic and the end of the battle."""
