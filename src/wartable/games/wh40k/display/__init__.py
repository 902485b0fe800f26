"""What the client is shown."""
