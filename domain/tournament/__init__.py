"""Tournaments: their events, pairings and standings."""
