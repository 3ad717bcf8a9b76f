"""The server: its gRPC port, its web port, and what both lead to."""
