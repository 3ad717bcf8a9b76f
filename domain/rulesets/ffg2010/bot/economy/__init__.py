"""Cities, research and deals."""
