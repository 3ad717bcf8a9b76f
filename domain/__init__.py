"""The kernel that every game shares, and the rulesets. No I/O beyond loading rule data."""
