"""The bots that work for any ruleset, and games that bots play in memory."""
