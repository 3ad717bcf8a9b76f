"""A server's threads and worker processes, and the work that no call asks for."""
