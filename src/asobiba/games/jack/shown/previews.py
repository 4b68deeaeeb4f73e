"""What a seat's choices would lead to: the rules, run on copies of what is face up."""

from functools import cache
from typing import Literal

from typing_extensions import TypedDict

from asobiba.games.jack.rules.cards import (
    DECK,
    LAST_TRAIN,
    NO_CARD,
    ON_TIME,
    RANKS,
    card_named,
    holds,
    hours_of,
    strength,
)
from asobiba.games.jack.rules.log import Log
from asobiba.games.jack.rules.referee import is_due
from asobiba.games.jack.rules.settling import outcome, payout, settle
from asobiba.games.jack.rules.state import (
    Hand,
    Phase,
    Rules,
    State,
    Status,
    add_card,
    is_white,
    total,
)
from asobiba.games.jack.shown.events import OUTCOMES, Outcome
from asobiba.games.jack.shown.view import public_view

_WHITE_COMPANY = (card_named("8H"), card_named("10H"))
_VALUES = {
    rank: (card_named(f"{rank}S"), sum(1 << c for c in range(DECK) if hours_of(c) == hours))
    for hours, rank in enumerate(RANKS[:10], start=1)
}
"""For each value, a card that has it, and the set of all that do."""


class Ending(TypedDict):
    """A hand that has gone home."""

    total: int
    white: bool


class Stake(TypedDict):
    """A bet, and what winning, winning with White Company, and losing would add to the score."""

    chips: int
    won: int
    white: int
    lost: int


class Pick(TypedDict):
    """A duel's start card, with the chances that the second card makes 18 or White Company."""

    card: str
    hour: int
    on_time: float
    white: float


class Draw(TypedDict):
    """The unseen cards of one value. `gain` is a boss's for going home then, where allowed.

    `hand` compares the hand that they would make with the present one.
    """

    rank: str
    count: int
    total: int
    hand: Literal["better", "same", "worse", "bust"]
    gain: int | None


class Work(TypedDict):
    """`bust` is the chance of missing the last train, by the card or by a joker's replacement."""

    draws: list[Draw]
    bust: float
    jokers: int


class Contest(TypedDict):
    """How an employee who goes home now fares against one of the boss's possible endings."""

    boss: Ending
    outcome: Outcome


class Payday(TypedDict):
    """The round's end if the boss goes home now: each seat's gain, and each employee's outcome."""

    gains: list[int]
    outcomes: list[Outcome | None]


class Previews(TypedDict, total=False):
    """Only the entries for the choice at hand."""

    stakes: list[Stake]
    picks: list[Pick]
    work: Work
    contests: list[Contest]
    payday: Payday


def previews(state: State, rules: Rules, seat: int | None) -> Previews:
    if seat is None or not is_due(state, rules, seat):
        return Previews()
    if state.phase == Phase.BETTING:
        return Previews(stakes=_stakes(rules))
    if state.phase == Phase.PICKING:
        duel = public_view(state, rules)["duel"]
        return Previews(picks=[_pick(state, card) for card in duel["cards"][seat]] if duel else [])
    work = _work(state, rules, seat)
    if seat == state.round.boss:
        return Previews(work=work, payday=_payday(state, rules, state.round.hands[seat]))
    return Previews(work=work, contests=_contests(state, rules, state.round.hands[seat]))


@cache
def ranking(overtime: bool, earliest: int) -> tuple[Ending, ...]:
    """The endings from `earliest` o'clock on, best first."""
    hands = [_hand_at(hour) for hour in range(earliest, LAST_TRAIN + 1)]
    hands.append(hand_of(*_WHITE_COMPANY))
    return tuple(map(_ending, sorted(hands, key=lambda hand: -_strength(hand, overtime))))


def hand_of(*cards: int) -> Hand:
    hand = Hand()
    for card in cards:
        add_card(hand, card)
    return hand


def _stakes(rules: Rules) -> list[Stake]:
    plain, white, stakes = _hand_at(ON_TIME), hand_of(*_WHITE_COMPANY), []
    for chips in range(2, rules.max_bet + 1, 2):
        plain.bet = white.bet = chips
        won, lost = payout(rules, plain, 1), payout(rules, plain, -1)
        stakes.append(Stake(chips=chips, won=won, white=payout(rules, white, 1), lost=lost))
    return stakes


def _pick(state: State, name: str) -> Pick:
    start = card_named(name)
    hands = [hand_of(start, card) for card in _unseen(state)]
    return Pick(
        card=name,
        hour=hours_of(start),
        on_time=sum(total(hand) == ON_TIME for hand in hands) / len(hands),
        white=sum(map(is_white, hands)) / len(hands),
    )


def _work(state: State, rules: Rules, seat: int) -> Work:
    """The face-down card is as likely to be any unseen card as the next one drawn is."""
    hand, overtime = state.round.hands[seat], state.round.jokers > 0
    now, is_boss, draws = _strength(hand, overtime), seat == state.round.boss, []
    for rank, (card, alike) in _VALUES.items():
        then = _with(hand, card)
        hour = total(then)
        bust = hour > LAST_TRAIN
        rise = 0 if bust else _strength(then, overtime) - now
        may_settle = is_boss and (bust or hour >= rules.boss_min)
        draws.append(
            Draw(
                rank=rank,
                count=(state.unseen & alike).bit_count(),
                total=hour,
                hand="bust" if bust else "better" if rise > 0 else "worse" if rise else "same",
                gain=_payday(state, rules, then)["gains"][seat] if may_settle else None,
            )
        )
    busts = sum(draw["count"] for draw in draws if draw["hand"] == "bust")
    return Work(
        draws=draws,
        bust=busts / state.unseen.bit_count(),
        jokers=rules.jokers - state.round.jokers,
    )


def _contests(state: State, rules: Rules, hand: Hand) -> list[Contest]:
    boss = state.round.hands[state.round.boss]
    endings = [_hand_at(hour) for hour in range(max(rules.boss_min, boss.hard), LAST_TRAIN + 1)]
    turned_up = _with(boss, _WHITE_COMPANY[1]) if state.face_down != NO_CARD else boss
    if is_white(turned_up):
        endings.append(turned_up)
    overtime = state.round.jokers > 0
    return [
        Contest(boss=_ending(ending), outcome=OUTCOMES[outcome(hand, ending, overtime)])
        for ending in endings
    ]


def _payday(state: State, rules: Rules, boss_hand: Hand) -> Payday:
    trial = State(round=state.round)
    boss = trial.round.boss
    trial.round.hands[boss] = boss_hand
    if total(boss_hand) > LAST_TRAIN:
        trial.round.hands[boss].status = Status.BUST
    settle(trial, rules, Log())
    hands = trial.round.hands[: rules.seats]
    return Payday(
        gains=[hand.gain for hand in hands],
        outcomes=[None if at == boss else OUTCOMES[hand.outcome] for at, hand in enumerate(hands)],
    )


def _unseen(state: State) -> list[int]:
    return [card for card in range(DECK) if holds(state.unseen, card)]


def _with(hand: Hand, card: int) -> Hand:
    then = hand.copy()
    add_card(then, card)
    return then


def _hand_at(hour: int) -> Hand:
    """A hand with that total, and nothing else to say for it."""
    return Hand(hard=hour)


def _ending(hand: Hand) -> Ending:
    return Ending(total=total(hand), white=is_white(hand))


def _strength(hand: Hand, overtime: bool) -> int:
    return strength(total(hand), is_white(hand), overtime)
