"""The phases of a round, a file for each."""
