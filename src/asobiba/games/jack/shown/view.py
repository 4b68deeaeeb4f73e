"""What a seat may know of Black Company Jack, built up from what is face up."""

from typing import Literal

from typing_extensions import TypedDict

from asobiba.core.wording import word_for
from asobiba.games.jack.rules.cards import NAMES, NO_CARD, holds
from asobiba.games.jack.rules.referee import has_won, is_due
from asobiba.games.jack.rules.state import (
    Mode,
    Phase,
    Reason,
    Round,
    Rules,
    State,
    Status,
    is_white,
    total,
)
from asobiba.games.jack.shown.events import OUTCOMES, Outcome, ReasonWord


class HandView(TypedDict):
    """A seat's face-up cards. `soft` means that an ace counts 11. The rest waits for settling."""

    cards: list[str]
    total: int
    soft: bool
    white: bool
    status: Literal["working", "home", "bust"]
    bet: int | None
    gain: int | None
    outcome: Outcome | None
    reason: ReasonWord | None


class RoundView(TypedDict):
    number: int
    boss: int
    jokers: int
    overtime: bool
    hands: list[HandView]


class DuelView(TypedDict):
    """Each seat's start cards not yet shown, who has picked, and the viewer's own pick."""

    cards: list[list[str]]
    picked: list[bool]
    pick: str | None


class JackView(TypedDict):
    """`rounds` is null in a race for wins. `previous` is the last round that was settled."""

    game: Literal["jack"]
    seat: int | None
    mode: Literal["chips", "wins", "duel"]
    phase: Literal[
        "betting", "picking", "start_cards", "second_cards", "choosing", "drawing", "over"
    ]
    to_move: list[int]
    rounds: int | None
    round: RoundView
    previous: RoundView | None
    face_down: bool
    pile: int
    duel: DuelView | None
    scores: list[int]
    winners: list[int]


def public_view(state: State, rules: Rules) -> JackView:
    seats = range(rules.seats)
    face_down = state.face_down != NO_CARD
    return JackView(
        game="jack",
        seat=None,
        mode=word_for(Mode, rules.mode),
        phase=word_for(Phase, state.phase),
        to_move=[each for each in seats if is_due(state, rules, each)],
        rounds=None if rules.mode == Mode.WINS else rules.rounds,
        round=_round(state.round, rules, settled=state.phase == Phase.OVER),
        previous=_round(state.previous, rules, settled=True) if state.previous.number else None,
        face_down=face_down,
        pile=state.unseen.bit_count() - face_down + rules.jokers - state.round.jokers,
        duel=_duel(state, rules) if rules.mode == Mode.DUEL else None,
        scores=state.scores[: rules.seats],
        winners=[each for each in seats if has_won(state, rules, each)],
    )


def _round(played: Round, rules: Rules, *, settled: bool) -> RoundView:
    return RoundView(
        number=played.number,
        boss=played.boss,
        jokers=played.jokers,
        overtime=played.jokers > 0,
        hands=[_hand(played, seat, settled=settled) for seat in range(rules.seats)],
    )


def _hand(played: Round, seat: int, *, settled: bool) -> HandView:
    hand = played.hands[seat]
    has_result = settled and seat != played.boss
    return HandView(
        cards=[NAMES[card] for card in hand.cards[: hand.count]],
        total=total(hand),
        soft=total(hand) != hand.hard,
        white=is_white(hand),
        status=word_for(Status, hand.status),
        bet=hand.bet or None,
        gain=hand.gain if settled else None,
        outcome=OUTCOMES[hand.outcome] if has_result else None,
        reason=word_for(Reason, hand.reason) if has_result else None,
    )


def _duel(state: State, rules: Rules) -> DuelView:
    held = (rules.start_cards[:3], rules.start_cards[3:6])
    return DuelView(
        cards=[[NAMES[c] for c in cards if not holds(state.starts_gone, c)] for cards in held],
        picked=[card != NO_CARD for card in state.picks],
        pick=None,
    )
