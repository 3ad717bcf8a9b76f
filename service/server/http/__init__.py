"""The web port: the browser client's files, and the API over Connect and gRPC-Web."""
