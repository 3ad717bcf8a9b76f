"""Steps through a game's history, branches it, and compares its moments."""
