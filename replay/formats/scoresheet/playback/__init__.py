"""Plays a sheet's moves, and finds stand-ins for the draws that no one noted."""
