"""The heuristic bot: it picks a victory and plays toward it, from its own view alone."""
