"""The table of boards."""

from collections.abc import Mapping

from asobiba.web.bbqp.board import BbqpBoard
from asobiba.web.board import Board
from asobiba.web.jack.board import JackBoard

BOARDS: Mapping[str, Board] = {"jack": JackBoard(), "bbqp": BbqpBoard()}
