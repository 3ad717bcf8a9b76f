"""The phase of city management."""
