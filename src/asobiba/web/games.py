"""The table of games: their boards, and how those with cards read a designer's file."""

from collections.abc import Mapping

from asobiba.web.bbqp.board import BbqpBoard
from asobiba.web.bbqp.card_files import read_card_file
from asobiba.web.board import Board
from asobiba.web.jack.board import JackBoard

BOARDS: Mapping[str, Board] = {"jack": JackBoard(), "bbqp": BbqpBoard()}
CARD_READERS = {"bbqp": read_card_file}
