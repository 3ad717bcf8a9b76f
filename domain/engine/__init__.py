"""Runs a ruleset on a table: its steps, its luck, and the wait before set-up."""
