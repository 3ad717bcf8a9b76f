"""The trade phase."""
