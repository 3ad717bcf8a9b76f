"""The squares, and the map that the tiles make."""
