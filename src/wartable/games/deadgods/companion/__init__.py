"""Dead Gods at a real table."""
