"""The event store, and the way that commands read from it and write to it."""
