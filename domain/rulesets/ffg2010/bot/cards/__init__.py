"""Events and abilities: what they are worth, and when to play them."""
