"""Judging a game that was played on a real table."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.wording import quoted
from asobiba.games.bbqp.cards.model import Card, CardSet, Effect, Kind, Measure, Moment
from asobiba.games.bbqp.game import Bbqp
from asobiba.games.bbqp.rules import judging
from asobiba.games.bbqp.rules.log import Log
from asobiba.games.bbqp.rules.plate_search import room_for_mains, room_for_sides
from asobiba.games.bbqp.rules.scoring import judged_at
from asobiba.games.bbqp.rules.skills.run import give
from asobiba.games.bbqp.rules.state import MAX_HELD, put_on_or_off
from asobiba.games.bbqp.shown.view import ScoreSheet, score_sheet

_DISHES = (Kind.MAIN, Kind.SIDE)


class Questions(NamedTuple):
    """What the judging must be told of a seat, besides its plate, appeal and quality."""

    others: list[Card]
    """The cards that matter though they are not on the plate."""
    dated: set[str]
    """The ids of those whose age is counted."""
    pits: bool
    empty_pits: bool


def questions(cards: CardSet) -> Questions:
    """All that the set's skills count at the end, and no more."""
    at_the_end = [
        (card, skill)
        for card in cards.cards
        for skill in card.skills
        if skill.when == Moment.JUDGING or skill.effect in (Effect.EXTRA_MAIN, Effect.EXTRA_SIDE)
    ]
    counts = [(card, count) for card, skill in at_the_end for count in skill.counts]
    measures = {count.measure for _card, count in counts}
    groups = {count.cards for _card, count in counts if count.measure == Measure.HELD}
    working = {
        card.id
        for card, skill in at_the_end
        if skill.when == Moment.ALWAYS or card.kind not in _DISHES
    }
    return Questions(
        others=[
            card
            for card in cards.cards
            if card.id in working or any(group and card in group for group in groups)
        ],
        dated={
            card.id
            for card, count in counts
            if count.measure == Measure.AGE and card.kind != Kind.PITMASTER
        },
        pits=Measure.PITS in measures,
        empty_pits=Measure.EMPTY_PITS in measures,
    )


@dataclass(frozen=True)
class FinalHand:
    """What a seat ends with. Its counters already include whatever its skills gave in play."""

    name: str
    plate: Sequence[str] = ()
    others: Sequence[str] = ()
    appeal: int = 0
    quality: int = 0
    pits: int = 0
    empty_pits: int = 0
    taken_in: Mapping[str, int] = field(default_factory=dict)
    """The round in which it took each of its dated cards."""


class Verdict(NamedTuple):
    sheets: list[ScoreSheet]
    """In the order judged."""
    winner: int


def judge(game: Bbqp, hands: Sequence[FinalHand]) -> Verdict:
    """`game` is a new one, and the hands are in seat order from the last start player."""
    game = game.copy()
    for card, times in Counter(
        card for hand in hands for card in (*hand.plate, *hand.others)
    ).items():
        if card not in game.cards.by_id:
            raise InvalidSetup(_("This card set has no card {card}.", card=quoted(card)))
        if times > 1:
            raise InvalidSetup(_twice(card, game.cards))
    game.state.round, dated = game.rules.rounds, questions(game.cards).dated
    for seat, hand in enumerate(hands):
        _lay_out(game, seat, hand, dated)
    for seat, hand in enumerate(hands):  # a plate's room can depend on what the rivals have
        _check_room(game, seat, hand)
    state, rules = game.state, game.rules
    judging.judge(state, rules, Log())
    order = [judged_at(state, rules, place) for place in range(rules.seats)]
    sheets = [score_sheet(state, rules, seat, game.ids) for seat in order]
    return Verdict(sheets, judging.winner(state, rules))


def _twice(card: str, cards: CardSet) -> str:
    copies = sum(each.row_id == cards.by_id[card].row_id for each in cards.cards)
    if copies == 1:
        return _("{card} is entered twice, and there is only one.", card=card)
    return _("{card} is entered too often: there are only {n}.", card=card, n=copies)


def _lay_out(game: Bbqp, seat: int, hand: FinalHand, dated: set[str]) -> None:
    state, rules, held = game.state, game.rules, game.state.holdings[seat]
    cards = [game.cards.by_id[card] for card in (*hand.plate, *hand.others)]
    if len(cards) > MAX_HELD or sum(card.kind == Kind.PITMASTER for card in cards) > 1:
        raise InvalidSetup(_("{name} has more cards than a game can give.", name=hand.name))
    for card in cards:
        number = game.ids.index(card.id)
        give(state, rules, seat, number)
        if card.id in hand.plate and card.kind in _DISHES:
            put_on_or_off(rules, held.plate, number)
        taken_in = hand.taken_in.get(card.id, 0) if card.id in dated else 1
        if not 1 <= taken_in <= rules.rounds:
            text = _("{name}: in which round was {card} taken?", name=hand.name, card=card.id)
            raise InvalidSetup(text)
        state.taken_in[number] = taken_in
    held.appeal, held.quality = hand.appeal, hand.quality
    held.pits, held.food = hand.pits, hand.pits - hand.empty_pits


def _check_room(game: Bbqp, seat: int, hand: FinalHand) -> None:
    plate = game.state.holdings[seat].plate
    mains = room_for_mains(game.state, game.rules, seat)
    room = room_for_sides(game.state, game.rules, seat)
    if plate.mains > mains or plate.sides > room:
        raise InvalidSetup(
            _(
                "{name}'s plate is too full. The limits: mains {mains}, sides {sides}.",
                name=hand.name,
                mains=mains,
                sides=room,
            )
        )
