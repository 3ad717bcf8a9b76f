"""The Golden Ages (Luigi Ferrini, 2014), base game."""
