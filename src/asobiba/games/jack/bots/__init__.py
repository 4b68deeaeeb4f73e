"""The bots. None reads `face_down`, `pile()` or another seat's pick."""

from asobiba.games.jack.bots.quick import choose

__all__ = ["choose"]
