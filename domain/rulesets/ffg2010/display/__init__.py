"""A position as a viewer draws it."""
