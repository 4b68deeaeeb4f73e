"""The names of Black Company Jack's cards, hours and results, in the current language."""

from collections.abc import Iterable

from asobiba.core.language import N_, _, ngettext, pgettext
from asobiba.core.wording import listed
from asobiba.render.numbers import signed

_SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}

_REASONS = {
    ("bust", "lost"): N_("Missed the last train, which always loses."),
    ("boss_bust", "won"): N_("The boss missed the last train."),
    ("equal", "drew"): N_("Left at the same hour as the boss."),
    ("white_company", "won"): N_("White Company beats the boss's hand."),
    ("white_company", "lost"): N_("The boss had White Company."),
    ("left_early", "won"): N_("The boss left earlier, and before 18:00."),
    ("left_early", "lost"): N_("Left before 18:00, and before the boss."),
    ("less_overtime", "won"): N_("Left closer to 18:00 than the boss."),
    ("less_overtime", "lost"): N_("The boss left closer to 18:00."),
    ("more_overtime", "won"): N_("Overtime pays: stayed later than the boss."),
    ("more_overtime", "lost"): N_("Overtime pays: the boss stayed later."),
}


def card_text(card: str) -> str:
    """`7♠` for `7S`. The variation selector keeps a phone from drawing the suit as an emoji."""
    return f"{card[:-1]}{_SUIT_SIGNS[card[-1]]}\N{VARIATION SELECTOR-15}"


def cards_text(cards: Iterable[str]) -> str:
    return listed(map(card_text, cards))


def hour_text(total: int) -> str:
    """`18:00`, or `18時`. Past midnight the hours count on, as a Japanese timetable's do."""
    return _("{hour}:00", hour=total)


def reason_text(reason: str, outcome: str) -> str:
    """Why an employee won, lost or drew, from the employee's side."""
    return _(_REASONS[reason, outcome])


def gain_text(gain: int, mode: str) -> str:
    """A change of score, with its unit: `+10 chips`, `+1 win`."""
    if mode == "chips":
        return _("{gain} chips", gain=signed(gain))
    return pgettext("jack", "+1 win") if gain else pgettext("jack", "no win scored")


def score_text(score: int, mode: str) -> str:
    if mode == "chips":
        return ngettext("{n} chip", "{n} chips", score)
    return ngettext("{n} win so far", "{n} wins so far", score)
