"""Offers between seats, and the question in which they are negotiated."""
