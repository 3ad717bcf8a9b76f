"""What a ruleset declares once: its verbs, its counters and attributes, and common options."""
