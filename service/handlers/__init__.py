"""A function for each RPC."""
