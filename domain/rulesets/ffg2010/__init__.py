"""Sid Meier's Civilization: The Board Game (Fantasy Flight Games, 2010)."""
