"""Chances of winning: what-if comparisons, reviews, and the bot that looks ahead."""
