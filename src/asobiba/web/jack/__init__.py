"""Black Company Jack in the browser."""

from asobiba.games.jack.options import JackOptions
from asobiba.games.jack.shown.events import JackEvent
from asobiba.games.jack.shown.previews import Previews
from asobiba.games.jack.shown.view import JackView
from asobiba.web.board import Scene

JackScene = Scene[JackView, JackEvent, Previews, JackOptions, None]
