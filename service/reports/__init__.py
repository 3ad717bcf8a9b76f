"""Results of analysis, written for people."""
