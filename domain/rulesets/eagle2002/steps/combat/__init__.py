"""Battles: how they are declared and fought, and what they capture."""
