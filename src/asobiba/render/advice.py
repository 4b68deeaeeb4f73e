"""The coach's figures in words."""

from typing import NamedTuple

from asobiba.core.advice import Advice, Appraisal
from asobiba.core.language import N_, _
from asobiba.core.wording import listed
from asobiba.match import Match
from asobiba.match.coach import Hint, Slip
from asobiba.render.games import VOICES
from asobiba.render.numbers import number

_UNITS = {
    "chips": N_("Chips expected this round"),
    "wins": N_("Wins expected this round"),
    "lead": N_("Expected change in your lead this round, in wins"),
    "win_chance": N_("Chance of winning"),
}


class ChoiceText(NamedTuple):
    move: str
    value: str
    risk: str


def best_text(match: Match, hint: Hint) -> str:
    return listed(VOICES[match.game].move_text(match, move) for move in [hint.moves[0], *hint.then])


def rows(match: Match, hint: Hint) -> list[ChoiceText]:
    """Each move with its numbers, best first."""
    return [
        ChoiceText(
            VOICES[match.game].move_text(match, move), _value(hint.advice, each), _risk(each)
        )
        for move, each in zip(hint.moves, hint.advice.appraisals, strict=True)
    ]


def unit_text(advice: Advice) -> str:
    return _(_UNITS[advice.unit])


def certainty_text(advice: Advice) -> str:
    if advice.exact:
        return _("These figures are exact, given perfect play from here on.")
    if any(each.error for each in advice.appraisals):
        return _(
            "These figures are estimated by bots playing on from here. "
            "± covers only the luck in those games."
        )
    return _("These figures are estimated from the cards that can be seen.")


def is_close(advice: Advice) -> bool:
    """Whether luck alone could have put the first choice ahead of the second."""
    best, *others = advice.appraisals
    return any(best.value - each.value < (best.error or 0) for each in others)


def cost_text(slip: Slip) -> str:
    cost = f"{100 * slip.cost:.1f}"
    if slip.chips_lost is None:
        return _("It cost {cost} points of winning chance.", cost=cost)
    return _(
        "It cost {cost} points of winning chance, or {chips} chips on average.",
        cost=cost,
        chips=f"{slip.chips_lost:.2f}",
    )


def _value(advice: Advice, each: Appraisal) -> str:
    if advice.unit == "win_chance":
        return f"{each.value:.1%}" + (f" ±{100 * each.error:.1f}" if each.error else "")
    value = number(each.value, "+.2f")
    return value + (f" ±{each.error:.2f}" if round(each.error or 0, 2) else "")


def _risk(each: Appraisal) -> str:
    if each.risk is None:
        return ""
    return _("{chance} chance of missing the last train", chance=f"{each.risk:.0%}")
