"""The turn: a module for each part of the rules."""
