"""Battles, and which ones to seek."""
