"""Judging a game that was played on a real table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.wording import quoted
from asobiba.games.bbqp import items, judging
from asobiba.games.bbqp.cards.model import Kind
from asobiba.games.bbqp.game import Bbqp
from asobiba.games.bbqp.log import Log
from asobiba.games.bbqp.score_sheet import ScoreSheet, score_sheet
from asobiba.games.bbqp.scoring import room_for_sides
from asobiba.games.bbqp.state import MAX_HELD, add


@dataclass(frozen=True)
class Entry:
    """What a seat ends with. Its counters already include whatever its items gave."""

    name: str
    cards: Sequence[str]
    """The ids of its plate's cards and of its items."""
    appeal: int
    quality: int


class Verdict(NamedTuple):
    sheets: list[ScoreSheet]
    """In the order judged."""
    winner: int


def judge(game: Bbqp, entries: Sequence[Entry]) -> Verdict:
    """`game` is a new one, and the entries are in seat order from the last start player."""
    game = game.copy()
    for card, times in Counter(card for entry in entries for card in entry.cards).items():
        if card not in game.cards.by_id:
            raise InvalidSetup(_("This card set has no card {card}.", card=quoted(card)))
        if times > 1:
            raise InvalidSetup(_("{card} is entered twice, and there is only one.", card=card))
    for seat, entry in enumerate(entries):
        _lay_out(game, seat, entry)
    state, rules = game.state, game.rules
    judging.judge(state, rules, Log())
    order = [judging.judged_at(state, rules, place) for place in range(rules.seats)]
    sheets = [score_sheet(state, rules, seat, game.ids) for seat in order]
    return Verdict(sheets, judging.winner(state, rules))


def _lay_out(game: Bbqp, seat: int, entry: Entry) -> None:
    state, rules, pitmaster = game.state, game.rules, game.state.pitmasters[seat]
    if len(entry.cards) > MAX_HELD:
        raise InvalidSetup(_("{name} has more cards than a game can give.", name=entry.name))
    for card in map(game.ids.index, entry.cards):
        if rules.cards[card].kind == Kind.ITEM:
            items.acquire(state, rules, Log(), seat, card)
        else:
            add(pitmaster.mains if rules.cards[card].kind == Kind.MAIN else pitmaster.sides, card)
    room = room_for_sides(rules, pitmaster)
    if pitmaster.mains.count > rules.plate_mains or pitmaster.sides.count > room:
        raise InvalidSetup(
            _(
                "{name}'s plate is too full. The limits: mains {mains}, sides {sides}.",
                name=entry.name,
                mains=rules.plate_mains,
                sides=room,
            )
        )
    pitmaster.plate.mains = (1 << pitmaster.mains.count) - 1
    pitmaster.plate.sides = (1 << pitmaster.sides.count) - 1
    pitmaster.appeal, pitmaster.quality = entry.appeal, entry.quality
