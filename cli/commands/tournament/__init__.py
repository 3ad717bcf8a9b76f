"""The commands of `civlog tournament`."""
