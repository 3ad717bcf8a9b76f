"""The battle boards: their state, their moves and their questions."""
