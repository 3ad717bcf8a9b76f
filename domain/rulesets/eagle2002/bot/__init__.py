"""A heuristic bot, which sees only its own view and menu."""
