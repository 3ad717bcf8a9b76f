"""The phase of movement."""
