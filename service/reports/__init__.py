"""Results of analysis, and changes to a table, written for people."""
