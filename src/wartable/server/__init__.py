"""The HTTP API, the SQLite store and the built client."""
