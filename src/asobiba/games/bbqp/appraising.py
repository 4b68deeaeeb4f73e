"""What each card in the markets would add to a seat's best plate."""

from collections.abc import Iterator, Sequence

from typing_extensions import TypedDict

from asobiba.games.bbqp import items, taking
from asobiba.games.bbqp.cards.model import Kind
from asobiba.games.bbqp.log import Log
from asobiba.games.bbqp.scoring import best_plate
from asobiba.games.bbqp.state import Pitmaster, Rules, State, add


class Offer(TypedDict):
    """A market card: what it adds to the seat's best plate, and whether it has a pit for it."""

    adds: int
    fits: bool


class Appraiser:
    """For one match and its copies. Most moves change neither a seat's holdings nor a market."""

    def __init__(self, rules: Rules, ids: Sequence[str]) -> None:
        self._rules, self._ids = rules, ids
        self._latest: dict[int, tuple[object, dict[str, Offer]]] = {}

    def offers(self, state: State, seat: int) -> dict[str, Offer]:
        basis = bytes(state.pitmasters[seat]), bytes(state.markets)  # type: ignore[call-overload, arg-type]
        known, offers = self._latest.get(seat, (None, {}))
        if known != basis:
            offers = dict(_offers(state, self._rules, seat, self._ids))
            self._latest[seat] = basis, offers
        return offers


def _offers(
    state: State, rules: Rules, seat: int, ids: Sequence[str]
) -> Iterator[tuple[str, Offer]]:
    held, trial = state.pitmasters[seat], state.copy()
    pitmaster, before = trial.pitmasters[seat], _points(rules, held)
    for kind, market in zip(Kind, state.markets, strict=True):
        for card in market.cards[: market.count]:
            trial.pitmasters[seat] = held
            if kind == Kind.ITEM:
                items.acquire(trial, rules, Log(), seat, card)
            else:
                add(pitmaster.mains if kind == Kind.MAIN else pitmaster.sides, card)
            adds = _points(rules, pitmaster) - before
            yield ids[card], Offer(adds=adds, fits=taking.may_take(rules, held, card))


def _points(rules: Rules, pitmaster: Pitmaster) -> int:
    return best_plate(rules, pitmaster)[0] + pitmaster.quality
