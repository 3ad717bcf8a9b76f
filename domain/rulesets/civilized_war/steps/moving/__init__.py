"""Phase 5: tokens, ships and armies move."""
