"""The table of games. Each is imported, and Numba with it, only when it is asked for."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from asobiba.core.errors import InvalidSetup
from asobiba.core.game import Game
from asobiba.core.language import _
from asobiba.core.presets import Preset
from asobiba.core.text import plain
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


def presets_of(game: str) -> Mapping[str, Preset]:
    return game_class(game).presets


def preset_rules(game: str, name: str | None) -> dict[str, object]:
    """The options that a preset changes. With no name, none."""
    return {} if name is None else dict(_preset(game, name).rules)


def preset_cards(game: str, name: str | None) -> str:
    """The name of the built-in card set that a preset is played with, if it has one."""
    return "" if name is None else _preset(game, name).cards


def _preset(game: str, name: str) -> Preset:
    presets = presets_of(game)
    preset = presets.get(plain(name).strip().lower().replace("_", "-"))
    if preset is None:
        known = [f"\n  {key}: {_(each.reason)}" for key, each in presets.items()]
        raise InvalidSetup(
            _("There is no preset {name}.", name=quoted(name))
            + did_you_mean(name, presets)
            + _(" The presets are:{presets}", presets="".join(known))
        )
    return preset


def standard_rules(game: str, seats: int) -> dict[str, Any]:
    """Every option, with its default at a table of that size."""
    return game_class(game).options_model.parse(None, seats).model_dump(mode="json")


def seat_counts_for(game: str, rules: Mapping[str, object]) -> Iterator[int]:
    """The numbers of seats that can play `rules`."""
    kind = game_class(game)
    for seats in kind.seat_counts:
        with suppress(InvalidSetup):
            kind.options_model.parse(rules, seats)
            yield seats
