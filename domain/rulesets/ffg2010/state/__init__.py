"""The names and types of the table's zones, counters and attributes."""
