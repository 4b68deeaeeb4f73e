"""Skills, the one way in which a card does more than score what is printed on it."""
