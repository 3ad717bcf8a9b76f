"""The store, the gRPC API over it, and its Python client."""
