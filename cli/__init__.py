"""The `civlog` command."""
