"""Commands that start a game, join it, play it and rule on it."""
