"""The table of games: their boards, and for those with cards, the built-in sets and the reader."""

from collections.abc import Mapping

from asobiba.web.bbqp.board import BbqpBoard
from asobiba.web.bbqp.card_files import BUILT_IN_SETS, built_in_pictures, read_card_file
from asobiba.web.bbqp.form_limits import ONLY_WITH, most_with
from asobiba.web.board import Board
from asobiba.web.jack.board import JackBoard

BOARDS: Mapping[str, Board] = {"jack": JackBoard(), "bbqp": BbqpBoard()}
CARD_LIMITS = {"bbqp": most_with}
FORM_ONLY_WITH = {"bbqp": ONLY_WITH}
CARD_READERS = {"bbqp": read_card_file}
CARD_SETS = {"bbqp": BUILT_IN_SETS}
PICTURE_SOURCES = {"bbqp": built_in_pictures}
