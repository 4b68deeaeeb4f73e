"""Print and play: the paper, and the document that each game fills with its sheets."""
