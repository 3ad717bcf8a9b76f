"""Spreads long work over processes or a cluster, and stops it on request."""
