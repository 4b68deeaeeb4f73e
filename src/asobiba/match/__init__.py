"""How every front end plays a game: text moves in; views, events and records out."""

from asobiba.match.bots import Bot, bot
from asobiba.match.match import Match

__all__ = ["Bot", "Match", "bot"]
