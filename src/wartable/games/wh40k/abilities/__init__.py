"""How a faction's rules are declared, and how the core rules consult them without naming any."""
