"""The names and types of the table's zones and attributes."""
