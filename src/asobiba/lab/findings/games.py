"""The table of games, for their findings."""

from asobiba.games import game_class
from asobiba.lab.findings.bbqp import study as bbqp
from asobiba.lab.findings.jack import study as jack
from asobiba.lab.findings.study import Study

_STUDIES = {"jack": jack.STUDY, "bbqp": bbqp.STUDY}


def study_of(game: str) -> Study:
    game_class(game)  # refuses a game that there is not
    return _STUDIES[game]
