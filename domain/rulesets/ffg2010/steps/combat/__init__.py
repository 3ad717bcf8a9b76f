"""A battle, from its hands to its spoils."""
