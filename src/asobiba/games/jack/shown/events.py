"""What happens in Black Company Jack. Every event is public: none names a secret card."""

from typing import Literal

from typing_extensions import TypedDict

from asobiba.core.wording import word_for
from asobiba.games.jack.rules.cards import NAMES
from asobiba.games.jack.rules.log import Happening, Line
from asobiba.games.jack.rules.state import Reason

Outcome = Literal["won", "drew", "lost"]
ReasonWord = Literal[
    "bust", "boss_bust", "equal", "white_company", "left_early", "less_overtime", "more_overtime"
]

OUTCOMES: dict[int, Outcome] = {1: "won", 0: "drew", -1: "lost"}


class RoundStarted(TypedDict):
    type: Literal["round_started"]
    round: int
    boss: int


class Bet(TypedDict):
    type: Literal["bet"]
    seat: int
    chips: int


class SeatEvent(TypedDict):
    """`joker` names the seat that it came to, and `back_to_work` each seat that it calls back."""

    type: Literal["picked", "dealt_face_down", "joker", "back_to_work"]
    seat: int


class CardShown(TypedDict):
    """`dealt` is a start card or a second card, and `drew` is any later one."""

    type: Literal["dealt", "drew", "turned_up"]
    seat: int
    card: str
    total: int


class Finished(TypedDict):
    type: Literal["stood", "bust"]
    seat: int
    total: int


class Result(TypedDict):
    """One employee against the boss. `gain` is in chips, or in wins."""

    type: Literal["result"]
    seat: int
    outcome: Outcome
    reason: ReasonWord
    gain: int
    total: int


class Settled(TypedDict):
    """A round's end, after its results. `gain` and `total` are the boss's."""

    type: Literal["settled"]
    round: int
    boss: int
    gain: int
    total: int
    overtime: bool


class Over(TypedDict):
    type: Literal["over"]


JackEvent = RoundStarted | Bet | SeatEvent | CardShown | Finished | Result | Settled | Over


def event(line: Line) -> JackEvent:
    name, seat, total, gain = word_for(Happening, line.kind), line.seat, line.total, line.gain
    match line.kind:
        case Happening.ROUND_STARTED:
            return RoundStarted(type=name, round=line.number, boss=seat)
        case Happening.BET:
            return Bet(type=name, seat=seat, chips=line.bet)
        case Happening.DEALT | Happening.DREW | Happening.TURNED_UP:
            return CardShown(type=name, seat=seat, card=NAMES[line.card], total=total)
        case Happening.STOOD | Happening.BUST:
            return Finished(type=name, seat=seat, total=total)
        case Happening.RESULT:
            outcome, why = OUTCOMES[line.outcome], word_for(Reason, line.reason)
            return Result(type=name, seat=seat, outcome=outcome, reason=why, gain=gain, total=total)
        case Happening.SETTLED:
            number, late = line.number, line.overtime
            return Settled(
                type=name, round=number, boss=seat, gain=gain, total=total, overtime=late
            )
        case Happening.OVER:
            return Over(type=name)
    return SeatEvent(type=name, seat=seat)
