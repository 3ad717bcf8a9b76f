"""The RPCs on who holds a seat: players, invitations and tokens."""
