"""Calls a referee, in this process or over gRPC."""
