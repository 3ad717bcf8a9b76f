"""The files that hold a game: records and score sheets."""
