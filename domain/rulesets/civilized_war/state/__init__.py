"""The names and types of the table's counters."""
