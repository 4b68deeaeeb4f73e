"""Judging a game that was played on a real table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.wording import quoted
from asobiba.games.bbqp.game import Bbqp
from asobiba.games.bbqp.rules import judging
from asobiba.games.bbqp.rules.log import Log
from asobiba.games.bbqp.rules.plate_search import put_chosen, room_for_mains, room_for_sides
from asobiba.games.bbqp.rules.scoring import judged_at
from asobiba.games.bbqp.rules.skills.run import give
from asobiba.games.bbqp.rules.state import MAX_HELD
from asobiba.games.bbqp.shown.view import ScoreSheet, score_sheet


@dataclass(frozen=True)
class FinalHand:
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


def judge(game: Bbqp, hands: Sequence[FinalHand]) -> Verdict:
    """`game` is a new one, and the hands are in seat order from the last start player."""
    game = game.copy()
    for card, times in Counter(card for hand in hands for card in hand.cards).items():
        if card not in game.cards.by_id:
            raise InvalidSetup(_("This card set has no card {card}.", card=quoted(card)))
        if times > 1:
            raise InvalidSetup(_("{card} is entered twice, and there is only one.", card=card))
    for seat, hand in enumerate(hands):
        _lay_out(game, seat, hand)
    state, rules = game.state, game.rules
    judging.judge(state, rules, Log())
    order = [judged_at(state, rules, place) for place in range(rules.seats)]
    sheets = [score_sheet(state, rules, seat, game.ids) for seat in order]
    return Verdict(sheets, judging.winner(state, rules))


def _lay_out(game: Bbqp, seat: int, hand: FinalHand) -> None:
    state, rules, held = game.state, game.rules, game.state.holdings[seat]
    if len(hand.cards) > MAX_HELD:
        raise InvalidSetup(_("{name} has more cards than a game can give.", name=hand.name))
    for card in map(game.ids.index, hand.cards):
        give(state, rules, seat, card)
    mains = room_for_mains(state, rules, seat)
    room = room_for_sides(state, rules, seat)
    if held.mains.count > mains or held.sides.count > room:
        raise InvalidSetup(
            _(
                "{name}'s plate is too full. The limits: mains {mains}, sides {sides}.",
                name=hand.name,
                mains=mains,
                sides=room,
            )
        )
    for dishes in (held.mains, held.sides):
        put_chosen(rules, held.plate, dishes, (1 << dishes.count) - 1)
    held.appeal, held.quality = hand.appeal, hand.quality
