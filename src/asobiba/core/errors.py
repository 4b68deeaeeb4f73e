"""The two errors that bad input can raise."""


class InvalidSetup(ValueError):
    """A bad game, seat count, option, card set, bot or record."""


class IllegalMove(ValueError):
    """A move that the rules do not allow now. The match is unchanged."""
