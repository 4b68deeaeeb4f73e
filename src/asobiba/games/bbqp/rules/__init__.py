"""The one copy of the rules, compiled. `referee.py` runs a game, and calls on the rest."""
