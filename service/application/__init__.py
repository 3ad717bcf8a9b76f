"""Takes any RPC to its handler, for a server and the local command line alike."""
