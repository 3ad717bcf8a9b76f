"""The `Game` aggregate: its events, their hash chain, and the commands that append them."""
