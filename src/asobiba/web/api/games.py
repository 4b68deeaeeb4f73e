"""The shapes of each game's views and events, for /openapi.json."""

from asobiba.games.bbqp.shown.events import BbqpEvent
from asobiba.games.bbqp.shown.view import BbqpView
from asobiba.games.jack.shown.events import JackEvent
from asobiba.games.jack.shown.view import JackView

View = JackView | BbqpView
Event = JackEvent | BbqpEvent
