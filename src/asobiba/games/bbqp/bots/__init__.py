"""The bots. None reads another seat's plate."""

from asobiba.games.bbqp.bots.quick import choose

__all__ = ["choose"]
