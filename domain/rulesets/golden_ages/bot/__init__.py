"""A player that weighs each action by the points that it should bring."""
