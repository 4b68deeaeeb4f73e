"""Black Company Jack and BBQP. The names in `__all__` are the public API.

They load on first use, so that importing the package does not import Numba.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from asobiba.core.errors import IllegalMove, InvalidSetup
    from asobiba.games.bbqp.cards.files import load_cards
    from asobiba.games.bbqp.cards.model import CardSet
    from asobiba.match import Match, bot

__all__ = ["CardSet", "IllegalMove", "InvalidSetup", "Match", "bot", "load_cards"]

_HOMES = {
    "CardSet": "asobiba.games.bbqp.cards.model",
    "IllegalMove": "asobiba.core.errors",
    "InvalidSetup": "asobiba.core.errors",
    "Match": "asobiba.match",
    "bot": "asobiba.match",
    "load_cards": "asobiba.games.bbqp.cards.files",
}


def __getattr__(name: str) -> object:
    if name in ("gymnasium", "pettingzoo"):
        return import_module(f"asobiba.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module 'asobiba' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
