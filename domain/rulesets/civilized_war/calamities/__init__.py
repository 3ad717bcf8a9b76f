"""Phase 12: the eight calamities."""
