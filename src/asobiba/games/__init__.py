"""The table of games. Each is imported, and Numba with it, only when it is asked for."""

from asobiba.core.errors import InvalidSetup
from asobiba.core.game import Game
from asobiba.core.language import _
from asobiba.core.wording import did_you_mean, listed, quoted

GAME_IDS = ("jack", "bbqp")


def game_class(game: object) -> type[Game]:
    if game == "jack":
        from asobiba.games.jack.game import Jack

        return Jack
    if game == "bbqp":
        from asobiba.games.bbqp.game import Bbqp

        return Bbqp
    raise InvalidSetup(
        _("There is no game {game}.", game=quoted(game))
        + did_you_mean(game, GAME_IDS)
        + _(" The games are: {games}.", games=listed(GAME_IDS))
    )
