"""Black Company Jack in the browser."""

from asobiba.games.jack.events import JackEvent
from asobiba.games.jack.options import JackOptions
from asobiba.games.jack.previews import Previews
from asobiba.games.jack.view import JackView
from asobiba.web.board import Scene

JackScene = Scene[JackView, JackEvent, Previews, JackOptions, None]
