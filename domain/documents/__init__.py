"""TOML files that people write by hand: forgiving to read, and refused by line."""
