"""Commands that read lines from the keyboard or a pipe."""
