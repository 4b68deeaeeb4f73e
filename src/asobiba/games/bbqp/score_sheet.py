"""A judged plate, line by line."""

from collections.abc import Iterator, Sequence

from typing_extensions import TypedDict

from asobiba.core.wording import word_for
from asobiba.games.bbqp.events import SourceWord
from asobiba.games.bbqp.judging import judged_at, suits_on_plate
from asobiba.games.bbqp.scoring import clash_points, combo_points, is_on, item_points
from asobiba.games.bbqp.state import Cards, Pitmaster, Rules, Source, State


class ScoreLine(TypedDict):
    """`card` is the card that scores, and `against` the earlier seat in a clash."""

    source: SourceWord
    points: int
    card: str | None
    against: int | None


class ScoreSheet(TypedDict):
    """The lines add up to `total`. Every card on the plate has a `food` line, even for 0."""

    seat: int
    plate: list[str]
    lines: list[ScoreLine]
    total: int


def cards_on_plate(pitmaster: Pitmaster) -> list[int]:
    plate = pitmaster.plate
    return _chosen(pitmaster.mains, plate.mains) + _chosen(pitmaster.sides, plate.sides)


def score_sheet(state: State, rules: Rules, seat: int, ids: Sequence[str]) -> ScoreSheet:
    """The sheet of a seat in a `state` that has been judged."""
    pitmaster = state.pitmasters[seat]
    return ScoreSheet(
        seat=seat,
        plate=[ids[card] for card in cards_on_plate(pitmaster)],
        lines=[
            ScoreLine(
                source=word_for(Source, source),
                points=points,
                card=None if card is None else ids[card],
                against=against,
            )
            for source, points, card, against in _lines(state, rules, pitmaster)
            if points or source == Source.FOOD
        ],
        total=pitmaster.score.total,
    )


def _lines(
    state: State, rules: Rules, pitmaster: Pitmaster
) -> Iterator[tuple[Source, int, int | None, int | None]]:
    suits = suits_on_plate(rules, pitmaster)
    for card in cards_on_plate(pitmaster):
        yield Source.FOOD, rules.cards[card].points, card, None
        yield Source.COMBOS, combo_points(rules, card, suits), card, None
    for card in pitmaster.items.cards[: pitmaster.items.count]:
        yield Source.ITEMS, item_points(rules, card, suits), card, None
    yield Source.QUALITY, pitmaster.score.parts[Source.QUALITY], None, None
    for place in range(pitmaster.score.place):
        earlier = judged_at(state, rules, place)
        lost = clash_points(rules, suits, suits_on_plate(rules, state.pitmasters[earlier]))
        yield Source.CLASHES, -lost, None, earlier
    yield Source.SHIELD, pitmaster.score.parts[Source.SHIELD], None, None
    yield Source.HOT, pitmaster.score.parts[Source.HOT], None, None


def _chosen(held: Cards, chosen: int) -> list[int]:
    return [held.cards[index] for index in range(held.count) if is_on(chosen, index)]
