"""The rules that players declare for their own armies."""
