"""The referee that every game runs on."""
