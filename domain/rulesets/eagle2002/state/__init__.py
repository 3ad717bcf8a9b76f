"""The names and types of the table's counters, and the units that they count."""
