"""Civilized War, Steve Barrera's variant of Avalon Hill's Civilization."""
