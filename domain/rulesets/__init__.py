"""One folder for each game. Found through entry points, never imported by name."""
