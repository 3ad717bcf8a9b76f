"""Steps 62 and 81, and culture events: paying for cards, answering them, and what they do."""
