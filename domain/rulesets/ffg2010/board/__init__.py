"""The map, its squares, and where the figures stand."""
