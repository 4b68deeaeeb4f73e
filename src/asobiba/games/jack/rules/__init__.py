"""The compiled rules. `referee.py` takes a match from move to move."""
