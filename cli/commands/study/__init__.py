"""Commands that show, branch and analyse a game."""
