"""`civlog dataset`: games, seats and events as tables."""
