"""HTTP routes. Those that touch a match run in worker threads, so bots never hold up the event loop."""
