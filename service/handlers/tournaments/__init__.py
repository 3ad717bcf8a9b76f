"""The RPCs of the TournamentService."""
