"""Checks a record: its chain, draws, signatures, rulings and rules."""
