"""BBQP in the browser."""

from asobiba.games.bbqp.cards.model import CardSet
from asobiba.games.bbqp.options import BbqpOptions
from asobiba.games.bbqp.shown.events import BbqpEvent
from asobiba.games.bbqp.shown.outlook import Outlook
from asobiba.games.bbqp.shown.previews import Previews
from asobiba.games.bbqp.shown.view import BbqpView
from asobiba.web.board import Scene

BbqpScene = Scene[BbqpView, BbqpEvent, Previews, BbqpOptions, CardSet]
SharedScene = Scene[BbqpView, BbqpEvent, Outlook, BbqpOptions, CardSet]
"""A spectator's, which is what `Scene.shared` hands to its work."""
